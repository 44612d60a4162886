"""Each function's own cell: what it did, in words that students with one mistake share."""

import re
from dataclasses import replace

import pytest

from focdle.judge import check_create_secret
from focdle.judge.cases import restriction_cases
from focdle.judge.check_function import Findings
from focdle.judge.evidence import Fault
from focdle.judge.laws import TASKS, Law
from focdle.judge.report import Report
from focdle.marking.cells import cell, fitted
from focdle.marking.marks import unmarked
from focdle.marking.sheet import Sheet
from focdle.marking.students import Student
from spec_tests.helpers import ROOT, write_files
from spec_tests.judge.corpus import PLAIN, WRONG, B, C, G, P, S, wrong_source
from spec_tests.judge.helpers import findings
from spec_tests.marking.helpers import SMALL, looked_at, mark, sheet
from spec_tests.marking.kinds import RIGHT, starting

pytestmark = pytest.mark.usefixtures("few_cases")

SHARE = "right on N% of calls; "
IGNORES = "accepts a guess that ignores a green"
AT_16 = "raised IndexError: list index out of range, at difficulty 16"
MESSAGE = "returns text that is not the lecture's message, at difficulty 16"
COLOURS, UNJUDGED = "; the colours are right", "; the logic was not judged"


def cell_of(name, source):
    exec(compile(source, "program.py", "exec"), names := {})
    return "; ".join(cell(Report("program.py", findings(name, names[name]))))


def changed(*changes):
    source = PLAIN.replace("= 5000", "= 20")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.fixture(autouse=True)
def _few_secrets(request, monkeypatch):
    if not request.node.get_closest_marker("exhaustive"):
        monkeypatch.setattr(check_create_secret, "_WANTED", {11: 100, 10: 20, 9: 4})
        monkeypatch.setattr(check_create_secret, "_PATIENCE", 200)


IN_THE_CORPUS = {
    "greens claim no copy": SHARE + "gives too many yellows",
    "one yellow a symbol": SHARE + "gives too few yellows",
    "the rightmost is yellow": SHARE + "makes the wrong copy yellow",
    "positions sort as text": SHARE + "does not number its cells in order" + COLOURS,
    "it stops at 14 symbols": SHARE + "returns too few cells; the logic was not fully judged",
    "gray": SHARE + "spells a colour 'gray'" + COLOURS,
    "its row is a default argument": SHARE + "gives another answer to the same call",
    "a yellow need not appear": SHARE + "accepts a guess with too few copies",
    "green and grey sets no limit": SHARE + "accepts a guess with too many copies",
    "a grey may stay put": SHARE + "accepts a guess with a symbol where it was yellow or grey",
    "green and grey is absent": SHARE + "rejects the true secret; rejects a guess that complies",
    "it wants an equation": SHARE + "rejects a guess that complies",
    "it empties all_info": SHARE + "changes its arguments",
    "its arguments are swapped": SHARE + "does not take the arguments (guess, all_info)" + UNJUDGED,
    "the value 100": "breaks the rule that a value is from 1 to 99",
    "too short": "makes a secret of the wrong length",
    "it always gives up": "always gives up at difficulty 11" + UNJUDGED,
    "it draws once": "gives up without drawing again",
    "it seeds itself": "always gives the same secret at difficulty 11",
    "greens are not kept": "makes a guess that ignores a green",
    "it forgets all but eight rows": "makes a guess with a symbol where it was yellow or grey",
    "it never draws": "never chooses at random",
    "a list for a guess": "returns a list" + UNJUDGED,
}
GIVES_UP = 'return "No FoCdle found of that difficulty"'
OTHERS = [
    (S, ('difficulty"', 'difficulty."'), MESSAGE),
    (S, (GIVES_UP, 'return f"{difficulty} is not a possible difficulty"'), MESSAGE),
    (S, (GIVES_UP, 'return f"No FoCdle has difficulty = {difficulty}"'), MESSAGE),
    (S, (GIVES_UP, "print('No FoCdle')"), "returns None, at difficulty 16; prints"),
    (S, (GIVES_UP, "return -1"), "returns a number, at difficulty 16"),
    (S, ('return f"{left}={result}"', "return result"), "returns a number"),
    (S, ('return f"{left}={result}"', "return left"), "makes a secret with no =" + UNJUDGED),
    (S, ("'+-*%'", "'+-*/'"), "makes a secret with '/', which is no symbol of the game"),
    (S, ('return "No', 'raise ValueError  # "'), "raised ValueError"),
    (S, ("range(MAX_TRIALS)", "range([99][difficulty // 16])"), AT_16),
    (C, ("symbol == secret[i]", "symbol in secret"), SHARE + "gives too many greens"),
    (C, ("symbol == secret[i]", "symbol is i"), SHARE + "gives too few greens"),
    (C, ("sorted(row)", "row * 2"), SHARE + "returns too many cells"),
    (C, ("sorted(row)", "tuple(row)"), SHARE + "returns a tuple"),
    (C, ("sorted(row)", "dict(enumerate(row))"), SHARE + "returns the wrong kind of value"),
    (P, ("\n    return True", "\n        return True"), SHARE + "returns None; accepts a guess "),
    (
        P,
        ('!= (colour == "green")', '> (colour == "green")'),
        SHARE + IGNORES,
    ),
    (G, ("*%=", "*/%="), "makes a guess with '/', which is no symbol of the game"),
    (G, ("in options)", "in options[1:])"), "makes a guess of the wrong length"),
    (
        B,
        ("    return guess\n", "    return '1' * difficulty\n"),
        "does not win a game in 100 guesses",
    ),
]


