"""Fit: a piece as it can be said for one act. Slots, sentences and words are bits, for a quick search."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from ..acts import ANY
from ..language.layout import MARK
from ..language.tokens import stem, tokenize
from ..language.word_lists import word_lists
from ..language.wording import Wording
from .marks import Alternative, Mark, skeleton
from .material import Material, phrase_pattern
from .pieces import Piece, Position, pieces_of
from .spelling import Sentence, refers_back

Held = Mapping[str, str]
"""An act's slots, each with its value's key, or ANY."""
RuledOut = frozenset[tuple[str, int, Alternative]]
"""Alternatives that do not suit the values, each after its sentence's text and its mark's number there."""
NOTHING: RuledOut = frozenset()

_SENTENCE, _SHORTENED, _LEFT_OUT = 0.2, 0.3, 0.15
_NOT_FOR_THIS_VALUE = 0.8
"""For wording for any value, where this value has an example of its own."""
_JOINED, _NO_MAIN_POINT = 1.0, 0.5
_FIRST_SENTENCE, _MOVED_OPENING = 0.8, 1.5
"""An example's first sentence brings up the matter, and further on it does so a second time."""
_OPENING = re.compile(rf"[^{MARK}]{{0,25}}?(?:[:!—–]|^\w+,)|.*\?$")
"""As in "Good news: ..." and "Sadly, ...", which suit only a reply's start."""
_MOST_FORMS, _MOST_LEFT_OUT = 16, 5


class Choice(NamedTuple):
    """What a mark may say. All of the alternatives say the same slots."""

    alternatives: tuple[Alternative, ...] = ()
    says: int = 0
    copies: int = 0
    is_loose: bool = False
    """Whether it is left out if another piece says its slot."""


class Fit(NamedTuple):
    piece: Piece
    choices: tuple[Choice, ...]
    says: int
    firm: int
    """What it says whatever else is said."""
    claims: int
    """What no other piece may have too: its optional slots, its sentences, the reply's end."""
    about: int
    """The slots whose values it was written for."""
    words: int
    leads: bool
    cost: float
    cost_to_lead: float
    cost_to_follow: float
    span: tuple[int, int]
    """The places of its first and its last slot in the author's usual order."""
    refers_back: bool
    """Whether it opens with a word such as "It"."""
    ends_on_topic: bool
    """Whether such a word after it would be read as what the reply is about."""


class _Bits(dict[Hashable, int]):
    def __missing__(self, name: Hashable) -> int:
        self[name] = bit = 1 << len(self)
        return bit

    def of(self, names: Iterable[Hashable]) -> int:
        return sum({self[name] for name in names})


class _Facts(NamedTuple):
    """What holds of a piece for every act."""

    piece: Piece
    marks: tuple[tuple[Sentence, int], ...]
    copies: int
    says: int
    claims: int
    about: int
    words: int
    required: int
    has_words: bool
    cost: float
    cost_to_lead: float
    cost_to_follow: float
    refers_back: bool
    ends_on_topic: bool


class _Traits(NamedTuple):
    """What holds of an alternative for every act."""

    copies: int
    tests: int
    words: int
    is_said: bool
    is_forbidden: bool


