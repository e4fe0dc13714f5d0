"""ROUGE-L and CIDEr, as the COCO caption scorer computes them."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from .ngrams import Ngram, Pair, Scorer, count_ngrams, mean_scorer

_ROUGE_BETA = 1.2
_CIDER_ORDERS = 4
_CIDER_SIGMA = 6


def rouge_l(pairs: Sequence[Pair]) -> Scorer:
    return mean_scorer(pairs, _rouge_l)


def _rouge_l(pair: Pair) -> float:
    output = pair.output.split()
    places: dict[str, int] = {}
    for at, token in enumerate(output):
        places[token] = places.get(token, 0) | 1 << at
    precision = recall = 0.0
    for reference in map(str.split, set(pair.references)):
        if common := _longest_common_subsequence(places, len(output), reference):
            precision, recall = max(precision, common / len(output)), max(recall, common / len(reference))
    if not precision:
        return 0.0
    return (1 + _ROUGE_BETA**2) * precision * recall / (recall + _ROUGE_BETA**2 * precision)


def _longest_common_subsequence(places: dict[str, int], length: int, reference: list[str]) -> int:
    """Bit-parallel: a row of the usual table is one integer, with a zero wherever the row steps up."""
    row = full = (1 << length) - 1
    for token in reference:
        matched = row & places.get(token, 0)
        row = ((row + matched) | (row - matched)) & full
    return length - row.bit_count()


def cider(pairs: Sequence[Pair]) -> Scorer:
    holders: Counter[Ngram] = Counter()
    for references, times in Counter(pair.references for pair in pairs).items():
        held = set[Ngram]().union(*map(count_ngrams, set(references)))
        holders.update(held if times == 1 else dict.fromkeys(held, times))
    unheld = math.log(len(pairs)) ** 2
    squared_weight = {ngram: math.log(len(pairs) / held) ** 2 for ngram, held in holders.items()}

    @cache
    def norms(sentence: str) -> list[float]:
        squares = [0.0] * 5
        for ngram, times in count_ngrams(sentence).items():
            squares[len(ngram) - 1] += times * times * squared_weight.get(ngram, unheld)
        return [math.sqrt(square) for square in squares[:_CIDER_ORDERS]]

    def similarity(output: str, reference: str) -> float:
        said, wanted = count_ngrams(output), count_ngrams(reference)
        products = [0.0] * 5
        for ngram in said.keys() & wanted.keys():
            times = wanted[ngram]
            products[len(ngram) - 1] += min(said[ngram], times) * times * squared_weight[ngram]
        orders = zip(products, norms(output), norms(reference), strict=False)
        cosines = sum(product / (left * right) for product, left, right in orders if product)
        # The scorer measures length in bigrams, of which there is one for each space.
        gap = output.count(" ") - reference.count(" ")
        return cosines / _CIDER_ORDERS * math.exp(-(gap**2) / (2 * _CIDER_SIGMA**2))

    def score(pair: Pair) -> float:
        total = sum(times * similarity(pair.output, text) for text, times in Counter(pair.references).items())
        return 10 * total / len(pair.references)

    return mean_scorer(pairs, score)