def in_general(words):
    return re.sub(r"\d+% of", "N% of", words)


@pytest.mark.parametrize("title", IN_THE_CORPUS)
def test_a_fault_is_put_in_the_words_of_its_own_function(title):
    assert in_general(cell_of(WRONG[title][0], wrong_source(title))) == IN_THE_CORPUS[title]


@pytest.mark.parametrize(("name", "changes", "start"), OTHERS)
def test_the_cell_starts_with_the_gravest_fault(name, changes, start):
    assert in_general(cell_of(name, changed(*changes))).startswith(start)


@pytest.mark.exhaustive
@pytest.mark.parametrize("title", WRONG)
def test_each_ordinary_mistake_has_a_cell_of_under_160_characters(title):
    assert 0 < len(cell_of(WRONG[title][0], wrong_source(title))) < 160


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        *((name, "pass", "always returns None" + UNJUDGED) for name in TASKS),
        (P, "return True", "always returns True"),
        (S, "return '1+2*3=7'", "always returns '1+2*3=7'"),
        (C, "return [(0, '1', 'green')] * 7", "always returns the same value" + UNJUDGED),
        (C, "print(given)", "always returns None; prints" + UNJUDGED),
        (
            P,
            "return True if given[1] else 1 / 0",
            SHARE + f"raised ZeroDivisionError: division by zero; {IGNORES}; and 3 more faults",
        ),
    ],
)
def test_a_function_that_always_gives_one_answer_says_just_that(name, body, words):
    assert in_general(cell_of(name, f"def {name}(*given): {body}")) == words


@pytest.mark.parametrize(("failed", "share"), [(1, 99), (370, 63), (999, 0), (1000, 0)])
def test_the_share_is_rounded_down(failed, share):
    found = Findings((Fault(Law.GREEN, "slips", ""),), calls_made=1000, calls_failed=failed)
    assert cell(Report("a.py", found)) == [f"right on {share}% of calls", "slips"]


def test_task_1_with_no_limit_hung_only_at_difficulty_16(monkeypatch):
    monkeypatch.setattr(check_create_secret, "_SECONDS_TO_GIVE_UP", 0.2)
    endless = changed("for _ in range(MAX_TRIALS)", "while True")
    assert cell_of(S, endless) == "hung at difficulty 16"


