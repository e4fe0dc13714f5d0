"""ValueReader: the network that sorts a slot's values into classes, such as genders, by their subwords.

It has one layer: each subword has a vector of scores, and a value's scores are their sum. That takes
microseconds in plain Python, so no value is ever cached.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property

import msgspec

from ..language.tokens import folded

_WORD = re.compile(r"[^\W_]+")
_READ = 200
"""Characters of a value."""
_LONGEST_ENDING, _LONGEST_BEGINNING, _MOST_OTHER_WORDS = 8, 4, 4


class ValueReader(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    slot: str
    classes: int
    packed_vectors: bytes = b""
    reads_last_word: bool = False
    """Which word of a value decides: the last in "rote Jacke", and the first in "tênis de corrida"."""
    reads_last_item: bool = False
    """Of a list, it reads the item beside the mark."""
    agrees_with: int | None = None
    """The number of a reader that decides before it, in the same sentence."""
    agreeing: tuple[tuple[int, ...], ...] = ()
    """For each of that reader's classes, those of its own that go with it."""
    settled: dict[str, tuple[int, ...]] = {}
    """By a value's key, the classes that the author's own examples leave it."""

    @cached_property
    def _vectors(self) -> dict[str, tuple[int, ...]]:
        return msgspec.json.decode(zlib.decompress(self.packed_vectors), type=dict[str, tuple[int, ...]])

    def subwords(self, items: Sequence[str]) -> list[str]:
        """A value that is no list has one item. Capitals do not count, as users type values either way."""
        text = items[-1][-_READ:] if self.reads_last_item else items[0][:_READ]
        words = _WORD.findall(folded(text)) or [""]
        head, *others = words[::-1] if self.reads_last_word else words
        return [
            "several" if len(items) > 1 else "one",
            f"={' '.join(words)}",
            f"<{head}>",
            *(f"{head[-size:]}>" for size in range(1, min(len(head), _LONGEST_ENDING) + 1)),
            *(f"<{head[:size]}" for size in range(1, min(len(head), _LONGEST_BEGINNING) + 1)),
            *(f" {word}" for word in others[:_MOST_OTHER_WORDS]),
        ]

    def scores(self, items: Sequence[str]) -> list[int]:
        """For each class, in tenths of a nat."""
        found = filter(None, map(self._vectors.get, self.subwords(items)))
        return list(map(sum, zip([0] * self.classes, *found, strict=True)))
