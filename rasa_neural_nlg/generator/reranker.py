"""Orders the beam's sentences: by the papers' score, or by expected BLEU."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ..text.wording import Wording

ERROR_WEIGHT = 1000.0
"""λ in equation 14 of the ld-sc-LSTM paper."""
_ORDERS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Candidate:
    wording: Wording
    score: float
    """Higher is better."""
    rejected: str | None = None
    """Why it may not be sent."""


def slot_error(said: Sequence[str], wanted: Collection[str]) -> float:
    """ERR, equation 15: missing and redundant placeholders over the act's."""
    missing = sum(slot not in said for slot in wanted)
    redundant = len(said) - (len(wanted) - missing)
    return (missing + redundant) / max(len(wanted), 1)


def paper_score(log_probability: float, error: float) -> float:
    """Equation 14, negated so that higher is better."""
    return log_probability - ERROR_WEIGHT * error


def _ngrams(words: Sequence[str]) -> list[tuple[str, ...]]:
    """A repeated n-gram is marked, so that it matches only another repeat."""
    grams: list[tuple[str, ...]] = []
    for order in _ORDERS:
        grams += zip(*(words[at:] for at in range(order)), strict=False)
    if len(set(grams)) == len(grams):
        return grams
    seen: dict[tuple[str, ...], int] = {}
    for at, gram in enumerate(grams):
        if repeat := seen.get(gram, 0):
            grams[at] = (f"{repeat} {gram[0]}", *gram[1:])
        seen[gram] = repeat + 1
    return grams


def expected_bleu(
    sentences: Sequence[Sequence[str]], samples: Sequence[Sequence[str]], references: float, word_cost: float
) -> list[float]:
    """What each sentence is expected to add to corpus BLEU, against `references` drawn like the samples.

    To first order, log BLEU rises with each matched n-gram by the inverse of that order's precision,
    and falls with each word. `word_cost` is below 1 as far as the brevity penalty rewards length.
    """
    holders: Counter[tuple[str, ...]] = Counter()
    for words in samples:
        holders.update(_ngrams(words))
    chance = 1 - (1 - np.arange(len(samples) + 1) / len(samples)) ** references
    matches = np.zeros((len(sentences), len(_ORDERS)))
    for row, words in zip(matches, sentences, strict=True):
        grams = _ngrams(words)
        row += np.bincount(
            [len(gram) - 1 for gram in grams], chance[[holders[gram] for gram in grams]], len(_ORDERS)
        )
    lengths = np.array([len(words) for words in sentences])
    totals = (lengths[:, None] + 1 - np.array(_ORDERS)).clip(min=0)
    precisions = (matches.sum(axis=0) + 1) / (totals.sum(axis=0) + 1)
    return ((matches / precisions).mean(axis=1) - word_cost * lengths).tolist()
