"""Finds wording that will go wrong, before a user does."""
