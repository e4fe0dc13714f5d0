"""Orders the beam's sentences: by the papers' score, or by expected BLEU."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .arrays import pad
from .encoding import Codec

ERROR_WEIGHT = 1000.0
"""λ in equation 14 of the ld-sc-LSTM paper."""
_ORDERS = 4


def slot_error(said: Sequence[str], wanted: Collection[str]) -> float:
    """ERR, equation 15: missing and redundant placeholders over the act's."""
    missing = sum(slot not in said for slot in wanted)
    redundant = len(said) - (len(wanted) - missing)
    return (missing + redundant) / max(len(wanted), 1)


def paper_score(log_probability: float, error: float) -> float:
    """Equation 14, negated so that higher is better."""
    return log_probability - ERROR_WEIGHT * error


def spell_out(codec: Codec, value_words: Mapping[str, int]) -> NDArray[np.int64]:
    """For each token, numbers from 1 for its words, padded with 0.

    BLEU counts a value's words, so a placeholder stands for as many.
    """
    spelled, numbers = [[word] for word in codec.words], dict[str, int]()
    for token, slot in codec.placeholders.items():
        spelled[token] += [f"{slot} {at}" for at in range(1, value_words.get(slot.partition("#")[0], 1))]
    return pad([[numbers.setdefault(word, len(numbers) + 1) for word in words] for words in spelled])


def expected_bleu(
    sentences: Sequence[Sequence[int]],
    samples: Sequence[Sequence[int]],
    spelled_out: NDArray[np.int64],
    references: float,
    word_cost: float,
) -> list[float]:
    """What each sentence is expected to add to corpus BLEU, against `references` drawn like the samples.

    To first order, log BLEU rises with each matched n-gram by the inverse of that order's precision,
    and falls with each word. `word_cost` is below 1 as far as the brevity penalty rewards length.
    """
    texts, count = [*sentences, *samples], len(sentences)
    spelled = spelled_out.take(np.fromiter(chain(*texts), np.int64), 0)
    owners = np.arange(len(texts)).repeat([len(text) for text in texts]).repeat(spelled.shape[1])
    is_word = spelled.ravel().nonzero()[0]
    words, owners = spelled.ravel()[is_word], owners[is_word]
    lengths = np.bincount(owners, minlength=len(texts))
    left = lengths.cumsum()[owners] - np.arange(len(words))
    chance = 1 - (1 - np.arange(len(samples) + 1) / len(samples)) ** references
    gains = -word_cost * lengths[:count]
    starts, grams, bits = np.arange(len(words)), np.zeros_like(words), len(words).bit_length()
    for order in range(_ORDERS):
        starts, grams = starts[fits := left[starts] > order], grams[fits]
        # To sort numbers that hold both the n-gram and its start is faster than a stable argsort.
        keys = np.sort((words[starts + order] << bits | grams) << bits | starts)
        starts, places = keys & (1 << bits) - 1, np.arange(len(keys))
        grams, rows = _run_starts(keys >> bits), owners[starts]
        # A text's second use of an n-gram matches only another's second use, and so on.
        uses = grams + places - np.maximum(grams, _run_starts(rows))
        holders = np.bincount(uses[rows >= count], minlength=len(uses))
        own = rows < count
        matches = np.bincount(rows[own], chance[holders[uses[own]]], count)
        precision = (matches.sum() + 1) / (np.count_nonzero(own) + 1)
        gains += matches / precision / _ORDERS
    return gains.tolist()


def _run_starts(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each value, where its run of equal ones begins."""
    starts = np.arange(len(values))
    starts[1:] *= values[1:] != values[:-1]
    return np.maximum.accumulate(starts)
