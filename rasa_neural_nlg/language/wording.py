"""Wording: text with gaps for values. Templates and the network's output both become one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_NUMBER_OR_LINK = re.compile(
    r"(?:https?://|www\.)[^\s<>\"')\]]*[^\s<>\"')\].,;:!?]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|\$⟦\w+⟧|\d+(?:[.,:]\d+)*"
)


@dataclass(frozen=True)
class Wording:
    """`literals[0] slots[0] literals[1] ... literals[-1]`, so there is one more literal than slots."""

    literals: tuple[str, ...]
    slots: tuple[str, ...] = ()

    @classmethod
    def plain(cls, text: str) -> "Wording":
        return cls((text,))

    @classmethod
    def join(cls, parts: Iterable["Wording"]) -> "Wording":
        literals, slots = [""], list[str]()
        for part in parts:
            literals[-1] += part.literals[0]
            literals += part.literals[1:]
            slots += part.slots
        return cls(tuple(literals), tuple(slots))

    def __str__(self) -> str:
        """As an author would write it: `{slot}` for a gap, and literal braces doubled."""
        escaped = [text.replace("{", "{{").replace("}", "}}") for text in self.literals]
        gaps = [f"{{{slot}}}" for slot in self.slots]
        return "".join(text + gap for text, gap in zip(escaped, [*gaps, ""], strict=True))

    def interleave(self, values: Iterable[str]) -> str:
        """The text with one string in each gap, and no other change."""
        return "".join(text + value for text, value in zip(self.literals, [*values, ""], strict=True))

    @cached_property
    def stripped(self) -> "Wording":
        """Without the space at either end."""
        literals = [self.literals[0].lstrip(), *self.literals[1:]]
        return Wording((*literals[:-1], literals[-1].rstrip()), self.slots)

    @cached_property
    def neighbours(self) -> tuple[tuple[str, str, str], ...]:
        """Each gap's slot, with the word before and the word after it. "" where none stands there."""
        sides = zip(self.slots, self.literals, self.literals[1:], strict=False)
        return tuple(
            (
                slot,
                "".join(re.findall(r"(\w+) $", before)).casefold(),
                "".join(re.findall(r"^ (\w+)", after)).casefold(),
            )
            for slot, before, after in sides
        )

    @cached_property
    def facts(self) -> frozenset[str]:
        """The numbers, links, mail addresses and hidden variables that the wording itself states."""
        return frozenset(fact for text in self.literals for fact in _NUMBER_OR_LINK.findall(text))
