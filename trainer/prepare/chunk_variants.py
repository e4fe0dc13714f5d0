"""The other chunks that a chunk of a small corpus implies, and which of them are safe to move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import ASKED

from .atoms import Atom, Atoms, merge, slots_of, words_of
from .word_classes import WordClasses

DERIVED = 0.4
"""The cost of a chunk that nobody wrote."""
_ABOUT_THE_SLOT = (ASKED, "dontcare", "none")
"""Values whose wording names the slot and nothing else, and so suits any slot."""


class Variants:
    def __init__(
        self,
        examples: Sequence[Example],
        classes: WordClasses,
        labels: Mapping[str, str],
        values: Sequence[str],
    ) -> None:
        self._classes, self._labels = classes, labels
        self._values = [f" {value} " for value in values]
        # A slot's name is a sign of the slot if it hardly occurs without it.
        self._signs = []
        for slot, label in labels.items():
            has_slot = [slot in example.slots for example in examples if f" {label} " in f" {example.text} "]
            if has_slot and sum(has_slot) >= 0.75 * len(has_slot):
                self._signs.append(label)

    def of(self, atoms: Atoms) -> Iterator[tuple[float, Atoms]]:
        """With their costs; the chunk itself first."""
        for variant in filter(self.is_self_contained, (atoms, *self._without_adjectives(atoms))):
            cost = DERIVED * (variant != atoms)
            yield cost, variant
            yield from ((cost + 2 * DERIVED, each) for each in self._for_other_slots(variant))

    def is_self_contained(self, atoms: Atoms) -> bool:
        """Not so "the postcode for {name}", nor words with a value written out, which would invent a fact."""
        text = f" {' '.join(words_of(atoms))} "
        own = [
            word for slot in slots_of(atoms) for word in self._labels.get(slot.partition("#")[0], "").split()
        ]
        names_other = any(f" {sign} " in text and set(own).isdisjoint(sign.split()) for sign in self._signs)
        return not names_other and not any(
            value in text and value.strip() not in own for value in self._values
        )

    def _without_adjectives(self, atoms: Atoms) -> Iterator[Atoms]:
        """From "a {price} {food} place" come "a {food} place", "a {price} place" and "a place"."""
        classes = self._classes
        for at, atom in enumerate(atoms[1:-1], 1):
            if (
                not atom.says
                or atom.copied & classes.topics
                or classes.has(atom, "negator", "verb", "preposition")
            ):
                continue
            # An ending belongs to the adjective, with its word: "{price} -ly priced".
            end = at + 3 if atoms[at + 1].word.startswith("-") and at + 3 < len(atoms) else at + 1
            is_before_noun = atoms[end].says or atoms[end].word == classes.commonest_noun
            if is_before_noun and not classes.has(atoms[at - 1], "verb", "preposition"):
                yield (shorter := atoms[:at] + atoms[end:])
                yield from self._without_adjectives(shorter)

    def _for_other_slots(self, atoms: Atoms) -> Iterator[Atoms]:
        """From "any price range" comes "any screen size", and from "or {food#2}" comes "or {area#2}"."""
        whole = merge(atoms)
        if len(whole.says) != 1:
            return
        ((name, value),) = whole.says
        slot, _, number = name.partition("#")
        text, label = "".join(whole.tokens) + " ", f" {self._labels.get(slot, slot)} "
        for other, other_label in self._labels.items():
            if other == slot or other in self._classes.topics:
                continue
            if not number and value in _ABOUT_THE_SLOT and label in text:
                words = text.replace(label, f" {other_label} ", 1).split()
                yield (Atom(tuple(f" {word}" for word in words), frozenset({(other, value)})),)
            elif number and whole.copied and len(atoms) <= 2:
                tokens = tuple(token.replace(f"{{{slot}#", f"{{{other}#") for token in whole.tokens)
                yield (replace(whole, tokens=tokens, says=frozenset({(f"{other}#{number}", value)})),)
