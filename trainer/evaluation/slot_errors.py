"""Counts of slot errors, and a check of copied values for corpora that have no official one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rasa_neural_nlg.acts import DialogueAct

from .signature import ordinary_values
from .variety import words_of


class SlotErrors(NamedTuple):
    slots: int = 0
    missing: int = 0
    extra: int = 0
    wrong: int = 0

    @classmethod
    def total(cls, counts: Iterable["SlotErrors"]) -> "SlotErrors":
        return cls(*map(sum, zip(*counts, strict=True)))

    @property
    def errors(self) -> int:
        return self.missing + self.extra + self.wrong

    @property
    def rate(self) -> float | None:
        return self.errors / self.slots if self.slots else None

    def as_dict(self) -> dict[str, float | None]:
        return {"rate": self.rate, **self._asdict()}


class CopiedValues:
    """Learns from the references which values are copied. It cannot see a slot that is said in words."""

    def __init__(self, cases: Iterable[tuple[DialogueAct, Sequence[str]]]) -> None:
        self._slot_of = {value: slot for act, references in cases for slot, value in _copied(act, references)}
        self._lengths = sorted(set(map(len, self._slot_of)), reverse=True)

    def errors(self, act: DialogueAct, references: Sequence[str], output: str) -> SlotErrors:
        expected, words = _copied(act, references), words_of(output)
        missing = Counter(slot for slot, value in expected if not _holds(words, value))
        allowed = [*map(words_of, references), *(words_of(value) for _, value in ordinary_values(act))]
        extra = Counter(
            self._slot_of[value]
            for value in self._known_values(words)
            if not any(_holds(text, value) for text in allowed)
        )
        wrong = (missing & extra).total()
        return SlotErrors(len(expected), missing.total() - wrong, extra.total() - wrong, wrong)

    def _known_values(self, words: tuple[str, ...]) -> set[tuple[str, ...]]:
        """The longest value wins: "north american" does not also say "north"."""
        found, at = set(), 0
        while at < len(words):
            spans = (words[at : at + length] for length in self._lengths)
            if value := next((span for span in spans if span in self._slot_of), ()):
                found.add(value)
            at += len(value) or 1
        return found


def _copied(act: DialogueAct, references: Sequence[str]) -> list[tuple[str, tuple[str, ...]]]:
    """The act's values that every reference has word for word."""
    texts = set(map(words_of, references))
    values = ((slot, words_of(value)) for slot, value in ordinary_values(act))
    return [(slot, value) for slot, value in values if value and all(_holds(text, value) for text in texts)]


def _holds(words: tuple[str, ...], value: tuple[str, ...]) -> bool:
    return f" {' '.join(value)} " in f" {' '.join(words)} "
