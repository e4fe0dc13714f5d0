"""The one encoding of an act, for training and for serving."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec

from ..acts import DialogueAct, Item, value_key
from ..language.tokens import placeholder, slot_of
from .meaning import word_of

PAD, START, END, UNKNOWN = range(4)
SPECIAL_TOKENS = ("<pad>", "<s>", "</s>", "<unk>")
NEVER_WRITTEN = [PAD, START, UNKNOWN]
VALUE_WORDS = 4
"""How many words of a value the network reads."""


class EncodedItem(NamedTuple):
    pair: int
    """The (act type, slot) pair, counted from 1. An unknown pair is 1."""
    kind: int
    slot: int
    value: tuple[int, ...]


EncodedAct = tuple[EncodedItem, ...]
"""Also the cache key: known values differ, and all unknown values fall together."""


def labelled(act: DialogueAct) -> list[tuple[str, Item]]:
    """Each item with its placeholder name, or with its bare slot where it has no value."""
    names = iter(act.named())
    return [(item.slot if item.value is None else next(names), item) for item in act]


def kind_token(kind: str) -> str:
    return f"<{kind}>"


def value_tokens(key: str) -> list[str]:
    return [f" {word}" for word in key.split()]


class Codec(msgspec.Struct, frozen=True, dict=True):
    tokens: tuple[str, ...]
    """One vocabulary for input and output, starting with SPECIAL_TOKENS."""
    pairs: tuple[tuple[str, str], ...]
    known: dict[str, frozenset[str]]
    """By slot, the keys of the values whose words the network reads."""
    shared_pairs: int = 0
    """If not 0, the pairs share so many numbers in turn."""

    @property
    def pair_count(self) -> int:
        """How many the network tells apart, with the unknown one."""
        return (self.shared_pairs or len(self.pairs)) + 1

    @cached_property
    def ids(self) -> dict[str, int]:
        return {token: index for index, token in enumerate(self.tokens)}

    @cached_property
    def placeholders(self) -> dict[int, str]:
        """From token id to slot."""
        return {index: slot for index, token in enumerate(self.tokens) if (slot := slot_of(token))}

    @cached_property
    def words(self) -> list[str]:
        return list(map(word_of, self.tokens))

    @cached_property
    def spellings(self) -> dict[str, list[int]]:
        """From a word to the ids of its tokens."""
        spellings: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            spellings.setdefault(word, []).append(index)
        return spellings

    @cached_property
    def _pair_ids(self) -> dict[tuple[str, str], int]:
        return {pair: 2 + at % (self.pair_count - 1) for at, pair in enumerate(self.pairs)}

    def token_ids(self, tokens: Iterable[str]) -> tuple[int, ...]:
        return tuple([self.ids.get(token, UNKNOWN) for token in tokens])

    def encode(self, act: DialogueAct) -> EncodedAct:
        encoded = []
        for name, item in labelled(act):
            value: tuple[int, ...] = ()
            if item.value is not None:
                known = self.known.get(item.slot)
                key = value_key(item.value) if known else ""
                value = self.token_ids(value_tokens(key)) if known and key in known else (UNKNOWN,)
            encoded.append(self._item(item.kind, name, value))
        return tuple(encoded)

    @cached_property
    def _item(self) -> Callable[[str, str, tuple[int, ...]], EncodedItem]:
        ids, pairs = self.ids, self._pair_ids

        @lru_cache(maxsize=4096)
        def item(kind: str, name: str, value: tuple[int, ...]) -> EncodedItem:
            slot = ids.get(placeholder(name), UNKNOWN) if name else PAD
            kind_id = ids.get(kind_token(kind), UNKNOWN)
            if self.shared_pairs:  # its number no longer tells which it is, so it is read as a word too
                value = (slot or kind_id, *value)
            return EncodedItem(pairs.get((kind, name), 1), kind_id, slot, value)

        return item
