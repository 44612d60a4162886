"""The one judge behind `assert_agrees`, `focdle check` and `focdle mark`.

- `draws`, `traps` and `cases` make the secrets, guesses and boards that a function meets.
- `laws` say what it must return, and `faults` hold the evidence when it does not.
- `trial`, `secret_trial`, `guess_trials` and `findings` put one function through its laws.
- `verdicts` does that for one student's files, and `report` says what came of it.
- `uploads` unpacks what one student handed in.
- `runner` calls someone else's code. It knows no law.
"""
