"""Picks among wordings so that a conversation does not hear the same one twice in a row."""

import random
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import compress

from .language.tokens import split
from .language.wording import Wording
from .turn import REMEMBERED

_COMPARED = 5000
_EDGE = "\0"


def pick(
    wordings: tuple[Wording, ...], weights: Sequence[float], recent: Sequence[str], rng: random.Random
) -> int:
    """An index. `recent` holds the response's earlier texts, latest first."""
    allowed: Sequence[int] = range(len(wordings))
    # Values and the grammar around them differ each time, so the wording used is the one most alike.
    for likeness in map(_likeness(wordings).to, recent[:REMEMBERED]) if recent else ():
        best = max(likeness)
        allowed = [index for index in allowed if likeness[index] < best] or allowed
    return rng.choices(allowed, [weights[index] for index in allowed])[0] if len(allowed) > 1 else allowed[0]


class _Likeness:
    """How many of each wording's phrases a text has. On a tie, the wording with fewer is more alike."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        own = list(map(_phrases, wordings))
        # A phrase that all of them have tells none apart.
        self._phrases = list(frozenset.union(*own) - frozenset.intersection(*own))
        self._bits = [1 << at for at in range(len(self._phrases))]
        self._own = [(self._as_bits(each), -len(each)) for each in own]

    def _as_bits(self, holder: Container[str]) -> int:
        return sum(compress(self._bits, map(holder.__contains__, self._phrases)))

    def to(self, text: str) -> list[tuple[int, int]]:
        found = self._as_bits(f"{_EDGE}{text[:_COMPARED]}{_EDGE}")
        return [((bits & found).bit_count(), shortness) for bits, shortness in self._own]


_likeness = lru_cache(maxsize=4096)(_Likeness)


def _phrases(wording: Wording) -> frozenset[str]:
    """The wording's own words, and each pair of neighbours. Its start and end count as words."""
    literals = [_EDGE + wording.literals[0], *wording.literals[1:]]
    literals[-1] += _EDGE
    phrases: set[str] = set()
    for literal in literals:
        words = split(literal)
        phrases.update(words, map(str.__add__, words, words[1:]))
    return frozenset(phrases)
