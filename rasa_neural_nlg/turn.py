"""What a request tells of its conversation, so that the server needs to keep none of it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

TURN_NAMES = ("turn.attempt", "turn.intent", "turn.channel", "turn.language")
TAIL_EVENTS = 200
"""How far back a conversation is read: about forty turns."""
REMEMBERED = 3
"""How many earlier replies of the same response are avoided."""
_SHARED_OUTPUTS = ("", "collector", "queue")
"""Rasa's names for the output of REST, and of every custom channel that is built on it."""

Event = tuple[object, object, object]
"""Its type, and for one of the bot's messages the response and the text."""


class Turn(NamedTuple):
    attempt: int = 1
    """1, plus the bot's turns in a row, just before this one, that sent this response."""
    intent: str | None = None
    input_channel: str | None = None

    def channel(self, output: str) -> str:
        """The name by which an author knows the channel."""
        return self.input_channel or output if output in _SHARED_OUTPUTS else output


FIRST_TURN = Turn()


def read_history(events: Iterable[Event], response: str) -> tuple[list[str], int]:
    """The response's earlier texts, and the attempt. Events and texts run from the latest back."""
    recent: list[str] = []
    attempt, is_counting, is_past = 1, True, False
    has_spoken = has_sent = False
    for kind, name, text in islice(events, TAIL_EVENTS):
        if kind == "bot":
            has_spoken = True
            if name == response:
                attempt += is_counting and is_past and not has_sent
                has_sent = True
                recent += [text] if isinstance(text, str) else []
        elif kind == "user":
            is_counting &= has_sent or not (is_past and has_spoken)
            if not is_counting and len(recent) >= REMEMBERED:
                break
            is_past, has_spoken, has_sent = True, False, False
        elif kind in ("restart", "session_started"):
            is_counting = False
    return recent[:REMEMBERED], attempt
