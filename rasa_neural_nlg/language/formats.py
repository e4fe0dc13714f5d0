"""Numbers, money, dates, times and lists as a language writes them. All use of Babel is here.

Babel is imported inside the functions, so a bot that needs none of this never pays for it.
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

FORMATS = ("number", "money", "date", "time")
# No leading zero and no grouping: "007" is a code, and "1,500" differs by language.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,20})?")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-5][0-9])?")
_TIMESTAMP = re.compile(
    r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
    r"(?:[T ]([0-9]{2}:[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?"
)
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


def as_number(value: object) -> Decimal | None:
    """A number of ordinary size, or text that is plainly one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if isinstance(value, str):
        return Decimal(value) if _NUMBER.fullmatch(value) else None
    return Decimal(str(value)) if abs(value) < 1e18 else None


def formatted(value: object, kind: str, currency: str | None, language: str) -> str | None:
    """None where the value is not of that kind, such as "tomorrow" for a date."""
    if not (locale := find_locale(language)):
        return None
    if kind in ("date", "time"):
        text = _interval(value, kind, locale) if isinstance(value, dict) else _moment(value, kind, locale)
        # Before "PM", CLDR's narrow space would turn a text message into a costlier encoding.
        return text and text.replace("\u202f", " ")
    if (number := as_number(value)) is None:
        return None
    from babel import numbers

    if isinstance(value, float):
        number = Decimal(f"{value + 0.0:.15g}")  # without the noise of 0.1 + 0.2, or the sign of -0.0
    write: Callable[..., str] = numbers.format_decimal
    if kind == "money":
        write = partial(numbers.format_currency, currency=currency or "")
    try:
        # An amount such as a price per unit must not be rounded to nothing.
        return write(number, locale=locale, decimal_quantization=kind == "money" and abs(number) >= 0.01)
    except ArithmeticError:  # more digits than a Decimal holds
        return None


def _parse_timestamp(value: object) -> datetime | None:
    """The offset is dropped, not converted: Duckling gives the time on the user's own clock."""
    if not isinstance(value, str) or not (parts := _TIMESTAMP.fullmatch(value)):
        return None
    try:
        return datetime.fromisoformat(f"{parts[1]}T{parts[2] or '00:00'}")
    except ValueError:
        return None


def _moment(value: object, kind: str, locale: "Locale") -> str | None:
    from babel import dates

    stamp = _parse_timestamp(value)
    if kind == "date":
        return dates.format_date(stamp.date(), "long", locale) if stamp else None
    clock = _CLOCK.fullmatch(value) if isinstance(value, str) else None
    if clock:
        return dates.format_time(time(int(clock[1]), int(clock[2])), "short", locale=locale)
    # A bare date has no time of day, and midnight would be an invention.
    return dates.format_time(stamp.time(), "short", locale=locale) if stamp and ":" in str(value) else None


def _interval(value: dict[str, object], kind: str, locale: "Locale") -> str | None:
    """Rasa gives Duckling's intervals as {"from": ..., "to": ...}, with null for an open end."""
    if not value or not value.keys() <= {"from", "to"}:
        return None
    start, end = value.get("from"), value.get("to")
    first, last = _parse_timestamp(start), _parse_timestamp(end)
    # Duckling's end is exclusive: "5 to 7 March" ends as the 8th begins.
    if kind == "date" and first and last and last > first and last.time() == time() and "T" in str(end):
        end = (last - timedelta(days=1)).isoformat()
    texts = ["…" if each is None else _moment(each, kind, locale) for each in (start, end)]
    return None if None in texts else " – ".join(map(str, dict.fromkeys(texts)))


def joined(items: Sequence[str], language: str) -> str:
    """As "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    opening, *commas, conjunction, closing = _list_joints(language, min(len(items), 3))
    if conjunction == " y " and base_language(language) == "es" and _SPANISH_I_SOUND.match(items[-1]):
        conjunction = " e "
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
