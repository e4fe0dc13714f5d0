"""Spare sentences for a slot that the examples only show beside another, for when that one is unset."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from .atoms import Atom, Atoms, is_stop, slots_of, words_of
from .clauses import parse_sentence
from .grammar import Written
from .plain_words import tidy
from .word_classes import WordClasses


def spare_sentences(written: Sequence[Written], classes: WordClasses) -> list[Written]:
    """Each is a sentence of the author's less one slot, and has a slot that none of theirs says alone."""
    sentences = [replace(each, atoms=tidy(each.atoms, classes)) for each in written]
    alone = {
        claim
        for each in sentences
        if len(slots_of(each.atoms) - classes.topics) == 1
        for atom in each.atoms
        for claim in atom.says
    }
    nouns = {
        (article.word, noun.word): noun
        for each in sentences
        for article, noun in pairwise(each.atoms)
        if classes.has(article, "determiner") and classes.is_content(noun) and not noun.says
    }
    spares: dict[Written, None] = {}
    for each in sentences:
        for atoms in chain(
            _without_opening(each.atoms, classes),
            _without_run_on(each, classes),
            _parted(each.atoms, nouns, classes),
        ):
            spares[replace(each, atoms=atoms)] = None
        spares.update({Written(atoms, False): None for atoms in _aside_alone(each.atoms, classes)})
    return [each for each in spares if any(a.says - alone and a.slots - classes.topics for a in each.atoms)]


def _without_opening(atoms: Atoms, classes: WordClasses) -> Iterator[Atoms]:
    """ "For {price} you get {name}" gives "You get {name}"."""
    slot = next((at for at, atom in enumerate(atoms) if atom.says), None)
    if (
        slot is None
        or atoms[slot].slots & classes.topics
        or not classes.has(atoms[0], "preposition")
        or any(a.is_mark for a in atoms[:slot])
    ):
        return
    for at in range(slot + 1, len(atoms) - 2):
        rest = atoms[at + atoms[at].is_mark :]
        if classes.language in ("de", "nl"):
            is_before_pronoun = rest[0].tokens[0].islower() and classes.has(rest[1], "pronoun", "speaker")
            if not (classes.has(rest[0], "verb") or (is_before_pronoun and classes.is_content(rest[0]))):
                continue
            rest = _uninverted(rest, classes)
        elif not (atoms[at].is_mark or classes.is_person(rest[0]) or classes.has_own_subject(rest)):
            continue
        if rest and not classes.has(rest[0], "preposition"):
            yield (rest[0].with_case(upper=classes.has_capitals), *rest[1:])
        return


def _uninverted(atoms: Atoms, classes: WordClasses) -> Atoms:
    """With the subject before the verb that these words start with. No words if its end is unclear."""
    is_pronoun = classes.has(atoms[1], "pronoun", "speaker") and not classes.has(atoms[1], "determiner")
    ends = [2] if is_pronoun else [end for end in (2, 3, 4) if classes.is_topic(atoms[1:end])]
    return (*atoms[1 : ends[0]], atoms[0], *atoms[ends[0] :]) if ends else ()


def _without_run_on(written: Written, classes: WordClasses) -> Iterator[Atoms]:
    """What follows "and" may be of no known kind, but what comes before is a whole predicate."""
    for sentence in parse_sentence(written.atoms, written.opens, classes, 0):
        for predicate in sentence.predicates if sentence.lead else ():
            if not classes.runs_on(predicate) or classes.ends_in_closer(predicate):
                continue
            end = next(at for at, atom in enumerate(predicate) if at and classes.has(atom, "and", "but"))
            head = predicate[: end - predicate[end - 1].is_mark]
            is_whole = head[-1].says or (slots_of(head) and slots_of(predicate[end : end + 2]))
            if is_whole and "both" not in words_of(head):
                yield (*(sentence.lead or ()), *head, *sentence.stop)


def _aside_alone(atoms: Atoms, classes: WordClasses) -> Iterator[Atoms]:
    """ "It costs {price}, lunch included." gives "Lunch is included." """
    if classes.language != "en" or len(atoms) < 4 or not is_stop(atoms[-1]):
        return
    comma, aside, stop = atoms[-3:]
    is_short = comma.word == "," and len(aside.words) == 2 and classes.is_content(Atom((aside.word,)))
    if is_short and aside.is_worded and not aside.copied and aside.words[1] in ("included", "excluded"):
        verb = " are" if aside.word.endswith("s") and not aside.word.endswith("ss") else " is"
        clause = replace(aside, tokens=(*aside.tokens[:-1], verb, aside.tokens[-1]))
        yield (clause.with_case(upper=classes.has_capitals), stop)


def _parted(atoms: Atoms, nouns: dict[tuple[str, str], Atom], classes: WordClasses) -> Iterator[Atoms]:
    """ "a {colour} {car}" gives "a {car}" and "a {colour} car", or after "is" just "{colour}"."""
    for at in range(1, len(atoms) - 1):
        article, first, second = atoms[at - 1 : at + 2]
        is_last = not any(each.says or classes.is_content(each) for each in atoms[at + 2 : at + 3])
        if not (classes.has(article, "determiner") and first.copied and second.copied and is_last):
            continue
        is_noun_first = classes.language in ("es", "fr", "it", "pt")
        head, modifier = (first, second) if is_noun_first else (second, first)
        yield (*atoms[:at], head, *atoms[at + 2 :])
        names = re.findall(r"[^\W_]+", " ".join(head.copied).casefold())
        # Outside English, only the author's own article shows that the noun's gender fits.
        fitting = (
            noun
            for (seen_after, word), noun in nouns.items()
            if word in names and (classes.language == "en" or seen_after == article.word)
        )
        if noun := next(fitting, None):
            yield (*atoms[:at], *((noun, modifier) if is_noun_first else (modifier, noun)), *atoms[at + 2 :])
        elif at > 1 and classes.has(atoms[at - 2], "copula") and classes.has(article, "indefinite"):
            yield (*atoms[: at - 1], modifier, *atoms[at + 2 :])
