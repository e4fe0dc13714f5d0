"""How a bot wants its values written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

LAYOUTS = ("sentence", "bullets", "numbers")


@dataclass(frozen=True, eq=False)
class Listing:
    """How a list is said."""

    layout: str = "sentence"
    limit: int | None = None
    each: Callable[[object, bool], str | None] | None = None
    """From an item, and whether to escape its values: its words, or None if it lacks what they need."""
    more: Callable[[int], str] | None = None
    """From the number of items that are not named."""
    has_tags: bool = False
    """Whether the items' words are SSML or HTML."""
    stands_for_lines: bool = False
    """Whether it is a sentence only because the channel has no lines. The text may then lack its stop."""


@dataclass(frozen=True)
class SlotStyle:
    format: str | None = None
    """number, money, date or time."""
    currency: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    """By value key."""
    listing: Listing | None = None
    fields: Mapping[str, "SlotStyle"] = field(default_factory=dict)
    """For a record, or a list of them, that is said whole."""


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
    is_plain: bool = False
    """Whether the channel shows no Markdown and no emoji."""
    analyses: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)
    """What `fill` has worked out, by wording. Kept here, so that it goes when the bot is reloaded."""
