"""How each course site names the entries of a download."""

import re
from dataclasses import dataclass
from typing import Final

_CANVAS: Final = r"(?:(?P<number>[1-9]\d{2,})_(?P<file>.+)|(?P<typed>text|link)\.html)"
# Canvas numbers a name that its student has used before, and from the ninth time adds a UUID.
_RENAMED: Final = r"(?<=.)-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.[^.]*)?$)"


@dataclass(frozen=True)
class Label:
    """What a site's name for an entry says. Each field is a group of the site's patterns."""

    name: str
    id: str = ""
    late: str = ""
    file: str = ""  # Empty for a folder of files.
    typed: str = ""  # It is text or a link that was entered on the site.
    number: str = ""  # The site's for the file, which rises with time.
    attempt: str = ""  # Its time, where a download has more attempts than the latest.
    receipt: str = ""


@dataclass(frozen=True)
class Site:
    name: str
    patterns: tuple[str, ...]
    renamed: str = ""  # What it may add to a file's name.
    has_title: bool = False  # The assignment's title runs into each username, which is the id.

    def read(self, entry: str) -> Label | None:
        matches = filter(None, (re.fullmatch(pattern, entry) for pattern in self.patterns))
        return next((Label(**match.groupdict("")) for match in matches), None)


# Canvas's pattern is the loosest, so in a tie an earlier site wins.
SITES: Final = (
    Site(
        "Blackboard",
        (
            r"(?P<name>.+?_.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})"
            r"(?:_(?P<file>.+)|(?P<receipt>\.txt))",
        ),
        has_title=True,
    ),
    Site(
        "Moodle",
        (
            r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|(?P<typed>[a-z]+))_?(?P<file>.*)",
        ),
    ),
    Site(
        "Canvas",
        (
            # A quiz, unless those words are only part of a file's own name.
            r"(?P<name>(?:(?!_\d+_\d).)+?)_?(?P<id>\d+)_question_\d+_(?P<number>\d+)_(?P<file>.+)",
            rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]+)_{_CANVAS}",
            rf"(?P<name>.+?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)_{_CANVAS}",
        ),
        renamed=_RENAMED,
    ),
)
TIDY: Final = Site("", ())
