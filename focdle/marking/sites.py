"""How each course site names the entries of a download."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Final

from focdle.judge.file_names import RENAMED

_CANVAS: Final = r"(?:(?P<number>[1-9]\d{2,})_(?P<file>.+)|(?P<typed>text|link)\.html)"


@dataclass(frozen=True)
class Label:
    """What a site's name for an entry says. Each field but the last is a group of its patterns."""

    name: str
    id: str = ""
    late: str = ""
    file: str = ""  # Empty for a folder of files.
    typed: str = ""  # It is text or a link that was entered on the site.
    number: str = ""  # The site's for the file, which rises with time.
    attempt: str = ""  # Its time, where a download has more attempts than the latest.
    receipt: str = ""
    doubt: str = ""  # A note for the row, if the name can be read in another way.


@dataclass(frozen=True)
class Site:
    name: str
    patterns: tuple[str, ...]  # In these, `/` is an underscore that could be any of several.
    renamed: str = ""  # What it may add to a file's name.

    def readings(self, entry: str) -> list[Label]:
        """List the ways in which the first pattern that fits an entry does so."""
        splits = [f"{entry[:n]}/{entry[n + 1 :]}" for n, sign in enumerate(entry) if sign == "_"]
        for pattern in self.patterns:
            matches = (re.fullmatch(pattern, t) for t in (splits if "/" in pattern else [entry]))
            if labels := [Label(**match.groupdict("")) for match in matches if match]:
                return labels
        return []

    def labels(self, entries: Iterable[str], read: Callable[[str], str]) -> dict[str, Label]:
        """Give one reading of each entry that has any. `read` gives the text of a receipt."""
        labels = _settled({entry: found for entry in entries if (found := self.readings(entry))})
        receipts = {label.name: read(entry) for entry, label in labels.items() if label.receipt}
        return _without_title(labels, receipts) if self is _BLACKBOARD else labels


def _settled(readings: Mapping[str, list[Label]]) -> dict[str, Label]:
    """Choose among an entry's readings by the rest of the download."""
    sure = [labels[0] for labels in readings.values() if len(labels) == 1]
    owners = {(label.name, label.id) for label in sure}
    widths = {(len(label.id), len(label.number)) for label in sure}
    numbers = Counter(label.number for labels in readings.values() for label in labels)
    settled = {}
    for entry, left in readings.items():
        left = [label for label in left if (label.name, label.id) in owners] or left
        left = [label for label in left if numbers[label.number] == 1] or left
        left = [label for label in left if (len(label.id), len(label.number)) in widths] or left
        settled[entry] = likeliest = max(left, key=lambda label: min(len(label.id), 3))
        if len(left) > 1:
            ids = " or ".join(label.id for label in left)
            doubt = f"the name {entry} is ambiguous, as the id could be {ids}: check whose it is"
            settled[entry] = replace(likeliest, doubt=doubt)
    return settled


def _without_title(labels: Mapping[str, Label], receipts: Mapping[str, str]) -> dict[str, Label]:
    """Part the assignment's title from each username, which is the id. A receipt gives that."""
    titles = set()
    for name, receipt in receipts.items():
        if (found := re.match(r".*\((.+)\)", receipt)) and name.endswith(f"_{found[1]}"):
            titles.add(name.removesuffix(found[1]))
    words = zip(*(label.name.split("_")[:-1] for label in labels.values()), strict=False)
    shared = "".join(f"{word[0]}_" for word in takewhile(lambda w: len(set(w)) == 1, words))

    def parted(label: Label) -> Label:
        title = max(filter(label.name.startswith, titles), key=len, default=shared)
        username = label.name.removeprefix(title)
        if title in titles or title.count("_") == 1:
            return replace(label, name=username, id=username)
        why = "and its receipt does not settle it" if label.name in receipts else "with no receipt"
        doubt = f"{label.name} is ambiguous {why}, so the username {username} is a guess"
        return replace(label, name=username, id=username, doubt=doubt)

    return {entry: parted(label) for entry, label in labels.items()}


_BLACKBOARD: Final = Site(
    "Blackboard",
    (
        r"(?P<name>.+?_.+?)_[^\d_]+_(?P<attempt>\d{4}(?:-\d\d){5})"
        r"(?:_(?P<file>.+)|(?P<receipt>\.txt))",
    ),
)
# Canvas's pattern is the loosest, so in a tie an earlier site wins.
SITES: Final = (
    _BLACKBOARD,
    Site(
        "Moodle",
        (
            r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|(?P<typed>[a-z]+))_?"
            r"(?:\.zip|(?P<file>.*))",
        ),
    ),
    Site(
        "Canvas",
        (
            # A quiz, unless those words are only part of a file's own name.
            r"(?P<name>(?:(?!_\d+_\d).)*?)_*(?P<id>\d+)_question_\d+_(?P<number>\d+)_(?P<file>.+)",
            rf"(?P<late>(?i:late)_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]+)_{_CANVAS}",
            r"(?P<name>(?:(?!_(?i:late)[_/]\d).)+)/(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_"
            + _CANVAS,
        ),
        renamed=RENAMED,
    ),
)
NO_SITE: Final = Site("", ())
