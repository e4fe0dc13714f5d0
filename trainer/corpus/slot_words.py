"""The words that show a sentence to be about a slot, where no phrase is known for the value."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rasa_neural_nlg.generator.meaning import LONGEST_PHRASE, word_of
from rasa_neural_nlg.language.word_lists import WordLists

from .phrases import Choice
from .slot_rules import NEARLY_ALWAYS
from .text import FEWEST_SENTENCES, Index, Words

_MOSTLY = 0.5


def resembles(word: str, name: str) -> bool:
    """Whether a word of a sentence is, or starts like, a word of a slot's name."""
    word = word.replace("-", "").removesuffix("s")
    parts = [part.removesuffix("s") for part in re.findall(r"[^\W_]{3,}", name.casefold())]
    is_inside = len(word) >= 3 and any(word in part for part in parts if len(word) > 3 or len(part) > 8)
    return is_inside or any(word == part or (len(part) > 3 and part[:5] in word) for part in parts)


def names_of(choice: Choice, index: Index) -> frozenset[str]:
    """The words that seldom occur without the slot, and are like its name or go with both yes and no."""
    (slot, values, labels), words = choice, index.words
    counts = index.tally(labels, len(values) + 2)[: len(words)]
    everywhere, is_said = counts.sum(axis=1), (labels > 0) & (labels <= len(values))
    both = [values.index(value) + 1 for value in ("true", "false") if value in values]
    either_way = counts[:, both].min(axis=1) if len(both) == 2 else everywhere * 0
    # The commoner the slot, the less it says that a word mostly comes with it.
    precision, common = max(0.85, 1 - (labels == 0).mean() / 6), max(is_said.sum() / 100, 3)
    is_telling = (everywhere - counts[:, 0] >= precision * everywhere) & (everywhere >= common)
    named = [
        at
        for at in np.flatnonzero(is_telling).tolist()
        if words[at].isalpha()
        and (resembles(words[at], slot) or either_way[at] >= max(0.15 * everywhere[at], common))
    ]
    return _if_usual(named, is_said, index)


def denials_of(tokens: Sequence[str], names: Collection[str], language: WordLists) -> Iterator[Words]:
    """Each run of words within one clause, from a negation to a name of the slot or the other way round."""
    words = tuple(map(word_of, tokens))
    for start, first in enumerate(words):
        ends = names if first in language.negations else language.negations if first in names else ()
        for end, last in enumerate(words[start + 1 : start + LONGEST_PHRASE], start + 2):
            if last in ends:
                yield words[start:end]
            if last in ends or last in language.joints or not last[0].isalnum():
                break


def hints_of(choice: Choice, index: Index) -> Iterator[tuple[str, frozenset[str]]]:
    """For each value, those of its words that are like the slot's name or seldom occur without the slot."""
    counts = index.tally(choice.labels, len(choice.values) + 2)
    rows = [
        at
        for at, word in enumerate(index.words)
        if word.isalpha() and counts[at, 1:-1].any()
        if resembles(word, choice.slot) or counts[at, 0] <= (1 - NEARLY_ALWAYS) * counts[at].sum()
    ]
    for label, key in enumerate(choice.values, 1):
        is_said = choice.labels == label
        words = _if_usual([at for at in rows if counts[at, label]], is_said, index)
        if words and is_said.sum() >= FEWEST_SENTENCES:
            yield key, words


def _if_usual(rows: Sequence[int], is_said: NDArray[np.bool_], index: Index) -> frozenset[str]:
    """Those words of the index, if most of the flagged sentences have one of them."""
    holders = np.unique(index.holders[np.isin(index.rows, rows)])
    is_usual = is_said[holders].sum() >= _MOSTLY * is_said.sum()
    return frozenset(index.phrases[at][0] for at in rows if is_usual)
