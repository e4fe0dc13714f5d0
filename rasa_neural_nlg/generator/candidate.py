"""Candidate: one sentence that the network wrote for an act."""

from dataclasses import dataclass

from ..language.wording import Wording


@dataclass(frozen=True)
class Candidate:
    wording: Wording
    score: float
    """Higher is better."""
    rejected: str | None = None
    """Why it may not be sent."""


UNLIKELY = "far less likely than the best"
