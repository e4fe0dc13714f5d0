"""The alternatives that each known value gets, where a mark depends on a value."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..acts import SPECIAL_VALUES, value_key
from ..bot.project import Bot
from ..bot.response import Response
from ..compose.fits import RuledOut, suiting
from ..compose.marks import Claim, Mark, Parts
from ..compose.spelling import Sentence
from ..generator.choices import Choices, said_items
from .combinations import Values
from .sentences import Line
from .texts import shown


class Choice(NamedTuple):
    line: Line
    """A sentence, with only the alternatives that these values get."""
    slot: str
    values: list[str]


def known_values(bot: Bot, response: Response, slot: str, values: Values) -> list[Any]:
    """Those that the project lists, labels or marks, and that a reply may copy."""
    labels = own.labels if (own := bot.settings.style.slots.get(slot)) else {}
    marked = (key for script in response.scripts for key in sorted(script.material.known.get(slot, ())))
    found: dict[str, Any] = {}
    for value in (*values.get(slot, ()), *labels, *marked):
        key = value_key(value)
        is_copied = key in labels or not (key in SPECIAL_VALUES or (slot, key) in response.writing.worded)
        if key and is_copied and key not in bot.settings.unset.get(slot, ()):
            found.setdefault(key, value)
    return list(found.values())


def choices_of(bot: Bot, response: Response, choices: Choices, values: Values) -> Iterator[Choice]:
    style, seen = response.writing.style, set()
    for script in response.scripts if choices.readers else ():
        chooser = choices.chooser(script.composer)
        for site, slot in chooser.decided:
            if ((sentence := site.sentences[-1]).text, slot) in seen:
                continue
            seen.add((sentence.text, slot))
            # Its other marks are left as written, as they may depend on another slot.
            own = {
                each.at
                for each, read in chooser.decided
                if (each.sentences[-1].text, read) == (sentence.text, slot)
            }
            groups: dict[Parts, list[str]] = {}
            for value in known_values(bot, response, slot, values):
                parts = _narrowed(
                    sentence, own, chooser.ruled_out({slot: value}, style), (slot, value_key(value))
                )
                groups.setdefault(parts, []).extend(
                    shown(each) or "" for each in said_items(value, slot, style, site.language)
                )
            yield from (
                Choice(Line(parts, ""), slot, sorted(said, key=str.casefold))
                for parts, said in groups.items()
            )


def _narrowed(sentence: Sentence, marks: set[int], ruled_out: RuledOut, claim: Claim) -> Parts:
    parts = list(sentence.parts)
    for at in marks:
        left = suiting(sentence, at, ruled_out).alternatives
        own = [each._replace(tests=()) for each in left if each.tests == (claim,)]
        parts[2 * at + 1] = Mark(tuple(own or (each for each in left if not each.tests)))
    return tuple(parts)
