"""Material: all that a response's replies may be made of. A model folder stores it as it is."""

import re
from collections.abc import Container
from functools import cached_property

import msgspec

from ..acts import ANY, DialogueAct, value_key
from ..language.values import as_boolean
from .marks import Claim, Mark, parse_marks


class Passage(msgspec.Struct, frozen=True, omit_defaults=True):
    """An example with its approved edits, or an approved part of one."""

    text: str
    """In the notation of marks."""
    values: tuple[Claim, ...] = ()
    """What it was written for. As a whole, it says each of these that it does not copy, but for ANY."""
    leads: bool = True
    """Whether a reply may begin with it."""
    is_part: bool = False

    @property
    def worded(self) -> list[str]:
        """The slots that it says in words, as a whole."""
        claims = self.claims()
        return [claim[0] for claim in self.values if claims.get(claim)]

    def claims(self) -> dict[Claim, bool]:
        """Each value that it or a mark in it is for, and whether that is said in words."""
        parts = parse_marks(self.text)
        choices = [each for part in parts if isinstance(part, Mark) for each in part.alternatives]
        copied = {slot for part in parts if not isinstance(part, Mark) for slot in part.slots}
        copied.update(slot for each in choices for slot in each.wording.slots)
        return {
            **{claim: claim[0] not in copied for claim in self.values if claim[1] != ANY},
            **{claim: claim[0] not in each.wording.slots for each in choices for claim in each.tests},
        }


class Material(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    passages: tuple[Passage, ...]
    slots: tuple[str, ...]
    """In the order in which the author tends to say them."""
    required: frozenset[str] = frozenset()
    repeatable: frozenset[str] = frozenset()
    """The slots that several pieces may copy: those that are required where no `when` holds."""
    language: str = "en"
    kept: tuple[tuple[Passage, ...], ...] = ()
    """Of each group, every reply has one sentence."""
    question: Passage | None = None
    """Closes a reply of several pieces, none of which asks anything."""
    worded: frozenset[Claim] = frozenset()
    """The values that are never copied as they stand."""
    unsuited: frozenset[tuple[str, str, str]] = frozenset()
    """A slot, a value, and a word that may not follow it: cuisine, pizza, food."""
    must_say: frozenset[str] = frozenset()
    tested: frozenset[str] = frozenset()
    """By `when`, and so said already."""
    units: frozenset[str] = frozenset()
    """Slots, such as a currency, that go with others and are no fact alone."""
    never: tuple[str, ...] = ()
    joins: bool = True
    composes: bool = True
    """False where each reply is one whole passage, and all that fit take turns."""

    @cached_property
    def known(self) -> dict[str, frozenset[str]]:
        """By slot, the values on which the wording depends."""
        claims = self.worded.union(*(passage.claims() for passage in self.passages))
        return {slot: frozenset(key for name, key in claims if name == slot) for slot in self.slots}

    def held(self, act: DialogueAct) -> tuple[Claim, ...]:
        """All that the wording depends on. It holds nothing that a user said."""
        return tuple([(name, self.key_of(name, item.value)) for name, item in act.named().items()])

    def key_of(self, slot: str, value: object) -> str:
        return key_among(value, known) if (known := self.known.get(slot)) else ANY


def key_among(value: object, known: Container[str]) -> str:
    """ANY for a value that is not among them. A 1 or a 0 may stand for true or false."""
    is_truth = "true" in known or "false" in known
    if (key := value_key(value)) not in known and is_truth and (truth := as_boolean(value)) is not None:
        key = value_key(truth)
    return key if key in known else ANY


def phrase_pattern(phrases: tuple[str, ...]) -> re.Pattern[str] | None:
    """Matches any of the phrases as whole words, in any case."""
    choices = "|".join(r"\s+".join(map(re.escape, each.split())) for each in phrases if each.strip())
    return (
        re.compile(rf"(?<![^\W\u3040-\u9fff])(?:{choices})(?![^\W\u3040-\u9fff])", re.I) if choices else None
    )
