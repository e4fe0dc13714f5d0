"""Response: one response in one language, and the slots that its wording depends on."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..compose.material import phrase_pattern
from ..language.fill import fill
from ..language.style import Style
from ..language.word_lists import word_lists
from ..language.wording import Wording
from ..turn import TURN_NAMES
from .fields import COUNT, sources
from .scripts import Script, build_scripts
from .settings import Entry
from .translations import split_name
from .variations import Variation
from .writing import Writing


@dataclass(frozen=True, eq=False)
class Response:
    name: str
    writing: Writing

    @cached_property
    def rasa_name(self) -> str:
        return split_name(self.name)[0]

    @cached_property
    def language(self) -> str | None:
        """None for the bot's own."""
        return split_name(self.name)[1]

    @property
    def variations(self) -> Sequence[Variation]:
        return self.writing.variations

    @property
    def entry(self) -> Entry | None:
        return self.writing.entry

    @cached_property
    def scripts(self) -> tuple[Script, ...]:
        """Built on first use, since a command may need one response of thousands."""
        return () if self.entry and self.entry.verbatim else build_scripts(self.name, self.writing)

    @cached_property
    def never(self) -> re.Pattern[str] | None:
        """Matches the phrases that no generated reply may contain."""
        return phrase_pattern(self.writing.never)

    @cached_property
    def has_variables(self) -> bool:
        return any(variation.variables for variation in self.variations)

    @cached_property
    def never_empty(self) -> frozenset[str]:
        """The slots that leave a hole in their sentence if they are empty, as in "It is at {address}."."""
        words = word_lists(self.writing.language)
        hanging = words.prepositions | words.determiners | words.copulas
        found = set()
        for wording in [each.wording for each in self.variations] + [
            each.wording for each in self.writing.examples
        ]:
            for (slot, word, _), before, after in zip(
                wording.neighbours, wording.literals, wording.literals[1:], strict=False
            ):
                has_otherwise = self.entry and self.entry.otherwise and not before[-1:].isalpha()
                if has_otherwise or (word in hanging and not after[:1].isalnum()):
                    found.add(slot)
        # A list that is counted, or that has a layout, leaves a hole wherever it stands.
        styles = self.writing.style.slots
        lists = (s for s in self.slots if f"{s}.{COUNT}" in self.slots or (s in styles and styles[s].listing))
        return frozenset(found).union(lists)

    @cached_property
    def template_slots(self) -> frozenset[str]:
        """The slots that the domain's variations name."""
        return frozenset(slot for variation in self.variations for slot in variation.wording.slots)

    @cached_property
    def slots(self) -> frozenset[str]:
        """Every slot that its wording says or tests."""
        tested = (script.condition.slots for script in self.scripts if script.condition)
        written = self.entry.writer.slots if self.entry and self.entry.writer else ()
        return self.template_slots.union(self.said, written, *tested)

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """Those of its placeholders that may look inside a value."""
        kept = self.entry.otherwises if self.entry else ()
        slots = self.slots.union(*(each.slots for each in kept))
        return tuple(sorted(slot for slot in slots if sources(slot) != (slot,)))

    @cached_property
    def read(self) -> frozenset[str]:
        """The slots and arguments that those come from."""
        return frozenset(name for slot in self.slots.difference(TURN_NAMES) for name in sources(slot))

    @cached_property
    def needed(self) -> tuple[str, ...] | None:
        """The slots and arguments that its texts may read. None where Jinja may read any."""
        if any(each.is_jinja for each in self.variations):
            return None
        own = (*self.entry.otherwises, *self.entry.always) if self.entry else ()
        slots = self.slots.union(*(each.slots for each in own))
        return tuple({name: None for slot in sorted(slots) for name in (slot, *sources(slot))})

    @cached_property
    def beyond(self) -> Callable[[tuple[Variation, ...]], frozenset[str]]:
        """What its examples read and these variations do not."""
        own = {name for slot in self.said for name in sources(slot)}

        @lru_cache(maxsize=64)
        def beyond(variations: tuple[Variation, ...]) -> frozenset[str]:
            named = (name for each in variations for slot in each.wording.slots for name in sources(slot))
            return frozenset(own.difference(named))

        return beyond

    def script_for(self, values: Mapping[str, object]) -> Script | None:
        """The first `when` that holds and has the slots that it needs, or else the first that holds."""
        first = None
        for script in self.scripts:
            if script.condition is None:
                return first or script
            if script.condition.holds(values):
                if all(values.get(slot) is not None for slot in script.required):
                    return script
                first = first or script
        return first

    @cached_property
    def said(self) -> frozenset[str]:
        """The slots of its acts."""
        return frozenset(slot for script in self.scripts for slot in script.slots)

    @cached_property
    def blank(self) -> Variation:
        """The variation of a text that only nlg.yml has: no buttons, no image."""
        return Variation({}, self.entry.place if self.entry else self.variations[0].place, only_lends=True)

    def forbidden_in(
        self, wording: Wording, values: Mapping[str, object] | None = None, style: Style | None = None
    ) -> str | None:
        """A phrase under `never` that the wording says or completes. One inside a value does not count."""
        if not self.never:
            return None
        if found := self.never.search(wording.interleave("\0" * len(wording.slots))):
            return found[0]
        if not (values and style and (phrases := self.never.findall(fill(wording, values, style)))):
            return None
        alone = Wording(("", *["\0"] * len(wording.slots)), wording.slots)
        return next(iter(Counter(phrases) - Counter(self.never.findall(fill(alone, values, style)))), None)
