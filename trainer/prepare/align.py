"""Finds the words that say a slot which is not copied, such as "welcomes children" for kids=true.

A word is suspect if no example without the slot has it. Where the suspects do not point to one place,
they may be used only together, and only for an act that has that value.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from rasa_neural_nlg.acts import SPECIAL_VALUES
from rasa_neural_nlg.examples import Example

from .atoms import Atoms, merge
from .word_classes import WordClasses

_TRIMMED = (
    "and",
    "but",
    "preposition",
    "genitive",
    "determiner",
    "pronoun",
    "speaker",
    "relative",
    "additive",
    "verb",
)


class _Cue(NamedTuple):
    is_sure: bool
    score: float
    at: int
    slot: str


def _stem(word: str) -> str:
    return word.removesuffix("s")[:6] if len(word) > 3 else word


def resembles(word: str, name: str) -> bool:
    """Whether a word of a sentence is, or starts like, a word of a slot's name."""
    word = word.replace("-", "").removesuffix("s")
    parts = [part.removesuffix("s") for part in re.findall(r"[^\W_]{3,}", name.casefold())]
    is_inside = len(word) >= 3 and any(word in part for part in parts if len(word) > 3 or len(part) > 8)
    return is_inside or any(word == part or (len(part) > 3 and part[:5] in word) for part in parts)


