"""Choices: which marks depend on which value, and so which alternatives a request rules out.

A mark is known by its own alternatives and its slot, so the rest of its response may be edited.
"""

from collections.abc import Mapping, Set
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from ..acts import value_key
from ..compose.composer import Composer
from ..compose.fits import NOTHING, RuledOut
from ..compose.marks import Claim
from ..compose.sites import Site, authors_choices, passages_of, sites_in
from ..language.listing import items_of
from ..language.style import Style
from ..language.values import in_words
from .value_reader import ValueReader

_Names = frozenset[str]


class Rule(msgspec.Struct, frozen=True, omit_defaults=True):
    """What training found for one mark."""

    language: str
    names: _Names
    context: tuple[tuple[int, str], ...]
    reader: int | None = None
    """None where its alternatives suit any value."""
    by_class: tuple[_Names, ...] = ()
    """For each of the reader's classes, the alternatives that take turns."""

    def classes_with(self, names: Set[str]) -> tuple[int, ...]:
        return tuple(at for at, own in enumerate(self.by_class) if own & names)


class Choices(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    readers: tuple[ValueReader, ...] = ()
    rules: tuple[Rule, ...] = ()

    def rule_for(self, site: Site) -> Rule | None:
        """Of the marks with the same alternatives, the one that stood among the most similar words."""
        names, context = frozenset(site.names), set(site.context)
        fitting = (
            rule
            for rule in self.rules
            if (rule.language, rule.names) == (site.language, names)
            if rule.reader is None or self.readers[rule.reader].slot in site.slots
        )
        return max(
            fitting,
            key=lambda rule: (sum(1 / abs(at) for at, _ in context & set(rule.context)), -len(rule.context)),
            default=None,
        )

    def chooser(self, composer: Composer) -> "Chooser":
        if (chooser := self._choosers.get(composer)) is None:
            chooser = self._choosers[composer] = Chooser(self, composer)
        return chooser

    @cached_property
    def _choosers(self) -> "WeakKeyDictionary[Composer, Chooser]":
        """A model outlives the composers that a reload replaces."""
        return WeakKeyDictionary()


UNTRAINED = Choices()


def said_items(value: object, slot: str, style: Style, language: str) -> list[str]:
    """A value as the user will read it, by its label if it has one. Of a list, its first and last item."""
    own, items = style.slots.get(slot), items_of(value)
    each = own.listing.each if own and own.listing else None
    ends = items[:1] + items[1:][-1:]
    return [(each and each(item, False)) or in_words(item, own, language, counts=True) for item in ends]


class _Known(NamedTuple):
    site: Site
    rule: Rule | None
    shown: dict[Claim, set[str]]
    """By the author's examples."""


class Chooser:
    """For the marks of one composer. It keeps nothing of a value."""

    def __init__(self, choices: Choices, composer: Composer) -> None:
        self._language, passages = composer.material.language, passages_of(composer.material)
        self._known = [
            _Known(site, rule, authors_choices(site, passages))
            for site in sites_in(passages, self._language)
            if (rule.reader is not None if (rule := choices.rule_for(site)) else site.likely_slots)
        ]
        used = {rule.reader for _, rule, _ in self._known if rule}
        for number in reversed(range(len(choices.readers))):
            used |= {choices.readers[number].agrees_with} if number in used else set()
        self._readers = {number: each for number, each in enumerate(choices.readers) if number in used}
        """Each comes after the one that it agrees with."""
        self._all_but = lru_cache(maxsize=256)(self._all_but_these)

    @property
    def decided(self) -> list[tuple[Site, str]]:
        """Each mark that a reader decides, with the slot that it reads."""
        return [
            (site, self._readers[rule.reader].slot)
            for site, rule, _ in self._known
            if rule and rule.reader is not None
        ]

    def ruled_out(self, values: Mapping[str, object], style: Style) -> RuledOut:
        return self._all_but(self._suiting(values, style)) if self._known else NOTHING

    def _all_but_these(self, suiting: tuple[_Names, ...]) -> RuledOut:
        return NOTHING.union(
            *(each.site.all_but(names) for each, names in zip(self._known, suiting, strict=True))
        )

    def _suiting(self, values: Mapping[str, object], style: Style) -> tuple[_Names, ...]:
        shown = [self._shown(each, values) for each in self._known]
        # The author's choice settles the class, so that the other marks agree with it.
        settled = {
            number: own
            for number, reader in self._readers.items()
            if reader.settled and (own := reader.settled.get(value_key(values.get(reader.slot))))
        }
        for (_, rule, _), names in zip(self._known, shown, strict=True):
            if rule and rule.reader is not None and names:
                settled[rule.reader] = rule.classes_with(names)
        for number, reader in reversed(self._readers.items()):
            if (own := settled.get(number)) and reader.agrees_with is not None:
                leads = tuple(at for at, each in enumerate(reader.agreeing) if set(each) & set(own))
                settled.setdefault(reader.agrees_with, leads)
        classes: dict[int | None, int] = {}
        for number, reader in self._readers.items():
            usual = reader.agreeing[classes[reader.agrees_with]] if reader.agreeing else range(reader.classes)
            among = settled.get(number) or usual
            items = said_items(values.get(reader.slot), reader.slot, style, self._language)
            classes[number] = max(among, key=reader.scores(items).__getitem__) if items else among[0]
        return tuple(
            names or (rule.by_class[classes[rule.reader]] if rule else frozenset(site.names))
            for (site, rule, _), names in zip(self._known, shown, strict=True)
        )

    @staticmethod
    def _shown(known: _Known, values: Mapping[str, object]) -> _Names:
        slots = known.site.slots if known.shown else ()
        found = (known.shown.get((slot, value_key(values.get(slot)))) for slot in slots)
        return frozenset(next(filter(None, found), ()))
