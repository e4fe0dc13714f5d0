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
from rasa_neural_nlg.language.tokens import detokenize

from .atoms import Atom, Atoms, is_stop, merge, slots_of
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
        self,
        examples: Sequence[Example],
        atoms: Sequence[Atoms],
        classes: WordClasses,
        noise: float,
        value_numbers: frozenset[str] = frozenset(),
    ) -> None:
        """`noise` is the share of a word's examples that may lack the slot, as in crowd-written data.

        `value_numbers` may only stand among the words of a slot, as the 5 of "5G" does.
        """
        self._classes, self._noise, self._value_numbers = classes, noise, value_numbers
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
        self._beside_the_point = set() if noise else set(self._far_from_denials(examples, atoms))

    def _far_from_denials(self, examples: Sequence[Example], atoms: Sequence[Atoms]) -> Iterator[str]:
        """Words in another clause than the "not" of a denial. They may recur, but do not say the slot."""
        for example, sentence in zip(examples, atoms, strict=True):
            negators = [at for at, atom in enumerate(sentence) if self._is_negator(atom.word)]
            if list(example.worded.values()) == ["false"] and len(negators) == 1:
                others = (region for region in self._regions(sentence) if negators[0] not in region)
                yield from (_stem(sentence[at].word) for region in others for at in region)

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
                slot, value = todo.popitem()
                atoms = self._claim_clause(atoms, cues, value) or self._claim_all(atoms, slot, value)
            else:
                return None
        return None if any(self._has_value_number(atom) and not atom.is_worded for atom in atoms) else atoms

    def _has_value_number(self, atom: Atom) -> bool:
        return bool(self._value_numbers and self._value_numbers & detokenize(atom.tokens).facts)

    def _is_denied(self, atoms: Atoms, region: range, at: int, todo: dict[str, str]) -> bool:
        """Whether an example's one negation comes just before this word, and it has one slot to deny."""
        negators = [n for n, atom in enumerate(atoms) if not atom.says and self._is_negator(atom.word)]
        if self._noise or list(todo.values()) != ["false"] or len(negators) != 1:
            return False
        return negators[0] in region and 0 < at - negators[0] <= 2 and negators[0] > 0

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
                is_named |= len(todo) == 1 and self._has_value_number(atom)
                is_suspect = not atom.says and self._is_suspect(atom.word, slot)
                if atom.says or not (is_named or is_suspect):
                    continue
                seen = self._with_word[_stem(atom.word)]
                repeats = (
                    len(seen) - 1 if is_suspect and _stem(atom.word) not in self._beside_the_point else 0
                )
                # A word that is as faithful to a rarer slot may belong to that one.
                rivals = (self._with_slot[other] for other in example.slots - {slot})
                is_contested = any(seen <= each and len(each) <= len(self._in_words[slot]) for each in rivals)
                is_spare = any(at in place for place in spare)
                is_sure = (
                    (is_named and (is_suspect or is_free))
                    or (repeats > 0 and not is_contested and (is_spare or not spare))
                    or (is_spare and len(spare) == len(todo) == 1)
                    or (is_suspect and self._is_denied(atoms, region, at, todo))
                )
                score = 4 * is_named + min(repeats, 3) * (0.5 if is_contested else 1.5) + 1.5 * is_spare
                score += 2 * (is_named and is_free and not self._noise)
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

    def _claim_clause(self, atoms: Atoms, cues: Sequence[_Cue], value: str) -> Atoms:
        """In "{name} is indoors and opens at {time}", the one clause that no other slot accounts for.

        That is a guess, so the other suspects are still kept to this value. No atoms if there is none.
        """
        classes, slot = self._classes, cues[0].slot
        clauses = [
            region
            for region in self._regions(atoms)
            if slots_of(words := atoms[region.start : region.stop]) <= classes.topics
            and any(classes.has(atom, "verb") for atom in words)
            and not any(map(classes.is_person, words))
            and any(cue.at in region and classes.is_content(atoms[cue.at]) for cue in cues)
        ]
        if len(clauses) != 1:
            return ()
        outside = [at for at in range(len(atoms)) if at not in clauses[0]]
        if any(self._is_negator(atoms[at].word) for at in outside):
            return ()
        suspects = set(self._suspects(atoms, range(len(atoms)), slot)).intersection(outside)
        marked = tuple(
            replace(atom, needs=atom.needs | {(slot, value)})
            if at in suspects and (classes.is_content(atom) or classes.has(atom, "verb"))
            else atom
            for at, atom in enumerate(atoms)
        )
        return self._claim(marked, max(cue for cue in cues if cue.at in clauses[0]), value)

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

    def _with_own_name(self, atoms: Atoms, slot: str, start: int, end: int) -> tuple[int, int]:
        """Widens a span that misses the slot's name, which on its own would claim the opposite of "not"."""
        named = [
            at for at in self._suspects(atoms, range(len(atoms)), slot) if resembles(atoms[at].word, slot)
        ]
        if not named or any(start <= at < end for at in named):
            return start, end
        nearest = min(named, key=lambda at: abs(at - start))
        low, high = min(start, nearest), max(end, nearest + 1)
        return (start, end) if any(map(is_stop, atoms[low:high])) else (low, high)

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
            high -= not self._noise and high - 1 > cue.at and classes.has(atoms[high - 1], "genitive")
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
        if not self._noise:
            start, end = self._with_own_name(atoms, cue.slot, start, end)
        span = merge(atoms[start:end])
        marked = list(atoms)
        for other in regions:
            has_slot = any(atoms[at].says for at in other)
            for at in self._suspects(atoms, other, cue.slot):
                is_repeated = len(self._with_word[_stem(atoms[at].word)]) > 1 and cue.at not in other
                is_aside = not has_slot and other not in (region, regions[0])
                is_content = classes.is_content(atoms[at])
                is_named = not self._noise and cue.at not in other and resembles(atoms[at].word, cue.slot)
                if is_content and (is_aside or is_named or (is_repeated and not has_slot)):
                    marked[at] = replace(atoms[at], needs=atoms[at].needs | claim)
        return (*marked[:start], replace(span, says=span.says | claim), *marked[end:])
