"""Weaves a grammar's pieces into lattice edges, with capitals, commas and "and" in their places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rasa_neural_nlg.text.sounds import article_for

from .atoms import Atom, Atoms, slots_of
from .grammar import Grammar, Subject, Use, comma_of
from .loom import Loom
from .patterns import Gap, Pattern
from .tone import interjection

# What each step costs. They only rank wordings against each other; a guess costs 2 or more.
NEW_SENTENCE, AND, COMMA, LONG_LIST, ITEM, PHRASE = 0.6, 0.3, 0.4, 0.9, 0.15, 0.1
REPEATED_SUBJECT, OUT_OF_PLACE, _POINT_LOST = 1.2, 4.0, 4.5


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

    def around(self, is_topic: bool, is_question: bool) -> tuple[int, int]:
        if is_question:
            return self.before_question, self.after_question
        return (self.before_topic, self.after_topic) if is_topic else (self.before_other, self.after_other)


class _Role(NamedTuple):
    """What decides which phrases may follow a phrase."""

    slots: frozenset[str]
    is_aside: bool
    runs_on: bool
    attracts: bool
    """A later phrase would seem to describe its thing: "with a screen in {colour}"."""


class Starts(NamedTuple):
    """The nodes before a reply's first telling sentence."""

    plain: int
    exclaiming: int
    """For one that starts with "Okay,", and so does not want "Sure!" before it."""

    def of(self, atoms: Atoms) -> int:
        return self.exclaiming if interjection(atoms) else self.plain


@dataclass(frozen=True)
class _Place:
    """Where in a sentence a pattern goes."""

    must_say: bool = False
    """No slotless predicate may be added on, or a reply could grow without saying more."""
    ends_sentence: bool = True
    capital: bool = False
    again: frozenset[str] = frozenset()
    """Slots that an earlier sentence has said already."""


