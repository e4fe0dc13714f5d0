"""Moves the texts that action code builds into responses, as a patch."""
