"""Draws training sentences from a lattice, and keeps those that read most like the author's.

The lattice says what is true and well formed. What it cannot see (a verb said twice, four short
sentences in a row, an unusual order) is judged here, and the network learns to avoid it.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, groupby, pairwise

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import Lattice
from rasa_neural_nlg.generator.meaning import word_of
from rasa_neural_nlg.generator.routes import Router
from rasa_neural_nlg.language.tokens import slot_of, tokenize

from .atoms import STOPS

Tokens = tuple[str, ...]
_DRAWS = 16
_TOLERANCE = 0.5
_CHOPPY = 10
"""Two sentences with no more words than this had better be one."""


class Synthesiser:
    def __init__(self, lattice: Lattice, examples: Sequence[Example], rng: random.Random) -> None:
        self._lattice, self._router, self._rng = lattice, Router(lattice), rng
        written = [tuple(map(word_of, tokenize(example.wording))) for example in examples]
        self._pairs = {pair for words in written for pair in pairwise(("", *words))}
        self._triples = {
            triple for words in written for triple in zip(words, words[1:], words[2:], strict=False)
        }
        self._most: Counter[str] = Counter()
        for words in written:
            self._most |= Counter(words)
        self._order = Counter(pair for example in examples for pair in combinations(example.wording.slots, 2))

    def draw(self, act: DialogueAct, count: int) -> list[Tokens]:
        """Up to `count` good sentences for the act; none if the lattice cannot say it."""
        routes = self._router.routes(act)
        if not routes.exist:
            return []
        costs: dict[Tokens, float] = {}
        for _ in range(_DRAWS):
            place, spent = routes.start, 0.0
            tokens: Tokens = ()
            while not routes.is_end(place):
                ways = [way for way in routes.ways(place) if way[0] <= routes.slack - spent]
                if len(ways) > 1:
                    ways = self._rng.choices(ways, [math.exp(-1.5 * detour) for detour, _, _ in ways])
                detour, more, place = ways[0]
                tokens, spent = tokens + more, spent + detour
            costs[tokens] = min(costs.get(tokens, math.inf), spent)
        costs = {tokens: cost + self.clumsiness(tokens) for tokens, cost in costs.items()}
        ranked = sorted(costs, key=costs.__getitem__)
        return [tokens for tokens in ranked[:count] if costs[tokens] <= costs[ranked[0]] + _TOLERANCE]

    def clumsiness(self, tokens: Tokens) -> float:
        words = tuple(map(word_of, tokens))
        repeats = sum(
            max(count - max(self._most[word], 1), 0) for word, count in Counter(words).items() if count > 1
        )
        pairs = list(pairwise(("", *words)))
        triples = list(zip(words, words[1:], words[2:], strict=False))
        echoes = len(pairs) - len(set(pairs))
        new_pairs = len(pairs) - sum(map(self._pairs.__contains__, pairs))
        new_triples = len(triples) - sum(map(self._triples.__contains__, triples))
        slots = list(filter(None, map(slot_of, tokens)))
        order = self._order.get
        swaps = sum(order((b, a), 0) > order((a, b), 0) for a, b in combinations(slots, 2))
        cost = 0.4 * repeats + 0.5 * echoes + 0.1 * new_pairs + 0.03 * new_triples + 0.25 * swaps
        if not self._lattice.copies_any_value:  # a corpus is to be imitated, warts and all
            return cost
        sentences = [list(run) for is_stop, run in groupby(words, STOPS.__contains__) if not is_stop]
        for sentence in sentences:  # "is near X and is in Y"
            plain = list(filter(str.isalpha, sentence))
            cost += 0.5 * (len(plain) - len(set(plain)))
        for first, second in pairwise(sentences):  # "It has X. It has Y."
            cost += 0.4 * (first[0] == second[0]) + 0.4 * (len(first) + len(second) <= _CHOPPY)
        return cost
