"""The Mastermind player, tested equal to `mastermind.spec`.

Read `packed` for the representation, `symmetry` for the guesses worth trying, `greedy` and `exact`
for two ways to choose among them, and `player` for which is used when.
"""
