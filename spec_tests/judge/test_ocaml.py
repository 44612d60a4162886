"""`mastermind check`, and with it the mirror: `exercise.ml` under the real OCaml."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from focdle.shell.text import read_text
from mastermind.judge import laws, ocaml
from mastermind.judge.session import run_answer
from mastermind.judge.verdicts import judge
from spec_tests.helpers import ROOT, interrupt, run, run_apart, snapshot, write_files

EXERCISE = ROOT / "spec_tests" / "exercise.ml"
OURS = EXERCISE.read_text()
needs_ocaml = pytest.mark.skipif(
    shutil.which("ocaml") is None and "REQUIRE_OCAML" not in os.environ,
    reason="OCaml is not installed (Debian's package is ocaml)",
)

RECURSIVE = """
type colour = Blue | Red | Green
exception SizeMismatch
let rec feedback a b = match a, b with
  | [], [] -> 0
  | x :: a, y :: b -> (if x = y then 1 else 0) + feedback a b
  | _ -> raise SizeMismatch;;
print_endline "step end"; assert (feedback [Red] [Red] = 1);;
let test = feedback [Blue; Green; Red];;
test;;
let rec generate_lists = function
  | 0 -> [[]]
  | n -> List.fold_left (fun r l -> (l @ [Red]) :: (l @ [Blue]) :: (l @ [Green]) :: r) []
           (generate_lists (n - 1))
and valid_lists b x = List.filter (fun a -> feedback b a = x) (generate_lists (List.length b))
"""
IMPERATIVE = """
let colours = ref []
let feedback a b =
  try List.fold_left2 (fun n x y -> if x = y then n + 1 else n) 0 a b
  with Invalid_argument _ -> raise SizeMismatch
let test b = feedback [Blue; Green; Red] b
module Lists = struct
  let generate_lists n =
    let all = ref [[]] in
    for _ = 1 to n do
      all := List.concat_map (fun l -> List.map (fun c -> c :: l) !colours) !all
    done;
    !all
end
include Lists
let () = colours := [Green; Blue; Red]
let valid_lists b x = List.filter (fun a -> feedback a b = x) (generate_lists (List.length b))
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(ocaml, "STEP_SECONDS", 0.5)

    def check_source(source):
        write_files(tmp_path, {"my answer.ml": source})
        session = run_answer(tmp_path / "my answer.ml", read_text)
        return [judge(session, name) for name in laws.FUNCTIONS]

    return check_source


def initials(reports):
    return "".join(report.verdict[0] for report in reports)


@needs_ocaml
def test_python_and_ocaml_agree():
    """Even on the order of the lists, which the check itself leaves free."""
    theirs = run_answer(EXERCISE, read_text).answers
    for name in laws.FUNCTIONS:
        answers = [theirs[name][number] for number in sorted(theirs[name])]
        bare = [laws.Raised(a.name) if isinstance(a, laws.Raised) else a for a in answers]
        assert bare == [laws.expected(name, call) for call in laws.calls(name, 0)]


@needs_ocaml
@pytest.mark.parametrize(
    "source",
    [
        RECURSIVE,
        IMPERATIVE,
        f"(* café *)\n{OURS}".replace("\n", "\r\n").encode("utf-8-sig"),
        OURS + "type colour = Green | Red | Blue\nexception SizeMismatch\n",
        OURS + "let () = assert false;; exit 0;; read_line ();; let () = while true do () done",
        f'#print_depth 0;; #print_length 1;; #cd "/";;\n{OURS};; #trace feedback;; #quit;;',
    ],
    ids=["recursive", "imperative", "windows", "declared twice", "bad phrases", "directives"],
)
def test_a_right_answer_agrees_in_any_style(check, source):
    reports = check(source)
    assert (initials(reports), reports[1].type) == ("aaaa", "colour list -> int")


