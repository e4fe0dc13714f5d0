"""Mends the slips in a small corpus, where one writer's slip would reach a large share of the outputs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

from ..atoms import Atoms
from ..word_classes import WordClasses
from .chunks import plain

_ESTABLISHED = 3
"""Uses of a pair of words that make it the right spelling."""


def mended(sentences: Sequence[Atoms], classes: WordClasses) -> list[Atoms]:
    if classes.language != "en":  # elsewhere, one letter is as likely an ending
        return list(sentences)
    words = Counter(atom.word for atom in chain(*sentences))
    pairs = Counter((atom.word, after.word) for atoms in sentences for atom, after in pairwise(atoms))
    usual = [pair for pair, count in pairs.items() if count >= _ESTABLISHED]
    spellings = {
        (atom.word, after.word): right
        for atoms in sentences
        for atom, after in pairwise(atoms)
        if words[atom.word] == 1 and classes.is_content(atom) and classes.is_content(after)
        for right, following in usual
        if following == after.word and _differ_in_one_letter(atom.word, right)
    }
    return [_with_copula(_respelled(atoms, spellings), classes) for atoms in sentences]


def _differ_in_one_letter(word: str, other: str) -> bool:
    """But not in the first, as "cold" and "gold" do."""
    is_comparable = len(word) == len(other) > 2 and word[0] == other[0] and (word + other).isalpha()
    return is_comparable and sum(map(str.__ne__, word, other)) == 1


def _respelled(atoms: Atoms, spellings: dict[tuple[str, str], str]) -> Atoms:
    rights = (spellings.get((atom.word, after.word)) for atom, after in pairwise(atoms))
    return (
        *(
            replace(atom, tokens=tuple(token.replace(atom.word, right) for token in atom.tokens))
            if right
            else atom
            for atom, right in zip(atoms, rights, strict=False)
        ),
        *atoms[-1:],
    )


def _with_copula(atoms: Atoms, classes: WordClasses) -> Atoms:
    """From "the area you looking for" comes "the area you are looking for"."""
    for at in range(1, len(atoms) - 2):
        before, subject, verb, after = atoms[at - 1 : at + 3]
        has_article = any(atom.word == "the" for atom in atoms[max(at - 3, 0) : at])
        follows_noun = has_article and classes.is_content(before) and "are" not in (a.word for a in atoms)
        is_progressive = verb.word.endswith("ing") and classes.has(after, "preposition")
        if subject.word == "you" and follows_noun and is_progressive:
            return (*atoms[: at + 1], *plain("are"), *atoms[at + 1 :])
    return atoms