@pytest.mark.exhaustive
def test_the_manuals_cells_and_shares_are_what_such_functions_get():
    page = (ROOT / "docs" / "mark.md").read_text("utf-8")
    somewhere = "guess.count(symbol) < found", "colour == 'yellow' and symbol not in guess"
    words = "return False", "return 'False'", "return True", "return 'True'"
    for changes in (
        somewhere,
        words,
        somewhere + words,
        ("\n    return True", "\n        return True"),
    ):
        assert f"| `{cell_of(P, changed(*changes))}` |" in page
    cases = restriction_cases(0)
    share = 100 * sum(not case.broken for case in cases) // len(cases)
    assert f"`return True` is right on {share}% of" in page
    assert f"`'gray'` is {cell_of(C, wrong_source('gray')).partition(' of ')[0]}." in page


FIRST = "symbols[0] if all_info else random.choice(symbols)"
OPENING = "    if not all_info: return SYMBOLS[:difficulty]\n    options = [list"


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        (C, (), ""),
        (C, ("    return sorted", "    print(row)\n    return sorted"), "prints"),
        (G, ("    options = [list", OPENING), "always opens with the same guess"),
        (G, ("random.choice(symbols)", FIRST), "chooses at random only in its first guess"),
        (G, ("*%=", "*=", "(symbols)", "(symbols or '%')"), "never opens with a guess that has %"),
        (G, ("elif symbol in options[i]:", "else:"), "fails on other players' boards"),
        (S, ("randint(1, 99)", "randrange(1, 99)"), "often gives up; never used the value 99"),
    ],
)
def test_a_right_function_has_only_its_warnings(monkeypatch, name, changes, words):
    monkeypatch.setattr(check_create_secret, "_WANTED", {11: 1200, 8: 2})
    assert cell_of(name, changed(*changes)) == words


def marked_class(tmp_path, programs):
    write_files(tmp_path / "c", programs)
    done = mark(tmp_path)
    return done, {row["student"]: row for row in sheet(tmp_path / "out")}


def test_one_mistake_has_the_same_words_for_each_student_and_in_the_summary(tmp_path):
    slips = starting("if len(secret) == 9: [][0]")
    programs = {"al.py": slips, "bo/program (1).py": f"\n\n{slips}", "cy.py": RIGHT}
    programs |= {"di.py": "def set_colors(s, g)", "ed.py": "\ndef set_colors(a, b)"}
    done, rows = marked_class(tmp_path, programs)
    al, bo, cy, di, ed = ([row[f"{name}_note"] for name in TASKS] for row in rows.values())
    assert (al, di, cy) == (bo, ed, ["missing", "", "missing", "missing", "missing"])
    assert in_general(al[1]) == SHARE + "raised IndexError: list index out of range"
    assert di[1] == "did not load: SyntaxError: expected ':'" + UNJUDGED
    for words in (al[1].partition("; ")[2], di[1].partition("; ")[0]):
        assert f"\n  2 set_colors {words}\n" in done.stdout
    assert rows["al"]["notes"] == rows["cy"]["notes"]


def test_no_cell_is_long_whatever_the_code_does_and_what_is_left_out_is_counted(tmp_path):
    imports = "".join(f"import absent{number}\n" for number in range(40))
    raising = "".join(f"def {name}(*_): raise OSError('{name} ' * 99)\n" for name in TASKS)
    done, rows = marked_class(tmp_path, {"al.py": imports + starting("absent0"), "bo.py": raising})
    assert max(len(text) for row in rows.values() for text in row) <= 400
    cause = "raised ModuleNotFoundError: No module named 'absent0'"
    assert (
        rows["al"]["set_colors_note"]
        == f"right on 0% of calls; needs a line that {cause}, and 39 more failed{UNJUDGED}"
    )
    *named, rest = rows["al"]["notes"].split(" | ")
    assert rest == f"and {41 - len(named)} more, in the feedback"  # One says what is missing.
    assert looked_at(done)["al"].count(" is missing") == 40
    assert rows["bo"]["create_guess_note"] == "raised OSError" + UNJUDGED


