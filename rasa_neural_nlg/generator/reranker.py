"""Orders the beam's sentences: by the papers' score, or by expected BLEU."""

import math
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


def _ngrams(words: Sequence[str]) -> list[tuple[tuple[str, ...], int]]:
    """Each n-gram with its occurrence number, so that a repeat matches only another repeat."""
    counts = Counter(tuple(words[at : at + n]) for n in _ORDERS for at in range(len(words) - n + 1))
    return [(gram, nth) for gram, count in counts.items() for nth in range(count)]


def expected_bleu(
    sentences: Sequence[Sequence[str]], samples: Sequence[Sequence[str]], references: float
) -> list[float]:
    """Each sentence's log BLEU against `references` sentences drawn like the samples."""
    holders: Counter[tuple[tuple[str, ...], int]] = Counter()
    for words, count in Counter(map(tuple, samples)).items():
        holders.update(dict.fromkeys(_ngrams(words), count))
    lengths = np.array([len(words) for words in samples])
    # The chance that the k-th closest sample is the closest of the references.
    beyond = np.linspace(1, 0, len(samples) + 1) ** references
    closest = beyond[:-1] - beyond[1:]
    scores = []
    for words in sentences:
        matches = dict.fromkeys(_ORDERS, 0.0)
        for key in _ngrams(words):
            matches[len(key[0])] += 1 - (1 - holders[key] / len(samples)) ** references
        precision = sum(math.log((matches[n] + 1) / (max(len(words) - n + 1, 0) + 1)) for n in _ORDERS)
        expected = float(lengths[np.argsort(abs(lengths - len(words)), kind="stable")] @ closest)
        scores.append(precision / len(_ORDERS) + min(0.0, 1 - expected / len(words)))
    return scores
