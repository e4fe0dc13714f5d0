"""Drafted examples: checking them against the author's, keeping them, and asking an LLM for them."""
