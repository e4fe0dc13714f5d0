"""Counts in any language: the words that nlg.yml lists under `plurals`."""

import re
from collections.abc import Mapping

from .layout import Choice, Gap, Words
from .nouns import cased_like
from .slot_names import says_name, says_quantity
from .style import Style
from .word_lists import in_any_language

_CAPITALISES_NOUNS = ("de", "lb")


def listed_plural(text: str, start: int, style: Style) -> Choice | None:
    """The longest word or phrase of `plurals`, in any of its forms, that begins at `start`."""
    found = []
    for word, given in style.plurals.items():
        forms = {"one": word, **given} if isinstance(given, Mapping) else {"one": word, "other": given}
        if "other" in forms:  # French and Spanish have a category for millions, which few will think of
            forms.setdefault("many", forms["other"])
        for form in forms.values():
            pattern = re.compile(rf"({re.escape(form)})(?:\(\w{{1,3}}\))?(?![\w/(-]|['’]\w)", re.IGNORECASE)
            if written := pattern.match(text, start):
                cased = (
                    forms if written[1] == form else {k: cased_like(written[1], f) for k, f in forms.items()}
                )
                found.append(Choice(start, written.end(), cased))
    return max(found, key=lambda choice: choice.end, default=None)


def follows_a_label(before: Words, capitals_are_names: bool = True) -> bool:
    """As in "room 1", "No. 1" and "my iPhone 1"."""
    previous, earlier = before.at(0), before.at(1)
    if previous.text == ".":
        return earlier.key in ("no", "nr", "v", "ver", "ext", "apt")
    if previous.key in in_any_language("labels") or previous.text in ("#", "§", "$", "€", "£", "¥", "₹"):
        return True
    return capitals_are_names and previous.text != previous.text.lower() and not earlier.is_sign


def count_in_any_language(text: str, gap: Gap, style: Style) -> list[Choice] | None:
    """None where the gap holds no count; empty where it does and no word is known to follow it."""
    following = gap.after.at(0)
    choice = listed_plural(text, following.start, style) if following.text else None
    is_named = follows_a_label(gap.before, not style.language.lower().startswith(_CAPITALISES_NOUNS))
    if (is_named and not says_quantity(gap.slot)) or not following.text[:1].isalpha():
        return None
    if choice:
        # In "1 dag 3", the word belongs to the number after it.
        numbers_next = (
            gap.after.at(1).is_number and following.key in in_any_language("labels") and says_name(gap.slot)
        )
        return None if numbers_next else [choice]
    return None if says_name(gap.slot) else []
