"""Text: a reply as a page shows it, with its direction, and the words that its template lacks."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ..bot.variables import hidden
from .marks import mark_new

_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


class Run(NamedTuple):
    text: str
    is_new: bool = False
    is_opposite: bool = False
    """Whether it is a value that runs against its sentence, and so must not move its neighbours."""


class Text(NamedTuple):
    plain: str
    spans: Sequence[Run]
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
    is_new = [span.is_new for span in mark_new(plain, templates or [plain]) for _ in span.text]
    said = {} if plain.isascii() else {each: direction_of(each) for each in _strings(values) if each in plain}
    direction = direction_of(" ".join(_split_at(plain, said)[::2])) or direction_of(plain) or "ltr"
    opposite = [value for value, own in said.items() if own not in (direction, None)]
    spans, at = [], 0
    for index, piece in enumerate(_split_at(plain, opposite)):
        flags, at = is_new[at : at + len(piece)], at + len(piece)
        if index % 2:
            spans.append(Run(piece, any(flags), is_opposite=True))
        else:
            alike = groupby(zip(piece, flags, strict=True), key=itemgetter(1))
            spans += [Run("".join(map(itemgetter(0), run)), flag) for flag, run in alike]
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
