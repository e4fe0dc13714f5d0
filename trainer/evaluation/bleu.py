"""BLEU-4 as each benchmark defines it, from 0 to 100."""

import math
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from sacrebleu.metrics import BLEU

from .ngrams import Pair, Scorer, clipped_matches, ngram_totals

_ORDERS = 4
_TINY = 1e-7


class Counts(NamedTuple):
    matches: list[int]
    totals: list[int]
    reference_length: int

    @property
    def length_ratio(self) -> float:
        """Reference length over output length."""
        return self.reference_length / self.totals[0] if self.totals[0] else math.inf

    @property
    def precisions(self) -> list[float]:
        return [hit / (total + _TINY) + _TINY for hit, total in zip(self.matches, self.totals, strict=True)]


def count(pair: Pair) -> Counts:
    matches = [0] * _ORDERS
    for ngram, times in clipped_matches(pair).items():
        if len(ngram) <= _ORDERS:
            matches[len(ngram) - 1] += times
    totals = ngram_totals(pair.output, _ORDERS)
    # On a tie the earlier reference wins, as in RNNLG's scorer.
    lengths = (len(reference.split()) for reference in pair.references)
    return Counts(matches, totals, min(lengths, key=lambda length: abs(length - totals[0])))


def pool(counts: Sequence[Counts]) -> Counts:
    return Counts(
        [sum(item.matches[order] for item in counts) for order in range(_ORDERS)],
        [sum(item.totals[order] for item in counts) for order in range(_ORDERS)],
        sum(item.reference_length for item in counts),
    )


def _combine(precisions: list[float], log_length_factor: float) -> float:
    return 100 * math.exp(log_length_factor + sum(map(math.log, precisions)) / _ORDERS)


def plain_formula(counts: Counts) -> float:
    """RNNLG's, and with one reference the COCO caption scorer's."""
    return _combine(counts.precisions, min(0.0, 1 - counts.length_ratio))


def add_one_formula(counts: Counts) -> float:
    """For single sentences, which often have no 4-gram in common with their references."""
    matches, totals = ([first, *(n + 1 for n in rest)] for first, *rest in (counts.matches, counts.totals))
    return plain_formula(Counts(matches, totals, counts.reference_length))


def fewshotwoz_formula(counts: Counts) -> float:
    """Punishes long output too, and smooths orders 3 and 4 toward the trend of the two below."""
    precisions = counts.precisions[:2]
    for order in (2, 3):
        trend = precisions[-1] ** 2 / precisions[-2]
        precisions.append((counts.matches[order] + 5 * trend) / (counts.totals[order] + 5) + _TINY)
    return _combine(precisions, -abs(1 - counts.length_ratio))


def pooled_bleu(pairs: Sequence[Pair], formula: Callable[[Counts], float] = plain_formula) -> Scorer:
    counts = {pair: count(pair) for pair in set(pairs)}
    return lambda positions: formula(pool([counts[pairs[at]] for at in positions]))


def corpus_bleu(pairs: Sequence[Pair]) -> float:
    return pooled_bleu(pairs)(range(len(pairs)))


def sacrebleu(pairs: Sequence[Pair]) -> tuple[float, str]:
    """The score of untokenised text, lower-cased as in the E2E challenge, and its signature."""
    metric = BLEU(lowercase=True, force=True)
    # A repeated reference changes nothing, and a templated corpus has thousands.
    streams = list(zip_longest(*(dict.fromkeys(pair.references) for pair in pairs)))
    score = metric.corpus_score([pair.output for pair in pairs], streams).score
    return score, str(metric.get_signature())
