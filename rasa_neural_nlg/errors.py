"""The one error that is shown to a user without a traceback."""

from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    """A file, and a line in it (counted from 1) where that is known."""

    path: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else str(self.path)


class UserError(Exception):
    """Something the user can put right. The message says what is wrong, then the fix."""

    def __init__(self, message: str, place: Place | Path | None = None) -> None:
        super().__init__(f"{place}: {message}" if place else message)
