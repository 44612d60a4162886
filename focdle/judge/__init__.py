"""The one judge behind `assert_agrees`, `focdle check` and `focdle mark`.

- `draws`, `traps`, `played`, `cases` and `equations` make the games that a function meets.
- `laws` say what it must return, and `evidence` shows a student the call on which it did not.
- `meant` reads a misshapen answer, and `logic` says how much that let us judge.
- `wording` tells a tutor the same in a few words.
- `check_files` judges one answer, `check_version` one file's function, and `check_function` puts
  that through `check_calls`, and perhaps `check_create_secret` or `check_guessers`.
- `uploads` lists what was handed in, `folder` lays it out, and `work` finds its programs.
- `missing` looks there for a function that no program gave.
- `runs` tries a file in its own folder, and gives help from above only to what fails there.
- `report` writes the verdicts as text and as JSON.
- `runner` calls someone else's code. It knows no law.
"""
