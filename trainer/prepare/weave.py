"""Weaves a grammar's leads and predicates into sentences, with capitals, commas and "and" in their places."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from .atoms import Atom, Atoms, slots_of, words_of
from .grammar import Grammar, Subject, Use
from .joints import joints_of
from .loom import Loom
from .pattern_weaver import OUT_OF_PLACE, PatternWeaver, Place
from .patterns import Pattern
from .tone import interjection

# What each step costs. They only rank wordings against each other; a guess costs 2 or more.
NEW_SENTENCE, AND, COMMA, LONG_LIST, _REPEATED_VERB, REPEATED_SUBJECT = 0.6, 0.3, 0.4, 0.9, 0.9, 1.2


class Joins(NamedTuple):
    """The nodes between sentences."""

    before_topic: int
    """Before a sentence that calls the topic "it"."""
    before_other: int
    before_question: int
    after_topic: int
    after_other: int
    """After a sentence with another subject, where "it" would no longer be clear."""
    after_question: int
    closing: int
    closing_after_question: int

    def end(self, is_question: bool) -> int:
        return self.closing_after_question if is_question else self.closing

    def around(self, is_topic: bool, is_question: bool) -> tuple[int, int]:
        if is_question:
            return self.before_question, self.after_question
        return (self.before_topic, self.after_topic) if is_topic else (self.before_other, self.after_other)


class _Row(NamedTuple):
    """The nodes between a sentence's predicates."""

    after_first: int
    middle: int
    after_middle: int
    last: int


class Starts(NamedTuple):
    """The nodes before a reply's first telling sentence."""

    plain: int
    exclaiming: int
    """For one that starts with "Okay,", and so does not want "Sure!" before it."""

    def of(self, atoms: Atoms) -> int:
        return self.exclaiming if interjection(atoms) else self.plain


def _usual_verb(subject: Subject) -> str:
    """The verb that says the most slots of this subject, if it says several."""
    slots: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
    for pattern in () if subject.is_unsplit else subject.predicates:
        pieces = [pattern.skeleton, *(phrase for gap, phrase in pattern.firsts)]
        slots[pattern.skeleton[0].word].update(filter(None, map(slots_of, pieces)))
    verb = max(slots, key=lambda each: len(slots[each]), default="")
    return verb if len(slots[verb]) > 1 else ""


