"""Tells which words state a fact without being marked as a slot's. Moved elsewhere, they would invent it."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from itertools import chain
from typing import NamedTuple

from rasa_neural_nlg.acts import SPECIAL_VALUES
from rasa_neural_nlg.examples import Example

from ..atoms import Atom, Atoms, words_of
from ..word_classes import WordClasses

_STEM = 4
"""The letters that the forms of a word share, in a language whose endings are not known."""
_NEARLY_ALWAYS = 0.8


class _Use(NamedTuple):
    slots: frozenset[str]
    hidden: frozenset[str]
    """The slots whose words were not found, or only guessed."""


class Traces:
    def __init__(
        self, examples: Sequence[tuple[Example, Atoms]], lost: Sequence[frozenset[str]], classes: WordClasses
    ) -> None:
        """`lost` has each example's slots whose value was not found in the text, perhaps for its ending."""
        self._classes, self._is_english = classes, classes.language == "en"
        self._uses: defaultdict[str, list[_Use]] = defaultdict(list)
        for (example, atoms), missing in zip(examples, lost, strict=True):
            guessed = {
                slot
                for slot, value in example.worded.items()
                if not self._is_english or value not in SPECIAL_VALUES
            }
            for stem in self._stems(atoms):
                self._uses[stem].append(_Use(example.slots | missing, missing | guessed))

    def says_more(self, atoms: Atoms, slots: Set[str]) -> bool:
        """Whether the words may state something beside these slots."""
        own = {*slots, *(slot.partition("#")[0] for slot in slots)}
        return self.has_number(atoms) or any(self._is_foreign(stem, own) for stem in self._stems(atoms))

    def has_number(self, atoms: Atoms) -> bool:
        return not any(atom.is_worded for atom in atoms) and any(
            atom.word[:1].isdecimal() and not atom.says for atom in atoms
        )

    def is_misplaced(self, atoms: Atoms) -> bool:
        """Whether the aligner settled on words that are no sign of their slot. English has cues instead."""
        signs = {slot for stem in self._stems(atoms) for slot in self._companions(stem)}
        return not self._is_english and any(atom.slots - atom.copied - signs for atom in atoms)

    def _stems(self, atoms: Atoms) -> set[str]:
        if self._is_english:
            return {word for word in words_of(atoms) if self._classes.is_content(Atom((word,)))}
        return {word[:_STEM] for word in words_of(atoms) if word.isalpha() and len(word) >= _STEM}

    def _companions(self, stem: str) -> set[str]:
        """The slots that the word hardly comes without."""
        uses = self._uses.get(stem, ())
        counts = Counter(chain.from_iterable(use.slots - self._classes.topics for use in uses))
        return {slot for slot, count in counts.items() if count >= _NEARLY_ALWAYS * len(uses)}

    def _is_foreign(self, stem: str, slots: Set[str]) -> bool:
        """A word that keeps coming with one of these slots is theirs. One used once could be any slot's."""
        uses, companions = self._uses.get(stem, ()), self._companions(stem)
        is_suspect = any((use.hidden & companions) - slots for use in uses)
        return is_suspect and (len(uses) == 1 or companions.isdisjoint(slots))
