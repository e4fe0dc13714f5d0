"""Tells from the text around a gap that it holds an amount of money."""

import re
import unicodedata

from .formats import is_currency
from .lexicon import SCALES
from .word_lists import word_lists

_LAST = re.compile(r"(\b[A-Z]{3}|[^\s*_])[ \xa0*_]{0,4}$")
_FIRST = re.compile(r"[*_]{0,3}([ \xa0]?)(\w+|\S|)(?: ?(\d))?")


def is_sign(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _names_one(text: str) -> bool:
    return is_sign(text) or (len(text) == 3 and text.isupper() and is_currency(text))


def is_amount(before: str, after: str, language: str) -> bool:
    """As in "${n}", "{n} EUR" and "{n} dollars", but not in "${n}k" and "${n} million"."""
    last, first = _LAST.search(before), _FIRST.match(after)
    space, following, digit = first.groups() if first else ("", "", None)
    if following.lower() in SCALES or (following[:1].isalnum() and not space and not _names_one(following)):
        return False
    if last and _names_one(last[1]):
        return True
    # In "{n} $5 vouchers", the sign belongs to the next number.
    return not digit and (_names_one(following) or following.lower() in word_lists(language).currencies)
