"""The one function that puts values into a Wording, and so owns the grammar around them."""

from collections.abc import Mapping

from .style import Style
from .wording import Wording

GAP = "…"


def fill(wording: Wording, values: Mapping[str, object], style: Style) -> str:
    """A slot that is missing from `values`, or None there, leaves a visible gap."""
    return wording.interleave(_words(values.get(slot)) for slot in wording.slots)


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value))
    return GAP if value is None else str(value)
