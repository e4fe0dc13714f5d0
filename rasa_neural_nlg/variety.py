"""Picks among wordings so that a conversation does not hear the same one twice in a row."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from .text.wording import Wording

REMEMBERED = 3
"""How many earlier replies of the same response are avoided."""
TAIL_EVENTS = 200
"""How far back they are looked for: about forty turns."""


def recent_texts(events: Iterable[Mapping[str, Any]], response: str) -> list[str]:
    """What the response said in these tracker events. Both run from the latest to the earliest."""
    texts = []
    for event in events:
        if event.get("event") == "bot" and isinstance(metadata := event.get("metadata"), dict):
            if metadata.get("utter_action") == response and isinstance(event.get("text"), str):
                texts.append(event["text"])
            if len(texts) == REMEMBERED:
                break
    return texts


def pick(
    wordings: Sequence[Wording], weights: Sequence[float], recent: Sequence[str], rng: random.Random
) -> int:
    """An index. `recent` holds the response's earlier texts, latest first."""
    allowed = list(range(len(wordings)))
    for text in recent[:REMEMBERED] if len(wordings) > 1 else ():
        words = _skeleton(text)
        fits = {index: _fit(wordings[index], words) for index in range(len(wordings))}
        # A gap fits any text, so only the wording that explains most of it was the one used.
        best = max(fits.values())
        allowed = [index for index in allowed if best < 0 or fits[index] < best] or allowed
    return rng.choices(allowed, [weights[index] for index in allowed])[0]


# Filling may change an article, a verb's number or a plural ending, so those are left out.
_INFLECTED = re.compile(r"(?<=\b[Aa])n\b|\b(?:is|are|was|were|has|have)\b|\(e?s\)|(?:ies|y|e?s|e)\b")


def _skeleton(text: str) -> str:
    return " ".join(_INFLECTED.sub("", text).split())


@lru_cache(maxsize=8192)
def _pieces(wording: Wording) -> tuple[str, ...]:
    return tuple(map(_skeleton, wording.literals))


def _fit(wording: Wording, text: str) -> int:
    """How many characters of the text the wording's own words account for; -1 if it is not theirs."""
    pieces = _pieces(wording)
    if not wording.slots:
        return len(text) + len(wording.literals[0]) if text == pieces[0] else -1
    if not (text.startswith(pieces[0]) and text.endswith(pieces[-1])):
        return -1
    at = 0
    for piece in pieces:
        if (at := text.find(piece, at)) < 0:
            return -1
        at += len(piece)
    return sum(map(len, pieces))
