"""Someone else's implementation against ours.

`program` runs a file in a child process, where `child` and `loader` live. `examiner` gives each
function a `report`, by searching `games` for a breach of its `laws`.
"""
