"""Carries a value's own wording into other sentences: "for {food} food" becomes "for any kind of food"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rasa_neural_nlg.acts import ANY

from .atoms import Atom, Atoms, slots_of
from .grammar import Written
from .word_classes import WordClasses

_REACH = 3
_MOST_SENTENCES = 150


class _Rule(NamedTuple):
    before: str
    general: Atoms
    special: Atoms
    after: str


def with_substitutions(written: Sequence[Written], classes: WordClasses) -> list[Written]:
    """Where two sentences differ in one slot's words between the same neighbours, those are exchangeable."""
    sentences = dict.fromkeys(written)
    rules = dict.fromkeys(
        rule for a in written for b in written for rule in _rules(a.atoms, b.atoms, classes)
    )
    for before, general, special, after in rules:
        for sentence in list(sentences)[:_MOST_SENTENCES]:
            atoms = sentence.atoms
            for start in range(1, len(atoms)):
                end = start + len(general)
                fits = atoms[start - 1].word == before or classes.has(general[0], "preposition")
                if atoms[start:end] == general and fits and _neighbour(atoms, end, classes) == after:
                    sentences.setdefault(replace(sentence, atoms=atoms[:start] + special + atoms[end:]))
    return list(sentences)


def _is_same(first: Atom, second: Atom) -> bool:
    return first.words == second.words and first.says == second.says


def _neighbour(atoms: Atoms, at: int, classes: WordClasses) -> str:
    """The word there, or "" if a phrase may end before it."""
    is_boundary = at >= len(atoms) or atoms[at].is_mark or classes.has(atoms[at], "and", "but", "preposition")
    return "" if is_boundary else atoms[at].word


def _rules(general: Atoms, special: Atoms, classes: WordClasses) -> Iterator[_Rule]:
    for b, atom in enumerate(special):
        claims = list(atom.says)
        if len(claims) != 1 or claims[0][1] == ANY:
            continue
        for a in (at for at, other in enumerate(general) if other.says == {(claims[0][0], ANY)}):
            reaches = sorted(((i, j) for i in range(_REACH + 1) for j in range(_REACH + 1)), key=sum)
            lefts = (
                (a - i, b - j)
                for i, j in reaches
                if min(a - i, b - j) > 0 and _is_same(general[a - i - 1], special[b - j - 1])
            )
            rights = (
                (a + 1 + i, b + 1 + j)
                for i, j in reaches
                if _neighbour(general, a + 1 + i, classes) == _neighbour(special, b + 1 + j, classes)
            )
            if (left := next(lefts, None)) and (right := next(rights, None)):
                old, new = general[left[0] : right[0]], special[left[1] : right[1]]
                is_phrase = not any(each.is_mark or classes.is_joint(each) for each in old + new)
                if is_phrase and slots_of(old) == slots_of(new) == atom.slots:
                    yield _Rule(general[left[0] - 1].word, old, new, _neighbour(general, right[0], classes))