class Weaver:
    def __init__(self, loom: Loom, grammar: Grammar, sentences: Sequence[Atoms]) -> None:
        self._loom, self._grammar, self._classes = loom, grammar, grammar.classes
        self._comma = comma_of(sentences)
        conjunction = grammar.classes.conjunction
        self._and: Atoms = (Atom((f" {conjunction}",)),) if conjunction else ()
        # An author who puts a comma before the last of three gets the same.
        lasts = [
            sentence[at - 1].word == ","
            for sentence in sentences
            for at, atom in enumerate(sentence)
            if atom.word == conjunction and any(earlier.word == "," for earlier in sentence[: at - 1])
        ]
        self._last_and = (self._comma, *self._and) if 2 * sum(lasts) > len(lasts) else self._and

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
                    self._loom.add(done, joins.closing, stop)
                    self._loom.add(done, target, self.closed(stop))

    def closed(self, stop: Atoms) -> Atoms:
        """A sentence that ended its example without a full stop needs one before another."""
        leads = [
            pattern.skeleton
            for each in self._grammar.subjects.values()
            for pattern in (*each.leads, *each.predicates)
        ]
        has_lines = any("\n" in atoms[0].tokens[0] for atoms in leads if atoms)
        return stop or (() if has_lines else (Atom((self._comma.tokens[0][:-1] + ".",)),))

    def _lead_cost(self, subject: Subject, pattern: Pattern, use: Use, opening: bool) -> float | None:
        is_pronoun = not subject.is_unsplit and self._grammar.is_pronoun(pattern.skeleton)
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
        begin, after_first, middle, after_middle, last, done = (loom.node() for _ in range(6))
        again = frozenset() if opening else self._classes.topics
        for pattern, cost in leads.items():
            words = pattern.skeleton or next(iter(subject.predicates)).skeleton
            if isinstance(source, Starts):
                node = source.of(words)
            else:
                is_pronoun = subject.is_topic and self._grammar.is_pronoun(pattern.skeleton)
                node, _ = source.around(is_pronoun, subject.is_question)
            self._pattern(pattern, node, begin, cost, _Place(again=again))
        has_list = bool(self._and)
        if has_list:
            loom.add(after_first, last, self._and, AND)
            loom.add(after_first, middle, (self._comma,), COMMA)
            loom.add(after_middle, middle, (self._comma,), LONG_LIST)
            loom.add(after_middle, last, self._last_and, AND)
        for pattern, use in subject.predicates.items():
            cost = use.cost
            introduces = not use.later and self._introduces(pattern, subject)
            if use.first or not subject.is_unsplit:
                # French wants "C'est un hôtel", which no example may have, and never "Il est un hôtel".
                repeat = (introduces and not opening and subject.is_topic) * (
                    OUT_OF_PLACE if self._classes.language == "fr" else 1.0
                )
                first = _Place(
                    not opening,
                    True,
                    is_silent and self._classes.has_capitals,
                    again if subject.is_unsplit else frozenset(),
                )
                self._pattern(pattern, begin, done, cost + repeat, first)
                if has_list:
                    self._pattern(
                        pattern, begin, after_first, cost + repeat, replace(first, ends_sentence=False)
                    )
            if has_list and (use.later or not subject.is_unsplit):
                cost += (2.5 if subject.is_topic else OUT_OF_PLACE + 1) * introduces
                self._pattern(pattern, middle, after_middle, cost, _Place(True, False))
                self._pattern(pattern, last, done, cost + 1.5 * self._jars_after_and(pattern), _Place(True))
        return done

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

    def _pattern(self, pattern: Pattern, source: int, target: int, cost: float, place: _Place) -> None:
        loom, classes = self._loom, self._classes
        skeleton = tuple(atom.needing(place.again) for atom in pattern.skeleton)
        if place.capital and skeleton:
            skeleton = (skeleton[0].with_case(upper=True), *skeleton[1:])
        # Whatever follows "..., so book early" would seem to belong to that.
        if not place.ends_sentence and any(
            atom.is_mark
            or classes.is_joint(atom)
            or (
                classes.has(atom, "relative", "subordinator")
                and not classes.has(atom, "determiner", "preposition")
            )
            for atom in skeleton
        ):
            cost += OUT_OF_PLACE - 1
        # A track is (node, words held back to agree with the next, cost so far), by whether a slot is said.
        tracks: list[tuple[bool, int, Atoms, float]] = [
            (any(atom.is_anchor for atom in skeleton), source, (), cost)
        ]
        done = 0
        for gap in sorted(pattern.gaps, key=lambda each: (each[0], not each[1])):
            tracks = [(said, node, held + skeleton[done : gap[0]], owed) for said, node, held, owed in tracks]
            done = gap[0]
            filled = loom.node()
            after = {self._role(phrase): loom.node() for phrase in pattern.gaps[gap]}
            for phrase, phrase_cost in pattern.gaps[gap].items():
                role = self._role(phrase)
                loom.add(after[role], filled)
                opener, opener_cost = self._as_first(pattern, gap, phrase)
                for _, node, held, owed in tracks if opener else ():
                    self.words(
                        node,
                        after[role],
                        held + opener,
                        owed + phrase_cost + PHRASE + opener_cost + self._cost_inside(opener, place),
                    )
                phrase_cost += PHRASE + self._cost_inside(phrase, place)
                for earlier, node in after.items():
                    is_new = earlier.slots != role.slots and earlier.slots.isdisjoint(role.slots)
                    if is_new and not earlier.runs_on:
                        stacking = self._stacking_cost(pattern, gap, earlier, role)
                        self.words(node, after[role], phrase, phrase_cost + stacking)
            empty = self._cost_when_empty(pattern, gap)
            kept = (
                []
                if empty is None
                else [(said, node, held, owed + empty) for said, node, held, owed in tracks]
            )
            tracks = [*kept, (True, filled, (), 0.0)]
        for said, node, held, owed in tracks:
            if said or not place.must_say:
                # "is booked and is booked for two"
                is_idle = not said and not place.ends_sentence
                self.words(node, target, held + skeleton[done:], owed + 1.0 * is_idle)

    def _role(self, phrase: Atoms) -> _Role:
        classes = self._classes
        attracts = classes.has(phrase[0], "with") and (phrase[-1].is_worded or not phrase[-1].says)
        return _Role(slots_of(phrase), classes.is_aside(phrase), classes.runs_on(phrase), attracts)

    def _cost_inside(self, phrase: Atoms, place: _Place) -> float:
        """A phrase after a comma or "and" is hard to tell from the next predicate."""
        if not place.ends_sentence and self._classes.runs_on(phrase):
            return 2.0
        if place.ends_sentence or not self._classes.is_joint(phrase[0]):
            return 0.0
        return 2.0 if self._classes.is_aside(phrase) else 0.7

    def _stacking_cost(self, pattern: Pattern, gap: Gap, first: _Role, second: _Role) -> float:
        """A noun bears a row of phrases well; "is in the north for adults only" does not."""
        cost = 2.0 * (first.is_aside and not second.is_aside)
        if (first.slots, second.slots) in self._grammar.precedes:
            return cost
        is_reversed = (second.slots, first.slots) in self._grammar.precedes
        is_copula = self._classes.has(pattern.skeleton[gap[0] - 1], "copula")
        is_misread = first.attracts and not second.is_aside
        return cost + (2.0 if is_reversed or is_copula else 1.5 if is_misread else 0.15)

    def _as_first(self, pattern: Pattern, gap: Gap, phrase: Atoms) -> tuple[Atoms, float]:
        """The phrase as it reads at the start of the gap, or no words if it cannot stand there."""
        if (gap, phrase) in pattern.firsts:
            return phrase, 0.0
        classes, before = self._classes, pattern.skeleton[: gap[0]]
        if classes.is_joint(phrase[0]):
            if classes.has(phrase[1], "preposition"):
                phrase = phrase[1:]
            elif self._grammar.cutter.is_noun(before):
                return phrase, 0.3
            else:
                # "is held at {venue}, {distance} miles away" gives "is held {distance} miles away".
                is_adverbial = phrase[0].is_mark and (phrase[1].copied or classes.is_content(phrase[1]))
                return phrase[1:] if is_adverbial else (), OUT_OF_PLACE
        if not gap[1] and self._is_the_point(pattern, gap):
            return phrase, _POINT_LOST
        if gap[1] or self._grammar.cutter.is_noun(before):
            return phrase, 0.1
        if any((gap, phrase[:1]) == (where, first[:1]) for where, first in pattern.firsts):
            return phrase, 0.1
        if classes.has(before[-1], "light_verb") and all(gap in filled for filled in pattern.fillings):
            return (), 0.0  # "gets into {port} at {time}" does not give "gets at {time}"
        # "is with a garden" is no sentence, though "leaves with a delay" is.
        is_copula = classes.has(before[-1], "copula")
        if is_copula and classes.has(phrase[0], "with", "negator"):
            return (), 0.0
        return phrase, 1.2 if is_copula else 0.5

    def _is_the_point(self, pattern: Pattern, gap: Gap) -> bool:
        """Whether the clause may say nothing, or be no sentence, without its own phrases."""
        is_always_filled = all(gap in filled for filled in pattern.fillings)
        before = pattern.skeleton[: gap[0]]
        is_idle = slots_of(before) <= self._classes.topics
        return (
            is_always_filled
            and is_idle
            and not pattern.is_lead
            and self._grammar.cutter.ends_in_known_thing(before)
        )

    def _cost_when_empty(self, pattern: Pattern, gap: Gap) -> float | None:
        if any(gap not in filled for filled in pattern.fillings):
            return 0.0
        before = pattern.skeleton[: gap[0]]
        if gap[1]:
            return 0.2
        if self._is_the_point(pattern, gap):
            # In "Aktuell liegt Ihr Paket" the noun is the subject, and what is left is no sentence.
            is_object = self._classes.has(before[0], "verb") or any(map(self._classes.is_person, before))
            return _POINT_LOST if is_object or self._classes.language == "en" else None
        has_slot = any(atom.is_anchor for atom in before)
        if before[-1].is_anchor or self._grammar.cutter.is_complete(before):
            return 0.2 if has_slot else 0.5
        # "is open until {time}" does not say that it "is open".
        return 1.0 if has_slot and not self._classes.participle.fullmatch(before[-1].word) else None

    def words(self, source: int, target: int, atoms: Atoms, cost: float) -> None:
        """Adds the atoms as an edge, or as several where one of them stands for a list."""
        loom = self._loom
        at = next((at for at, atom in enumerate(atoms) if atom.governor), None)
        if at is None:
            loom.add(source, target, self._agreeing(atoms), cost)
            return
        first, after_first, middle, after_middle, last, done = (loom.node() for _ in range(6))
        loom.add(source, first, self._agreeing(atoms[:at]), cost)
        loom.add(after_first, done)
        loom.add(after_first, last, self._and, ITEM)
        loom.add(after_first, middle, (self._comma,), ITEM)
        loom.add(after_middle, middle, (self._comma,), 2 * ITEM)
        loom.add(after_middle, last, self._last_and, ITEM)
        for item in self._grammar.items(atoms[at].governor):
            # "no lift and parking" could deny both.
            is_denial = self._classes.has(item, "negator")
            loom.add(first, after_first, (item,), 1.5 * is_denial)
            loom.add(first, done, (item,))
            loom.add(middle, after_middle, (item,), 1.5 * is_denial)
            loom.add(last, done, (item,))
        self.words(done, target, atoms[at + 1 :], 0.0)

    def _agreeing(self, atoms: Atoms) -> Atoms:
        """Puts "a" or "an" before a word that has moved there. Before a value, filling does it."""
        if self._classes.language != "en":
            return atoms
        agreed = list(atoms)
        for at, (article, following) in enumerate(pairwise(atoms)):
            is_article = article.words in (("a",), ("an",)) and not article.says and following.words
            if is_article and (
                right := "a" if following.word[0] == "{" else article_for(following.tokens[0].strip())
            ):
                agreed[at] = replace(article, tokens=(article.tokens[0].rstrip("n") + right[1:],))
        return tuple(agreed)
