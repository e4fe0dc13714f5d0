"""What CLDR knows of a language: its locale, plural categories and lists.

Here and in the modules beside it, Babel is imported inside the functions, so a bot that needs none of it
never pays for it.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

FORMATS = ("number", "money", "date", "time")
_SPANISH_I_SOUND = re.compile(r"h?[ií](?![aeou])", re.IGNORECASE)


def base_language(language: str) -> str:
    return re.split("[-_]", language.lower())[0]


@lru_cache(maxsize=64)
def find_locale(language: str) -> "Locale | None":
    """None for a language that CLDR lacks, such as spaCy's `xx`."""
    from babel import Locale, UnknownLocaleError

    for name in (language.replace("-", "_"), base_language(language)):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def is_currency(code: str) -> bool:
    from babel.core import get_global

    return code in get_global("all_currencies")


def plural_category(number: Decimal, language: str) -> str:
    """CLDR's name for the form that a noun takes after `number`."""
    locale = find_locale(language)
    return locale.plural_form(number) if locale else "other"


def joined(items: Sequence[str], language: str, comma: str | None = None) -> str:
    """As "a, b and c". Another `comma` also stands before the "and"."""
    if len(items) < 2:
        return "".join(items)
    opening, *commas, conjunction, closing = _list_joints(language, min(len(items), 3))
    if conjunction == " y " and base_language(language) == "es" and _SPANISH_I_SOUND.match(items[-1]):
        conjunction = " e "
    if comma:
        commas, conjunction = [comma], comma + conjunction.lstrip(", ")
    return opening + "".join(commas).join(items[:-1]) + conjunction + items[-1] + closing


@lru_cache(maxsize=128)
def _list_joints(language: str, length: int) -> list[str]:
    """The text around the items. Babel's own joining takes quadratic time."""
    gaps = ["\0"] * length
    if base_language(language) == "en":  # CLDR's American English would put a comma before "and"
        return ["", *[", "] * (length - 2), " and ", ""]
    from babel.lists import format_list

    locale = find_locale(language)
    return (format_list(gaps, locale=locale) if locale else ", ".join(gaps)).split("\0")
