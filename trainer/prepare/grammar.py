"""What the examples of one script show: which leads, predicates and phrases go together, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from .atoms import Atom, Atoms, slots_of, words_of
from .clauses import Sentence, parse_sentence
from .frames import Cutter, Frame
from .lists import Lists
from .patterns import Lender, Pattern
from .plain_words import tidy
from .topic import TOPIC, Topic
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


_DOUBTS = (0.0, 2.0, 4.5)
"""The cost of a cut at each degree of boldness."""
_SPARE = 2.5


class Grammar:
    def __init__(self, written: Sequence[Written], spare: Sequence[Written], classes: WordClasses) -> None:
        """`spare` sentences are not the author's, so they count as no evidence, and cost more."""
        self.classes = classes
        self.subjects: dict[tuple[tuple[str, ...], bool, bool], Subject] = {}
        self.precedes: set[tuple[frozenset[str], frozenset[str]]] = set()
        """The slots of two phrases that one gap was seen to hold, in that order."""
        self._patterns: dict[tuple[Atoms, bool, tuple[str, ...]], Pattern] = {}
        tidied = [(tidy(each.atoms, classes), each) for each in written]
        parses = [
            [parse for atoms, each in tidied for parse in parse_sentence(atoms, each.opens, classes, level)]
            for level in range(len(_DOUBTS))
        ]
        leads = [s.lead for s in parses[0] if s.lead and not classes.has(s.lead[-1], "speaker")]
        # Lists belong to subjects, so the subjects are found first, by a cutter that knows no lists.
        plain_cutter = Cutter([*leads, *(each for s in parses[0] for each in s.predicates)], classes)
        self.topic = Topic(parses[0], plain_cutter, classes)
        predicates: defaultdict[tuple[str, ...], list[Atoms]] = defaultdict(list)
        for sentence in parses[0]:
            predicates[self.topic.owner(sentence)] += sentence.predicates
        self._lists = {owner: Lists(each, classes, repr(owner)) for owner, each in predicates.items()}
        folded = [self._lists[owner].fold(clause) for owner, each in predicates.items() for clause in each]
        self.cutter = Cutter([*leads, *folded], classes)
        for boldness, (doubt, sentences) in enumerate(zip(_DOUBTS, parses, strict=True)):
            for sentence in sentences:
                self._add(sentence, boldness, doubt + sentence.doubt)
        for each, boldness in product(spare, (0, 1)):
            for sentence in parse_sentence(tidy(each.atoms, classes), each.opens, classes, boldness):
                self._add(sentence, boldness, _DOUBTS[boldness] + sentence.doubt + _SPARE)
        Lender(self._patterns.values(), self.cutter, classes).lend()

    def items(self, governor: str) -> list[Atom]:
        """The things that may be listed in an atom's place."""
        return [item for lists in self._lists.values() for item in lists.items.get(governor, ())]

    def _cut_predicate(self, predicate: Atoms, sentence: Sentence, boldness: int) -> Frame:
        classes, lists = self.classes, self._lists.get(self.topic.owner(sentence))
        has_subject = classes.is_definite(predicate[0]) and not classes.is_person(predicate[0])
        if sentence.lead is None and has_subject and not any(classes.has(atom, "verb") for atom in predicate):
            return Frame(predicate, ())  # any phrase might take the unknown verb with it
        return self.cutter.cut(lists.fold(predicate) if lists else predicate, boldness, False)

    def _subject(self, sentence: Sentence, boldness: int) -> Subject:
        lead, key = sentence.lead, self.topic.owner(sentence)
        if lead is None:
            key = words_of(self._cut_predicate(sentence.predicates[0], sentence, boldness).skeleton)
        is_question = bool(sentence.stop) and sentence.stop[0].word.startswith("?")
        return self.subjects.setdefault(
            (key, is_question, lead is None), Subject(key == TOPIC, lead is None, is_question)
        )

    def _add(self, sentence: Sentence, boldness: int, cost: float) -> None:
        if not sentence.opens:
            cost += self.topic.cost_of_pronoun((sentence.lead or ()) + sentence.predicates[0])
        subject = self._subject(sentence, boldness)
        subject.stops[sentence.stop] += 1
        subject.opens |= sentence.opens
        subject.follows |= not sentence.opens
        subject.presents_topic |= subject.is_topic or self.topic.is_presented_by(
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
            stands_alone = stands_alone and not self.topic.owner(sentence)
            if stands_alone and (topic := self.subjects.get((TOPIC, False, False))):
                self._use(topic.predicates, pattern, cost + 0.5, False)

    @staticmethod
    def _use(uses: dict[Pattern, Use], pattern: Pattern, cost: float, is_first: bool) -> None:
        use = uses.setdefault(pattern, Use(cost))
        use.cost = min(use.cost, cost)
        use.first |= is_first
        use.later |= not is_first

    def _pattern(self, frame: Frame, sentence: Sentence, cost: float, is_lead: bool) -> Pattern:
        owner = self.topic.owner(sentence)
        is_personal = sentence.lead is None or any(map(self.classes.is_person, sentence.lead))
        matter = () if owner == TOPIC or is_personal else owner
        # Where the verb was not found, "The warranty on your {appliance} ..." still shows its subject.
        if sentence.lead is None and not owner and self.classes.is_definite(sentence.predicates[0][0]):
            matter = words_of(sentence.predicates[0])[:2]
        pattern = self._patterns.setdefault(
            (frame.skeleton, is_lead, owner),
            Pattern(frame.skeleton, is_lead, matter, is_personal and owner != TOPIC),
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
