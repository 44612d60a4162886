"""Why a function is missing. It may have been written in a place that we do not run."""

import re
from collections.abc import Sequence
from typing import Final

from focdle.judge.file_names import listed, task_named, unopened_archive
from focdle.judge.folder import File
from focdle.judge.laws import TASKS
from focdle.judge.runner.files import CANNOT_LOAD, head, near_spellings, why_not_python
from focdle.judge.work import Work

_DEFINITION: Final = r"[Dd]ef(?<!#def)(?<!# def) +(\w+)"  # Anywhere, unless it is commented out.
_DOCUMENT: Final = r"(?i)\.(pdf|docx?|odt|pages|png|jpe?g)$"  # Only its name tells what it holds.
_NO_ANSWER: Final = r"(?i)\.zip$|(^|/)hidden\.py$"  # What a zip holds is among the files.


def why_missing(work: Work, names: Sequence[str]) -> str:
    if work.sources or any(file.name.lower().endswith(".py") for file in work.visible):
        return f"no file defines {' or '.join(names)}"
    if not work.files:
        return "no file was handed in"
    verb = "was" if len(work.files) == 1 else "were"
    return f"only {listed([file.name for file in work.files])} {verb} handed in"


def not_run(work: Work, names: Sequence[str]) -> list[str]:
    """Point out the files in which these missing functions may have been written."""
    files = (file for file in work.visible if names and not re.search(_NO_ANSWER, file.name))
    return [why for file in files if (why := _why_not_run(work, file, names))]


def _why_not_run(work: Work, file: File, names: Sequence[str]) -> str:
    if archive := unopened_archive(file.name):
        return "" if _is_data(work, file) else archive
    if re.search(_DOCUMENT, file.name) and task_named([file.path.name]) in names:
        return f"{file.name}: we do not run that kind of file"
    text, refusal = file.text(), why_not_python(head(file.path))
    defined = set(re.findall(_DEFINITION, text))
    written = " and ".join(name for name in names if name in defined)
    if not refusal and any(source.path == file.path for source in work.sources):
        return written and f"{file.name} has {written}, but importing the file does not define it"
    is_a_script = file.path.stem.lower().endswith(".py") and any(name in text for name in names)
    if not (written or is_a_script or any(near_spellings(name, defined, TASKS) for name in names)):
        return ""
    if refusal:
        return f"{file.name} {CANNOT_LOAD}: {refusal}"
    is_past_a_limit = file.name.lower().endswith(".py")  # That has been said.
    return "" if is_past_a_limit else f"{file.name}: rename it to end in .py"


def _is_data(work: Work, archive: File) -> bool:
    """An archive is data if the code speaks of its kind, as in `table.gz`."""
    scripts = (file.path for file in work.visible if file.path.suffix == ".py")
    return any(archive.path.suffix.encode() in head(script) for script in scripts)