def test_what_does_not_fit_is_left_out_in_whole_parts_and_whole_words():
    a = "a" * 50
    assert fitted([a] * 3, "; ", 154) == f"{a}; {a}; {a}"
    assert fitted([a] * 3, "; ", 153) == f"{a}; {a}; and 1 more, in the feedback"
    assert fitted([a * 3], "; ", 150) == a * 3
    assert fitted(["word " * 99], "; ", 112) == "word word [and 486 more characters]"


def test_a_row_names_every_file_that_was_left_out_however_many_there_are(tmp_path):
    names = [f"answer number {number}.zip" for number in range(30)]
    _, rows = marked_class(tmp_path, {f"al/{name}": "text" for name in names} | {"bo.py": RIGHT})
    assert [name for name in names if name not in rows["al"]["notes"]] == []


def test_a_warning_that_is_given_twice_is_in_the_cell_once():
    report = (
        Report("a.py").with_warning("b.py has", "has a copy").with_warning("c.py has", "has a copy")
    )
    assert cell(report) == ["has a copy"]


def test_the_summary_has_the_commonest_faults_of_each_function(tmp_path):
    many = "def passes_restrictions(guess, rows): return len(rows) % 3 or len(guess) % 2\n"
    programs = {"al.py": many, "bo.py": many, "cy.py": many + "def set_colors(s, g): pass"}
    done, _ = marked_class(tmp_path, programs)
    found = re.findall(r"(?m)^  (\d) (\w+) ", done.stdout.partition("Commonest faults:")[2])
    assert found == [("1", C), ("3", P), ("3", P)]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        (
            "al.py",
            "def set_colors(s, g): raise ValueError('no\\nway')",
            "raised ValueError: no way",
        ),
        ("al (1.py", "def set_colors(s, g): 1 / 0", "raised ZeroDivisionError: division by zero"),
        ("al).py", "def set_colors(s, g)", "SyntaxError: expected ':'"),
        ("al.py", "def set_colors(s, g): pass\0", "source code string cannot contain null bytes"),
    ],
)
def test_an_error_is_one_clean_line(tmp_path, name, source, words):
    done, _ = marked_class(tmp_path, {f"al/{name}": source, "bo.py": RIGHT})
    assert re.search(f"(?m)^  1 set_colors .*{re.escape(words)}$", done.stdout)
    assert words in looked_at(done)["al"]
    assert "(, line" not in done.stdout


def test_no_text_on_the_sheet_can_be_split_and_no_number_is_text(tmp_path):
    """LibreOffice splits at commas, semicolons and tabs, but not between quotes."""
    guesser = "import hidden\ndef create_better_guess(*board): return hidden.create_guess(*board)"
    _, rows = marked_class(tmp_path, {"al.py": starting("print([][0])"), "bo;b.py": guesser})
    text = (tmp_path / "out" / "marks.csv").read_text("utf-8-sig").partition("\n")[2]
    bare = re.sub(r'"[^"]*"', "", text)
    assert ";" in rows["al"]["set_colors_note"]
    assert list(map(bare.count, ",;\t")) == [2 * (len(rows["al"]) - 1), 0, 0]
    bo = rows["bo;b"]
    assert re.findall(r"[^,\n]+", bare) == ["0", bo["mean_guesses"], bo["rank"], bo["bonus_marks"]]
    assert re.fullmatch(r"\d+\.\d{4}", bo["mean_guesses"])


def test_a_note_from_the_roll_is_never_cut(tmp_path):
    student = Student("al", notes=[note := "an earlier attempt, " * 30])
    marks = [replace(unmarked(student, "why"), asides=[note])]
    Sheet(SMALL, [student], marks, str).write(tmp_path)
    assert note in sheet(tmp_path)[0]["notes"]
