"""Finding: one thing that `check` has to say."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import Place


class Finding(NamedTuple):
    place: Place
    message: str
    """What is wrong, then what to add."""
    is_certain: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {'error' if self.is_certain else 'warning'}: {self.message}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """Empty where nothing is spelt nearly like `name`."""
    spellings = {each.lower(): each for each in sorted(known) if each != name}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    close += [each for each in spellings if sorted(each) == sorted(name.lower())]  # "nmae"
    return f"Did you mean '{spellings[close[0]]}'? " if close else ""
