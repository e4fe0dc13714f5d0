"""Keeps a value from being read as SSML or HTML."""

import html
import re

HTML_TAGS = (
    "a|b|blockquote|br|code|del|div|em|h[1-6]|hr|i|img|ins|li|ol|p|pre|s|small|span|strike|strong|sub|sup"
    "|table|td|th|tr|u|ul"
)
_SSML_TAGS = (
    r"speak|audio|break|emphasis|lang|mark|phoneme|prosody|say-as|voice|(?:amazon|google|mstts):[\w-]+"
)
# "<a number>" and "<your name>" are no tags.
_TAG = r"""</?(?:{})(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))*\s*/?>"""
_ANY_TAG = re.compile(_TAG.format(f"{HTML_TAGS}|{_SSML_TAGS}") + r"|</[a-z][\w:-]*>", re.IGNORECASE)
_SSML_TAG = re.compile(_TAG.format(_SSML_TAGS), re.IGNORECASE)
EMPHASIS_TAG = (
    r"(?i:</?(?:b|strong|i|em|u|span|small|emphasis|prosody)\b[^<>]*>"
    r"""|<say-as interpret-as=["'](?:cardinal|number)["']>|</say-as>)"""
)
"""These change how words look or sound, but not which words are read."""
HTML_TAG = re.compile(_TAG.format(HTML_TAGS), re.IGNORECASE)


def has_tags(text: str) -> bool:
    return "<" in text and bool(_ANY_TAG.search(text))


def is_ssml(text: str) -> bool:
    return "<" in text and bool(_SSML_TAG.search(text))


def escaped(value: str, before: str = "") -> str:
    """`before` is the text up to the value. Quotes need escaping only inside a tag."""
    return html.escape(value, quote=before.rfind("<") > before.rfind(">"))
