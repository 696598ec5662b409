"""The rules of the challenge and of the two studies, written to be checked by eye."""
