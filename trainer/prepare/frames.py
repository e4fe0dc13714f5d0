"""Cuts a clause into a fixed skeleton and the phrases that hang on it: "is a [{price}] cafe [near {x}]".

A cut is made where the examples give evidence for it. `boldness` 1 and 2 also make the guesses; what
they yield costs more, so it is used only where an act cannot be said without it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rasa_neural_nlg.acts import ANY

from .atoms import Atom, Atoms, slots_of, words_of
from .word_classes import WordClasses

_LONGEST_HEAD = 5
_DATE = re.compile(r"(?<![a-z])(dat[ae]|day|d[ií]a|fecha|giorno|jour)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    atoms: Atoms
    position: int
    """How many atoms of the skeleton come before it."""
    is_bare: bool
    """An adjective or the like, with no preposition of its own."""


@dataclass(frozen=True)
class Frame:
    skeleton: Atoms
    phrases: tuple[Phrase, ...]


def _key(atom: Atom) -> str:
    """What an atom counts as in the evidence: its slots where it has any."""
    is_general = atom.says and all(value == ANY for _, value in atom.says)
    return "{" + ",".join(sorted(atom.slots)) + ("}" if is_general else "=}") if atom.says else atom.word


class Cutter:
    def __init__(self, clauses: Sequence[Atoms], classes: WordClasses) -> None:
        self._classes = classes
        self._clauses = clauses
        self._after: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._before: defaultdict[str, set[str]] = defaultdict(set)
        self._company: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
        for clause in clauses:
            keys = ["", *map(_key, clause), ""]
            for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
                self._after[key]["" if after == "," else after] += 1
                self._before[key].add(before)
                self._company[key].append(slots_of(clause))

    def is_noun(self, atoms: Atoms) -> bool:
        """Whether the words end in a noun."""
        classes = self._classes
        if len(atoms) < 2 or not (atoms[-1].says or classes.is_content(atoms[-1])):
            return False
        # What follows the topic's name at the start of a sentence is likelier a verb.
        is_named = (
            len(atoms) <= 3
            and bool(atoms[-2].copied & classes.topics)
            and not any(classes.has(atom, "verb") for atom in atoms)
        )
        has_determiner = any(
            classes.has(atom, "determiner") or (atom.copied and not is_named) for atom in atoms[-3:-1]
        )
        is_participle = classes.is_participle(atoms[-1].word) and not classes.has(atoms[-2], "determiner")
        return bool(atoms[-1].says) or (
            has_determiner and not is_participle and not classes.has(atoms[-2], "verb")
        )

    def ends_in_known_thing(self, atoms: Atoms) -> bool:
        """After "You'll find {title}" or "I've put your name", the phrase may be the whole point."""
        classes = self._classes
        if atoms[-1].says:
            return bool(atoms[-1].copied) and atoms[-1].copied <= classes.topics
        return len(atoms) > 2 and classes.is_content(atoms[-1]) and classes.is_definite(atoms[-2])

    def is_complete(self, atoms: Atoms) -> bool:
        """Whether the words can stand without a phrase after them."""
        return self.is_noun(atoms) or (bool(atoms) and "" in self._after[_key(atoms[-1])])

    def is_confirmed_end(self, atoms: Atoms) -> bool:
        """Whether the examples show that a clause may end so. "lies {n} km" only seems to end in a noun."""
        classes, key = self._classes, _key(atoms[-1])
        is_last = any(not word or classes.has(word, "and", "but") for word in self._after[key])
        has_article = any(classes.has(atom, "determiner") for atom in atoms[-4:-1])
        is_principal = len(key) > 3 and key[:4] == classes.commonest_noun[:4]
        return atoms[-1].is_anchor or is_last or has_article or is_principal

    def cut(self, clause: Atoms, boldness: int, is_lead: bool) -> Frame:
        anchors = [at for at, atom in enumerate(clause) if atom.is_anchor]
        spans: list[tuple[int, int, bool]] = []
        for number, at in enumerate(anchors):
            previous = anchors[number - 1] if number else None
            floor = 1 if previous is None else previous + 1
            in_phrase = bool(spans) and not spans[-1][2] and spans[-1][1] > (previous or 0) >= spans[-1][0]
            if at and not in_phrase and self._is_adjective(clause, at, boldness):
                spans.append((at, at + 1, True))
                continue
            start = self._head(clause, at, floor, is_lead)
            if start is None and in_phrase and at == floor and len(self._before[_key(clause[at])]) > 1:
                # "in {city} {day}" has two phrases, and "a {age}-year-old {breed}" one.
                start = None if self._classes.has(clause[at - 2], "indefinite") else at
            if start is None and at > floor and self._is_date(*clause[at - 1 : at + 1]):
                start = at - 1
            if start is not None and not self._may_cut(clause, start, at, previous, boldness):
                start = None
            if in_phrase and start and any(self._classes.has(a, "relative") for a in clause[floor:start]):
                start = None  # "to {goal} that leaves" would dangle
            if in_phrase:  # the phrase before runs up to this one, or swallows it
                first, _, _ = spans.pop()
                end = at + 1 if start is None else start
                if not self._holds_main_verb(clause[first:end]):
                    spans.append((first, end, False))
            if start is not None:
                spans.append((start, at + 1, False))
        if spans and not spans[-1][2]:
            spans[-1] = (spans[-1][0], self._tail(clause, *spans[-1][:2]), False)
        skeleton: Atoms = ()
        phrases, done = [], 0
        for start, end, is_bare in spans:
            skeleton += clause[done:start]
            phrases.append(Phrase(clause[start:end], len(skeleton), is_bare))
            done = end
        return Frame(skeleton + clause[done:], tuple(phrases))

    def _holds_main_verb(self, phrase: Atoms) -> bool:
        """Then it is no phrase: "to {place}, I'll remind you", "for flight {number} is open"."""
        classes = self._classes
        if any(before.is_mark and classes.is_person(atom) for before, atom in pairwise(phrase[1:])):
            return True
        is_set_off = classes.is_joint(phrase[0]) or any(classes.has(atom, "relative") for atom in phrase)
        return not is_set_off and any(
            classes.has(atom, "copula", "modal") and not atom.says for atom in phrase
        )

    def _head(self, clause: Atoms, anchor: int, floor: int, is_lead: bool) -> int | None:
        """Where the anchor's phrase starts: at its preposition, or at the comma or "and" before it."""
        classes = self._classes
        if anchor >= floor and (
            clause[anchor].word.startswith("(") or classes.starts_relative(clause[anchor])
        ):
            return anchor
        if joints := [at for at in range(floor, anchor) if classes.is_joint(clause[at])]:
            # Words between a joint and the anchor are nothing without it: ", which add up to {total}".
            if clause[-1].word == ",":
                return None
            if self._is_clause(clause[: joints[0]], is_lead):
                is_near = floor > 1 or joints[-1] >= anchor - _LONGEST_HEAD
                if is_near:
                    return joints[0] if self._is_aside(clause, joints[0], anchor) else None
            floor = joints[-1] + 2
        for start in range(anchor, max(floor, anchor - _LONGEST_HEAD) - 1, -1):
            if classes.has(clause[start], "preposition"):
                return None if self._belongs_to_verb(clause, start) else self._widened(clause, start, floor)
            if start < anchor and classes.has(clause[start], "verb", "negator", "relative"):
                break
        return None

    def _is_date(self, article: Atom, atom: Atom) -> bool:
        """Some languages have a bare article for "on": "le {date}". Only the slot's name gives it away."""
        is_article = self._classes.language in ("fr", "es", "it") and article.word in ("le", "el", "il")
        return is_article and any(map(_DATE.search, atom.copied))

    def _belongs_to_verb(self, clause: Atoms, at: int) -> bool:
        """As the first word does in "to send {amount}" and "up {count} bags", which are no phrases."""
        classes, word, following = self._classes, clause[at].word, words_of(clause[at : at + 2])[1:2]
        is_infinitive = any(map(classes.infinitive.fullmatch, following))
        if classes.language != "en":
            return is_infinitive
        if word == "to":
            return is_infinitive or classes.has(clause[at - 1], "before_infinitive")
        return word in ("up", "down", "off")

    def _is_clause(self, atoms: Atoms, is_lead: bool) -> bool:
        """Not so "In {city}" or "Hello {name}", after which the main clause has yet to come."""
        classes = self._classes
        is_fronted = classes.has(atoms[0], "preposition", "subordinator") or classes.participle.fullmatch(
            atoms[0].word
        )
        has_verb = any(classes.has(atom, "verb") for atom in atoms)
        has_verb |= (
            not is_lead and not classes.has(atoms[0], "subordinator") and any(map(classes.is_person, atoms))
        )
        return has_verb or (not is_lead and not is_fronted and (bool(slots_of(atoms)) or self.is_noun(atoms)))

    def _is_aside(self, clause: Atoms, joint: int, anchor: int) -> bool:
        """Whether what follows the joint can be left out or moved: ", delivered to {x}", "and a {drink}"."""
        classes, words = self._classes, clause[joint:anchor]
        if not any(classes.has(atom, "and", "but") for atom in words):
            return True
        return (
            len(words) > 1
            and classes.has(words[1], "determiner")
            and not any(classes.has(a, "verb", "range") for a in clause[joint - 3 : anchor])
        )

    def _widened(self, clause: Atoms, start: int, floor: int) -> int | None:
        """Takes in what leads up to a preposition and would dangle without it: "next to", "located in"."""
        classes = self._classes
        while start > floor and classes.has(clause[start - 1], "preposition"):
            pair = f"{clause[start - 1].word}_{clause[start].word}"
            if classes.has(clause[start - 1], "particle") and not classes.has(pair, "compound"):
                return start  # "booked in for {day}"
            start -= 1
        if start == floor:
            return start
        left, follows_slot = clause[start - 1], clause[floor - 1].is_anchor
        if classes.has(left, "negator", "relative"):
            return None
        if follows_slot and start - 2 == floor and clause[floor].word == "to":
            return floor  # "on {day} to look at {thing}"
        is_tail = follows_slot and start - 1 == floor and self._after[_key(clause[floor - 1])][left.word] > 1
        # "{size} metros cuadrados con ...": the word never comes without that slot, or agrees with its unit.
        company = self._company[left.word]
        is_tail |= follows_slot and len(company) > 1 and all(clause[floor - 1].slots <= s for s in company)
        is_tail |= follows_slot and start - 2 == floor and left.word[-1] == clause[floor].word[-1] == "s"
        if is_tail:
            return start
        if classes.is_participle(left.word) and self.is_noun(clause[: start - 1]):
            return start - 1
        # "{stars} étoiles situé à": the slot's own words end where they end elsewhere.
        is_extra = follows_slot and start - 1 > floor and "" in self._after[_key(clause[start - 2])]
        return start - (
            is_extra and classes.is_content(left) and not self.is_complete(clause[start - 1 : start])
        )

    def _may_cut(self, clause: Atoms, start: int, anchor: int, previous: int | None, boldness: int) -> bool:
        if self._is_in_subclause(clause[:start], previous):
            return False
        if previous is not None and any(
            self._classes.has(a, "verb", "relative") for a in clause[previous + 1 : start]
        ):
            # "{name} is close to {x}": the verb's own phrase is judged as a first one is.
            previous = None
        if previous is not None and clause[previous].says and clause[anchor].says:
            # "{distance} km from {place}": slots that never part may depend on each other.
            left, right = clause[previous], clause[anchor]
            if self._ends_range(clause, start, anchor, previous):
                return boldness > 1
            do_part = any(not right.slots <= slots for slots in self._company[_key(left)])
            do_part = do_part or any(not left.slots <= slots for slots in self._company[_key(right)])
            return do_part or boldness > 0
        left = clause[start - 1]
        is_varied = len(self._after[_key(left)]) > 1
        return is_varied or self._classes.has(left, "copula") or self.is_noun(clause[:start]) or boldness > 0

    def _is_in_subclause(self, before: Atoms, previous: int | None) -> bool:
        """A clause inside a clause was not analysed, so nothing shows what it could do without."""
        return any(
            self._classes.has(word, "subordinator", "but") and not self._classes.has(word, "preposition")
            for word in words_of(before[previous or 1 :])
        )

    def _ends_range(self, clause: Atoms, start: int, anchor: int, previous: int) -> bool:
        """As "to {end}" does, if no example has it without "from {start}"."""
        classes, phrase = self._classes, words_of(clause[start : anchor + 1])
        opens = any(classes.has(atom, "from") for atom in clause[max(previous - 2, 0) : previous])
        if not opens or not classes.has(clause[start], "to"):
            return False
        others = (words_of(each) for each in self._clauses if not clause[previous].slots <= slots_of(each))
        return not any(words[at : at + len(phrase)] == phrase for words in others for at in range(len(words)))

    def _tail(self, clause: Atoms, start: int, end: int) -> int:
        """Where the last phrase ends. Words that other slots leave standing too are the skeleton's."""
        classes, anchor = self._classes, _key(clause[end - 1])
        # In English another verb after a slot is likelier a noun: "{count} seats".
        verbs: tuple[str, ...] = ("copula", "modal", "auxiliary") if classes.language == "en" else ("verb",)
        is_relative = any(classes.has(atom, "relative") for atom in clause[start : start + 2])
        verbs = () if is_relative and classes.is_aside(clause[start:]) else verbs
        stop = next(
            (
                at
                for at in range(end, len(clause))
                if clause[at].is_mark
                or classes.has(clause[at], *verbs)
                or (
                    classes.has(clause[at], "subordinator", "relative", "and", "but")
                    and not classes.has(clause[at], "determiner", "preposition")
                )
            ),
            len(clause),
        )
        stop -= stop > end and classes.ends_in_closer(clause[:stop])
        followers = self._after[anchor]
        if stop > end and len(followers) == 1 and followers.total() > 1:
            end += 1
        for at in range(end, stop):
            ending = words_of(clause[at:])
            for other in self._clauses:
                shares_ending = (
                    len(other) > len(clause) - at and words_of(other[at - len(clause) :]) == ending
                )
                if (
                    shares_ending
                    and other[0].word == clause[0].word
                    and _last_slots(other) != _last_slots(clause)
                ):
                    return at
        return stop

    def _is_unit(self, noun: Atom, count: Atom) -> bool:
        """ "ha {n} stelle" shows that "un {n} stelle" is nothing without its number."""
        key, classes = _key(count), self._classes
        is_counted = any(classes.has(word, "verb", "preposition") for word in self._before[key])
        return self._before[noun.word] == {key} and is_counted and set(self._after[key]) == {noun.word}

    def _is_adjective(self, clause: Atoms, at: int, boldness: int) -> bool:
        classes, atom = self._classes, clause[at]
        if (
            atom.governor
            or atom.copied & classes.topics
            or classes.has(atom, "preposition", "negator")
            or any(classes.has(word, "verb", "determiner") for word in atom.words)
        ):
            return False
        first = last = at
        while first > 0 and clause[first - 1].says:
            first -= 1
        while last + 1 < len(clause) and clause[last + 1].says:
            last += 1
        if first == 0:
            return False
        left, noun = clause[first - 1], clause[last + 1] if last + 1 < len(clause) else None
        if noun is None or not classes.is_content(noun):
            # After its noun, as in "un restaurante {cuisine}".
            stands_alone = any(
                word == "" or classes.has(word, "preposition") for word in self._after[_key(left)]
            )
            is_counted = first > 1 and classes.has(clause[first - 2], "determiner")
            is_shared = any(not atom.slots <= slots for slots in self._company[_key(left)])
            # "en la sala {number}" says nothing without its value.
            is_label = (
                first > 2
                and classes.has(clause[first - 3], "preposition")
                and not classes.has(clause[first - 2], "indefinite")
            )
            is_optional = is_shared and not is_label and (stands_alone or boldness > 0)
            return classes.is_content(left) and is_counted and is_optional
        is_verb = classes.is_past_participle(noun.word) and any(
            classes.has(each, "preposition") for each in clause[last + 2 : last + 3]
        )
        if is_verb or self._is_unit(noun, atom):  # "a {car} driven by"
            return False
        before = self._before[noun.word]
        if (
            any(_key(each) in before for each in clause[first - 1 : at])
            and not classes.has(left, "preposition")
        ) or (first < at and _key(clause[at - 1]) in before):
            return True
        if not classes.has(left, "determiner") or (
            first > 1 and classes.has(clause[first - 2], "preposition")
        ):
            return False
        is_shared = any(not atom.slots <= slots for slots in self._company[noun.word])
        is_introduced = first > 1 and classes.has(clause[first - 2], "copula")
        is_one_word = last + 2 == len(clause) or not classes.is_content(clause[last + 2])
        has_article = any(classes.has(word, "determiner") for word in before) and len(before) > 2
        evidence = (last > first) + is_shared + is_introduced + has_article + (boldness > 0) + (boldness > 1)
        return is_one_word and evidence >= 2


def _last_slots(clause: Atoms) -> frozenset[str]:
    return next((atom.slots for atom in reversed(clause) if atom.says), frozenset())
