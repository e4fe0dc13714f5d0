"""Cuts a sentence into its lead ("It", "I found {name}, which") and the predicates that share it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from .atoms import Atom, Atoms, is_stop, slots_of, words_of
from .word_classes import WordClasses


@dataclass(frozen=True)
class Sentence:
    lead: Atoms | None
    """None where no verb was found. The first predicate is then the sentence's whole opening."""
    predicates: tuple[Atoms, ...]
    stop: Atoms
    opens: bool
    """Whether it is the first of its example, or follows another."""
    doubt: float = 0.0
    """The cost of using a sentence that the author did not write as one."""


def tidy(atoms: Atoms, classes: WordClasses) -> Atoms:
    """Spells "it's" out, and drops "also", which is only right in its own place."""
    tidied: list[Atom] = []
    for at, atom in enumerate(atoms):
        if (
            (expansion := classes.expansions.get(atom.word))
            and not atom.says
            and words_of(atoms[at + 1 : at + 2]) != ("got",)
        ):
            subject, verb = expansion.split()
            tidied += [
                replace(atom, tokens=(atom.tokens[0][: -len(atom.word) + len(subject)],)),
                Atom((f" {verb}",)),
            ]
        elif not (
            at
            and classes.has(atom, "additive")
            and not atom.says
            and not atoms[at - 1].is_mark
            and _is_adverb(atoms, at, classes)
        ):
            tidied.append(atom)
    return tuple(tidied)


def _is_adverb(atoms: Atoms, at: int, classes: WordClasses) -> bool:
    """ "too" is not additive in "too late"."""
    return atoms[at].word != "too" or at + 1 == len(atoms) or atoms[at + 1].is_mark


def parse_sentence(atoms: Atoms, opens: bool, classes: WordClasses, boldness: int) -> Iterator[Sentence]:
    """One sentence, or more where it joins clauses that have subjects of their own."""
    stop = atoms[-1:] if is_stop(atoms[-1]) else ()
    body = atoms[: len(atoms) - len(stop)]
    if not body:
        return
    verb = _main_verb(body, classes)
    if verb is not None and (relative := _relative_verb(body, verb, classes)):
        has_comma = body[relative - 2].word == ","
        main = body[: relative - 1 - has_comma]
        for sentence in parse_sentence(main + stop, opens, classes, boldness):
            yield replace(sentence, doubt=0.0 if has_comma or opens else 2.0)
        verb = relative
    is_split = verb is not None and not any(atom.is_worded for atom in body[:verb])
    if verb == 0 and (opens or (stop and stop[0].word == "?") or classes.language in ("en", "de", "nl")):
        is_split = False
    start = verb if is_split and verb else 0
    chunks = list(_chunks(body[start:], classes))
    predicates = [chunks[0][1]]
    for number, (joint, chunk) in enumerate(chunks[1:], 1):
        is_subordinate = any(
            classes.has(atom, "subordinator") and not classes.has(atom, "preposition")
            for atom in predicates[-1][1:]
        )
        has_and = any(classes.has(atom, "and", "but") or atom.word == ";" for atom in joint)
        if is_subordinate or not chunk or (not is_split and verb and len(words_of(predicates[0])) <= verb):
            predicates[-1] += joint + chunk
        elif classes.has(chunk[0], "verb") or (boldness and has_and and _may_be_predicate(chunk, classes)):
            predicates.append(chunk)
        elif _has_own_subject(chunk, has_and, classes) and slots_of(body[:start] + sum(predicates, ())):
            rest = (
                chunk[0].with_case(upper=classes.has_capitals),
                *chunk[1:],
                *(atom for pair in chunks[number + 1 :] for part in pair for atom in part),
            )
            yield from parse_sentence(rest + stop, False, classes, boldness)
            break
        elif has_and and _is_phrase(chunk, classes) and not classes.has(joint[-1], "but"):
            predicates[-1] += chunk
        else:
            predicates[-1] += joint + chunk
    if is_split and verb == 0:
        predicates[0] = (predicates[0][0].with_case(upper=False), *predicates[0][1:])
    yield Sentence(body[:start] if is_split else None, tuple(predicates), stop, opens)


def _is_phrase(chunk: Atoms, classes: WordClasses) -> bool:
    """As "near the {place}" is, which can do without the "and" before it."""
    head = list(takewhile(lambda atom: not atom.says, chunk))
    is_short = len(head) < len(chunk) and len(chunk[len(head)].words) <= 2
    is_function = all(classes.has(atom, "preposition", "determiner", "genitive") for atom in head)
    return classes.has(chunk[0], "preposition") and is_short and is_function


