"""One value as text: its label, its format, or else as it was given."""

from decimal import Decimal

from ..acts import value_key
from .formats import formatted, joined
from .style import SlotStyle

GAP = "…"
_MAX_DEPTH = 3


def as_given(value: object) -> str:
    """What Rasa would write, but for a gap in place of None."""
    try:
        return GAP if value is None else str(value)
    except (ValueError, RecursionError):  # Python's limits on an integer's digits and on nesting
        return str(Decimal(value)) if isinstance(value, int) else GAP


def in_words(value: object, own: SlotStyle | None, language: str, counts: bool, depth: int = 0) -> str:
    """`counts` says that the value is a number of things, so 2.0 is "2"."""
    if isinstance(value, list | tuple) and depth < _MAX_DEPTH:
        present = (item for item in value if item not in (None, "", [], ()))
        return joined([in_words(item, own, language, counts, depth + 1) for item in present], language) or GAP
    text = as_given(value)
    if own and value is not None:
        if own.labels and (key := value_key(value if isinstance(value, float) else text)) in own.labels:
            return own.labels[key]
        if own.format and (written := formatted(value, own.format, own.currency, language)):
            return written
    return text.removesuffix(".0") if counts and isinstance(value, float) else text
