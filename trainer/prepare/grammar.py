"""What the examples of one script show: which leads, predicates and phrases go together, and how surely."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from .atoms import Atom, Atoms, slots_of, words_of
from .clauses import Sentence, parse_sentence, tidy
from .frames import Cutter, Frame
from .lists import Lists
from .word_classes import WordClasses

Gap = tuple[int, bool]
"""A position in a skeleton, and whether it takes bare phrases."""


@dataclass(eq=False)
class Pattern:
    """All the clauses that have one skeleton."""

    skeleton: Atoms
    is_lead: bool
    gaps: dict[Gap, dict[Atoms, float]] = field(default_factory=dict)
    """The phrases that may stand in each gap, with their cost."""
    firsts: set[tuple[Gap, Atoms]] = field(default_factory=set)
    fillings: list[frozenset[Gap]] = field(default_factory=list)
    """For each clause, the gaps that it fills."""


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
    is_unsplit: bool = False
    leads: dict[Pattern, Use] = field(default_factory=dict)
    predicates: dict[Pattern, Use] = field(default_factory=dict)
    stops: Counter[Atoms] = field(default_factory=Counter)
    opens: bool = False
    follows: bool = False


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
        self.subjects: dict[tuple[tuple[str, ...], bool], Subject] = {}
        self.precedes: set[tuple[frozenset[str], frozenset[str]]] = set()
        """The slots of two phrases that one gap was seen to hold, in that order."""
        self._patterns: dict[tuple[Atoms, bool], Pattern] = {}
        tidied = [(tidy(each.atoms, classes), each) for each in written]
        parses = [
            [parse for atoms, each in tidied for parse in parse_sentence(atoms, each.opens, classes, level)]
            for level in range(len(doubts))
        ]
        clauses = [
            clause for sentence in parses[0] for clause in (sentence.lead, *sentence.predicates) if clause
        ]
        self.lists = Lists(clauses, classes)
        self.cutter = Cutter(list(map(self.lists.fold, clauses)), classes)
        self._pronouns = self._topic_pronouns(parses[0])
        self._main = self._main_subject(parses[0])
        for boldness, (doubt, sentences) in enumerate(zip(doubts, parses, strict=True)):
            for sentence in sentences:
                self._add(sentence, boldness, doubt + sentence.doubt)
        self._share_phrases()

    def _cut(self, clause: Atoms, boldness: int) -> Frame:
        return self.cutter.cut(self.lists.fold(clause), boldness)

    def _lead_words(self, lead: Atoms) -> tuple[str, ...]:
        """Less any phrases, and any opening words before a comma."""
        skeleton = self._cut(lead, 0).skeleton
        pauses = [at for at, atom in enumerate(skeleton[:-1]) if atom.is_mark]
        return words_of(skeleton[pauses[-1] + 1 :] if pauses else skeleton)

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
            for s in sentences
            if not s.opens and s.lead is not None and self.is_pronoun(s.lead)
        ]
        later = [(lead, verb) for lead, verb in later if not self.classes.has(verb, "impersonal")]
        commonest = {lead for lead, _ in Counter(lead for lead, _ in later).most_common(1)}
        return commonest | {
            lead for lead, verb in later if verb in verbs and not self.classes.has(verb, "copula")
        }

    def _is_topic_pronoun(self, sentence: Sentence) -> bool:
        is_impersonal = self.classes.has(sentence.predicates[0][0], "impersonal")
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
        lead = sentence.lead
        if lead is None:
            key = words_of(self._cut(sentence.predicates[0], boldness).skeleton)
        else:
            is_topic = self._is_topic_pronoun(sentence) or self._names_topic(lead)
            key = _TOPIC if is_topic or self._lead_words(lead) in self._main else self._lead_words(lead)
        is_question = bool(sentence.stop) and sentence.stop[0].word.startswith("?")
        return self.subjects.setdefault((key, is_question), Subject(key == _TOPIC, lead is None))

    def _add(self, sentence: Sentence, boldness: int, cost: float) -> None:
        subject = self._subject(sentence, boldness)
        subject.stops[sentence.stop] += 1
        subject.opens |= sentence.opens
        subject.follows |= not sentence.opens
        self._use(
            subject.leads, self._pattern(sentence.lead or (), boldness, cost, True), cost, sentence.opens
        )
        for number, predicate in enumerate(sentence.predicates):
            pattern = self._pattern(predicate, boldness, cost, False)
            is_first = number == 0 and (sentence.opens or subject.is_unsplit)
            self._use(subject.predicates, pattern, cost, is_first)
            # Where the subject goes unsaid, what follows "and" can be a sentence of its own.
            if number and subject.is_unsplit and (topic := self.subjects.get((_TOPIC, False))):
                self._use(topic.predicates, pattern, cost + 0.5, False)

    @staticmethod
    def _use(uses: dict[Pattern, Use], pattern: Pattern, cost: float, is_first: bool) -> None:
        use = uses.setdefault(pattern, Use(cost))
        use.cost = min(use.cost, cost)
        use.first |= is_first
        use.later |= not is_first

    def _pattern(self, clause: Atoms, boldness: int, cost: float, is_lead: bool) -> Pattern:
        frame = self._cut(clause, boldness)
        pattern = self._patterns.setdefault((frame.skeleton, is_lead), Pattern(frame.skeleton, is_lead))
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

    def _gaps(self) -> Iterator[tuple[Pattern, Gap, dict[Atoms, float]]]:
        for pattern in self._patterns.values():
            for gap, phrases in pattern.gaps.items():
                yield pattern, gap, phrases

    def _share_phrases(self) -> None:
        """Lets a phrase stand in other gaps than its own: after the same noun, or beside the same slots."""
        classes = self.classes
        native = [(pattern, gap, dict(phrases)) for pattern, gap, phrases in self._gaps()]
        hosts: dict[frozenset[str], set[tuple[str, ...]]] = {}
        meanings: dict[tuple[str, ...], set[frozenset[str]]] = {}
        for pattern, _, phrases in native:
            for phrase in phrases:
                hosts.setdefault(slots_of(phrase), set()).add(words_of(pattern.skeleton[:1]))
                meanings.setdefault(_shape(phrase), set()).add(slots_of(phrase))
        # A noun takes the phrases that it takes elsewhere, even where it was seen without any.
        for pattern in self._patterns.values():
            for source, (position, is_bare), _ in native:
                noun = self._noun(source, (position, is_bare))
                for at, atom in enumerate(pattern.skeleton):
                    ends_there = not any(
                        self.classes.is_content(each) or each.says
                        for each in pattern.skeleton[at + 1 : at + 2]
                    )
                    if atom.word == noun and not is_bare and ends_there:
                        pattern.gaps.setdefault((at + 1, False), {})
                    elif (
                        atom.word == noun
                        and at
                        and classes.has(pattern.skeleton[at - 1], "determiner")
                        and _same_side(source, position, noun)
                    ):
                        pattern.gaps.setdefault((at, True), {})
        for pattern, gap, phrases in list(self._gaps()):
            if (
                any(atom.is_worded or classes.has(atom, "negator") for atom in pattern.skeleton)
                and self._noun(pattern, gap) is None
            ):
                continue
            own = {slots_of(phrase) for phrase in phrases}
            for source, source_gap, offered in native:
                if source_gap[1] != gap[1] or (source is pattern and source_gap == gap):
                    continue
                noun = self._noun(pattern, gap)
                is_same_noun = noun is not None and noun == self._noun(source, source_gap)
                is_sibling = bool(own & {slots_of(phrase) for phrase in offered})
                is_denial = any(classes.has(atom, "negator") for atom in source.skeleton + pattern.skeleton)
                for phrase, cost in offered.items():
                    # "at {time}" means nothing without its verb where another slot also follows "at".
                    is_ambiguous = len(meanings[_shape(phrase)]) > 1
                    if is_same_noun:
                        cost += 1.2 if pattern.is_lead and not source.is_lead else 0.2
                    elif gap[1] or is_ambiguous or (is_denial and any(atom.is_worded for atom in phrase)):
                        continue
                    elif is_sibling:
                        cost += 1.5 if len(hosts[slots_of(phrase)]) > 1 else 3.0
                    elif (
                        not slots_of(pattern.skeleton) - classes.topics
                        and slots_of(source.skeleton) - classes.topics
                    ):
                        cost += 6.0
                    else:
                        continue
                    if not slots_of(phrase) & slots_of(pattern.skeleton):
                        phrases[phrase] = min(phrases.get(phrase, cost), cost)

    def _noun(self, pattern: Pattern, gap: Gap) -> str | None:
        """The word that a gap's phrases describe, if that is a noun."""
        position, is_bare = gap
        skeleton = pattern.skeleton
        if is_bare and position < len(skeleton) and self.classes.is_content(skeleton[position]):
            return skeleton[position].word
        is_noun = self.cutter.is_noun(skeleton[:position]) and not skeleton[position - 1].says
        return skeleton[position - 1].word if is_noun else None


def _same_side(pattern: Pattern, position: int, noun: str | None) -> bool:
    return position < len(pattern.skeleton) and pattern.skeleton[position].word == noun


def _shape(phrase: Atoms) -> tuple[str, ...]:
    return tuple("{}" if atom.copied else atom.word for atom in phrase if atom.word != ",")


def comma_of(sentences: Sequence[Atoms]) -> Atom:
    """The author's own comma, with any space that they put before it."""
    commas = Counter(atom for sentence in sentences for atom in sentence if atom.word in (",", "،"))
    return commas.most_common(1)[0][0] if commas else Atom((",",))
