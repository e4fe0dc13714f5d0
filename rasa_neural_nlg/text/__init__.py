"""Tokens, wording, and putting values into words."""
