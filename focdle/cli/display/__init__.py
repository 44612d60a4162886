"""How results look: a board, the standings of `bench`, and what `mark` prints."""
