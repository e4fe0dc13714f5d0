"""Orders the beam's sentences."""

from dataclasses import dataclass

from ..text.wording import Wording


@dataclass(frozen=True)
class Candidate:
    wording: Wording
    score: float
    """Higher is better."""
    rejected: str | None = None
    """Why it may not be sent."""
