"""Rewrites a sentence in words whose pieces can move: no contractions, and nothing that points back."""

from dataclasses import replace

from .atoms import Atom, Atoms, is_emoji, words_of
from .word_classes import WordClasses

_WORDS_FOR_AND = (("as", "well", "as"), (",", "plus"))


def spelled_out(atoms: Atoms, classes: WordClasses) -> Atoms:
    """With "it is" for "it's"."""
    spelled: list[Atom] = []
    for at, atom in enumerate(atoms):
        if atom.says or atom.word not in classes.expansions:
            spelled.append(atom)
            continue
        subject, verb = classes.expansions[atom.word].split()
        if verb == "is" and words_of(atoms[at + 1 : at + 2])[:1] in (("got",), ("been",)):
            verb = "has"
        spelled.append(replace(atom, tokens=(atom.tokens[0][: -len(atom.word) + len(subject)],)))
        spelled.append(Atom((f" {verb}",)))
    return tuple(spelled)


def tidy(atoms: Atoms, classes: WordClasses) -> Atoms:
    """Less what is only right in its own place: "also", "hat aber", or a closing emoji."""
    if len(atoms) > 1 and is_emoji(atoms[-1]):
        atoms = (*atoms[:-1], Atom((".",)))

    def is_dropped(at: int) -> bool:
        before, atom = atoms[at - 1 : at + 1]
        return classes.has(atom, "additive") and not before.is_mark and _is_adverb(atoms, at)

    kept = (atom for at, atom in enumerate(atoms) if not at or atom.says or not is_dropped(at))
    return spelled_out(plain_joints(tuple(kept), classes), classes)


def plain_joints(atoms: Atoms, classes: WordClasses) -> Atoms:
    """With "and" for "as well as" and "but" for "although", and less a "but" that joins nothing."""
    plain: Atoms = ()
    for at, atom in enumerate(atoms):
        if at and not atom.says and _is_inner_contrast(atoms, at, classes):
            if len(plain) > 1 and plain[-2].word == ",":  # the comma alone would not join two verbs
                plain = (*plain[:-2], Atom((f" {classes.conjunction}",)), plain[-1])
            continue
        is_concession = at and atoms[at - 1].is_mark and classes.has(atom, "concessive") and not atom.says
        plain += (Atom((f" {classes.but}",)) if is_concession else atom,)
        for words in _WORDS_FOR_AND:
            before = plain[: -len(words)]
            if words_of(plain[-len(words) :]) == words and any(classes.has(a, "having") for a in before):
                plain = (*before[: len(before) - before[-1].is_mark], Atom((" and",)))
    return plain


def _is_inner_contrast(atoms: Atoms, at: int, classes: WordClasses) -> bool:
    """As in "hat aber keinen ...", ", verträgt aber ..." and "gibt es aber nicht"."""
    before = atoms[at - 1]
    is_second = at > 1 and atoms[at - 2].word == "," and classes.is_content(before)
    is_second &= before.tokens[0].islower()
    return classes.has(atoms[at], "contrastive") and (is_second or classes.has(before, "verb", "pronoun"))


def _is_adverb(atoms: Atoms, at: int) -> bool:
    """ "too" is not additive in "too late"."""
    return atoms[at].word != "too" or at + 1 == len(atoms) or atoms[at + 1].is_mark
