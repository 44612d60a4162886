"""The Mastermind player, tested equal to `mastermind.spec`.

Read `packed` for the representation, `symmetry` for the guesses worth trying, `greedy` and `exact`
for two ways to choose among them, `book` for the stored results of long searches, and `choice`
for which is used when.
"""
