"""Text: a reply as a page shows it, with its direction, and the words that its template lacks."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ..bot.variables import hidden
from ..language.tokens import split

_MAX_WORDS = 500  # the comparison is quadratic
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


class Span(NamedTuple):
    text: str
    is_new: bool = False
    is_opposite: bool = False
    """Whether it is a value that runs against its sentence, and so must not move its neighbours."""


class Text(NamedTuple):
    plain: str
    spans: Sequence[Span]
    direction: str


def shown(value: object) -> str | None:
    """A value as it would be typed, but for what came from the environment."""
    value = hidden(value, {})
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False, default=str)


def direction_of(text: str) -> str | None:
    """That of most of its letters. A browser would go by the first, which may be a name's."""
    if text.isascii():
        return "ltr" if any(map(str.isalpha, text)) else None
    counts = Counter(filter(None, (_DIRECTIONS.get(unicodedata.bidirectional(each)) for each in text)))
    return max(counts, key=counts.__getitem__, default=None)


def text_of(plain: str, values: Iterable[object] = (), templates: Sequence[str] = ()) -> Text:
    """The author's words set the direction. Words are new if the closest of the templates lacks them."""
    is_new = _new_letters(plain, templates)
    said = {} if plain.isascii() else {each: direction_of(each) for each in _strings(values) if each in plain}
    direction = direction_of(" ".join(_split_at(plain, said)[::2])) or direction_of(plain) or "ltr"
    opposite = [value for value, own in said.items() if own not in (direction, None)]
    spans, at = [], 0
    for index, piece in enumerate(_split_at(plain, opposite)):
        flags, at = is_new[at : at + len(piece)], at + len(piece)
        if index % 2:
            spans.append(Span(piece, any(flags), is_opposite=True))
        else:
            runs = groupby(zip(piece, flags, strict=True), key=itemgetter(1))
            spans += [Span("".join(map(itemgetter(0), run)), flag) for flag, run in runs]
    return Text(plain, spans, direction)


def _strings(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list | dict):
            yield from _strings(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str) and value.strip():
            yield value.strip()


def _split_at(text: str, values: Iterable[str]) -> list[str]:
    """With the values at the odd places."""
    choices = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    return re.split(f"(?<![A-Za-z])({choices})(?![A-Za-z])", text) if choices else [text]


def _new_letters(text: str, templates: Sequence[str]) -> list[bool]:
    if not templates or text in templates:
        return [False] * len(text)
    words = split(text)
    kept = max((_shared(words, split(template)) for template in templates), key=len)
    flags = []
    for is_new, run in groupby(enumerate(words), key=lambda pair: pair[0] not in kept):
        piece = "".join(word for _, word in run)
        flags += [False] * (len(piece) - len(piece.lstrip())) + [is_new] * len(piece.lstrip())
    return flags + [False] * (len(text) - len(flags))


def _shared(words: list[str], template: list[str]) -> set[int]:
    new, old = ([word.strip() for word in each[:_MAX_WORDS]] for each in (words, template))
    blocks = SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks()
    return {start + offset for start, _, size in blocks for offset in range(size)}
