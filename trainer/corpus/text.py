"""Many sentences as one array of words, to count and to read phrases in all of them at once."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rasa_neural_nlg.generator.meaning import LONGEST_PHRASE, STOPS, Phrase, reach_of, word_of
from rasa_neural_nlg.language.tokens import slot_of

Words = tuple[str, ...]
Numbers = NDArray[np.intp]
FEWEST_SENTENCES = 4
_STOP = 0


class Index(NamedTuple):
    """The phrases that are not rare, shortest first. None runs over a full stop or a placeholder."""

    phrases: list[Words]
    rows: Numbers
    holders: Numbers
    """Side by side with `rows`: a phrase's number, and a sentence that holds it."""

    @property
    def words(self) -> list[str]:
        """The first phrases, which have one word each."""
        return [phrase[0] for phrase in self.phrases if len(phrase) == 1]

    def tally(self, labels: Numbers, width: int) -> Numbers:
        """For each phrase, its sentences by their label."""
        cells = np.bincount(self.rows * width + labels[self.holders], minlength=len(self.phrases) * width)
        return cells.reshape(-1, width)


class Text:
    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        tokens = list(chain.from_iterable((*each, STOPS[0]) for each in sentences))
        words = {token: word_of(token) for token in set(tokens)}
        # The full stops come first, then the placeholders, then the words of which phrases are made.
        self._spellings = [
            "",
            *sorted({*words.values()} - {*STOPS}, key=lambda word: (not slot_of(word), word)),
        ]
        self._last_gap = sum(bool(slot_of(word)) for word in self._spellings)
        self._ids = {word: at for at, word in enumerate(self._spellings)} | dict.fromkeys(STOPS, _STOP)
        ids = {token: self._ids[word] for token, word in words.items()}
        self._words = np.fromiter(map(ids.__getitem__, tokens), np.int32, len(tokens))
        self._sentences = np.arange(len(sentences)).repeat([len(each) + 1 for each in sentences])
        self._size, self._places = len(sentences), dict[str, Numbers]()

    def index(self) -> Index:
        phrases, rows, holders = list[Words](), [], []
        starts, grams = np.arange(len(self._words)), np.zeros(len(self._words), np.int64)
        for length in range(1, LONGEST_PHRASE + 1):
            last = self._words[starts + length - 1]
            goes_on = last > self._last_gap
            starts, keys = starts[goes_on], (grams * len(self._spellings) + last)[goes_on]
            distinct, grams = np.unique(keys, return_inverse=True)
            pairs = np.sort(grams * self._size + self._sentences[starts])
            held, holder = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], self._size)
            is_common = np.bincount(held, minlength=len(distinct)) >= FEWEST_SENTENCES
            rows.append((is_common.cumsum() - 1 + len(phrases))[held[is_common[held]]])
            holders.append(holder[is_common[held]])
            places = np.zeros(len(distinct), np.int64)
            places[grams] = starts
            spelled = self._words[places[is_common, None] + np.arange(length)].tolist()
            phrases += [tuple(map(self._spellings.__getitem__, each)) for each in spelled]
            starts, grams = starts[is_common[grams]], grams[is_common[grams]]
        return Index(phrases, np.concatenate(rows), np.concatenate(holders))

    def holds(self, words: Words) -> NDArray[np.bool_]:
        """For each sentence."""
        return np.bincount(self._sentences[self._starts(words)], minlength=self._size) > 0

    def surroundings(self, words: Words) -> Numbers:
        """For each use of the words, a number for the word before them and the word after."""
        starts = self._starts(words)
        return (
            self._words[starts - 1].astype(np.intp) * len(self._spellings) + self._words[starts + len(words)]
        )

    def mentions(self, phrases: Sequence[Phrase], lists: Collection[str]) -> tuple[Numbers, Numbers]:
        """What `Reader` finds word by word: for each mention its sentence, and the number of its phrase."""
        found = [self._starts(phrase.words) for phrase in phrases]
        if not any(map(len, found)):
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        slots = {phrase.slot: at for at, phrase in enumerate(phrases)}
        facts = np.array([(slots[each.slot], len(each.words), reach_of(each, lists)) for each in phrases])
        starts, ranks = np.concatenate(found), np.arange(len(phrases)).repeat(list(map(len, found)))
        order = np.lexsort((starts, starts + facts[ranks, 1], facts[ranks, 0]))
        starts, ranks = starts[order], ranks[order]
        (slot, length, reach), stops = facts[ranks].T, (self._words == _STOP).cumsum()[starts]
        is_apart = starts[1:] - (starts + length)[:-1] > reach[1:]
        firsts = np.flatnonzero(np.r_[True, is_apart | (np.diff(slot) != 0) | (np.diff(stops) != 0)])
        return self._sentences[starts[firsts]], np.minimum.reduceat(ranks, firsts)

    def _starts(self, words: Words) -> Numbers:
        if (starts := self._places.get(words[0])) is None:
            starts = self._places[words[0]] = np.flatnonzero(self._words == self._ids.get(words[0], -1))
        for offset, word in enumerate(words[1:], 1):
            starts = starts[self._words.take(starts + offset, mode="clip") == self._ids.get(word, -1)]
        return starts
