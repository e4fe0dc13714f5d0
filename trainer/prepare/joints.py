"""The comma and "and" as the author writes them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .atoms import Atom, Atoms
from .word_classes import WordClasses


class Joints(NamedTuple):
    comma: Atom
    """With any space that the author puts before it."""
    conjunction: Atoms
    """Empty where no word for "and" is known."""
    last_and: Atoms
    """Before the last of three. An author who puts a comma there gets the same."""


def joints_of(sentences: Sequence[Atoms], classes: WordClasses) -> Joints:
    commas = Counter(atom for sentence in sentences for atom in sentence if atom.word in (",", "،"))
    comma = commas.most_common(1)[0][0] if commas else Atom((",",))
    conjunction = (Atom((f" {classes.conjunction}",)),) if classes.conjunction else ()
    lasts = [
        sentence[at - 1].word == ","
        for sentence in sentences
        for at, atom in enumerate(sentence)
        if atom.word == classes.conjunction and any(earlier.word == "," for earlier in sentence[: at - 1])
    ]
    return Joints(comma, conjunction, (comma, *conjunction) if 2 * sum(lasts) > len(lasts) else conjunction)
