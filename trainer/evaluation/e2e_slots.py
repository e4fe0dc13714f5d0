"""E2E's slot error, counted as the script of Dušek, Howcroft and Rieser (2019) counts it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rasa_neural_nlg.acts import DialogueAct

from .e2e_phrases import PHRASES
from .slot_errors import SlotErrors

NAME_SLOTS = ("name", "near")
E2E_SLOTS = frozenset((*NAME_SLOTS, *PHRASES))


class E2EChecker:
    def __init__(self, acts: Iterable[DialogueAct]) -> None:
        """The acts supply the restaurant names, so that another restaurant's is seen as an error."""
        names = {
            (item.slot, str(item.value).lower()) for act in acts for item in act if item.slot in NAME_SLOTS
        }
        self._patterns = [(claim, re.compile(rf"\b{re.escape(claim[1])}\b")) for claim in sorted(names)]
        self._patterns += [
            ((slot, value), pattern) for slot, values in PHRASES.items() for value, pattern in values.items()
        ]

    def errors(self, act: DialogueAct, output: str) -> SlotErrors:
        """A value that the act lacks is extra, even "restaurant" for a pub, or wrong in place of its own."""
        wanted = {(item.slot, str(item.value).lower()) for item in act}
        said = self._said(output.lower(), wanted)
        missing = extra = wrong = 0
        for slot in E2E_SLOTS:
            lacking, surplus = (
                sum(each == slot for each, _ in rest) for rest in (wanted - said, said - wanted)
            )
            swapped = min(lacking, surplus)
            missing, extra, wrong = missing + lacking - swapped, extra + surplus - swapped, wrong + swapped
        return SlotErrors(len(wanted), missing, extra, wrong)

    def _said(self, text: str, wanted: set[tuple[str, str]]) -> set[tuple[str, str]]:
        """Leaves out a match inside a longer one, as "kid friendly" is inside "not kid friendly"."""
        readings = defaultdict(list)
        for claim, pattern in self._patterns:
            for match in pattern.finditer(text):
                readings[match.span()].append(claim)
        return {
            next((claim for claim in claims if claim in wanted), claims[0])
            for (start, end), claims in readings.items()
            if not any(
                left <= start and end <= right and right - left > end - start for left, right in readings
            )
        }
