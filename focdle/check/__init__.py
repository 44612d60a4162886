"""The laws of `focdle.testing`, put to a user's files through `focdle.runner`.

`verdicts` makes one student's `report`, with the help of `repeats`. `marks` does so for a class,
and adds the lecture's contest.
"""
