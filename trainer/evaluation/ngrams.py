"""What the overlap metrics share. A sentence here is its tokens, joined by spaces."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

Ngram = tuple[str, ...]

Scorer = Callable[[Sequence[int]], float]
"""Scores the items at some positions, so that seen and unseen acts share one pass over the text."""


class Pair(NamedTuple):
    output: str
    references: tuple[str, ...]


@lru_cache(maxsize=1 << 15)
def count_ngrams(sentence: str) -> Counter[Ngram]:
    """Orders 1 to 5, the most that any metric needs. The result is cached: do not change it."""
    tokens = sentence.split()
    shifted = [tokens[start:] for start in range(5)]
    return Counter(chain.from_iterable(zip(*shifted[:order], strict=False) for order in range(1, 6)))


@lru_cache(maxsize=1 << 12)
def clipped_matches(pair: Pair) -> dict[Ngram, int]:
    """The output's n-grams, each counted at most as often as any one reference has it."""
    said = count_ngrams(pair.output)
    most: dict[Ngram, int] = {}
    for counts in map(count_ngrams, set(pair.references)):
        for ngram in said.keys() & counts.keys():
            if counts[ngram] > most.get(ngram, 0):
                most[ngram] = counts[ngram]
    return {ngram: min(count, most[ngram]) for ngram, count in said.items() if ngram in most}


def ngram_totals(sentence: str, orders: int) -> list[int]:
    length = len(sentence.split())
    return [max(length - order, 0) for order in range(orders)]


def mean_scorer(pairs: Sequence[Pair], score: Callable[[Pair], float]) -> Scorer:
    scores = {pair: score(pair) for pair in set(pairs)}
    return lambda positions: sum(scores[pairs[at]] for at in positions) / len(positions)
