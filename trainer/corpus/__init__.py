"""Delexicalises a corpus, and learns which of its slots are copied and which are said in words."""
