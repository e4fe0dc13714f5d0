"""What a slot's name tells of a number in it: a quantity, or a name such as a room's."""

import re

from .lexicon import LABELS, NOUNS, words
from .nouns import singular

_COUNTING = words("aantal anzahl cantidad cnt count qty quantity")
_COUNTING_PREFIX = re.compile(r"n$|(?:n|nb|nr|num|no of|number of) |num(?!ber|er)|(?:party|group) size$")
_NAMING = LABELS | words("num ref reference postcode phone")


def _parts(slot: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", slot)] or [slot]


def says_quantity(slot: str) -> bool:
    """As `item_count`, `num_nights` and `guests` do."""
    parts = _parts(slot)
    if _COUNTING.intersection(parts) or (parts != ["n"] and _COUNTING_PREFIX.match(" ".join(parts))):
        return True
    return singular(parts[-1]) in NOUNS


def says_name(slot: str) -> bool:
    """As `room`, `order_id` and `version` do."""
    parts = _parts(slot)
    return parts[-1] in _NAMING and parts not in (["number"], ["num"]) and not says_quantity(slot)


def mentions(slot: str, noun: str) -> bool:
    """As `nights_left` does "night"."""
    return any(noun in (part, singular(part)) for part in _parts(slot))
