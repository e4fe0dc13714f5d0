"""What a slot's name tells of a number in it: a quantity, or a name such as a room's."""

import re

from .lexicon import NOUNS, listed
from .nouns import singular
from .word_lists import in_any_language

_COUNTING_PREFIX = re.compile(r"n$|(?:n|nb|nr|num|no of|number of) |num(?!ber|er)|(?:party|group) size$")
_NAMING = listed("naming_slots")


def _parts(slot: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", slot)] or [slot]


def says_quantity(slot: str) -> bool:
    """As `item_count`, `num_nights` and `guests` do."""
    parts = _parts(slot)
    if in_any_language("count_slots").intersection(parts):
        return True
    if parts != ["n"] and _COUNTING_PREFIX.match(" ".join(parts)):
        return True
    return singular(parts[-1]) in NOUNS


def says_name(slot: str) -> bool:
    """As `room`, `order_id` and `version` do."""
    parts = _parts(slot)
    is_label = parts[-1] in _NAMING or parts[-1] in in_any_language("labels")
    return is_label and parts not in (["number"], ["num"]) and not says_quantity(slot)


def mentions(slot: str, noun: str) -> bool:
    """As `nights_left` does "night"."""
    return any(noun in (part, singular(part)) for part in _parts(slot))
