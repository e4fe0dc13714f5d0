"""Finds the words of a reply that its template lacks."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from ..language.tokens import split

_MAX_WORDS = 500  # the comparison is quadratic


class Span(NamedTuple):
    text: str
    is_new: bool


def mark_new(text: str, templates: Sequence[str]) -> list[Span]:
    """The text in pieces, compared word by word with the closest of the templates."""
    if text in templates:
        return [Span(text, False)]
    words = split(text)
    kept = max((_shared(words, split(template)) for template in templates), key=len, default=set[int]())
    spans = []
    for is_new, run in groupby(enumerate(words), key=lambda pair: pair[0] not in kept):
        piece = "".join(word for _, word in run)
        space = piece[: len(piece) - len(piece.lstrip())] if is_new else ""
        spans += [Span(space, False), Span(piece[len(space) :], is_new)]
    spans.append(Span(text[len(text.rstrip()) :], False))
    return [span for span in spans if span.text]


def _shared(words: list[str], template: list[str]) -> set[int]:
    new, old = ([word.strip() for word in each[:_MAX_WORDS]] for each in (words, template))
    blocks = SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks()
    return {start + offset for start, _, size in blocks for offset in range(size)}
