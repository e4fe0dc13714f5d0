"""Weaves one pattern into lattice edges: its skeleton, and every row of phrases that its gaps may hold.

A step that the examples confirm is cheap. One that rests on a guess costs more than a new sentence would.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rasa_neural_nlg.language.sounds import article_for

from .atoms import Atoms, slots_of, words_of
from .grammar import Grammar
from .joints import Joints
from .loom import Loom
from .patterns import GUESSED_START, Gap, Pattern

ITEM, PHRASE, _UNCONFIRMED, OUT_OF_PLACE, _POINT_LOST = 0.15, 0.1, 2.0, 4.0, 4.5


class _Role(NamedTuple):
    """What decides which phrases may follow a phrase."""

    slots: frozenset[str]
    is_aside: bool
    runs_on: bool
    attracts: bool
    """A later phrase would seem to describe its thing: "with a screen in {colour}"."""
    is_guess: bool
    preposition: str
    """If it is a plain one before a copied value."""


@dataclass(frozen=True)
class Place:
    """Where in a sentence a pattern goes."""

    must_say: bool = False
    """No slotless predicate may be added on, or a reply could grow without saying more."""
    ends_sentence: bool = True
    capital: bool = False
    again: frozenset[str] = frozenset()
    """Slots that an earlier sentence has said already."""
    is_moved: bool = False
    """Whether the author only put it after other words, without which it is idle: "and return it"."""
    shares_verb: bool = False
    """Whether its verb goes unsaid, as the second "is" does in "is open and near {place}"."""


class PatternWeaver:
    def __init__(self, loom: Loom, grammar: Grammar, joints: Joints) -> None:
        self._loom, self._grammar, self._classes, self._joints = loom, grammar, grammar.classes, joints

    def weave(self, pattern: Pattern, source: int, target: int, cost: float, place: Place) -> None:
        loom, classes = self._loom, self._classes
        skeleton = tuple(atom.needing(place.again) for atom in pattern.skeleton)
        if place.shares_verb:
            skeleton = (replace(skeleton[0], tokens=()), *skeleton[1:])
        if place.capital and skeleton:
            skeleton = (skeleton[0].with_case(upper=True), *skeleton[1:])
        # Whatever follows "..., so book early" would seem to belong to that.
        if not place.ends_sentence and any(
            atom.is_mark
            or classes.is_joint(atom)
            or any(
                classes.has(word, "relative", "subordinator")
                and not classes.has(word, "determiner", "preposition")
                for word in atom.words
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
                    self._words(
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
                        self._words(node, after[role], phrase, phrase_cost + stacking)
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
                idleness = 0.0 if said else 1.0 * (not place.ends_sentence) + _UNCONFIRMED * place.is_moved
                self._words(node, target, held + skeleton[done:], owed + idleness)

    def _role(self, phrase: Atoms) -> _Role:
        classes = self._classes
        attracts = classes.has(phrase[0], "with") and (phrase[-1].is_worded or not phrase[-1].says)
        attracts |= classes.language == "en" and phrase[0].word.endswith("ing")
        # "without telling your manager" would take a later phrase for its own.
        has_verb = any(
            word.endswith("ing") and classes.has(following, "determiner")
            for word, following in pairwise(words_of(phrase))
        )
        is_plain = classes.has(phrase[0], "preposition") and not any(atom.is_worded for atom in phrase)
        return _Role(
            slots_of(phrase),
            classes.is_aside(phrase) or has_verb,
            classes.runs_on(phrase) or phrase[-1].is_mark,
            attracts,
            classes.starts_with_guess(phrase),
            phrase[0].word if is_plain else "",
        )

    def _cost_inside(self, phrase: Atoms, place: Place) -> float:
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
        # "is on {day} at {time}" reads well all the same.
        is_copula &= len({first.preposition, second.preposition} - {""}) < 2
        is_misread = first.attracts and not second.is_aside
        cost += _UNCONFIRMED * (second.is_guess and not gap[1])
        cost += 1.5 * (first.preposition == second.preposition != "")  # "to {level} to {scene}"
        return cost + (2.0 if is_reversed or is_copula else 1.5 if is_misread else 0.15)

    def _as_first(self, pattern: Pattern, gap: Gap, phrase: Atoms) -> tuple[Atoms, float]:
        """The phrase as it reads at the start of the gap, or no words if it cannot stand there."""
        if (gap, phrase) in pattern.firsts or phrase[-1].is_mark:
            return phrase, 0.0
        classes, before = self._classes, pattern.skeleton[: gap[0]]
        if not gap[1] and classes.starts_with_guess(phrase):
            # It may be a verb, which would run into the one before, or a word that belongs to another slot.
            is_safe = self._grammar.cutter.is_noun(before)
            return (phrase, GUESSED_START) if is_safe or not classes.is_joint(phrase[0]) else ((), 0.0)
        if classes.is_joint(phrase[0]):
            if classes.has(phrase[1], "preposition"):
                is_clause = any(classes.has(word, "subordinator") for word in words_of(phrase)[2:3])
                phrase = phrase if is_clause else phrase[1:]
            elif self._grammar.cutter.is_noun(before):
                return phrase, 0.3
            else:
                # "is held at {venue}, {distance} miles away" gives "is held {distance} miles away".
                is_known = phrase[1].copied or (classes.language and classes.is_content(phrase[1]))
                is_adverbial = phrase[0].is_mark and is_known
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
            is_guess = not self._grammar.cutter.is_confirmed_end(before)
            return _UNCONFIRMED if is_guess else 0.2 if has_slot else 0.5
        # "is open until {time}" does not say that it "is open".
        return OUT_OF_PLACE if has_slot and not self._classes.is_participle(before[-1].word) else None

    def _words(self, source: int, target: int, atoms: Atoms, cost: float) -> None:
        """Adds the atoms as an edge, or as several where one of them stands for a list."""
        loom = self._loom
        at = next((at for at, atom in enumerate(atoms) if atom.governor), None)
        if at is None:
            loom.add(source, target, self._agreeing(atoms), cost)
            return
        first, after_first, middle, after_middle, last, done = (loom.node() for _ in range(6))
        loom.add(source, first, self._agreeing(atoms[:at]), cost)
        loom.add(after_first, done)
        loom.add(after_first, last, self._joints.conjunction, ITEM)
        loom.add(after_first, middle, (self._joints.comma,), ITEM)
        loom.add(after_middle, middle, (self._joints.comma,), 2 * ITEM)
        loom.add(after_middle, last, self._joints.last_and, ITEM)
        for item in self._grammar.items(atoms[at].governor):
            # "no lift and parking" could deny both.
            is_denial = self._classes.has(item, "negator")
            loom.add(first, after_first, (item,), 1.5 * is_denial)
            loom.add(first, done, (item,))
            loom.add(middle, after_middle, (item,), 1.5 * is_denial)
            loom.add(last, done, (item,))
        self._words(done, target, atoms[at + 1 :], 0.0)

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
