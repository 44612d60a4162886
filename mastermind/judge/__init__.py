"""The one judge behind `assert_agrees` and `mastermind check`.

`laws` has the calls to try, and what each must give. `in_process` puts them to a Python function.
For OCaml, `ocaml` runs `harness.ml` under the real toplevel, `phrases` splits an answer, `session`
loads the phrases and calls the functions, and `verdicts` says what came of it.
"""
