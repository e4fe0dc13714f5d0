"""NIST, as mteval 13a computes it."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from .ngrams import Ngram, Pair, Scorer, clipped_matches, count_ngrams, ngram_totals

_ORDERS = 5
_BETA = math.log(2) / math.log(1.5) ** 2


def nist(pairs: Sequence[Pair], length_by_item: bool = False) -> Scorer:
    """`length_by_item` takes the expected length as e2e-metrics' Python option does, not as its Perl."""
    matches = {pair: clipped_matches(pair) for pair in set(pairs)}
    frequency = _reference_frequency(pairs, {ngram for found in matches.values() for ngram in found})
    information = {}
    for pair, found in matches.items():
        information[pair] = by_order = [0.0] * _ORDERS
        for ngram, times in found.items():
            by_order[len(ngram) - 1] += times * math.log2(frequency[ngram[:-1]] / frequency[ngram])
    gains = np.array([information[pair] for pair in pairs])
    totals = np.array([ngram_totals(pair.output, _ORDERS) for pair in pairs])
    words = np.array([len(" ".join(pair.references).split()) for pair in pairs])
    references = np.array([len(pair.references) for pair in pairs])

    def score(positions: Sequence[int]) -> float:
        at = list(positions)
        said = totals[at].sum(axis=0)
        if not gains[at].any():
            return 0.0
        by_item, overall = (words[at] / references[at]).sum(), words[at].sum() / references[at].mean()
        ratio = min(1.0, said[0] / (by_item if length_by_item else overall))
        unpenalised = (gains[at].sum(axis=0) / np.maximum(said, 1)).sum()
        return float(unpenalised * math.exp(-_BETA * math.log(ratio) ** 2))

    return score


def _reference_frequency(pairs: Sequence[Pair], wanted: set[Ngram]) -> Counter[Ngram]:
    """The empty n-gram, the prefix of every unigram, has the number of reference words."""
    frequency: Counter[Ngram] = Counter()
    for reference, times in Counter(text for pair in pairs for text in pair.references).items():
        frequency[()] += times * len(reference.split())
        counts = count_ngrams(reference)
        for ngram in wanted.intersection(counts):
            frequency[ngram] += times * counts[ngram]
    return frequency
