"""Draws training sentences from a lattice, and keeps those that read most like the author's.

The lattice says what is true and well formed. What it cannot see (a verb said twice, four short
sentences in a row, an unusual order) is judged here, and the network learns to avoid it.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE, Lattice, Routes
from rasa_neural_nlg.generator.meaning import word_of
from rasa_neural_nlg.text.tokens import slot_of, tokenize

Tokens = tuple[str, ...]
_DRAWS = 16
_TOLERANCE = 0.5


class Synthesiser:
    def __init__(self, lattice: Lattice, examples: Sequence[Example], rng: random.Random) -> None:
        self._lattice, self._rng = lattice, rng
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
        routes = Routes(self._lattice, act)
        if routes.cheapest == math.inf:
            return []
        costs: dict[Tokens, float] = {}
        choices: dict[tuple[int, int, float], tuple[list, list[float]]] = {}
        for _ in range(_DRAWS):
            node, unsaid, budget = FIRST_NODE, routes.everything, routes.cheapest + routes.slack
            tokens: Tokens = ()
            while node != LAST_NODE:
                if (node, unsaid, budget) not in choices:
                    steps = routes.affordable(node, unsaid, budget)
                    spare = [rest - routes.cost_to_finish(step.target, left) for step, left, rest in steps]
                    choices[node, unsaid, budget] = steps, [math.exp(1.5 * each) for each in spare]
                step, unsaid, budget = self._rng.choices(*choices[node, unsaid, budget])[0]
                node, tokens = step.target, tokens + step.tokens
            costs[tokens] = min(costs.get(tokens, math.inf), routes.slack - budget + self.clumsiness(tokens))
        ranked = sorted(costs, key=costs.__getitem__)
        return [tokens for tokens in ranked[:count] if costs[tokens] <= costs[ranked[0]] + _TOLERANCE]

    def clumsiness(self, tokens: Tokens) -> float:
        words = tuple(map(word_of, tokens))
        counts = Counter(words)
        repeats = sum(max(count - max(self._most[word], 1), 0) for word, count in counts.items())
        echoes = sum(count - 1 for count in Counter(pairwise(words)).values())
        new_pairs = sum(pair not in self._pairs for pair in pairwise(("", *words)))
        new_triples = sum(
            each not in self._triples for each in zip(words, words[1:], words[2:], strict=False)
        )
        slots = list(filter(None, map(slot_of, tokens)))
        swaps = sum(self._order[b, a] > self._order[a, b] for a, b in combinations(slots, 2))
        return 0.4 * repeats + 0.5 * echoes + 0.1 * new_pairs + 0.03 * new_triples + 0.25 * swaps
