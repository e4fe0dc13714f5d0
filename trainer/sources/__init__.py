"""Readers that each yield the same Example."""
