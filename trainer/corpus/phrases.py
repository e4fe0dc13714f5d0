"""Learns the phrases with which a corpus says its slots in words, as a decision list for each slot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rasa_neural_nlg.generator.meaning import LONGEST_PHRASE, Phrase
from rasa_neural_nlg.language.tokens import slot_of

Words = tuple[str, ...]
_PRECISIONS = (0.96, 0.9, 0.82)
_FEWEST_SENTENCES = 4


def loosely(value: str) -> str:
    """The value of a phrase that is not good enough to say `value`, and may stand for no other."""
    return f"about {value}"


def _index(sentences: Sequence[Words]) -> dict[Words, NDArray[np.int32]]:
    """The sentences that hold each phrase that is not rare. None runs over a full stop or a placeholder."""
    index: dict[Words, NDArray[np.int32]] = {}
    for length in range(1, LONGEST_PHRASE + 1):
        holders = defaultdict(list)
        for number, words in enumerate(sentences):
            for phrase in set(zip(*(words[at:] for at in range(length)), strict=False)):
                if length == 1 or (phrase[:-1] in index and phrase[1:] in index):
                    holders[phrase].append(number)
        index |= {
            phrase: np.array(numbers, np.int32)
            for phrase, numbers in sorted(holders.items(), key=lambda pair: (-len("".join(pair[0])), pair[0]))
            if len(numbers) >= _FEWEST_SENTENCES
            and phrase[-1] not in (".", "!", "?")
            and not slot_of(phrase[-1])
        }
    return index


def learn_phrases(sentences: Sequence[Words], meanings: Sequence[Mapping[str, str | None]]) -> list[Phrase]:
    """`meanings` holds each sentence's slots, with the value where that is to be said in words.

    A phrase must have a word that hardly occurs without the slot. It is taken if nearly all the
    sentences that hold it, and that no earlier phrase explains, have one value. So "friendly" comes
    to mean yes once "not" and "non" have taken the denials away.
    """
    wanted = Counter(slot for meaning in meanings for slot, value in meaning.items() if value)
    if not wanted or not (index := _index(sentences)):
        return []
    phrases = list(index)
    holders = np.concatenate(list(index.values()))
    owners = np.repeat(np.arange(len(phrases)), [len(each) for each in index.values()])
    # Where "no" always goes on with "heating", it does not say that on its own.
    continued = {
        words[:-1]: words
        for words in index
        if len(words) == 2 and len(index[words]) == len(index[words[:-1]])
    }
    learned = []
    for slot, total in sorted(wanted.items()):
        values = sorted({value for meaning in meanings if (value := meaning.get(slot))})
        # Label 0 is for a sentence without the slot, and the last for one that copies or asks for it.
        numbers = {value: number for number, value in enumerate(["", *values, None])}
        labels = np.array([numbers[meaning.get(slot, "")] for meaning in meanings])
        width = len(numbers)
        counts = np.bincount(owners * width + labels[holders], minlength=len(phrases) * width).reshape(
            -1, width
        )
        is_telling = counts[:, 0] <= min(0.15, (labels == 0).mean() / 2) * counts.sum(axis=1)
        cues = {
            phrase[0] for phrase, tells in zip(phrases, is_telling, strict=True) if tells and len(phrase) == 1
        }
        telling = np.flatnonzero(is_telling & np.array([not cues.isdisjoint(phrase) for phrase in phrases]))
        tracked = np.isin(owners, telling)
        rows, sentence_of = np.searchsorted(telling, owners[tracked]), holders[tracked]
        counts, unexplained = counts[telling], np.ones(len(sentences), bool)
        while best := _best_phrase(counts, max(_FEWEST_SENTENCES, total // 1500)):
            row, label = best
            words, value = phrases[telling[row]], values[label - 1]
            if whole := continued.get(words):
                learned += [Phrase(whole, slot, value), Phrase(words, slot, loosely(value))]
            else:
                learned.append(Phrase(words, slot, value))
            explained = np.zeros(len(sentences), bool)
            explained[index[phrases[telling[row]]]] = True
            explained &= unexplained
            unexplained &= ~explained
            hit = explained[sentence_of]
            np.subtract.at(counts, (rows[hit], labels[sentence_of[hit]]), 1)
    return learned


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
