"""Marks the words of a small corpus that say a slot which is not copied.

One word that is like the slot's name is enough, since the whole chunk around it then says the slot.
A wider guess would glue chunks together. Where there is no such word, the bots' aligner decides.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct
from rasa_neural_nlg.examples import Example

from ..align import Aligner, resembles
from ..atoms import Atom, Atoms, merge
from ..word_classes import WordClasses

_NOISE = 0.25
_UNCLEAR = "(unclear)"
"""A value that no act has, which keeps a chunk from being used."""


class CueFinder:
    def __init__(self, examples: Sequence[tuple[Example, Atoms]], classes: WordClasses) -> None:
        self._classes = classes
        self._aligner = Aligner(
            [each for each, _ in examples], [each for _, each in examples], classes, _NOISE
        )
        self._slots_beside: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
        for example, sentence in examples:
            for word in {atom.word for atom in sentence}:
                self._slots_beside[word].append(example.slots)

    def mark(self, example: Example, atoms: Atoms) -> Atoms | None:
        """None if the words of some slot cannot be found."""
        unmarked = example.act.named()
        for name, value in example.worded.items():
            if value not in SPECIAL_VALUES or not self._classes.language:
                continue
            if marked := (self._alternative if "#" in name else self._cue)(atoms, name, value):
                atoms = marked
                del unmarked[name]
        aligned = self._aligner.align(replace(example, act=DialogueAct(tuple(unmarked.values()))), atoms)
        guessed = {name for name in unmarked if example.worded.get(name) in ("true", "false")}
        return aligned and tuple(self._checked(atom, guessed) for atom in aligned)

    def _checked(self, atom: Atom, guessed: Set[str]) -> Atom:
        """A writer may have left a yes or a no out, and the aligner then settles on any rare word."""
        if self._classes.language and not all(self._has_sign(atom, slot) for slot in atom.slots & guessed):
            return replace(atom, says=frozenset((slot, _UNCLEAR) for slot in atom.slots))
        # The aligner's caution would leave a noisy corpus with too little to say.
        return atom if atom.copied else replace(atom, needs=frozenset())

    def _has_sign(self, atom: Atom, slot: str) -> bool:
        words = (word for word in atom.words if self._classes.is_content(Atom((word,))))
        return any(self._faithfulness(word, slot) > 0.7 for word in words)

    def _faithfulness(self, word: str, slot: str) -> float:
        """About the share of a word's examples that have the slot; 2/3 at most for a word used once."""
        beside = self._slots_beside[word]
        return sum(slot in slots for slots in beside) / (len(beside) + 0.5)

    def _cue(self, atoms: Atoms, slot: str, value: str) -> Atoms | None:
        named = [at for at, atom in enumerate(atoms) if self._is_cue(atom, slot)]
        if not named:
            return None
        at = max(named, key=lambda at: (self._faithfulness(atoms[at].word, slot), at))
        return (*atoms[:at], replace(atoms[at], says=frozenset({(slot, value)})), *atoms[at + 1 :])

    def _is_cue(self, atom: Atom, slot: str) -> bool:
        is_lexical = self._classes.is_content(atom) or (
            len(atom.word) > 4 and self._classes.has(atom, "verb")
        )
        return is_lexical and not atom.says and any(resembles(part, slot) for part in atom.word.split("-"))

    def _alternative(self, atoms: Atoms, name: str, value: str) -> Atoms | None:
        """A slot's second value is said by all that follows its first: "or does it not matter"."""
        first = name.partition("#")[0]
        end = max((at + 1 for at, atom in enumerate(atoms) if first in atom.slots), default=len(atoms))
        tail = merge(atoms[end:])
        if not tail.tokens or tail.says:
            return None
        return (*atoms[:end], replace(tail, says=frozenset({(name, value)})))
