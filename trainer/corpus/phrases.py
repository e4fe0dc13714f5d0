"""Learns the phrases with which a corpus says its slots in words, as a decision list for each slot."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rasa_neural_nlg.generator.meaning import Phrase

from .text import FEWEST_SENTENCES, Index, Words

_PRECISIONS = (0.96, 0.9, 0.82)
_LOOSELY = "~ "


def loosely(value: str) -> str:
    """Stands for `value` where it is said in words that are not good enough, or not known."""
    return _LOOSELY + value


def exactly(value: str) -> str:
    return value.removeprefix(_LOOSELY)


class Choice(NamedTuple):
    """A slot with the values that exclude one another there. Each entry of a list is a choice of its own."""

    slot: str
    values: list[str]
    labels: NDArray[np.intp]
    """For each sentence: 0 without the slot, its value's number from 1, or last if it is copied or asked."""


def learn_phrases(index: Index, choices: Sequence[Choice]) -> list[Phrase]:
    """A phrase must have a word that hardly occurs without the slot, and that no other slot explains better.

    It is taken if nearly all the sentences that hold it, and that no earlier phrase explains, have one
    value. So "friendly" comes to mean yes once "not" and "non" have taken the denials away.
    """
    if not choices or not index.phrases:
        return []
    words = index.words
    # Of two slots that mostly come together, a word belongs to the one that shares most sentences with it.
    overlaps = []
    for choice in choices:
        counts, is_telling = _count(index, choice)
        shared = counts[:, 1:].sum(axis=1) / (counts[:, 0] + np.count_nonzero(choice.labels))
        overlaps.append((shared * is_telling)[: len(words)])
    owned = (np.array(overlaps) >= np.max(overlaps, axis=0)) & (np.array(overlaps) > 0)
    return list(
        chain.from_iterable(
            _decision_list(index, choice, {words[at] for at in np.flatnonzero(own)})
            for choice, own in zip(choices, owned, strict=True)
        )
    )


def _count(index: Index, choice: Choice) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Each phrase's sentences by label, and whether it hardly occurs without the slot."""
    counts = index.tally(choice.labels, len(choice.values) + 2)
    return counts, counts[:, 0] <= min(0.15, (choice.labels == 0).mean() / 2) * counts.sum(axis=1)


def _decision_list(index: Index, choice: Choice, cues: set[str]) -> Iterator[Phrase]:
    (counts, is_telling), (slot, values, labels) = _count(index, choice), choice
    telling = [row for row in np.flatnonzero(is_telling).tolist() if not cues.isdisjoint(index.phrases[row])]
    # Of phrases with as many words, the one with most letters wins a tie.
    telling.sort(key=lambda row: (len(index.phrases[row]), -len("".join(index.phrases[row]))))
    phrases, counts = [index.phrases[row] for row in telling], counts[telling]
    sizes = dict(zip(phrases, counts.sum(axis=1).tolist(), strict=True))
    # Where "no" always goes on with "heating", it does not say that on its own.
    continued: dict[Words, Words] = {
        each[:1]: each for each in phrases if len(each) == 2 and sizes[each] == sizes.get(each[:1])
    }
    places = np.full(len(index.phrases), -1)
    places[telling] = np.arange(len(telling))
    rows = places[index.rows]
    rows, holders = rows[rows >= 0], index.holders[rows >= 0]
    fewest = max(FEWEST_SENTENCES, int(np.count_nonzero(labels)) // 1500)
    while best := _best_phrase(counts, fewest):
        row, label = best
        words, value = phrases[row], values[label - 1]
        if whole := continued.get(words):
            yield from (Phrase(whole, slot, value), Phrase(words, slot, loosely(value)))
        else:
            yield Phrase(words, slot, value)
        explained = np.zeros(len(labels), bool)
        explained[holders[rows == row]] = True
        hit = explained[holders]
        np.subtract.at(counts, (rows[hit], labels[holders[hit]]), 1)
        rows, holders = rows[~hit], holders[~hit]


def _best_phrase(counts: NDArray[np.intp], fewest: int) -> tuple[int, int] | None:
    """The row and label of the precise phrase that explains most. The shortest wins a tie."""
    gains = counts[:, 1:-1].max(axis=1, initial=0)
    precision = gains / (counts[:, :-1].sum(axis=1) + counts[:, -1] / 2 + 0.5)
    best = {each: np.where(precision >= each, gains, 0) for each in _PRECISIONS}
    most = best[_PRECISIONS[-1]].max(initial=0)
    for usable in best.values():
        if most >= fewest and usable.max() >= max(most / 3, fewest):
            row = int(usable.argmax())
            return row, int(counts[row, 1:-1].argmax()) + 1
    return None
