"""Reads off what a sentence says in words, with the phrases that were learned from a corpus."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

LONGEST_PHRASE = 5
STOPS = (".", "!", "?")
_REACH = 2
"""Phrases of one slot with at most this many words between them are one mention."""


class Phrase(msgspec.Struct, frozen=True, array_like=True):
    words: tuple[str, ...]
    slot: str
    value: str


class _Mention(NamedTuple):
    rank: int
    age: int
    """Words since it ended."""


class Reading(NamedTuple):
    """How far a sentence has been read."""

    words: tuple[str, ...] = ()
    """The last few words, as far as they may begin a phrase."""
    pending: tuple[_Mention, ...] = ()


def word_of(token: str) -> str:
    """So that "family-friendly" and "Family friendly" are the same two words."""
    word = token.strip().casefold()
    return word.removeprefix("-") or word


def reach_of(phrase: Phrase, lists: Collection[str]) -> int:
    """A list's entries stand side by side, so its phrases are one mention only where they overlap."""
    return -1 if phrase.slot in lists else _REACH


class Reader:
    """Within one mention the earliest phrase of the list decides, so "not" can overrule "friendly"."""

    def __init__(self, phrases: Sequence[Phrase], lists: Collection[str] = ()) -> None:
        self.phrases = phrases
        self._reach = [reach_of(phrase, lists) for phrase in phrases]
        self._ranks: dict[tuple[str, ...], list[int]] = {}
        for rank, phrase in enumerate(phrases):
            self._ranks.setdefault(phrase.words, []).append(rank)
        self._prefixes = {phrase.words[:end] for phrase in phrases for end in range(1, len(phrase.words))}
        self.words = frozenset(word for phrase in phrases for word in phrase.words).union(STOPS)
        self._memo: dict[tuple[Reading, str], tuple[Reading, tuple[Phrase, ...]]] = {}

    def advance(self, reading: Reading, word: str) -> tuple[Reading, tuple[Phrase, ...]]:
        """The next reading, and the mentions that no later word can change any more."""
        if word not in self.words:
            word = ""
        if (result := self._memo.get((reading, word))) is None:
            if len(self._memo) > 100_000:
                self._memo.clear()
            result = self._memo[reading, word] = self._advance(reading, word)
        return result

    def _advance(self, reading: Reading, word: str) -> tuple[Reading, tuple[Phrase, ...]]:
        words = (*reading.words, word)
        pending = {self.phrases[rank].slot: _Mention(rank, age + 1) for rank, age in reading.pending}
        closed = []
        for start in range(len(words)):
            for rank in self._ranks.get(words[start:], ()):
                slot = self.phrases[rank].slot
                if earlier := pending.get(slot):
                    if earlier.age <= len(words) - start + self._reach[rank]:
                        rank = min(rank, earlier.rank)
                    else:
                        closed.append(earlier.rank)
                pending[slot] = _Mention(rank, 0)
        words = next((words[start:] for start in range(len(words)) if words[start:] in self._prefixes), ())
        still_open = []
        for mention in pending.values():
            if word in STOPS or mention.age > len(words) + self._reach[mention.rank]:
                closed.append(mention.rank)
            else:
                still_open.append(mention)
        return Reading(words, tuple(sorted(still_open))), tuple(self.phrases[rank] for rank in closed)

    def unfinished(self, reading: Reading) -> list[Phrase]:
        return [self.phrases[mention.rank] for mention in reading.pending]
