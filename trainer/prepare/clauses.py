"""Cuts a sentence into its lead ("It", "I found {name}, which") and the predicates that share it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from .atoms import Atom, Atoms, is_stop, slots_of, words_of
from .word_classes import WordClasses

_VERB_SECOND = ("da", "de", "nb", "nl", "no", "sv")
_NO_SUBJECTS = ("de", "den", "het", "hier", "här", "her")
"""Of the pronouns that may follow a verb there, these are as often articles or adverbs."""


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


def parse_sentence(atoms: Atoms, opens: bool, classes: WordClasses, boldness: int) -> Iterator[Sentence]:
    """One sentence, or more where it joins clauses that have subjects of their own."""
    stop = atoms[-1:] if is_stop(atoms[-1]) else ()
    body = atoms[: len(atoms) - len(stop)]
    if not body:
        return
    verb = _main_verb(body, classes)
    relative = None if verb is None else _relative_verb(body, verb, classes)
    if relative:
        has_comma = body[relative - 2].word == ","
        main = body[: relative - 1 - has_comma]
        for sentence in parse_sentence(main + stop, opens, classes, boldness):
            yield replace(sentence, doubt=0.0 if has_comma or opens else 2.0)
        verb = relative
    may_lack_lead = classes.drops_subject and not opens and words_of(stop)[:1] != ("?",)
    # The lead of "Il y a" or "Le esperamos" is no subject that another verb could share.
    is_fused = classes.language != "en" and not relative and classes.has_own_subject(body)
    is_split = not is_fused and (
        _is_subject(body[:verb], body[verb:], classes) if verb else verb == 0 and may_lack_lead
    )
    start = verb if is_split and verb else 0
    start -= start > 1 and _is_adverb_of_verb(body[start - 1 :], classes)
    chunks = list(_chunks(body[start:], classes))
    predicates = [chunks[0][1]]
    for number, (joint, chunk) in enumerate(chunks[1:], 1):
        is_subordinate = any(
            classes.has(atom, "subordinator") and not classes.has(atom, "preposition")
            for atom in predicates[-1][1:]
        )
        has_and = any(classes.has(atom, "and", "but") or atom.word == ";" for atom in joint)
        is_guessed = boldness and has_and and chunk and _may_be_predicate(chunk, classes)
        may_be_clause = boldness and chunk and _may_be_clause(joint, chunk, classes)
        # "On {day}, you'll see ..." has only just come to its main clause.
        is_fronted = not is_split and number == 1 and not has_and and _is_fronted(predicates[0], classes)
        is_early = is_fronted or bool(not is_split and verb and len(words_of(predicates[0])) <= verb)
        # In "{name}, a {kind}, is ...", no verb has come yet for this one to be listed with.
        is_early |= not (is_split or has_and) and bool(chunk) and _awaits_verb(predicates, chunk, classes)
        previous = predicates[-1] if is_split else ()
        if is_subordinate or not chunk or is_early:
            predicates[-1] += joint + chunk
        elif has_and and (shared := _shared_auxiliary(previous, chunk, classes)):
            if any(classes.has(atom, "negator") for atom in predicates[-1]):
                predicates[-1] += joint + chunk
            else:
                predicates.append(shared + chunk)
        elif _is_predicate(chunk, previous, classes) or (is_guessed and not classes.drops_subject):
            predicates.append(chunk)
        # Where a subject may go unsaid, a guess makes a sentence of its own, be it a clause or a thing.
        elif (is_guessed or may_be_clause or _has_own_subject(chunk, has_and, classes)) and slots_of(
            sum(predicates, body[:start])
        ):
            rest = (
                chunk[0].with_case(upper=classes.has_capitals),
                *chunk[1:],
                *(atom for pair in chunks[number + 1 :] for part in pair for atom in part),
            )
            yield from parse_sentence(rest + stop, False, classes, boldness)
            break
        elif has_and and _is_phrase(chunk, predicates[-1], classes) and not classes.has(joint[-1], "but"):
            predicates[-1] += chunk
        else:
            predicates[-1] += joint + chunk
    if is_split and verb == 0:
        predicates[0] = (predicates[0][0].with_case(upper=False), *predicates[0][1:])
    yield Sentence(body[:start] if is_split else None, tuple(predicates), stop, opens)


def _awaits_verb(predicates: list[Atoms], chunk: Atoms, classes: WordClasses) -> bool:
    has_apposition = any(atom.is_mark for atom in predicates[0])
    has_verb = any(classes.has(word, "verb") for each in predicates for word in words_of(each))
    return has_apposition and not has_verb and classes.has(chunk[0], "verb")


def _is_fronted(atoms: Atoms, classes: WordClasses) -> bool:
    """Whether the words before a comma are no clause of their own."""
    is_clause = any(classes.has(atom, "verb") or classes.is_person(atom) for atom in atoms)
    return not is_clause or classes.has(atoms[0], "subordinator", "preposition")


def _is_subject(lead: Atoms, rest: Atoms, classes: WordClasses) -> bool:
    return not any(atom.is_worded for atom in lead) and not _is_inverted(lead, rest, classes)


def _is_inverted(lead: Atoms, rest: Atoms, classes: WordClasses) -> bool:
    """Whether the subject comes after the verb, as in "Am {tag} ist Ihr Wagen fertig"."""
    begin = max((at + 1 for at, atom in enumerate(lead[:-1]) if atom.is_mark), default=0)
    lead = lead[begin:]
    is_subject = classes.is_topic(lead) or any(
        classes.has(atom, "pronoun", "relative") or classes.is_person(atom) for atom in lead[-2:]
    )
    # "Den {modell} gibt es in ...": where the verb comes second, what stands first may be its object.
    is_object = classes.has(lead[0], "oblique") or (
        classes.language in _VERB_SECOND
        and classes.is_topic(lead)
        and any(
            classes.has(atom, "pronoun", "speaker") and atom.word not in _NO_SUBJECTS for atom in rest[1:2]
        )
    )
    if classes.language == "en" or is_subject or is_object:
        return is_object
    has_subject_after = bool(slots_of(rest[1:4]) & classes.topics) or any(
        classes.has(atom, "pronoun", "speaker") and not classes.has(atom, "determiner") for atom in rest[1:2]
    )
    # A German or Dutch subject has an article. Without one, the first words are likelier an adverb.
    is_adverb = classes.language in ("de", "nl") and classes.is_content(lead[0]) and not slots_of(lead)
    return classes.has(lead[0], "preposition") or has_subject_after or is_adverb


def _shared_auxiliary(previous: Atoms, chunk: Atoms, classes: WordClasses) -> Atoms:
    """The words that the chunk leaves out: "will" in "will rise to {x} and drop to {y}"."""
    words = (*words_of(chunk), "")
    verbs = tuple(takewhile(lambda atom: classes.has(atom, "modal", "auxiliary", "copula"), previous))
    if not verbs or len(verbs) == len(previous) or len(words) < 3:
        return ()
    leads_on = words[1][0] == "{" or classes.has(words[1], "preposition", "determiner")
    is_passive = classes.has(verbs[-1], "copula") or verbs[-1].word in ("be", "been")
    is_parallel = all(map(classes.is_past_participle, (previous[len(verbs)].word, words[0])))
    if leads_on and (is_parallel or (is_passive and classes.has(words[0], "predicative"))):
        return verbs
    return verbs[:1] if classes.has(verbs[0], "modal") and classes.starts_with_infinitive(chunk) else ()


def _is_predicate(chunk: Atoms, previous: Atoms, classes: WordClasses) -> bool:
    """Whether it says more of the subject of the previous predicate, which is empty if none was found."""
    if classes.has_own_subject(chunk):
        return False
    # After "You'll" or "The tickets", a verb has no ending to show it.
    is_plural = (
        not previous or previous[0].word in ("are", "were") or classes.starts_with_infinitive(previous)
    )
    if previous and _is_past(previous, classes) and _is_past(chunk, classes):
        return True
    is_parallel = is_plural and classes.starts_with_infinitive(chunk)
    return classes.has(chunk[0], "verb") or is_parallel or _is_adverb_of_verb(chunk, classes)


def _is_past(atoms: Atoms, classes: WordClasses) -> bool:
    """An English verb in the past and its object, as in "paid {tax}". A participle has no object."""
    verb, following = (*words_of(atoms), "")[:2]
    has_object = following.startswith("{") or classes.has(following, "determiner")
    return classes.language == "en" and classes.is_past_participle(verb) and has_object


def _is_adverb_of_verb(atoms: Atoms, classes: WordClasses) -> bool:
    """As in "usually takes"."""
    first, second = (*words_of(atoms), "")[:2]
    return bool(classes.adverb.fullmatch(first)) and classes.has(second, "verb")


def _is_phrase(chunk: Atoms, previous: Atoms, classes: WordClasses) -> bool:
    """As "near the {place}" is, which can do without the "and" before it."""
    if classes.ends_in_closer(previous) or (classes.has(chunk[0], "roughly") and slots_of(chunk[1:2])):
        return False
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
    if classes.is_name_followed and words_of(atoms[:-1])[: len(classes.name)] == classes.name:
        return next(at for at in range(len(atoms)) if len(words_of(atoms[:at])) >= len(classes.name))
    if len(atoms) > 2 and atoms[0].word in ("i", "we", "you") and _is_past(atoms[1:], classes):
        return 1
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
    if not verbs or any(classes.has(atom, "and", "but") for atom in atoms[begin + 1 : verbs[0]]):
        return _worded_verb(atoms, classes)
    # "{name}, which serves {food}, is ..."
    if pauses and pauses[0] < verbs[0] and classes.is_topic(atoms[: pauses[0]]):
        return next((at for at in verbs if at - 1 in pauses), verbs[0])
    if atoms[verbs[0] - 1].word == "," and verbs[0]:
        return None
    return verbs[0]


def _worded_verb(atoms: Atoms, classes: WordClasses) -> int | None:
    """In "Build {number} passed", the words that say a slot are all the verb there is."""
    for at, (subject, atom) in enumerate(pairwise(atoms[:4]), 1):
        is_inflected = classes.language == "en" and atom.word.endswith(("s", "ed"))
        if subject.copied & classes.topics and atom.is_worded and not atom.copied and is_inflected:
            return at
    return None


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
    if classes.has_own_subject(chunk) or (has_and and classes.starts_clause(chunk)):
        return True
    if classes.has(words[0], "subordinator", "preposition") or (
        classes.has(words[0], "relative") and not has_and
    ):
        return False
    is_slot_subject = bool(chunk[0].copied) and any(classes.has(atom, "copula") for atom in chunk[1:2])
    if has_and and (is_slot_subject or _looks_like_clause(words, classes)):
        return True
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


def _looks_like_clause(words: tuple[str, ...], classes: WordClasses) -> bool:
    """ "the delivery averages {days} days": a noun, a word that ends like a verb, and its object."""
    if len(words) < 4 or not classes.has(words[0], "determiner") or classes.has(words[0], "indefinite"):
        return False
    is_content = all(classes.is_content(Atom((word,))) for word in words[1:3])
    has_object = words[3][0] == "{" or classes.has(words[3], "determiner")
    return is_content and has_object and words[2][-1] in classes.verb_endings


def _may_be_predicate(chunk: Atoms, classes: WordClasses) -> bool:
    words, first = words_of(chunk), replace(chunk[0], tokens=chunk[0].tokens[:1])
    if len(words) < 2 or not classes.is_content(first) or _has_own_subject(chunk, True, classes):
        return False
    is_small = not first.tokens[0].strip()[0].isupper() and not classes.never_verb.fullmatch(words[0])
    leads_on = classes.language != "en" and classes.has(words[1], "preposition", "determiner")
    return is_small and (words[0][-1] in classes.verb_endings or leads_on or not classes.language)


def _may_be_clause(joint: Atoms, chunk: Atoms, classes: WordClasses) -> bool:
    """A noun with its article, and what may be its verb: ", but its last backup failed"."""
    first, *rest = words_of(chunk)
    if not classes.has(first, "determiner") or classes.has(first, "relative") or len(rest) < 2:
        return False
    if any(classes.has(word, "relative", "subordinator") for word in rest):
        return False
    if classes.language != "en":
        is_contrast = classes.has(joint[-1], "but") and not classes.has(first, "indefinite")
        return is_contrast or any(classes.has(word, "verb") for word in rest[1:4])
    is_set_off = len(joint) > 1 or classes.has(joint[0], "but")
    is_inflected = any(word.endswith(("s", "ed")) for word in rest[1:4])
    return is_set_off and is_inflected and not classes.has(first, "indefinite")
