"""Choices: which marks depend on which value, and so which alternatives a request rules out.

A mark is known by its own alternatives and its slot, so the rest of its response may be edited.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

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

    @cached_property
    def chooser(self) -> Callable[[Composer], "Chooser"]:
        return lru_cache(maxsize=4096)(lambda composer: Chooser(self, composer))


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
        self._readers, self._language = choices.readers, composer.material.language
        passages = passages_of(composer.material)
        self._known = [
            _Known(site, rule, authors_choices(site, passages))
            for site in sites_in(passages, self._language)
            if (rule.reader is not None if (rule := choices.rule_for(site)) else site.likely_slots)
        ]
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
            rule.reader: [at for at, names in enumerate(rule.by_class) if names & own]
            for (_, rule, _), own in zip(self._known, shown, strict=True)
            if rule and own
        }
        classes: dict[int, int] = {}

        def class_by(number: int) -> int:
            if number not in classes:
                reader = self._readers[number]
                among: Collection[int] = settled.get(number) or (
                    range(reader.classes)
                    if reader.agrees_with is None
                    else reader.agreeing[class_by(reader.agrees_with)]
                )
                items = said_items(values.get(reader.slot), reader.slot, style, self._language)
                classes[number] = max(among, key=reader.scores(items).__getitem__) if items else min(among)
            return classes[number]

        return tuple(
            own
            or (
                rule.by_class[class_by(rule.reader)]
                if rule and rule.reader is not None
                else frozenset(site.names)
            )
            for (site, rule, _), own in zip(self._known, shown, strict=True)
        )

    @staticmethod
    def _shown(known: _Known, values: Mapping[str, object]) -> _Names:
        slots = known.site.slots if known.shown else ()
        found = (known.shown.get((slot, value_key(values.get(slot)))) for slot in slots)
        return frozenset(next(filter(None, found), ()))
