"""The state machine that holds a sentence to its act. The search masks with it; checks replay it.

A large corpus may use any word, so long as the placeholders and the phrases that carry meaning match the act.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..acts import DialogueAct, value_key
from .encoding import END, Codec
from .lattice import Paths, Place
from .meaning import Reading
from .rules import SlotRules

State = Any
_OPPOSITE = {"true": "false", "false": "true"}


class Constraints(ABC):
    start: State
    mask: NDArray[np.float32] | None = None
    """0 or -inf for each token of the vocabulary, where any word may follow. Otherwise see `moves`."""
    needed: Sequence[int] = ()
    """Where there is a mask: the act's own placeholders, and single words that say one of its slots."""

    @abstractmethod
    def advance(self, state: State, token: int) -> State | None:
        """None if the token may not follow. END may follow only once everything is said."""

    def moves(self, state: State) -> Mapping[int, State]:
        """The few tokens that may follow, where there is no mask."""
        return {}

    def progress(self, state: State) -> int:
        """How many slots are said, where that does not take care of itself."""
        return 0

    def accepts(self, tokens: Iterable[int]) -> bool:
        state = self.start
        return all((state := self.advance(state, token)) is not None for token in (*tokens, END))


class _Places(dict[tuple[tuple[str, ...], Place], float]):
    """Wherever in the lattice the words so far can lead, each with the slack that is left there.

    A key is the tokens left on an edge, and the place that the edge leads to.
    """

    moves: "dict[int, _Places] | None" = None


class LatticeConstraints(Constraints):
    def __init__(self, paths: Paths, codec: Codec) -> None:
        self._paths, self._ids = paths, codec.ids
        self.start = _Places({((), paths.start): paths.slack} if paths.exist else {})

    def advance(self, state: _Places, token: int) -> _Places | None:
        return (state.moves or self.moves(state)).get(token)

    def moves(self, state: _Places) -> dict[int, _Places]:
        if state.moves is not None:
            return state.moves
        moves = state.moves = {}
        todo = list(state.items())
        for (ahead, place), slack in todo:
            if ahead:
                if (reached := moves.get(token := self._ids[ahead[0]])) is None:
                    moves[token] = _Places({(ahead[1:], place): slack})
                elif slack > reached.get(key := (ahead[1:], place), -1):
                    reached[key] = slack
            elif self._paths.is_end(place):
                moves[END] = _Places()
            else:
                for detour, tokens, target in self._paths.ways(place):
                    if detour > slack:
                        break
                    todo.append(((tokens, target), slack - detour))
        return moves


class OpenConstraints(Constraints):
    """A state is a number that stands for the slots not yet said, and the reading of the words so far."""

    def __init__(self, rules: SlotRules, act: DialogueAct, codec: Codec) -> None:
        self._slots, self._words, self._reader = codec.placeholders, codec.words, rules.reader
        named = act.named()
        self._copied = {
            name: 1 << at for at, (name, item) in enumerate(named.items()) if rules.is_copied(item)
        }
        worded = {
            (item.slot, value_key(item.value)): 1 << at
            for at, (name, item) in enumerate(named.items())
            if name not in self._copied
        }
        self._unchecked = rules.unchecked(act)
        self._worded = {claim: bit for claim, bit in worded.items() if claim[0] not in self._unchecked}
        opposites = {(slot, _OPPOSITE[value]) for slot, value in worded if value in _OPPOSITE}
        self._opposites = {claim for claim in opposites if sum(item.slot == claim[0] for item in act) == 1}
        self._named: dict[str, int] = {}
        for (slot, value), bit in worded.items():
            for word in rules.names.get(slot, ()) if slot in self._unchecked or value in _OPPOSITE else ():
                self._named[word] = self._named.get(word, 0) | bit << len(named)
        for at, slot in enumerate((item.slot for item in act if item.value is None), 2 * len(named)):
            for word in rules.asking_words.get(slot, ()):
                self._named[word] = self._named.get(word, 0) | 1 << at
        self._everything = reduce(
            or_, [*self._copied.values(), *self._worded.values(), *self._named.values()], 0
        )
        own = [at for at, slot in self._slots.items() if slot in self._copied]
        self.mask = np.zeros(len(codec.tokens), np.float32)
        self.mask[[*self._slots.keys() - own]] = -np.inf
        wanted = (phrase.words for phrase in rules.phrases if (phrase.slot, phrase.value) in self._worded)
        words = {*self._named, *(each[0] for each in wanted if len(each) == 1)}
        self.needed = [*own, *(token for word in words for token in codec.spellings.get(word, ()))]
        self._telling = {END, *self._slots}.union(
            *(codec.spellings.get(word, ()) for word in (*self._reader.words, *self._named))
        )
        self._numbers: dict[tuple[int, Reading], int] = {}
        self._states: list[tuple[int, Reading]] = []
        self._moves: list[dict[int, int | None]] = []
        self._progress: list[int] = []
        self.start = self._number(self._everything, Reading())

    def progress(self, state: int) -> int:
        return self._progress[state]

    def advance(self, state: int, token: int) -> int | None:
        # All other words lead to one and the same state.
        moves, key = self._moves[state], token if token in self._telling else -1
        if key not in moves:
            moves[key] = self._read(*self._states[state], token)
        return moves[key]

    def _read(self, unsaid: int, reading: Reading, token: int) -> int | None:
        if slot := self._slots.get(token):
            if not self._copied.get(slot, 0) & unsaid:
                return None
            unsaid ^= self._copied[slot]
        word = "." if token == END else self._words[token]
        unsaid &= ~self._named.get(word, 0)
        reading, closed = self._reader.advance(reading, word)
        for phrase in closed:
            if (phrase.slot, phrase.value) in self._opposites:
                return None
            if phrase.slot not in self._unchecked:
                if not (bit := self._worded.get((phrase.slot, phrase.value), 0) & unsaid):
                    return None
                unsaid ^= bit
        return None if token == END and unsaid else self._number(unsaid, reading)

    def _number(self, unsaid: int, reading: Reading) -> int:
        number = self._numbers.setdefault((unsaid, reading), len(self._states))
        if number == len(self._states):
            self._states.append((unsaid, reading))
            self._moves.append({})
            for phrase in self._reader.unfinished(reading):
                unsaid &= ~self._worded.get((phrase.slot, phrase.value), 0)
            self._progress.append((self._everything ^ unsaid).bit_count())
        return number


class Unconstrained(Constraints):
    """The papers' search: any word may follow."""

    def __init__(self, codec: Codec) -> None:
        self.start, self.mask = 0, np.zeros(len(codec.tokens), np.float32)

    def advance(self, state: int, token: int) -> int:
        return state
