"""Replays one sender's events as Rasa's tracker does, to know the slots at each moment."""

from collections import deque
from collections.abc import Mapping
from typing import Any

Slots = Mapping[str, object]
_UNDOABLE = 2000
"""How many events back a rewind can reach. Keeps one endless conversation from filling the memory."""


class Tracker:
    def __init__(self, initial: Slots) -> None:
        self.slots = initial
        """Replaced, never changed, so that whoever holds it keeps the slots as they stood."""
        self._initial = initial
        self._applied: deque[tuple[str, Any, Slots]] = deque(maxlen=_UNDOABLE)
        self._loops: set[str] = set()

    def apply(self, kind: str, name: Any, value: object) -> None:
        if kind == "slot":
            self.slots = {**self.slots, name: value} if name else self.slots
        elif kind == "action":
            if name in self._loops and self._continues_loop(name):
                self._merge_into_last_run(name)
                return
        elif kind in ("restart", "session_started"):
            self._applied.clear()
            self.slots = self._initial
            return
        elif kind in ("rewind", "undo"):
            for target in ("user", "action") if kind == "rewind" else ("action",):
                while self._applied and self._applied.pop()[0] != target:
                    pass
            self.slots = self._applied[-1][2] if self._applied else self._initial
            return
        elif kind == "reset_slots":
            self.slots = self._initial
        elif kind == "active_loop" and name:
            self._loops.add(name)
        self._applied.append((kind, name, self.slots))

    def _continues_loop(self, loop: str) -> bool:
        """Whether a form has run before, and nothing has interrupted it since."""
        next_action = None
        for kind, name, _ in reversed(self._applied):
            if (kind, name) in (("active_loop", None), ("action_execution_rejected", loop)):
                return False
            if kind == "user" and next_action is not None:
                return False
            if kind == "action":
                if name == loop:
                    return True
                next_action = name
        return False

    def _merge_into_last_run(self, loop: str) -> None:
        """To Rasa, a form's turns are one action, so a rewind takes back the whole form."""
        kept = []
        while self._applied[-1][:2] != ("action", loop):
            if (entry := self._applied.pop())[0] not in ("action", "user"):
                kept.append(entry)
        self._applied.extend(reversed(kept))
