"""Stand-ins for the trained network, to show what it adds."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import structs

from rasa_neural_nlg.generator.folder import pack
from rasa_neural_nlg.generator.generator import Generator


class UniformNetwork:
    """Gives every token the same score, but for a trace of noise that breaks ties."""

    def __init__(self, vocabulary: int, noise: float, seed: int) -> None:
        self._vocabulary, self._noise = vocabulary, noise
        self._rng = np.random.default_rng(seed)

    def encode(self, act: Any) -> tuple[list[Any], list[Any]]:
        return [], []

    def step(self, tokens: Any, memory: list[Any], state: list[Any]) -> tuple[Any, list[Any]]:
        noise = self._noise * self._rng.random((len(tokens), self._vocabulary), np.float32)
        return noise - np.float32(np.log(self._vocabulary)), []


def systems(trained: Generator, seed: int = 0) -> dict[str, Generator]:
    """The product; its search with uniform scores; and the lattice's own cheapest paths, with no slack."""
    spec = trained.spec
    plain = structs.replace(spec, decoding=structs.replace(spec.decoding, samples=0))
    cheapest = {
        key: structs.replace(script, packed=pack(structs.replace(script.lattice, slack=0.0)))
        for key, script in spec.scripts.items()
    }
    size = len(spec.codec.tokens)
    # The bonus cancels the cost of each word, so that no length is favoured.
    any_length = structs.replace(plain.decoding, word_bonus=float(np.log(size)))
    return {
        "network": trained,
        "uniform scores": Generator(plain, UniformNetwork(size, 1e-3, seed)),
        "recombination alone": Generator(
            structs.replace(plain, scripts=cheapest, decoding=any_length), UniformNetwork(size, 1e-3, seed)
        ),
    }


def seeded_sample(items: Sequence[Any], count: int) -> list[Any]:
    return random.Random(0).sample(list(items), min(count, len(items)))
