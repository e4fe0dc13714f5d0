"""The state machine that holds a sentence to its act. The search masks with it; checks replay it.

It has two forms. A bot or a small corpus keeps to a lattice of its own clauses. A large corpus may
use any word, so long as the placeholders and the phrases that carry meaning match the act.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..acts import SPECIAL_VALUES, DialogueAct, Item, things_in, value_key
from .encoding import END, PAD, START, UNKNOWN, Codec
from .lattice import ASKED, FIRST_NODE, LAST_NODE, Lattice, Routes
from .meaning import Phrase, Reader, Reading, word_of

State = Any
_OPPOSITE = {"true": "false", "false": "true"}


class Constraints(ABC):
    start: State

    @abstractmethod
    def allowed(self, state: State) -> list[int] | NDArray[np.float32]:
        """The tokens worth trying: a few ids, or a mask of 0 and -inf over the vocabulary."""

    @abstractmethod
    def advance(self, state: State, token: int) -> State | None:
        """None if the token may not follow. END may follow only once everything is said."""

    def progress(self, state: State) -> int:
        """How many slots are said, where that does not take care of itself."""
        return 0

    def accepts(self, tokens: Iterable[int]) -> bool:
        state = self.start
        for token in (*tokens, END):
            state = None if state is None else self.advance(state, token)
        return state is not None


class _Position(NamedTuple):
    ahead: tuple[str, ...]
    """The tokens left on the present edge."""
    target: int
    unsaid: int


class LatticeConstraints(Constraints):
    """A state is a number that stands for every place in the lattice that the words so far can reach."""

    def __init__(self, lattice: Lattice, act: DialogueAct, codec: Codec) -> None:
        self._routes = routes = Routes(lattice, act)
        self._ids = codec.ids
        begin = {_Position((), FIRST_NODE, routes.everything): routes.cheapest + routes.slack}
        self._places: list[dict[_Position, float]] = [begin if routes.cheapest < math.inf else {}]
        self._numbers: dict[frozenset[tuple[_Position, float]], int] = {}
        self._moves: dict[int, dict[int, int]] = {}
        self.start = 0

    def allowed(self, state: int) -> list[int]:
        return list(self._moves_from(state))

    def advance(self, state: int, token: int) -> int | None:
        return self._moves_from(state).get(token)

    def _moves_from(self, state: int) -> dict[int, int]:
        if (moves := self._moves.get(state)) is None:
            moves = self._moves[state] = {
                token: self._number(places) for token, places in self._successors(self._places[state]).items()
            }
        return moves

    def _successors(self, places: dict[_Position, float]) -> dict[int, dict[_Position, float]]:
        successors: dict[int, dict[_Position, float]] = {}
        todo = list(places.items())
        while todo:
            (ahead, target, unsaid), budget = todo.pop()
            if ahead:
                reached = successors.setdefault(self._ids[ahead[0]], {})
                position = _Position(ahead[1:], target, unsaid)
                if budget > reached.get(position, -1):
                    reached[position] = budget
            elif target == LAST_NODE:
                successors[END] = {}
            else:
                for step, left, rest in self._routes.affordable(target, unsaid, budget):
                    todo.append((_Position(step.tokens, step.target, left), rest))
        return successors

    def _number(self, places: dict[_Position, float]) -> int:
        number = self._numbers.setdefault(frozenset(places.items()), len(self._places))
        if number == len(self._places):
            self._places.append(places)
        return number


def can_say(lattice: Lattice, act: DialogueAct) -> bool:
    return Routes(lattice, act).cheapest < math.inf


class SlotRules(msgspec.Struct, frozen=True, dict=True):
    """How a corpus says its slots."""

    worded: frozenset[tuple[str, str]] = frozenset()
    """The (slot, value key) pairs that are said in words, beside the special values. The rest are copied."""
    phrases: tuple[Phrase, ...] = ()
    insisted: frozenset[tuple[str, str]] = frozenset()
    """The pairs whose phrases are known well enough that a sentence must have one."""
    names: dict[str, frozenset[str]] = {}
    """By slot, words that name it. A value with no known phrase needs one, and so does a bare "not"."""
    constant: frozenset[str] = frozenset()
    """Slots that have one value throughout, such as type=laptop. They may go unsaid."""

    def copies(self, slot: str, key: str) -> bool:
        return key not in SPECIAL_VALUES and key != ASKED and (slot, key) not in self.worded

    def is_copied(self, item: Item) -> bool:
        return self.copies(item.slot, value_key(item.value))

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.phrases)

    def unchecked(self, act: DialogueAct) -> set[str]:
        """Slots whose words cannot be held to one value: asked for, given twice, or with no phrases."""
        slots = [item.slot for item in act]
        return {
            item.slot
            for item in act
            if item.value is None
            or slots.count(item.slot) > 1
            or not (self.is_copied(item) or (item.slot, value_key(item.value)) in self.insisted)
        }

    def for_lattice(self, act: DialogueAct) -> DialogueAct:
        """A lattice treats the question for a slot as one more value that is said in words."""
        # "Do you want wifi?" offers both true and false.
        offered = {item.slot for item in act if value_key(item.value) == "true"}
        items = [
            item._replace(value=ASKED) if item.slot and item.value is None else item
            for item in act
            if (item.slot not in self.constant or self.is_copied(item))
            and not (item.slot in offered and value_key(item.value) == "false" and len(things_in(act)) == 1)
        ]
        return DialogueAct(tuple(items) or (Item(act.items[0].kind),))


class OpenConstraints(Constraints):
    """A state is the bits of the slots not yet said, and the reading of the words so far."""

    def __init__(self, rules: SlotRules, act: DialogueAct, codec: Codec) -> None:
        self._codec, self._reader = codec, rules.reader
        named = act.named()
        self.copied = {
            name: 1 << at for at, (name, item) in enumerate(named.items()) if rules.is_copied(item)
        }
        worded = {
            (item.slot, value_key(item.value)): 1 << at
            for at, (name, item) in enumerate(named.items())
            if name not in self.copied
        }
        self._unchecked = rules.unchecked(act)
        self._worded = {claim: bit for claim, bit in worded.items() if claim[0] not in self._unchecked}
        opposites = {(slot, _OPPOSITE[value]) for slot, value in worded if value in _OPPOSITE}
        self._opposites = {claim for claim in opposites if sum(item.slot == claim[0] for item in act) == 1}
        self._named: dict[str, int] = {}
        for (slot, value), bit in worded.items():
            for word in rules.names.get(slot, ()) if slot in self._unchecked or value in _OPPOSITE else ():
                self._named[word] = self._named.get(word, 0) | bit << len(named)
        self._everything = reduce(
            or_, [*self.copied.values(), *self._worded.values(), *self._named.values()], 0
        )
        self._masks: dict[int, NDArray[np.float32]] = {}
        self.start = (self._everything, Reading())

    def allowed(self, state: tuple[int, Reading]) -> NDArray[np.float32]:
        unsaid = state[0]
        if (mask := self._masks.get(unsaid)) is None:
            mask = self._masks[unsaid] = np.zeros(len(self._codec.tokens), np.float32)
            slots = self._codec.placeholders
            mask[[token for token, slot in slots.items() if not self.copied.get(slot, 0) & unsaid]] = -np.inf
            mask[[PAD, START, UNKNOWN]] = -np.inf
        return mask

    def advance(self, state: tuple[int, Reading], token: int) -> tuple[int, Reading] | None:
        unsaid, reading = state
        if slot := self._codec.placeholders.get(token):
            if not self.copied.get(slot, 0) & unsaid:
                return None
            unsaid ^= self.copied[slot]
        word = "." if token == END else word_of(self._codec.tokens[token])
        unsaid &= ~self._named.get(word, 0)
        reading, closed = self._reader.advance(reading, word)
        for phrase in closed:
            if (phrase.slot, phrase.value) in self._opposites:
                return None
            if phrase.slot not in self._unchecked:
                if not (bit := self._worded.get((phrase.slot, phrase.value), 0) & unsaid):
                    return None
                unsaid ^= bit
        return None if token == END and unsaid else (unsaid, reading)

    def progress(self, state: tuple[int, Reading]) -> int:
        unsaid, reading = state
        for phrase in self._reader.unfinished(reading):
            unsaid &= ~self._worded.get((phrase.slot, phrase.value), 0)
        return (self._everything ^ unsaid).bit_count()


class Unconstrained(Constraints):
    """The papers' search: any word may follow."""

    def __init__(self, codec: Codec) -> None:
        self._mask = np.zeros(len(codec.tokens), np.float32)
        self._mask[[PAD, START, UNKNOWN]] = -np.inf
        self.start = 0

    def allowed(self, state: int) -> NDArray[np.float32]:
        return self._mask

    def advance(self, state: int, token: int) -> int:
        return state
