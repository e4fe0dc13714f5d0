"""ValueReader: the network that sorts a slot's values into classes, such as genders, by their subwords.

It has one layer: each subword has a vector of scores, and a value's scores are their weighted sum. That takes
microseconds in plain Python, so no value is ever cached.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec

from ..language.tokens import folded

_WORD = re.compile(r"[^\W_]+")
_READ = 200
"""Characters at each end of a value."""
_LONGEST_ENDING, _LONGEST_BEGINNING, _MOST_INNER_WORDS = 8, 4, 4


class Subwords(NamedTuple):
    first: list[str]
    """Of the value's first word."""
    last: list[str]
    whole: list[str]


def subwords(text: str, is_one_of_several: bool = False) -> Subwords:
    """Capitals do not count, as users type values either way."""
    words = _WORD.findall(folded(text if len(text) < 2 * _READ else f"{text[:_READ]} {text[-_READ:]}")) or [
        ""
    ]
    whole = ["", f"={' '.join(words)}", *(f" {word}" for word in words[1:-1][:_MOST_INNER_WORDS])]
    return Subwords(_pieces(words[0]), _pieces(words[-1]), whole + [","] * is_one_of_several)


def _pieces(word: str) -> list[str]:
    endings = [f"{word[-size:]}>" for size in range(1, min(len(word), _LONGEST_ENDING) + 1)]
    beginnings = [f"<{word[:size]}" for size in range(1, min(len(word), _LONGEST_BEGINNING) + 1)]
    return [f"<{word}>", *endings, *beginnings]


class ValueReader(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    slot: str
    classes: int
    packed_vectors: bytes
    first_share: float
    """How much a value's first word counts. Its last word has the rest."""
    reads_last_item: bool = False
    """Of a list, it reads the item beside the mark."""
    agrees_with: int | None = None
    """The number of a reader that decides before it, in the same sentence."""
    agreeing: tuple[tuple[int, ...], ...] = ()
    """For each of that reader's classes, those of its own that go with it."""

    @cached_property
    def _vectors(self) -> dict[str, tuple[int, ...]]:
        return msgspec.json.decode(zlib.decompress(self.packed_vectors), type=dict[str, tuple[int, ...]])

    def scores(self, items: Sequence[str]) -> list[float]:
        """For each class, in tenths of a nat. A value that is no list has one item."""
        parts = subwords(items[-1 if self.reads_last_item else 0], len(items) > 1)
        scores, known = [0.0] * self.classes, self._vectors
        for share, part in zip((self.first_share, 1 - self.first_share, 1), parts, strict=True):
            for at, column in enumerate(zip(*[known[each] for each in part if each in known], strict=True)):
                scores[at] += share * sum(column)
        return scores