class Fitter:
    def __init__(self, material: Material) -> None:
        self.material, self._never = material, phrase_pattern(material.never)
        self.bits, self._stems = _Bits(), _Bits()
        self.slots = self.bits.of(material.slots)
        self.uncounted = self.bits.of(material.units | material.tested)
        self.required = self.bits.of(material.required)
        self._optional = self.slots & ~self.bits.of(material.repeatable | material.units)
        self._light = word_lists(material.language).function_words | word_lists(material.language).light
        pieces = pieces_of(material)
        kept = [piece for piece in pieces if piece.is_kept]
        for group in material.kept:  # any one of a group's sentences will do
            members, kept = [_sentences(piece)[0] for piece in kept[: len(group)]], kept[len(group) :]
            self.bits.update(dict.fromkeys(map(_name, members), self.bits[_name(members[0])]))
        self._main_point = (
            next((self._words(each.plain) for each in _sentences(pieces[0])), 0) if pieces else 0
        )
        self._facts = [
            self._facts_of(piece)
            for piece in pieces
            if piece.is_kept or not any(self._is_forbidden(each.plain) for each in _sentences(piece))
        ]

    @cached_property
    def _traits(self) -> dict[Alternative, _Traits]:
        marks = (sentence.marks[at] for facts in self._facts for sentence, at in facts.marks)
        return {
            each: _Traits(
                self.bits.of(each.wording.slots),
                self.bits.of(slot for slot, _ in each.tests),
                self._words(each.wording),
                bool(str(each.wording).strip()),
                self._is_forbidden(each.wording),
            )
            for mark in marks
            for each in mark.alternatives
        }

    def _is_forbidden(self, wording: Wording) -> bool:
        return bool(self._never and self._never.search(skeleton(wording)))

    def _words(self, wording: Wording) -> int:
        words = (token.strip().casefold() for token in tokenize(wording))
        return self._stems.of(stem(w) for w in words if len(w) > 2 and w.isalpha() and w not in self._light)

    def _facts_of(self, piece: Piece) -> _Facts:
        sentences, bits = _sentences(piece), self.bits
        firm = sentences if piece.needs_question else piece.sentences
        names = bits.of(_name(each) for each in firm if each.key or piece.is_kept)
        copies = bits.of(slot for each in sentences for slot in each.plain.slots)
        ends = [
            name
            for name, has in ((0, piece.needs_question), (1, piece.position is Position.LAST_OF_BODY))
            if has
        ]
        words = self._words(Wording.join(each.plain for each in firm))
        required = self.required & bits.of(slot for each in sentences for slot in each.fullest.slots)
        opens, is_greeting = (
            piece.leads,
            bool(piece.sentences and _OPENING.match(skeleton(sentences[0].fullest))),
        )
        return _Facts(
            piece,
            tuple((each, at) for each in sentences for at in range(len(each.marks))),
            copies,
            says=copies | names | bits.of(piece.says),
            claims=copies & self._optional | names | bits.of(ends),
            about=bits.of(slot for slot, key in piece.values if (slot, key) in self.material.worded),
            words=0 if piece.is_kept else words,
            required=required,
            has_words=not all(each.is_optional for each in sentences),
            cost=_SENTENCE * len(firm) * (not piece.is_kept) + _SHORTENED * (not piece.is_whole),
            cost_to_lead=_NO_MAIN_POINT
            * ((not words & self._main_point) + 2 * bool(self.required & ~required)),
            cost_to_follow=0
            if piece.is_kept
            else _JOINED + opens * (_FIRST_SENTENCE + _MOVED_OPENING * is_greeting),
            refers_back=not piece.leads and refers_back(sentences[0], self.material.language),
            ends_on_topic=all(
                refers_back(each, self.material.language)
                or not self.material.required.isdisjoint(each.plain.slots)
                for each in piece.sentences[-1:]
            ),
        )

    def fits(self, held: Held, ruled_out: RuledOut = NOTHING) -> Iterator[Fit]:
        bits, worded = self.bits, self.material.worded
        copyable = bits.of(slot for slot, key in held.items() if (slot, key) not in worded)
        special = copyable & bits.of(slot for slot, key in held.items() if key != ANY)
        tested = bits.of(self.material.tested)
        unsuited = {(slot, word) for slot, key, word in self.material.unsuited if held.get(slot) == key}
        missing = self.slots & ~bits.of(held)
        for facts in self._facts:
            piece = facts.piece
            if facts.copies & missing:
                continue
            if piece.values and any(
                slot not in held or key not in (ANY, held[slot]) for slot, key in piece.values
            ):
                continue
            if unsuited and any(_has(each.plain, unsuited) for each in _sentences(piece)):
                continue
            own = bits.of(slot for slot, key in piece.values if key != ANY) if piece.values else 0
            # What `when` has settled is not for the usual examples to say.
            allowed = (copyable | own) & ~(0 if piece.leads or piece.is_kept else tested)
            if not facts.copies & ~allowed:
                forms = product(
                    *(
                        self._choices(
                            suiting(sentence, at, ruled_out), sentence.needed[at], held, allowed, unsuited
                        )
                        for sentence, at in facts.marks
                    )
                )
                for choices in islice(forms, _MOST_FORMS):
                    yield self._fit(facts, choices, special & ~own)

    def _choices(
        self, mark: Mark, is_needed: bool, held: Held, copyable: int, unsuited: set[tuple[str, str]]
    ) -> list[Choice]:
        """Those that say most come first. With none, the sentence cannot be said."""
        bits, tested = self.bits, mark.tested & held.keys()
        meant = [
            each for each in mark.alternatives if each.tests and all(held.get(s) == k for s, k in each.tests)
        ]
        if not meant and (tested or not mark.tested):
            meant = [each for each in mark.alternatives if not each.tests]
        meant = [each for each in meant if held.keys() >= set(each.wording.slots)]
        groups: dict[tuple[int, int], list[Alternative]] = {}
        for each in meant:
            copies, own, _, is_said, is_forbidden = self._traits[each]
            if not (
                copies & ~(copyable | own) or is_forbidden or (unsuited and _has(each.wording, unsuited))
            ):
                says = copies | (own or bits.of(tested)) if is_said else 0
                groups.setdefault((says, copies), []).append(each)
        choices = [Choice(tuple(alike), *key) for key, alike in groups.items()]
        choices.sort(key=lambda choice: -choice.says.bit_count())
        is_span = len(mark.alternatives) == 1 or all(each.tests for each in mark.alternatives)
        if is_needed or (meant and not is_span):
            return choices
        if (
            len(choices) == 1
            and (choices[0].says & ~self.uncounted).bit_count() < 2
            and not choices[0].says & self.required
        ):
            return [choices[0]._replace(is_loose=bool(choices[0].says & ~self.uncounted))]
        return [*choices, Choice()]

    def _fit(self, facts: _Facts, choices: tuple[Choice, ...], special: int) -> Fit:
        says = firm = facts.says
        claims, about, words, cost, general = facts.claims, facts.about, facts.words, facts.cost, facts.copies
        for alternatives, slots, copies, is_loose in choices:
            says |= slots
            if alternatives and not alternatives[0].tests:
                general |= copies
            if alternatives and not is_loose:
                firm, claims = firm | slots, claims | copies & self._optional
                about |= slots & ~copies
                words |= self._traits[alternatives[0]].words
        cost += _LEFT_OUT * min(sum(not choice.alternatives for choice in choices), _MOST_LEFT_OUT)
        own = says & self._optional
        is_silent = not (facts.has_words or any(choice.alternatives for choice in choices))
        return Fit(
            facts.piece, choices, says, firm, claims, about, words,
            facts.piece.leads and not (facts.required & ~says or is_silent),
            cost + _NOT_FOR_THIS_VALUE * (general & special).bit_count(),
            facts.cost_to_lead, facts.cost_to_follow,
            ((own & -own).bit_length(), own.bit_length()), facts.refers_back, facts.ends_on_topic,
        )  # fmt: skip


def suiting(sentence: Sentence, at: int, ruled_out: RuledOut) -> Mark:
    """A sentence's mark, with those of its alternatives that are left."""
    mark = sentence.marks[at]
    if not ruled_out:
        return mark
    return Mark(tuple(each for each in mark.alternatives if (sentence.text, at, each) not in ruled_out))


def _sentences(piece: Piece) -> tuple[Sentence, ...]:
    return (*piece.sentences, piece.question) if piece.question else piece.sentences


def _has(wording: Wording, unsuited: set[tuple[str, str]]) -> bool:
    return any((slot, after) in unsuited for slot, _, after in wording.neighbours)


def _name(sentence: Sentence) -> tuple[str]:
    """Of its bit, and never a slot's."""
    return (sentence.key or sentence.text,)
