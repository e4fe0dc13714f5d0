"""Metrics and benchmark protocols. They judge independently of the generator."""
