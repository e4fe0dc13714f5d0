"""The thing that a response is about: which subjects and pronouns stand for it, and so share predicates."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .atoms import Atom, Atoms, slots_of, words_of
from .clauses import Sentence, parse_sentence
from .frames import Cutter
from .plain_words import tidy
from .word_classes import WordClasses

TOPIC = ("",)
_PREPOSITION_AND_ARTICLE = re.compile(r"(a|da|de|ne|su)ll'")
_STRAY_PRONOUN = 3.0
_USUAL = 3
"""So many examples must start with a subject for it to be what the response is about."""


class Topic:
    def __init__(self, sentences: Sequence[Sentence], cutter: Cutter, classes: WordClasses) -> None:
        self._classes, self._lead_cutter = classes, cutter
        self._verbs_with_subject = {self._verb_of(each) for s in sentences if s.lead for each in s.predicates}
        openers = Counter(words_of(s.lead) for s in sentences if s.opens and s.lead)
        self._usual_lead = next((lead for lead, count in openers.most_common(1) if count >= _USUAL), ())
        self._pronouns = self._topic_pronouns(sentences)
        self._main = self._main_subject(sentences)

    def owner(self, sentence: Sentence) -> tuple[str, ...]:
        """What the sentence is about. Where no subject was found, its "I'll" or "you're" will do."""
        lead = sentence.lead
        if lead is None:
            return tuple(atom.word for atom in sentence.predicates[0] if self._classes.is_person(atom))[:1]
        words = self._lead_words(lead)
        is_topic = self._is_topic_pronoun(sentence) or words in self._main
        # "The nearest shop is {name}" presents the topic, and "It is {name}" must not follow from it.
        is_presented = bool(slots_of(sentence.predicates[0]) & self._classes.topics) and any(
            self._classes.is_topic(sentence.predicates[0][1:end]) for end in (2, 3, 4)
        )
        return TOPIC if self._names_topic(lead) or (is_topic and not is_presented) else words

    def _lead_words(self, lead: Atoms) -> tuple[str, ...]:
        """Less any phrases, and any opening words before a comma."""
        skeleton = self._lead_cutter.cut(lead, 0, True).skeleton
        pauses = [at for at, atom in enumerate(skeleton[:-1]) if atom.is_mark]
        skeleton = skeleton[pauses[-1] + 1 :] if pauses else skeleton
        # "Your refund of {amount}" is "Your refund", where that is what most examples are about.
        length = len(self._usual_lead)
        is_usual = words_of(skeleton[:length]) == self._usual_lead and bool(slots_of(skeleton[length:]))
        is_extended = length and is_usual and self._classes.has(skeleton[length], "genitive")
        return self._usual_lead if is_extended else words_of(skeleton)

    def is_pronoun(self, lead: Atoms) -> bool:
        """Or no word at all, as Spanish has it."""
        if len(lead) != 1 or self._classes.language:
            return not lead or (len(lead) == 1 and self._classes.has(lead[0], "pronoun"))
        return not lead[0].says and len(lead[0].word) <= 3

    def _topic_pronouns(self, sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
        """The commonest pronoun, and any that shares a verb with an opening subject. Not so "es gibt"."""
        openers = [s for s in sentences if s.opens and s.lead and not self._is_part(s.lead)]
        verbs = {each.word for s in openers for each, *_ in s.predicates}
        later = [
            (words_of(s.lead), s.predicates[0][0].word)
            for before, s in pairwise(sentences)
            if not s.opens and s.lead is not None and self.is_pronoun(s.lead)
            if not self._classes.has_own_subject(s.lead + s.predicates[0])
            # After "The driver is {name}.", "He" is the driver.
            if before.opens or self.is_pronoun(before.lead or ()) or self._names_topic(before.lead or ())
            if words_of(s.lead) in ((), ("it",)) or not self._is_part(before.lead or ())
        ]
        # "They" may be the guests of the sentence before, unless its verb shows that it is the subject.
        agreeing = {lead for lead, verb in later if verb in verbs and not self._classes.has(verb, "modal")}
        is_plural = any(self._classes.has(verb, "plural_verb") for verb in verbs)
        later = [
            (lead, verb)
            for lead, verb in later
            if lead in agreeing or is_plural or not any(self._classes.has(word, "they") for word in lead)
        ]
        commonest = {lead for lead, _ in Counter(lead for lead, _ in later).most_common(1)}
        return commonest | {
            lead for lead, verb in later if verb in verbs and not self._classes.has(verb, "copula")
        }

    def _verb_of(self, predicate: Atoms) -> tuple[str, ...]:
        """Its verb, with the next word where the verb alone says little."""
        classes = self._classes
        words = [word for word in words_of(predicate) if not classes.has(word, "negator")] or ["-"]
        is_weak = len(words[0]) <= 2 or classes.has(words[0], "copula")
        goes_on = len(words) > 1 and not classes.has(words[1], "preposition", "genitive", "determiner")
        return tuple(words[: 1 + (is_weak and goes_on)])

    def _is_topic_pronoun(self, sentence: Sentence) -> bool:
        predicate = sentence.predicates[0]
        is_impersonal = self._classes.has_own_subject((sentence.lead or ()) + predicate)
        if sentence.lead == () and (verb := self._verb_of(predicate)) not in self._verbs_with_subject:
            # With no pronoun to go by, "Non è previsto ..." or "Puedes ..." may have another subject.
            endings = {each[0][-1] for each in self._verbs_with_subject}
            is_impersonal |= len(verb) > 1 or verb[0][-1] not in endings
        return (
            not sentence.opens
            and not is_impersonal
            and sentence.lead is not None
            and words_of(sentence.lead) in self._pronouns
        )

    def is_subject_of(self, atoms: Atoms) -> bool:
        """Whether a later sentence has the topic for its subject."""
        *_, sentence = parse_sentence(tidy(atoms, self._classes), False, self._classes, 0)
        return self._is_topic_pronoun(sentence) or bool(sentence.lead and self._names_topic(sentence.lead))

    def is_presented_by(self, atoms: Atoms) -> bool:
        """Whether "it" would be the topic after these words. Not after "The backup of {host} failed"."""
        classes = self._classes
        nouns = {classes.commonest_noun, *(lead[-1] for lead in self._main)}
        mentions = [at for at, atom in enumerate(atoms) if atom.slots & classes.topics]
        mentions = mentions or [at for at, atom in enumerate(atoms) if nouns.intersection(atom.words)]
        if not mentions:
            return bool(classes.topics)
        return not self._is_dependent(atoms[: mentions[0]])

    def _is_part(self, lead: Atoms) -> bool:
        """Whether the subject is something of the topic's: "The lessons of {course}"."""
        return any(
            a.slots & self._classes.topics and self._is_dependent(lead[:at]) for at, a in enumerate(lead)
        )

    def _is_dependent(self, before: Atoms) -> bool:
        """Whether what follows these opening words merely describes the subject, as after "Entry to"."""
        classes = self._classes
        is_in_subject = not any(a.is_mark or classes.has(a, "verb") or classes.is_person(a) for a in before)
        follows_preposition = any(classes.has(atom, "preposition", "genitive") for atom in before[1:][-3:])
        follows_preposition |= any(_PREPOSITION_AND_ARTICLE.match(atom.word) for atom in before[1:][-1:])
        starts_with_noun = any(classes.is_content(a) or classes.has(a, "determiner") for a in before[:1])
        return is_in_subject and follows_preposition and starts_with_noun

    def _names_topic(self, lead: Atoms) -> bool:
        classes = self._classes
        pauses = [at for at, atom in enumerate(lead) if atom.is_mark]
        if lead and classes.has(lead[-1], "relative") and len(lead) > 1:
            return not self._brings_in_another(lead)
        is_set_off = bool(pauses) and pauses[-1] == len(lead) - 1 and classes.is_topic(lead[: pauses[0]])
        return is_set_off or classes.is_topic(lead[pauses[-1] + 1 :] if pauses else lead)

    def _brings_in_another(self, lead: Atoms) -> bool:
        """Whether its "that" is a new thing, as in "{charity} has a shift that" but not "is a cafe that"."""
        classes = self._classes
        articles = [at for at, atom in enumerate(lead) if at and classes.has(atom, "indefinite")]
        if not articles or classes.has(lead[articles[0] - 1], "copula") or lead[articles[0] - 1].is_mark:
            return False
        thing = lead[articles[0] :]
        if not classes.topics:
            return classes.commonest_noun not in words_of(thing)
        # "a place called {name}" is the topic, and "a room at {name}" is not.
        return not any(
            atom.slots & classes.topics and not classes.has(before, "preposition", "genitive")
            for before, atom in pairwise(thing)
        )

    def _main_subject(self, sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
        """The leads that a later "it" refers to, where no slot names the topic: "Your flight"."""
        main = set()
        for sentence, following in pairwise(sentences):
            if sentence.opens and sentence.lead and self._is_topic_pronoun(following):
                # After "{airline} has a flight.", "It" is the flight.
                noun, (verb, *rest) = self._classes.commonest_noun, words_of(sentence.predicates[0])
                is_object = noun in rest and noun not in words_of(sentence.lead)
                if self._classes.has(verb, "copula") or not is_object:
                    main.add(self._lead_words(sentence.lead))
        # A lead that says of one slot what the topic does is the topic too.
        said: dict[tuple[str, ...], set[tuple[tuple[str, ...], frozenset[str]]]] = {}
        for sentence in sentences:
            if sentence.lead is not None:
                is_topic = self._is_topic_pronoun(sentence) or self._names_topic(sentence.lead)
                claims = {
                    (words_of(each)[:2], atom.slots)
                    for each in sentence.predicates
                    for atom in each
                    if atom.slots - self._classes.topics
                }
                said.setdefault(TOPIC if is_topic else self._lead_words(sentence.lead), set()).update(claims)
        openers = {self._lead_words(each.lead) for each in sentences if each.lead and each.opens}
        main |= {lead for lead, claims in said.items() if lead in openers and claims & said.get(TOPIC, set())}
        parts = {self._lead_words(each.lead) for each in sentences if each.lead and self._is_part(each.lead)}
        # "Entry to {name}" is not the topic, but "The flight to {city}" is, if many examples start with it.
        counts = Counter(self._lead_words(each.lead) for each in sentences if each.lead and each.opens)
        return {
            lead
            for lead in main - {each for each in parts if counts[each] < _USUAL}
            if lead
            and not any(self._classes.is_person(Atom((word,))) for word in lead[-2:] if word != "this")
            and not self._classes.has(lead[0], "preposition")
        }

    def cost_of_pronoun(self, atoms: Atoms) -> float:
        """For starting with a pronoun that is not the topic's, and so is only clear in its own example."""
        classes, words = self._classes, words_of(atoms)[:1]
        is_pronoun = any(
            classes.has(word, "pronoun") and not classes.has(word, "determiner") for word in words
        )
        is_stray = (
            is_pronoun and words not in {*self._pronouns, ("it",)} and not classes.has_own_subject(atoms)
        )
        return _STRAY_PRONOUN * is_stray
