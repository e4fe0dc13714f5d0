"""E2E's slot error, by meaning: "not family friendly" for yes is a wrong value."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rasa_neural_nlg.acts import DialogueAct

from .e2e_phrases import PHRASES, Phrase
from .slot_errors import SlotErrors

NAME_SLOTS = ("name", "near")
E2E_SLOTS = frozenset(NAME_SLOTS) | {phrase.slot for phrase in PHRASES}
_NEAR_CUE = re.compile(r"\b(?:near(?:by)?(?: to)?|close to|next to) (?:the )?$")


def _plain(text: str) -> str:
    return " ".join(re.sub("[-–]", " ", text.lower().replace("’", "'").replace("é", "e")).split())


def _name_key(name: str) -> str:
    return _plain(name).removeprefix("the ")


class E2EChecker:
    def __init__(self, acts: Iterable[DialogueAct]) -> None:
        """The acts supply the restaurant names, so that another restaurant's is seen as an error."""
        names = {_name_key(str(item.value)) for act in acts for item in act if item.slot in NAME_SLOTS}
        longest_first = sorted(names, key=len, reverse=True)
        self._names = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})\b")

    def errors(self, act: DialogueAct, output: str) -> SlotErrors:
        wanted = {item.slot: str(item.value).lower() for item in act}
        text = _plain(output)
        said = self._names_said(text, wanted)
        for phrase in _phrases_in(self._names.sub("@", text)):
            fits = wanted.get(phrase.slot) in phrase.values
            said[phrase.slot].add(wanted[phrase.slot] if fits else phrase.values[0])
        # Writers call any place a restaurant, so the word is an error only in place of the right one.
        if "eatType" not in wanted or (wanted["eatType"] in said["eatType"] - {"restaurant"}):
            said["eatType"].discard("restaurant")
        missing = extra = wrong = 0
        for slot in E2E_SLOTS:
            others = len(said[slot] - {wanted.get(slot)})
            if slot in wanted and wanted[slot] not in said[slot]:
                missing, wrong, others = missing + (not others), wrong + bool(others), max(others - 1, 0)
            extra += others
        return SlotErrors(len(wanted), missing, extra, wrong)

    def _names_said(self, text: str, wanted: dict[str, str]) -> defaultdict[str, set[str]]:
        own = {_name_key(wanted[slot]): slot for slot in reversed(NAME_SLOTS) if slot in wanted}
        said: defaultdict[str, set[str]] = defaultdict(set)
        for match in self._names.finditer(text):
            is_landmark = _NEAR_CUE.search(text, max(0, match.start() - 20), match.start())
            slot = "near" if is_landmark else own.get(match[0], "name")
            is_right = slot in wanted and _name_key(wanted[slot]) == match[0]
            said[slot].add(wanted[slot] if is_right else match[0])
        return said


def _phrases_in(text: str) -> list[Phrase]:
    """Leaves out a match inside a longer one, as "kid friendly" is inside "not kid friendly"."""
    found = [(match.span(), phrase) for phrase in PHRASES for match in phrase.pattern.finditer(text)]
    spans = {span for span, _ in found}
    return [
        phrase
        for (start, end), phrase in found
        if not any(left <= start and end <= right and right - left > end - start for left, right in spans)
    ]
