"""From what people type, paste and save to rows.

`board` is the way in. `lists` takes out any pasted `all_info`, `lines` picks the lines that are
meant as rows, and `rows` finds each way to read one, in the `notation` that people use.
"""