def _chunks(atoms: Atoms, classes: WordClasses) -> Iterator[tuple[Atoms, Atoms]]:
    """Each stretch between joints, with the joint before it."""
    joint: Atoms = ()
    chunk: Atoms = ()
    for atom in atoms:
        if not classes.is_joint(atom) or not (joint or chunk):
            chunk += (atom,)
        elif chunk:
            yield joint, chunk
            joint, chunk = (atom,), ()
        else:
            joint += (atom,)
    yield joint, chunk


def _is_finite_verb(atoms: Atoms, at: int, classes: WordClasses) -> bool:
    """ "stops" is a noun after "no" or "{n}"."""
    if (
        at
        and classes.has(atoms[at - 1], "determiner", "preposition")
        and not classes.has(atoms[at - 1], "pronoun", "speaker", "relative")
    ):
        return False
    return classes.has(atoms[at], "verb") and at + 1 < len(atoms) + atoms[at].is_anchor


def _main_verb(atoms: Atoms, classes: WordClasses) -> int | None:
    first_anchor = next((at for at, atom in enumerate(atoms) if atom.says), len(atoms))
    pauses = [at for at, atom in enumerate(atoms[:-1]) if atom.word in (",", ":")]
    # "I am sorry, ..." and "If you like {food}, ..." come before the main clause.
    begin = max(
        (at + 1 for at in pauses if at < first_anchor and not classes.has(atoms[at + 1], "verb", "relative")),
        default=0,
    )
    if classes.has(atoms[0], "subordinator") and pauses:
        begin = max(begin, pauses[0] + 1)
    verbs = [at for at in range(begin, len(atoms)) if _is_finite_verb(atoms, at, classes)]
    if not verbs and begin:
        verbs = [at for at in range(begin) if _is_finite_verb(atoms, at, classes)]
    if not verbs or any(classes.has(atom, "and") for atom in atoms[begin + 1 : verbs[0]]):
        return None
    # "{name}, which serves {food}, is ..."
    if pauses and pauses[0] < verbs[0] and classes.is_topic(atoms[: pauses[0]]):
        return next((at for at in verbs if at - 1 in pauses), verbs[0])
    if atoms[verbs[0] - 1].word == "," and verbs[0]:
        return None
    return verbs[0]


def _relative_verb(atoms: Atoms, verb: int, classes: WordClasses) -> int | None:
    """The verb of a relative clause that runs to the end of the sentence."""
    if classes.language in ("de", "nl"):  # their relative clauses put the verb last
        return None
    for at in range(max(verb, 2), len(atoms)):
        if classes.has(atoms[at - 1], "and", "but"):
            break
        if (
            classes.has(atoms[at - 1], "relative")
            and not atoms[at - 1].says
            and _is_finite_verb(atoms, at, classes)
        ):
            return at
    return None


def _has_own_subject(chunk: Atoms, has_and: bool, classes: WordClasses) -> bool:
    words = words_of(chunk)
    if has_and and classes.starts_clause(chunk):
        return True
    if classes.has(words[0], "subordinator", "preposition") or (
        classes.has(words[0], "relative") and not has_and
    ):
        return False
    verbs = [
        at
        for at, word in enumerate(words[1:5], 1)
        if classes.has(word, "verb") or classes.is_verb_in_plural(word)
    ]
    verbs = [
        at
        for at in verbs
        if at + 1 < len(words) and not classes.has(words[at - 1], "relative") and "{" not in words[at - 1]
    ]
    verbs = [
        at
        for at in verbs
        if not classes.has(words[at - 1], "determiner") or classes.has(words[at - 1], "pronoun")
    ]
    verbs = [at for at in verbs if classes.has(words[at], "verb") or words[at - 1].endswith("s")]
    return bool(verbs) and (
        has_and or classes.has(words[0], "pronoun") or classes.has(words[verbs[0]], "copula")
    )


def _may_be_predicate(chunk: Atoms, classes: WordClasses) -> bool:
    words, first = words_of(chunk), replace(chunk[0], tokens=chunk[0].tokens[:1])
    if len(words) < 2 or not classes.is_content(first) or _has_own_subject(chunk, True, classes):
        return False
    is_small = first.tokens[0].strip().islower()
    return is_small and (words[0][-1] in classes.verb_endings or not classes.language)
