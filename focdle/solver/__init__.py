"""The bonus task: a fast FoCdle player, tested equal to `focdle.spec`.

Read `packed` for the representation, `table` for the secrets, `search` for the choice of a guess,
`book` for the stored second guesses, and `player` for how they fit together.
"""