class Weaver:
    def __init__(self, loom: Loom, grammar: Grammar, sentences: Sequence[Atoms]) -> None:
        self._loom, self._grammar, self._classes = loom, grammar, grammar.classes
        self._joints = joints = joints_of(sentences, grammar.classes)
        self._pattern = PatternWeaver(loom, grammar, joints).weave

    def sentences(self, joins: Joins, starts: Starts | None) -> None:
        """The sentences that open a reply, or with None those that follow."""
        opening = starts is not None
        for subject in self._grammar.subjects.values():
            leads = {
                p: c
                for p, use in subject.leads.items()
                if (c := self._lead_cost(subject, p, use, opening)) is not None
            }
            for is_silent in (False, True):
                chosen = {
                    p: c for p, c in leads.items() if is_silent == (not p.skeleton and not subject.is_unsplit)
                }
                if chosen:
                    is_topic = subject.presents_topic if opening else subject.is_topic
                    _, target = joins.around(is_topic, subject.is_question)
                    done = self._sentence(subject, chosen, starts or joins, is_silent)
                    stop = subject.stops.most_common(1)[0][0]
                    self._loom.add(done, joins.end(subject.is_question), stop)
                    self._loom.add(done, target, self.closed(stop))

    def closed(self, stop: Atoms) -> Atoms:
        """A sentence that ended its example without a full stop needs one before another."""
        leads = [
            pattern.skeleton
            for each in self._grammar.subjects.values()
            for pattern in (*each.leads, *each.predicates)
        ]
        has_lines = any("\n" in atoms[0].tokens[0] for atoms in leads if atoms)
        return stop or (() if has_lines else (Atom((self._joints.comma.tokens[0][:-1] + ".",)),))

    def _lead_cost(self, subject: Subject, pattern: Pattern, use: Use, opening: bool) -> float | None:
        is_pronoun = not subject.is_unsplit and self._grammar.topic.is_pronoun(pattern.skeleton)
        if opening:
            return use.cost if use.first else None if is_pronoun else use.cost + OUT_OF_PLACE - 1
        cost = use.cost + NEW_SENTENCE
        if use.later:
            return cost
        if pattern.skeleton and self._classes.has(pattern.skeleton[-1], "relative"):
            return None
        is_short = len(pattern.skeleton) <= 3 and not any(atom.is_mark for atom in pattern.skeleton)
        names_thing = pattern.skeleton and is_short and not self._classes.has(pattern.skeleton[-1], "speaker")
        return cost + (REPEATED_SUBJECT if names_thing else OUT_OF_PLACE)

    def _sentence(
        self, subject: Subject, leads: dict[Pattern, float], source: Starts | Joins, is_silent: bool
    ) -> int:
        loom, opening = self._loom, isinstance(source, Starts)
        begin, done = loom.node(), loom.node()
        again = frozenset() if opening else self._classes.topics
        for pattern, cost in leads.items():
            words = pattern.skeleton or next(iter(subject.predicates)).skeleton
            if isinstance(source, Starts):
                node = source.of(words)
            else:
                is_pronoun = subject.is_topic and self._grammar.topic.is_pronoun(pattern.skeleton)
                node, _ = source.around(is_pronoun, subject.is_question)
            self._pattern(pattern, node, begin, cost, Place(again=again))
        has_list, usual_verb = bool(self._joints.conjunction), _usual_verb(subject)
        rows = self._rows(bool(usual_verb))
        may_share = has_list and not any(self._classes.is_person(a) for lead in leads for a in lead.skeleton)
        # Only like shares a verb with like: "is rated {x} and located in {y}", "is cheap and close to {y}".
        kinds = {self._is_participial(each) for each in subject.predicates if self._may_share_verb(each)}
        sharing = {kind: (loom.node(), loom.node()) for kind in sorted(kinds) if may_share}
        for before, after in sharing.values():
            loom.add(before, rows[-1].after_first)
            loom.add(before, after, self._joints.conjunction, AND)
        for pattern, use in subject.predicates.items():
            has_usual_verb = words_of(pattern.skeleton)[:1] == (usual_verb,)
            after_first, middle, after_middle, last = rows[has_usual_verb]
            shares = may_share and has_usual_verb and self._may_share_verb(pattern)
            if shares:
                before_sharing, after_sharing = sharing[self._is_participial(pattern)]
                # After "is by phone", "and with {host}" would seem part of that phrase.
                is_open = all(self._classes.has(atom, "preposition") for atom in pattern.skeleton[1:2])
                after_first = after_first if is_open else before_sharing
            cost = use.cost
            introduces = not use.later and self._introduces(pattern, subject)
            if use.first or not subject.is_unsplit:
                # French wants "C'est un hôtel", which no example may have, and never "Il est un hôtel".
                repeat = (introduces and not opening and subject.is_topic) * (
                    OUT_OF_PLACE if self._classes.language == "fr" else 1.0
                )
                first = Place(
                    not opening,
                    True,
                    is_silent and self._classes.has_capitals,
                    again if subject.is_unsplit else frozenset(),
                    not use.first,
                )
                self._pattern(pattern, begin, done, cost + repeat, first)
                if has_list:
                    self._pattern(
                        pattern, begin, after_first, cost + repeat, replace(first, ends_sentence=False)
                    )
            if has_list and (use.later or not subject.is_unsplit):
                cost += (2.5 if subject.is_topic else OUT_OF_PLACE + 1) * introduces
                self._pattern(pattern, middle, after_middle, cost, Place(True, False))
                self._pattern(pattern, last, done, cost + 1.5 * self._jars_after_and(pattern), Place(True))
                if shares and self._starts_anew(pattern.skeleton[1:]):
                    self._pattern(pattern, after_sharing, done, cost, Place(True, shares_verb=True))
        return done

    def _rows(self, has_usual_verb: bool) -> list[_Row]:
        """One for most predicates, and one for those with the subject's usual verb, lest that come twice."""
        loom = self._loom
        rows = [_Row(*(loom.node() for _ in _Row._fields)) for _ in range(1 + has_usual_verb)]
        for before, after in product(rows, repeat=2) if self._joints.conjunction else ():
            echo = _REPEATED_VERB * (before is after and before is not rows[0])
            loom.add(before.after_first, after.last, self._joints.conjunction, AND + echo)
            loom.add(before.after_first, after.middle, (self._joints.comma,), COMMA + echo)
            loom.add(before.after_middle, after.middle, (self._joints.comma,), LONG_LIST + echo)
            loom.add(before.after_middle, after.last, self._joints.last_and, AND + echo)
        return rows

    def _is_participial(self, pattern: Pattern) -> bool:
        words = words_of(pattern.skeleton)[1:2]
        return any(word.endswith("ing") or self._classes.is_past_participle(word) for word in words)

    def _starts_anew(self, rest: Atoms) -> bool:
        """Whether the words after a shared verb cannot be taken for more of the predicate before."""
        return not rest[0].word.startswith("{") if rest else self._classes.language == "en"

    def _may_share_verb(self, pattern: Pattern) -> bool:
        """ "is" and an adjective or phrase. A denial would seem to cover both, and a noun is no match."""
        classes, skeleton = self._classes, pattern.skeleton
        words = words_of(skeleton + sum((each for gap in pattern.gaps.values() for each in gap), ()))
        return (
            classes.language in ("en", "de", "nl")
            and len(skeleton[0].words) == 1
            and classes.has(skeleton[0], "copula")
            and not any(classes.has(atom, "determiner") or atom.governor for atom in skeleton[1:2])
            and not any(is_bare for _, is_bare in pattern.gaps)
            and not any(
                word.endswith("s")
                for word in words_of(skeleton)[1:3]
                if classes.has(skeleton[0], "plural_verb")
            )
            and not any(classes.has(word, "negator", "and", "but") for word in words)
        )

    def _jars_after_and(self, pattern: Pattern) -> bool:
        """Italian avoids "e è", Spanish "y incluye", and any language "and ... and"."""
        return self._classes.runs_on(pattern.skeleton) or any(
            self._classes.after_and.match(atom.word) for atom in pattern.skeleton[:1]
        )

    def _introduces(self, pattern: Pattern, subject: Subject) -> bool:
        """ "is a restaurant" and "found a flight" present the thing, which is done once and first."""
        classes, skeleton = self._classes, pattern.skeleton
        if subject.is_topic:
            return (
                len(skeleton) > 2
                and classes.has(skeleton[0], "copula")
                and classes.has(skeleton[1], "determiner")
            )
        return any(classes.has(lead.skeleton[-1], "speaker") for lead in subject.leads if lead.skeleton)
