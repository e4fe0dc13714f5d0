"""What the examples of one script show: which leads, predicates and phrases go together, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from .atoms import Atom, Atoms, slots_of, words_of
from .clauses import Sentence, parse_sentence, tidy
from .frames import Cutter, Frame
from .lists import Lists
from .patterns import Lender, Pattern
from .word_classes import WordClasses


@dataclass
class Use:
    """How a lead or predicate was seen in a subject's sentences."""

    cost: float
    first: bool = False
    later: bool = False


@dataclass(eq=False)
class Subject:
    """Leads that mean the same thing, and so share their predicates."""

    is_topic: bool
    is_unsplit: bool
    is_question: bool
    leads: dict[Pattern, Use] = field(default_factory=dict)
    predicates: dict[Pattern, Use] = field(default_factory=dict)
    stops: Counter[Atoms] = field(default_factory=Counter)
    opens: bool = False
    follows: bool = False
    presents_topic: bool = False
    """Whether "it" is clear after one of its sentences has opened a reply."""


@dataclass(frozen=True)
class Written:
    """A sentence of an example, aligned."""

    atoms: Atoms
    opens: bool


_TOPIC = ("",)


class Grammar:
    def __init__(self, written: Sequence[Written], classes: WordClasses, doubts: Sequence[float]) -> None:
        """`doubts` holds the cost of a cut at each degree of boldness."""
        self.classes = classes
        self.subjects: dict[tuple[tuple[str, ...], bool, bool], Subject] = {}
        self.precedes: set[tuple[frozenset[str], frozenset[str]]] = set()
        """The slots of two phrases that one gap was seen to hold, in that order."""
        self._patterns: dict[tuple[Atoms, bool, tuple[str, ...]], Pattern] = {}
        tidied = [(tidy(each.atoms, classes), each) for each in written]
        parses = [
            [parse for atoms, each in tidied for parse in parse_sentence(atoms, each.opens, classes, level)]
            for level in range(len(doubts))
        ]
        leads = [s.lead for s in parses[0] if s.lead and not classes.has(s.lead[-1], "speaker")]
        # Lists belong to subjects, so the subjects are found first, by a cutter that knows no lists.
        self._lead_cutter = Cutter([*leads, *(each for s in parses[0] for each in s.predicates)], classes)
        self._verbs_with_subject = {self._verb_of(each) for s in parses[0] if s.lead for each in s.predicates}
        openers = Counter(words_of(s.lead) for s in parses[0] if s.opens and s.lead)
        self._usual_lead = next((lead for lead, count in openers.most_common(1) if count >= 3), ())
        self._pronouns = self._topic_pronouns(parses[0])
        self._main = self._main_subject(parses[0])
        predicates: defaultdict[tuple[str, ...], list[Atoms]] = defaultdict(list)
        for sentence in parses[0]:
            predicates[self._owner(sentence)] += sentence.predicates
        self._lists = {owner: Lists(each, classes, repr(owner)) for owner, each in predicates.items()}
        folded = [self._lists[owner].fold(clause) for owner, each in predicates.items() for clause in each]
        self.cutter = Cutter([*leads, *folded], classes)
        for boldness, (doubt, sentences) in enumerate(zip(doubts, parses, strict=True)):
            for sentence in sentences:
                self._add(sentence, boldness, doubt + sentence.doubt)
        Lender(self._patterns.values(), self.cutter, classes).lend()

    def items(self, governor: str) -> list[Atom]:
        """The things that may be listed in an atom's place."""
        return [item for lists in self._lists.values() for item in lists.items.get(governor, ())]

    def _cut_predicate(self, predicate: Atoms, sentence: Sentence, boldness: int) -> Frame:
        classes, lists = self.classes, self._lists.get(self._owner(sentence))
        has_subject = classes.is_definite(predicate[0]) and not classes.is_person(predicate[0])
        if sentence.lead is None and has_subject and not any(classes.has(atom, "verb") for atom in predicate):
            return Frame(predicate, ())  # any phrase might take the unknown verb with it
        return self.cutter.cut(lists.fold(predicate) if lists else predicate, boldness, False)

    def _owner(self, sentence: Sentence) -> tuple[str, ...]:
        """What the sentence is about. Where no subject was found, its "I'll" or "you're" will do."""
        lead = sentence.lead
        if lead is None:
            return tuple(atom.word for atom in sentence.predicates[0] if self.classes.is_person(atom))[:1]
        words = self._lead_words(lead)
        is_topic = self._is_topic_pronoun(sentence) or words in self._main
        # "The nearest shop is {name}" presents the topic, and "It is {name}" must not follow from it.
        is_presented = bool(slots_of(sentence.predicates[0]) & self.classes.topics) and any(
            self.classes.is_topic(sentence.predicates[0][1:end]) for end in (2, 3, 4)
        )
        return _TOPIC if self._names_topic(lead) or (is_topic and not is_presented) else words

    def _lead_words(self, lead: Atoms) -> tuple[str, ...]:
        """Less any phrases, and any opening words before a comma."""
        skeleton = self._lead_cutter.cut(lead, 0, True).skeleton
        pauses = [at for at, atom in enumerate(skeleton[:-1]) if atom.is_mark]
        skeleton = skeleton[pauses[-1] + 1 :] if pauses else skeleton
        # "Your refund of {amount}" is "Your refund", where that is what most examples are about.
        length = len(self._usual_lead)
        is_usual = words_of(skeleton[:length]) == self._usual_lead and bool(slots_of(skeleton[length:]))
        is_extended = length and is_usual and self.classes.has(skeleton[length], "genitive")
        return self._usual_lead if is_extended else words_of(skeleton)

    def is_pronoun(self, lead: Atoms) -> bool:
        """Or no word at all, as Spanish has it."""
        if len(lead) != 1 or self.classes.language:
            return not lead or (len(lead) == 1 and self.classes.has(lead[0], "pronoun"))
        return not lead[0].says and len(lead[0].word) <= 3

    def _topic_pronouns(self, sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
        """The commonest pronoun, and any that shares a verb with an opening subject. Not so "es gibt"."""
        verbs = {each.word for s in sentences if s.opens and s.lead for each, *_ in s.predicates}
        later = [
            (words_of(s.lead), s.predicates[0][0].word)
            for before, s in pairwise(sentences)
            if not s.opens and s.lead is not None and self.is_pronoun(s.lead)
            if not self.classes.has_own_subject(s.lead + s.predicates[0])
            # After "The driver is {name}.", "He" is the driver.
            if before.opens or self.is_pronoun(before.lead or ()) or self._names_topic(before.lead or ())
        ]
        commonest = {lead for lead, _ in Counter(lead for lead, _ in later).most_common(1)}
        return commonest | {
            lead for lead, verb in later if verb in verbs and not self.classes.has(verb, "copula")
        }

    def _verb_of(self, predicate: Atoms) -> tuple[str, ...]:
        """Its verb, with the next word where the verb alone says little."""
        classes = self.classes
        words = [word for word in words_of(predicate) if not classes.has(word, "negator")] or ["-"]
        is_weak = len(words[0]) <= 2 or classes.has(words[0], "copula")
        goes_on = len(words) > 1 and not classes.has(words[1], "preposition", "genitive", "determiner")
        return tuple(words[: 1 + (is_weak and goes_on)])

    def _is_topic_pronoun(self, sentence: Sentence) -> bool:
        predicate = sentence.predicates[0]
        is_impersonal = self.classes.has_own_subject((sentence.lead or ()) + predicate)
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

    def is_about_topic(self, atoms: Atoms) -> bool:
        """Whether a later sentence has the topic for its subject."""
        *_, sentence = parse_sentence(tidy(atoms, self.classes), False, self.classes, 0)
        return self._is_topic_pronoun(sentence) or bool(sentence.lead and self._names_topic(sentence.lead))

    def mentions_topic(self, atoms: Atoms) -> bool:
        nouns = {self.classes.commonest_noun, *(lead[-1] for lead in self._main)}
        return bool(self.classes.topics) or not nouns.isdisjoint(words_of(atoms))

    def _names_topic(self, lead: Atoms) -> bool:
        classes = self.classes
        pauses = [at for at, atom in enumerate(lead) if atom.is_mark]
        if lead and classes.has(lead[-1], "relative") and len(lead) > 1:
            return True
        is_set_off = bool(pauses) and pauses[-1] == len(lead) - 1 and classes.is_topic(lead[: pauses[0]])
        return is_set_off or classes.is_topic(lead[pauses[-1] + 1 :] if pauses else lead)

    def _main_subject(self, sentences: Sequence[Sentence]) -> set[tuple[str, ...]]:
        """The leads that a later "it" refers to, where no slot names the topic: "Your flight"."""
        main = set()
        for sentence, following in pairwise(sentences):
            if sentence.opens and sentence.lead and self._is_topic_pronoun(following):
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
                    if atom.slots - self.classes.topics
                }
                said.setdefault(_TOPIC if is_topic else self._lead_words(sentence.lead), set()).update(claims)
        openers = {self._lead_words(each.lead) for each in sentences if each.lead and each.opens}
        main |= {
            lead for lead, claims in said.items() if lead in openers and claims & said.get(_TOPIC, set())
        }
        return {
            lead
            for lead in main
            if lead
            and not self.classes.has(lead[-1], "speaker")
            and not self.classes.has(lead[0], "preposition")
        }

    def _subject(self, sentence: Sentence, boldness: int) -> Subject:
        lead, key = sentence.lead, self._owner(sentence)
        if lead is None:
            key = words_of(self._cut_predicate(sentence.predicates[0], sentence, boldness).skeleton)
        is_question = bool(sentence.stop) and sentence.stop[0].word.startswith("?")
        return self.subjects.setdefault(
            (key, is_question, lead is None), Subject(key == _TOPIC, lead is None, is_question)
        )

    def _add(self, sentence: Sentence, boldness: int, cost: float) -> None:
        subject = self._subject(sentence, boldness)
        subject.stops[sentence.stop] += 1
        subject.opens |= sentence.opens
        subject.follows |= not sentence.opens
        subject.presents_topic |= subject.is_topic or self.mentions_topic(
            sum(sentence.predicates, sentence.lead or ())
        )
        lead = self.cutter.cut(sentence.lead or (), boldness, True)
        self._use(subject.leads, self._pattern(lead, sentence, cost, True), cost, sentence.opens)
        for number, predicate in enumerate(sentence.predicates):
            pattern = self._pattern(self._cut_predicate(predicate, sentence, boldness), sentence, cost, False)
            is_first = number == 0 and (sentence.opens or subject.is_unsplit)
            self._use(subject.predicates, pattern, cost, is_first)
            # Where the subject goes unsaid, what follows "and" can be a sentence of its own.
            stands_alone = number and subject.is_unsplit and self.classes.drops_subject
            if stands_alone and (topic := self.subjects.get((_TOPIC, False, False))):
                self._use(topic.predicates, pattern, cost + 0.5, False)

    @staticmethod
    def _use(uses: dict[Pattern, Use], pattern: Pattern, cost: float, is_first: bool) -> None:
        use = uses.setdefault(pattern, Use(cost))
        use.cost = min(use.cost, cost)
        use.first |= is_first
        use.later |= not is_first

    def _pattern(self, frame: Frame, sentence: Sentence, cost: float, is_lead: bool) -> Pattern:
        owner = self._owner(sentence)
        is_personal = sentence.lead is None or any(map(self.classes.is_person, sentence.lead))
        matter = () if owner == _TOPIC or is_personal else owner
        pattern = self._patterns.setdefault(
            (frame.skeleton, is_lead, owner),
            Pattern(frame.skeleton, is_lead, matter, is_personal and owner != _TOPIC),
        )
        filled = set()
        for phrase in frame.phrases:
            gap = (phrase.position, phrase.is_bare)
            phrases = pattern.gaps.setdefault(gap, {})
            phrases[phrase.atoms] = min(phrases.get(phrase.atoms, cost), cost)
            if gap not in filled:
                pattern.firsts.add((gap, phrase.atoms))
            filled.add(gap)
        pattern.fillings.append(frozenset(filled))
        for first, second in combinations(frame.phrases, 2):
            if (first.position, first.is_bare) == (second.position, second.is_bare):
                self.precedes.add((slots_of(first.atoms), slots_of(second.atoms)))
        return pattern


def comma_of(sentences: Sequence[Atoms]) -> Atom:
    """The author's own comma, with any space that they put before it."""
    commas = Counter(atom for sentence in sentences for atom in sentence if atom.word in (",", "،"))
    return commas.most_common(1)[0][0] if commas else Atom((",",))
