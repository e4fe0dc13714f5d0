"""How a bot wants its values written."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SlotStyle:
    format: str | None = None
    """number, money, date or time."""
    currency: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    """By value key."""


@dataclass(frozen=True, eq=False)
class Style:
    language: str = "en"
    slots: Mapping[str, SlotStyle] = field(default_factory=dict)
    plurals: Mapping[str, str | Mapping[str, str]] = field(default_factory=dict)
    """From a singular to its plural, or to its form for each of CLDR's categories."""
    inflects: bool = True
    """Whether a count changes its noun. Not in a corpus, which may write plurals its own way: "hotel -s"."""
    usual_language: str | None = None
    """What a text is taken to be in when its own words do not tell, if that is not `language`."""
