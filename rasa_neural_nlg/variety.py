"""Picks among wordings so that a conversation does not hear the same one twice in a row."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from .text.wording import Wording

REMEMBERED = 3
"""How many earlier replies of the same response are avoided."""
TAIL_EVENTS = 200
"""How far back they are looked for: about forty turns."""
_COMPARED = 5000
_EDGE = "\0"
_WORD = re.compile(r"\s*(?:\w+|\S)")


def recent_texts(events: Iterable[Any], response: str) -> list[str]:
    """What the response said in these tracker events. Both run from the latest to the earliest."""
    texts = []
    for event in events:
        is_bots = isinstance(event, dict) and event.get("event") == "bot"
        if is_bots and isinstance(metadata := event.get("metadata"), dict):
            if metadata.get("utter_action") == response and isinstance(event.get("text"), str):
                texts.append(event["text"])
            if len(texts) == REMEMBERED:
                break
    return texts


def pick(
    wordings: Sequence[Wording], weights: Sequence[float], recent: Sequence[str], rng: random.Random
) -> int:
    """An index. `recent` holds the response's earlier texts, latest first."""
    if len(wordings) == 1:
        return 0
    allowed = list(range(len(wordings)))
    phrases = [_phrases(wording) for wording in wordings] if recent else []
    known = frozenset().union(*phrases)
    for text in recent[:REMEMBERED]:
        # Values and the grammar around them differ each time, so the wording used is the one most alike.
        found = frozenset(filter(f"{_EDGE}{text[:_COMPARED]}{_EDGE}".__contains__, known))
        likeness = [(len(each & found), -len(each)) for each in phrases]
        best = max(likeness)
        allowed = [index for index in allowed if likeness[index] < best] or allowed
    return rng.choices(allowed, [weights[index] for index in allowed])[0]


@lru_cache(maxsize=8192)
def _phrases(wording: Wording) -> frozenset[str]:
    """The wording's own words, and each pair of neighbours. Its start and end count as words."""
    literals = [_EDGE + wording.literals[0], *wording.literals[1:]]
    literals[-1] += _EDGE
    phrases: set[str] = set()
    for literal in literals:
        words = _WORD.findall(literal)
        phrases.update(words, map(str.__add__, words, words[1:]))
    return frozenset(phrases)
