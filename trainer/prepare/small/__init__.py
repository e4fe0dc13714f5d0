"""A corpus of a few dozen sentences: cut into chunks, recombined, and kept to a lattice."""
