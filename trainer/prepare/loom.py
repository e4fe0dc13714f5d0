"""Collects a lattice's edges."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from msgspec import structs

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import FACT, FIRST_NODE, LAST_NODE, Claim, Edge
from rasa_neural_nlg.language.tokens import detokenize
from rasa_neural_nlg.language.wording import Wording

from .atoms import Atoms, merge


class Loom:
    """It leaves out any edge whose wording is not allowed, and marks the numbers and links in the rest."""

    def __init__(self, is_allowed: Callable[[Wording], bool] = lambda wording: True) -> None:
        self._is_allowed = is_allowed
        self._nodes = count(LAST_NODE + 1)
        self._costs: dict[Edge, float] = {}
        self._blanks: dict[Atoms, Edge | None] = {}

    def node(self) -> int:
        return next(self._nodes)

    def add(self, source: int, target: int, atoms: Atoms = (), cost: float = 0.0) -> None:
        if atoms not in self._blanks:
            whole = merge(atoms)
            wording = detokenize(whole.tokens)
            says = sorted(whole.says | {(FACT + fact, ANY) for fact in wording.facts})
            blank = Edge(0, 0, whole.tokens, tuple(says), tuple(sorted(whole.needs - whole.says)), 0.0)
            self._blanks[atoms] = blank if self._is_allowed(wording) else None
        if known := self._blanks[atoms]:
            edge = structs.replace(known, source=source, target=target)
            self._costs[edge] = min(cost, self._costs.get(edge, cost))

    def add_whole(
        self, example: Example, atoms: Atoms, facts: frozenset[Claim] = frozenset(), cost: float = 0.0
    ) -> None:
        """An example as it stands, which needs no alignment."""
        whole = merge(atoms)
        says = whole.says | frozenset(example.worded.items()) | facts
        self.add(FIRST_NODE, LAST_NODE, (replace(whole, says=says),), cost)

    def edges(self) -> tuple[Edge, ...]:
        return tuple(structs.replace(edge, cost=round(cost, 2)) for edge, cost in self._costs.items())
