"""How results look: a board, the standings of `bench`, and the files of `mark`."""
