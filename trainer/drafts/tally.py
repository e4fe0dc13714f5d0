"""Tally: counts logged wordings on disk, since a rephraser writes a new one for almost every message."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rasa_neural_nlg.language.wording import Wording

from ..sources.conversations import Turn
from .draft import Flaw, Values
from .privacy import ProjectText, echoes

Omissions = Counter[tuple[Flaw, str]]
"""How many messages were left out, by cause and response."""


class Sighting(NamedTuple):
    row: tuple[str, str, str]
    new_words: set[str]


class Common(NamedTuple):
    """A wording that enough senders saw, and that repeats nothing of their conversations."""

    owner: str
    wording: Wording
    values: Values
    messages: int


class Tally:
    def __init__(self, database: sqlite3.Connection, project: ProjectText) -> None:
        self._database, self._project = database, project
        database.execute("CREATE TABLE seen (owner, wording, tied, sender, in_values, in_text)")

    def sighting(self, owner: str, wording: Wording, worded: Values = (), tied: Values = ()) -> Sighting:
        """`tied` holds the copied values for which the author has special wording."""
        written = json.dumps([wording.literals, wording.slots, worded])
        return Sighting((owner, written, json.dumps(tied)), self._project.new_words(wording))

    def add(self, sighting: Sighting, turn: Turn) -> None:
        echo = echoes(sighting.new_words, turn.values_seen, turn.user_messages)
        self._database.execute(
            "INSERT INTO seen VALUES (?, ?, ?, ?, ?, ?)", (*sighting.row, turn.sender, *echo)
        )

    def common(self, fewest_senders: int, omissions: Omissions) -> Iterator[Common]:
        """Most used first."""
        rows = self._database.execute(
            """SELECT owner, wording, CASE WHEN min(tied) = max(tied) THEN min(tied) ELSE '[]' END, count(*),
                      count(DISTINCT sender), count(DISTINCT CASE WHEN NOT in_text THEN sender END),
                      max(in_values)
               FROM seen GROUP BY owner, wording ORDER BY count(*) DESC, owner, wording"""
        )
        for owner, written, tied, messages, senders, unprompted, in_values in rows:
            if senders < fewest_senders:
                omissions[Flaw.RARE, owner] += messages
            elif in_values or unprompted < max(fewest_senders, senders / 2):
                omissions[Flaw.PRIVATE, owner] += messages
            else:
                literals, slots, worded = json.loads(written)
                values = tuple((slot, key) for slot, key in worded + json.loads(tied))
                yield Common(owner, Wording(tuple(literals), tuple(slots)), values, messages)
