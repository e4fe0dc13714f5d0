"""Builds model folders from Rasa projects, conversations and corpora."""
