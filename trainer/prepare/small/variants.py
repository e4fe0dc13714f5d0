"""The other chunks that a chunk of a small corpus implies, and which of them are safe to move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import ASKED
from rasa_neural_nlg.language.sounds import article_for

from ..align import resembles
from ..atoms import Atom, Atoms, merge, slots_of, words_of
from ..word_classes import WordClasses
from .chunks import Chunker, plain
from .traces import Traces

DERIVED, GUESSED = 0.5, 0.1
"""What a chunk that nobody wrote counts for: in another form, and for another slot or value."""
_ABOUT_THE_SLOT = (ASKED, "dontcare", "none")
"""Values whose wording names the slot and nothing else, and so suits any slot."""


class Variants:
    def __init__(
        self,
        examples: Sequence[Example],
        classes: WordClasses,
        chunker: Chunker,
        labels: Mapping[str, str],
        values: Sequence[str],
        traces: Traces,
    ) -> None:
        self._traces = traces
        self._classes, self._chunker, self._labels = classes, chunker, labels
        self._values = [f" {value} " for value in values]
        # A slot's name is a sign of the slot if it hardly occurs without it.
        self._signs = []
        for slot, label in labels.items():
            has_slot = [slot in example.slots for example in examples if f" {label} " in f" {example.text} "]
            if has_slot and sum(has_slot) >= 0.75 * len(has_slot):
                self._signs.append(label)
        self.yes_or_no = {
            slot
            for example in examples
            for slot, value in example.worded.items()
            if value in ("true", "false")
        }
        self.subjects = {slot: subject for slot in labels if (subject := self._subject(slot))}
        """What each slot is about, where its name makes a noun: "internet" for has_internet."""

    def _subject(self, slot: str) -> str:
        words = self._labels[slot].split()
        while words and self._classes.has(words[0], "verb", "preposition"):
            words.pop(0)
        prepositions = [at for at, word in enumerate(words) if self._classes.has(word, "preposition")]
        return "" if slot in self._classes.topics else " ".join(words[max(prepositions, default=-1) + 1 :])

    def is_self_contained(self, atoms: Atoms) -> bool:
        """Not so "the postcode for {name}", nor words with a value written out, which would invent a fact."""
        if self._traces.says_more(atoms, slots_of(atoms)) or self._traces.is_misplaced(atoms):
            return False
        text = f" {' '.join(words_of(atoms))} "
        own = [
            word for slot in slots_of(atoms) for word in self._labels.get(slot.partition("#")[0], "").split()
        ]
        names_other = any(f" {sign} " in text and set(own).isdisjoint(sign.split()) for sign in self._signs)
        return not names_other and not any(
            value in text and value.strip() not in own for value in self._values
        )

    def without_modifiers(self, atoms: Atoms, kept: frozenset[str]) -> tuple[Atoms, list[Atoms]]:
        """From "a {price} priced {food} place" come "a place", and "{price} priced" and "{food}"."""
        classes = self._classes
        end = next((at for at, atom in enumerate(atoms) if self._chunker.is_noun(atom)), 0)
        modifiers: list[Atoms] = []
        start = end
        for at in reversed(range(end)):
            atom = atoms[at]
            if atom.slots & kept or not (atom.says or classes.is_content(atom)):
                break
            if atom.says:
                # The words of a slot's name may come before its cue too: "family friendly".
                is_longer = atom.is_worded and at and self._is_part_of(atoms[at - 1], atom)
                modifiers.append(atoms[at - 1 if is_longer else at : start])
                start -= len(modifiers[-1])
        # In "is not a family friendly place", the "not" would stay behind.
        has_denial = any(value == "false" for _, value in merge(atoms[start:end]).says)
        is_unclear = has_denial and self.is_denied(atoms[:start]) and not self.is_denied(atoms[start:end])
        if is_unclear or not start or not modifiers:
            return atoms, []
        lead = atoms[:start]
        if classes.language == "en" and lead[-1].word == "an":
            lead = lead[:-1] + plain(article_for(atoms[end].word) or "a")
        return lead + atoms[end:], modifiers

    def is_denied(self, atoms: Atoms) -> bool:
        return any(self._classes.has(part, "negator") for word in words_of(atoms) for part in word.split("-"))

    def is_named(self, atom: Atom) -> bool:
        """Whether the atom says its slot by a word of the slot's name."""
        return (
            atom.is_worded and len(atom.words) <= 2 and any(resembles(atom.word, slot) for slot in atom.slots)
        )

    def ends_in_name(self, body: Atoms) -> bool:
        """Whether the last words are the name of the slot that the chunk is about."""
        names = [self.subjects.get(slot, "") for slot in slots_of(body)]
        return any(
            name and body[-1].word.removesuffix("s") == name.split()[-1].removesuffix("s") for name in names
        )

    def _is_part_of(self, atom: Atom, cue: Atom) -> bool:
        if atom.says or not self._classes.is_content(atom):
            return False
        return any(resembles(atom.word, slot) for slot in cue.slots) or not resembles(
            cue.word, min(cue.slots)[:5]
        )

    def for_other_slots(self, atoms: Atoms) -> Iterator[Atoms]:
        """From "any price range" comes "any screen size", and from "or {food#2}" comes "or {area#2}"."""
        whole = merge(atoms)
        if len(whole.says) != 1:
            return
        ((name, value),) = whole.says
        slot, _, number = name.partition("#")
        around = self._around_name(slot, "".join(whole.tokens).split())
        for other in sorted(self._labels.keys() - self._classes.topics - {slot}):
            if not number and value in _ABOUT_THE_SLOT and around and other in self.subjects:
                # Neither "any pets allowed" nor "what pets allowed are you looking for".
                if other in self.yes_or_no and (value == ASKED or around[0].endswith(" any")):
                    continue
                *start, last = plain(f"{around[0]} {self.subjects[other]} {around[1]}")
                yield (*start, replace(last, says=frozenset({(other, value)})))
            elif number and (len(atoms) <= 2 if value == ANY else not around):
                tokens = tuple(token.replace(f"{{{slot}#", f"{{{other}#") for token in whole.tokens)
                yield (replace(whole, tokens=tokens, says=frozenset({(f"{other}#{number}", value)})),)

    def _around_name(self, slot: str, words: Sequence[str]) -> tuple[str, str] | None:
        """The text before and after the slot's name, unless some of it is about this slot too."""
        name = [word.removesuffix("s") for word in self.subjects.get(slot, "").split()]
        stems = [word.removesuffix("s") for word in words]
        start = next((at for at in range(len(words)) if name and stems[at : at + len(name)] == name), None)
        if start is None:
            return None
        # "size" in "its drive size" is part of the name.
        is_noun = self._chunker.is_plain_word
        after = list(
            dropwhile(lambda word: word == "-s" or is_noun(*plain(word)), words[start + len(name) :])
        )
        if any(resembles(word, slot) for word in (*words[:start], *after)):
            return None
        return " ".join(words[:start]), " ".join(after)
