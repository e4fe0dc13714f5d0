"""The templates, style and script of the approval page."""
