"""Writes out a pronoun that does not stand for the topic, so that its sentence can stand anywhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .atoms import Atoms, slots_of, words_of
from .clauses import parse_sentence
from .grammar import Written
from .plain_words import tidy
from .word_classes import WordClasses


def with_antecedents(written: Sequence[Written], classes: WordClasses) -> list[Written]:
    """After "Your driver is {name}.", "He will ..." becomes "Your driver will ..."."""
    subjects = [_plain_subject(each, classes) for each in written]
    nouns = Counter(
        subject[-1].word for subject, each in zip(subjects, written, strict=True) if subject and each.opens
    )
    principal = {noun for noun, _ in nouns.most_common(1)}
    resolved = list(written)
    for at, (before, subject) in enumerate(zip(written[:-1], subjects, strict=False), 1):
        pronoun, *rest = tidy(written[at].atoms, classes)
        is_pronoun = classes.has(pronoun, "pronoun") and not classes.has_own_subject((pronoun, *rest))
        if not subject or written[at].opens or not is_pronoun or not rest or not classes.has(rest[0], "verb"):
            continue
        has_topic = slots_of(before.atoms) & classes.topics or principal.intersection(words_of(before.atoms))
        # Further into an example, "it" may well reach back to the topic.
        if not has_topic and (before.opens or pronoun.word in ("he", "she")):
            resolved[at] = replace(written[at], atoms=(*subject, *rest))
    return resolved


def _plain_subject(sentence: Written, classes: WordClasses) -> Atoms:
    """A definite noun with no slot, such as "Your driver", or no words."""
    parses = list(parse_sentence(tidy(sentence.atoms, classes), sentence.opens, classes, 0))
    lead = parses[0].lead if len(parses) == 1 else None
    is_plain = (
        lead and len(lead) > 1 and classes.is_definite(lead[0]) and all(map(classes.is_content, lead[1:]))
    )
    return lead if lead and is_plain else ()