# Old text, new text, the four verdicts' initials, and the first fault's call or rule.
WRONG = [
    ("x = y", "x <> y", "ddad", "feedback [Red] [Red]"),
    ("raise SizeMismatch;", "0 else", "ddaa", "feedback [] [Red]"),
    ("raise SizeMismatch;", "();", "eeaa", "feedback [] [Red]"),
    ("List.length a <>", "List.length a >", "eeaa", "feedback [] [Red]"),
    ("[Blue; Green; Red]", "[Red; Green; Blue]", "adaa", "test [Red; Red; Green]"),
    ("[Red; Green; Blue]", "[Red; Green; Green]", "aadd", "[Blue] is missing"),
    ("[Red; Green; Blue]", "[Red; Green; Blue; Red]", "aadd", "[Red] is repeated"),
    ("n = 0 then [[]]", "n = 1 then [[Red]; [Green]; [Blue]]", "aaee", "generate_lists 0"),
    ("b = x", "b >= x", "aaad", "valid_lists [] (-1)"),
    ("feedback [Blue; Green; Red]", 'failwith "TODO"', "aeaa", 'Failure "TODO"'),
    ("[[]]", "[[]] + 1", "aaee", '"my answer.ml", line 14'),
    ("[[]]", "(while true do () done; [])", "aaee", "hung"),
    ("valid_lists b x", "valid_lists (b, x)", "aaae", "Its type must be"),
    ("valid_lists b x", "other b x", "aaam", ""),
    ("else\n", "else else\n", "eeee", "line 15, characters 7-11: Error: Syntax error"),
]


@needs_ocaml
@pytest.mark.parametrize(("old", "new", "verdicts", "evidence"), WRONG)
def test_a_fault_affects_only_what_depends_on_it(check, old, new, verdicts, evidence):
    assert OURS.count(old) == 1
    reports = check(OURS.replace(old, new))
    first = next(report for report in reports if report.verdict != "agrees")
    assert initials(reports) == verdicts
    assert evidence in f"{first.call} {first.returned} {first.rule}"


@needs_ocaml
def test_use_brings_in_other_files_once_and_each_skipped_directive_is_named(tmp_path):
    first, rest = OURS.split("(* (d) *)")
    files = {
        "a.ml": '#use "my lib/b.ml";;\n#use "a.ml";;\n#use "gone.ml";;\n#mod_use "c.ml";;\n'
        + rest.replace("[Red; Green; Blue]", "List.tl [Red; Red; Green; Blue] |> C.same")
        .replace("tails) List", "tails) (List")
        .replace("C.same", "C.same)"),
        "my lib/b.ml": f"{first};; #trace feedback;;\nlet x = 1 + true".encode("utf-16"),
        "c.ml": "let same x = x",
    }
    write_files(tmp_path, files)
    session = run_answer(tmp_path / "a.ml", read_text)
    assert initials(judge(session, name) for name in laws.FUNCTIONS) == "aaaa"
    causes = [
        "b.ml, line 12: #trace",
        "a.ml is already loaded",
        "gone.ml is not",
        '"b.ml", line 13',
    ]
    assert [cause in line for cause, line in zip(causes, session.problems, strict=True)] == [
        True
    ] * 4


@needs_ocaml
def test_a_misspelt_name_gets_a_hint(check):
    source = OURS.replace("generate_lists", "generateLists").replace("valid_lists", "valid_list")
    assert [report.warnings for report in check(source)[2:]] == [
        ("The file has generateLists. Did you mean generate_lists?",),
        ("The file has valid_list. Did you mean valid_lists?",),
    ]


@needs_ocaml
@pytest.mark.parametrize(
    ("old", "new", "index", "failed", "only"),
    [
        ("n = 0 then [[]]", "n = 1 then [[Red]; [Green]; [Blue]]", 2, 1, "the empty list"),
        (
            "if n = 0 then [[]]",
            "if n = 1 then [[Red]; [Green]; [Blue]] else\n"
            "if n = 0 then (while true do () done; [])",
            2,
            1,
            "the empty list",
        ),
        ("raise SizeMismatch;", "();", 1, 95, "unequal lengths"),
        ("b = x)", "b = abs x)", 3, 124, "a feedback that no secret can give"),
    ],
)
def test_it_says_when_only_an_edge_case_fails(check, old, new, index, failed, only):
    report = check(OURS.replace(old, new))[index]
    assert (report.calls_failed, report.fails_only_on, report.ordinary) == (failed, (only,), None)
    assert report.calls_made == len(laws.calls(laws.FUNCTIONS[index], 0))


