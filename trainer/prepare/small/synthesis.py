"""Draws a small corpus's training sentences, and judges how their chunks are strung together."""

import random
from itertools import groupby

from rasa_neural_nlg.generator.lattice import Lattice
from rasa_neural_nlg.generator.meaning import word_of

from ..atoms import STOPS
from ..synthesise import Synthesiser, Tokens
from .corpus import ChunkCorpus


class ChunkSynthesiser(Synthesiser):
    def __init__(self, lattice: Lattice, corpus: ChunkCorpus, rng: random.Random) -> None:
        super().__init__(lattice, [example for example, _ in corpus.examples], rng)
        self._and = corpus.classes.conjunction or ""
        self._once = (self._and, *(("with", "has", "have") if corpus.english else ()))

    def clumsiness(self, tokens: Tokens) -> float:
        """Likeness to the examples counts for half, since a crowd's are less of a model than an author's."""
        words = map(word_of, tokens)
        sentences = [list(each) for is_stop, each in groupby(words, STOPS.__contains__) if not is_stop]
        choppiness = 0.4 * max(len(sentences) - 2, 0)
        return 0.5 * super().clumsiness(tokens) + choppiness + sum(map(self._stringiness, sentences))

    def _stringiness(self, words: list[str]) -> float:
        """A list has one verb, commas, and one "and" before its last entry."""
        joints = [word for word in words if word in (",", self._and)]
        repeats = sum(max(words.count(word) - 1, 0) for word in self._once)
        return 0.6 * repeats + 0.5 * (joints[-1:] == [","])
