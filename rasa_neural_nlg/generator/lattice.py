"""Lattice: every wording that a set of examples allows, as a graph of their pieces."""

from functools import cached_property

import msgspec

from ..acts import ANY
from ..language.tokens import slot_of

FIRST_NODE, LAST_NODE = 0, 1
FACT = "#"
"""Marks a fact outside the slots (a number, a link, a sentence that all examples have) in `Edge.says`."""

ASKED = "?"
"""The value of a slot that a corpus's act asks for."""

Claim = tuple[str, str]
"""A slot, and a value key or ANY."""


class Edge(msgspec.Struct, frozen=True, array_like=True, gc=False):
    source: int
    target: int
    tokens: tuple[str, ...]
    says: tuple[Claim, ...]
    needs: tuple[Claim, ...]
    """What the act must hold for the words to be true, although they do not count as saying it."""
    cost: float
    """How far the step strays from what the examples show."""


class Lattice(msgspec.Struct, frozen=True, dict=True):
    edges: tuple[Edge, ...]
    slots: tuple[str, ...]
    """In the order in which the examples tend to say them."""
    facts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each must be stated whenever the act has the slots beside it."""
    slack: float = 0.0
    """How much dearer than an act's cheapest path a path may be."""
    units: frozenset[str] = frozenset()
    """Slots, such as a currency, that are said as often as the slots that they go with."""
    copies_any_value: bool = True
    """False for a corpus, which never writes a special value such as dontcare as it stands."""

    @cached_property
    def own_wording(self) -> dict[Claim, bool]:
        """The values that have wording of their own, and whether that says them in words."""
        own: dict[Claim, bool] = {}
        for edge in self.edges:
            for slot, value in edge.says:
                if value != ANY:
                    own[slot, value] = own.get((slot, value), False) or slot not in map(slot_of, edge.tokens)
        # "True" is no way to say a slot whose other truth value is put in words.
        for (slot, value), in_words in list(own.items()):
            if in_words and value in ("true", "false"):
                own[slot, "true"] = own[slot, "false"] = True
        return own
