"""Marking a class, with the judge for each student.

`students` finds them among the class's `entries`, by the names in `sites`, and notes `doubts`.
`marks` checks one and enters them in the lecture's `contest`. `run` does that for all, and
`unfinished` keeps who is done. `sheet` writes the results, and `publish` moves them into place.
"""