@needs_ocaml
def test_the_command_reports_in_text_and_json_and_changes_nothing(tmp_path):
    source = OURS.replace("b = x", "b <> x") + 'let () = close_out (open_out "a b.ml")'
    write_files(tmp_path, {"a b.ml": source, "none.ml": "let x = 1"})
    before = snapshot(tmp_path)
    text, data = (run("mastermind", "check", "a b.ml", *f, cwd=tmp_path) for f in ([], ["--json"]))
    assert "test: agrees\n  type:     colour list -> int\n" in text.stdout
    assert "valid_lists: differs\n  call:     valid_lists [Red; Red] 0\n" in text.stdout
    assert "too:\n  call:     valid_lists [] 0\n  returned: []\n  expected: [[]]\n" in text.stdout
    assert re.search(r"failed: +\d+ of 822 calls.\n", text.stdout)
    assert json.loads(data.stdout)["functions"]["valid_lists"]["call"] == "valid_lists [] 0"
    assert json.loads(data.stdout)["functions"]["valid_lists"]["verdict"] == "differs"
    statuses = [run("mastermind", "check", f, cwd=tmp_path) for f in (EXERCISE, "none.ml", "x.ml")]
    assert [done.returncode for done in (text, data, *statuses)] == [1, 1, 0, 2, 2]
    assert snapshot(tmp_path) == before


@needs_ocaml
@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_child_outlives_the_command(tmp_path, name, status):
    source = f'let _ = Sys.command "sleep 99 & touch {tmp_path}/busy; sleep 99"'
    write_files(tmp_path, {"a.ml": source})
    started, how = (tmp_path / "busy").exists, getattr(signal, name)
    assert interrupt(["mastermind", "check", tmp_path / "a.ml"], started, how) == status


def test_a_pause_of_the_check_is_not_charged_to_the_answer(tmp_path, monkeypatch):
    class Paused(subprocess.Popen):
        def wait(self, timeout=None):
            if timeout and not self.stdin.closed:
                time.sleep(0.3)
                self.stdin.close()
                raise subprocess.TimeoutExpired("", timeout)
            return super().wait()

    monkeypatch.setattr(ocaml, "STEP_SECONDS", 0.02)  # So it waits for 0.2 s.
    with Paused([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE) as process:
        assert not ocaml._hangs(process, tmp_path / "log")


def test_without_ocaml_it_says_how_to_install_it():
    done = run_apart("mastermind", "check", EXERCISE, PATH="")
    assert (done.returncode, "apt install ocaml`" in done.stderr) == (2, True)


@needs_ocaml
@pytest.mark.parametrize(
    ("options", "status"), [([], 2), (["--require=feedback"], 1), (["--require=set_colors"], 2)]
)
def test_with_no_function_found_the_status_depends_on_what_is_required(tmp_path, options, status):
    write_files(tmp_path, {"a.ml": "let feed_back a b = 0"})
    done = run("mastermind", "check", tmp_path / "a.ml", "--json", *options)
    assert done.returncode == status
    assert options == ["--require=set_colors"] or len(json.loads(done.stdout)["functions"]) == 4


@needs_ocaml
def test_a_first_line_for_the_shell_is_passed_over(check):
    assert {report.verdict for report in check(f"#!/usr/bin/env ocaml\n{OURS}")} == {"agrees"}


@needs_ocaml
@pytest.mark.parametrize(
    ("declared", "rule"),
    [
        ("'a list = Nil | Cons of 'a * 'a list", "Its list is not OCaml's."),
        ("colour = R | G | B", "Its colour must be the exercise's"),
    ],
)
def test_a_type_that_only_has_the_right_name_is_named(check, declared, rule):
    report = check(f"type {declared}\nlet test (b : colour list) = 1")[1]
    assert (report.type, report.rule.startswith(rule)) == ("colour list -> int", True)


@needs_ocaml
def test_ocaml_is_checked_whatever_its_name_and_with_python_in_a_comment(tmp_path):
    write_files(tmp_path, {"answer.py": f"(*\ndef feedback(a, b):\n*)\n{OURS}"})
    assert run("mastermind", "check", tmp_path / "answer.py").returncode == 0
