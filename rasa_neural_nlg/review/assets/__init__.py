"""The pages' templates, style and scripts."""
