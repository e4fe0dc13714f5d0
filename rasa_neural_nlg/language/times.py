"""Dates and times as text, with what Duckling means by its timestamps."""

import re
from datetime import datetime, time, timedelta

from .formats import find_locale
from .word_lists import word_lists

_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-5][0-9])?")
_TIMESTAMP = re.compile(
    r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
    r"(?:[T ]([0-9]{2}:[0-9]{2}(?::[0-9]{2})?)(?:\.[0-9]+)?(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?"
)
_DUCKLINGS = re.compile(r"[0-9-]{10}T[0-9:]{8}\.000[+-][0-9]{2}:[0-9]{2}")
_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def is_ducklings(value: object) -> bool:
    return isinstance(value, str) and len(value) == 29 and bool(_DUCKLINGS.fullmatch(value))


def _parse(value: object) -> datetime | None:
    """The offset is dropped, not converted: Duckling gives the time on the user's own clock."""
    if not isinstance(value, str) or not (parts := _TIMESTAMP.fullmatch(value)):
        return None
    try:
        return datetime.fromisoformat(f"{parts[1]}T{parts[2] or '00:00'}")
    except ValueError:
        return None


def _written(moment: datetime, kind: str | None, language: str) -> str | None:
    """`kind` is "date", "time", or None for both."""
    from babel import dates

    if not (locale := find_locale(language)):
        return None
    day = dates.format_date(moment.date(), "long", locale)
    day = re.sub(r"^1(?=\s)", word_lists(language).first_day[0], day)
    clock = dates.format_time(moment.time(), "short", locale=locale)
    both = str(dates.get_datetime_format("medium", locale)).replace("'", "").format(clock, day)
    # Before "PM", CLDR's narrow space would turn a text message into a costlier encoding.
    return {"date": day, "time": clock, None: both}[kind].replace("\u202f", " ")


def format_moment(value: object, kind: str | None, language: str) -> str | None:
    """None where the value is not of that kind, such as "tomorrow" for a date."""
    if kind == "time" and isinstance(value, str) and (clock := _CLOCK.fullmatch(value)):
        return _written(datetime(2000, 1, 1, int(clock[1]), int(clock[2])), kind, language)
    if not (moment := _parse(value)) or (kind == "time" and ":" not in str(value)):
        return None
    # Duckling gives a whole day as its midnight, and Rasa drops the grain that would tell them apart.
    return _written(moment, "date" if is_ducklings(value) and moment.time() == time() else kind, language)


def format_period(start: object, end: object, kind: str | None, language: str) -> list[str | None]:
    """The texts of its two ends. Empty unless they are timestamps in order."""
    first, last = _parse(start), _parse(end)
    if not (first and last and first < last and ":" in str(end)):
        return []
    are_days = first.time() == last.time() == time()
    if kind == "date" or are_days:  # "5 to 7 March" ends as the 8th begins
        return [_written(each, "date", language) for each in (first, last - timedelta(seconds=1))]
    if is_ducklings(end):
        last -= _grain(first, last)
    if last - first >= _DAY:  # the times alone would read as one day's
        return [_written(each, None, language) for each in (first, last)]
    return [_written(first, kind, language), _written(last, "time", language)]


def _grain(first: datetime, last: datetime) -> timedelta:
    """What Duckling added to the end that the user said: "3 to 5" ends at 6:00, and "3 to 5:30" at 5:31."""
    if last.minute % 5 and not (first.second or last.second):
        return _MINUTE
    are_hours = not any((first.minute, first.second, last.minute, last.second))
    return _HOUR if are_hours and last - first > _HOUR else timedelta()