class Aligner:
    def __init__(
        self, examples: Sequence[Example], atoms: Sequence[Atoms], classes: WordClasses, noise: float
    ) -> None:
        """`noise` is the share of a word's examples that may lack the slot, as in crowd-written data."""
        self._classes, self._noise = classes, noise
        self._with_word: dict[str, set[int]] = {}
        self._with_slot: dict[str, set[int]] = {}
        self._in_words: dict[str, set[int]] = {}
        for number, (example, sentence) in enumerate(zip(examples, atoms, strict=True)):
            for atom in sentence:
                self._with_word.setdefault(_stem(atom.word), set()).add(number)
            for slot in example.slots:
                self._with_slot.setdefault(slot, set()).add(number)
            for slot in example.worded:
                self._in_words.setdefault(slot, set()).add(number)
        denials = {number for number, example in enumerate(examples) if "false" in example.worded.values()}
        self._negators = {word for word, seen in self._with_word.items() if len(seen) > 1 and seen <= denials}

    def _is_suspect(self, word: str, slot: str) -> bool:
        seen = self._with_word[_stem(word)]
        return len(seen - self._in_words[slot]) <= self._noise * len(seen)

    def _is_negator(self, word: str) -> bool:
        if self._classes.language:
            return self._classes.has(word, "negator")
        return _stem(word) in self._negators

    def align(self, example: Example, atoms: Atoms) -> Atoms | None:
        """The atoms with each worded slot's words merged into one. None if that would be a guess."""
        todo = example.worded
        while todo:
            cues = [cue for slot in todo for cue in self._cues(example, atoms, slot, todo)]
            if not cues:
                return None
            cue = max(cues)
            if cue.is_sure or self._noise:
                atoms = self._claim(atoms, cue, todo.pop(cue.slot))
            elif len(todo) == 1:
                atoms = self._claim_all(atoms, *todo.popitem())
            else:
                return None
        return atoms

    def _regions(self, atoms: Atoms) -> list[range]:
        """The stretches between punctuation and joining words."""
        cuts = [at for at, atom in enumerate(atoms) if atom.is_mark or self._classes.is_joint(atom)]
        starts = {
            0,
            *(at + 1 for at in cuts),
            *(at for at, atom in enumerate(atoms) if "\n" in atom.tokens[0]),
        }
        ends = sorted({*cuts, *starts, len(atoms)})
        return [
            range(start, next((end for end in ends if end > start), start))
            for start in sorted(starts - {*cuts})
        ]

    def _suspects(self, atoms: Atoms, region: range, slot: str) -> list[int]:
        return [
            at
            for at in region
            if not atoms[at].says and not atoms[at].is_mark and self._is_suspect(atoms[at].word, slot)
        ]

    def _cues(self, example: Example, atoms: Atoms, slot: str, todo: dict[str, str]) -> list[_Cue]:
        """Each word that may be the heart of the slot's wording."""
        classes, regions = self._classes, self._regions(atoms)
        names = [slot] if todo[slot] in SPECIAL_VALUES else [slot, todo[slot]]
        spare = [place for place in self._spare_places(atoms, regions) if self._suspects(atoms, place, slot)]
        cues = []
        for region in regions:
            is_free = not any(atoms[at].says for at in region)
            for at in region:
                atom = atoms[at]
                is_lexical = classes.is_content(atom) or classes.has(atom, "verb") or atom.word[0].isdecimal()
                is_named = is_lexical and any(resembles(atom.word, name) for name in names)
                is_suspect = not atom.says and self._is_suspect(atom.word, slot)
                if atom.says or not (is_named or is_suspect):
                    continue
                seen = self._with_word[_stem(atom.word)]
                repeats = len(seen) - 1 if is_suspect else 0
                # A word that is as faithful to a rarer slot may belong to that one.
                rivals = (self._with_slot[other] for other in example.slots - {slot})
                is_contested = any(seen <= each and len(each) <= len(self._in_words[slot]) for each in rivals)
                is_spare = any(at in place for place in spare)
                is_sure = (
                    (is_named and (is_suspect or is_free))
                    or (repeats > 0 and not is_contested and (is_spare or not spare))
                    or (is_spare and len(spare) == len(todo) == 1)
                )
                score = 4 * is_named + min(repeats, 3) * (0.5 if is_contested else 1.5) + 1.5 * is_spare
                score += is_suspect + 2 * is_lexical - (at < 2) + 0.01 * at
                cues.append(_Cue(is_sure and is_lexical, score, at, slot))
        return cues

    def _spare_places(self, atoms: Atoms, regions: Sequence[range]) -> Iterator[range]:
        """Where words stand that no copied slot accounts for: a clause, a phrase or an adjective."""
        classes = self._classes
        for region in regions:
            if not any(atoms[at].says for at in region):
                yield from [region] if region != regions[0] or len(regions) == 1 else []
                continue
            starts = [at for at in region if classes.has(atoms[at], "preposition")]
            for start, end in pairwise([*starts, region.stop]):
                if end - start > 1 and not any(atom.says for atom in atoms[start:end]):
                    yield range(start, end)
            for at in region[1:-1]:
                before, word, after = atoms[at - 1 : at + 2]
                is_before_noun = (
                    after.copied or classes.is_content(after)
                ) and not classes.participle.fullmatch(after.word)
                if classes.has(before, "determiner") and classes.is_content(word) and is_before_noun:
                    yield range(at, at + 1)

    def _claim_all(self, atoms: Atoms, slot: str, value: str) -> Atoms:
        """Where it is unclear which suspects say the slot, they all do, with whatever lies between."""
        suspects = self._suspects(atoms, range(len(atoms)), slot)
        # The "It" of the next sentence says nothing, however rare it is.
        suspects = [
            at for at in suspects if not self._classes.has(atoms[at], "pronoun", "and", "but")
        ] or suspects
        suspects += [
            at for at, atom in enumerate(atoms) if resembles(atom.word, slot) or self._is_negator(atom.word)
        ]
        start, end = min(suspects, default=0), max(suspects, default=len(atoms) - 1) + 1
        span = merge(atoms[start:end])
        return (*atoms[:start], replace(span, says=span.says | {(slot, value)}), *atoms[end:])

    def _claim(self, atoms: Atoms, cue: _Cue, value: str) -> Atoms:
        classes, claim = self._classes, frozenset({(cue.slot, value)})
        regions = self._regions(atoms)
        region = next(each for each in regions if cue.at in each)
        anchors = [at for at in region if atoms[at].says]
        low = max((at + 1 for at in anchors if at < cue.at), default=region.start)
        high = min((at for at in anchors if at > cue.at), default=region.stop)
        # A preposition after the cue starts the next slot's phrase; one before it ends the last one's,
        # unless other examples show where that ends.
        prepositions = [at for at in range(low, high) if classes.has(atoms[at], "preposition")]
        if high < region.stop:
            high = max((at for at in prepositions if at > cue.at), default=high)
        if low > region.start and all(
            self._with_slot[slot] <= self._in_words[cue.slot] for slot in atoms[low - 1].slots
        ):
            low = min((at for at in prepositions if at <= cue.at), default=low)
        suspects = [*self._suspects(atoms, range(low, high), cue.slot), cue.at]
        if cue.is_sure and cue.at > low and classes.has(atoms[cue.at - 1], "determiner"):
            adjective = list(takewhile(suspects.__contains__, range(cue.at, high)))
            is_before_noun = adjective[-1] + 1 < high and classes.is_content(atoms[adjective[-1] + 1])
            suspects = adjective if is_before_noun else [at for at in suspects if at >= cue.at]
        start, end = min(suspects), max(suspects) + 1
        while start < cue.at and classes.has(atoms[start], *_TRIMMED):
            start += 1
        negators = [at for at in region if not atoms[at].says and self._is_negator(atoms[at].word)]
        if negators and (value != "true" or min(negators) >= low):
            start, end = min(start, *negators), max(end, max(negators) + 1)
        span = merge(atoms[start:end])
        marked = list(atoms)
        for other in regions:
            has_slot = any(atoms[at].says for at in other)
            for at in self._suspects(atoms, other, cue.slot):
                is_repeated = len(self._with_word[_stem(atoms[at].word)]) > 1 and cue.at not in other
                is_aside = not has_slot and other not in (region, regions[0])
                is_content = classes.is_content(atoms[at])
                if is_content and (is_aside or (is_repeated and not has_slot)):
                    marked[at] = replace(atoms[at], needs=atoms[at].needs | claim)
        return (*marked[:start], replace(span, says=span.says | claim), *marked[end:])
