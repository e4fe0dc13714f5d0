"""Strings sentences into replies: an introduction, a first sentence, later sentences and a closing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mean

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE, Claim
from rasa_neural_nlg.language.address import without_address
from rasa_neural_nlg.language.tokens import detokenize

from .antecedents import with_antecedents
from .atoms import Atom, Atoms, is_emoji, is_stop, merge, slots_of, split_sentences, words_of
from .grammar import Grammar, Written
from .loom import Loom
from .spares import spare_sentences
from .substitute import with_substitutions
from .tone import without_tone
from .weave import NEW_SENTENCE, Joins, Starts, Weaver
from .word_classes import WordClasses

_BACK_TO_TOPIC = 2.1
_BARE_START = 1.0
"""For carrying on after an example that says no slot."""
_STRAY_CLOSING = 2.0
_SECOND_EXCLAMATION, _AFTER_QUESTION, _LATE_QUESTION, _SECOND_QUESTION = 1.0, 0.9, 3.0, 9.0
_CHECK_LOST, _QUESTION_NOT_LAST = 7.0, 2.0
"""For ending with a statement where the author ends by asking: with "Is that right?" at hand, or without."""


class Replies:
    def __init__(self, classes: WordClasses, constant: Mapping[tuple[str, ...], Claim]) -> None:
        """`constant` holds the sentences that every example has, each with the fact that it counts as."""
        self._classes, self._constant = classes, constant
        self._sentences: list[Written] = []
        self._slotless: list[Atoms] = []
        self._introductions: list[tuple[Atoms, bool]] = []
        self._closings: list[tuple[Atoms, frozenset[str]]] = []
        self._ends_asking: list[bool] = []

    def add(self, example: Atoms) -> None:
        sentences = split_sentences(example)
        telling = [at for at, sentence in enumerate(sentences) if _tells(sentence)]
        self._ends_asking.append(_is_question(example))
        if not telling:
            is_two_parts = len(sentences) > 1 and _is_question(example)
            self._slotless.append(self._whole(sentences[: len(sentences) - is_two_parts]))
            self._closings += [(self._whole(sentences[-1:]), frozenset())] * is_two_parts
            return
        first, word = telling[0], sentences[telling[0]][0]
        # After "I found a flight.", "It leaves ..." is a later sentence. Not so "Your ..." after "Good news!"
        continues = (
            first > 0 and self._classes.has(word, "pronoun") and not self._classes.has(word, "determiner")
        )
        self._introductions.append((self._whole(sentences[:first]), continues))
        self._sentences += [Written(sentences[at], at == first and not continues) for at in telling]
        asides = [sentence for at, sentence in enumerate(sentences) if at > first and at not in telling]
        self._closings.append((self._whole(asides), slots_of(example)))

    def _whole(self, sentences: Sequence[Atoms]) -> Atoms:
        """One atom for each sentence, marked if every reply must have it."""
        return tuple(
            replace(atom, says=atom.says | {self._constant[atom.words]})
            if atom.words in self._constant
            else atom
            for atom in map(merge, sentences)
        )

    def weave(self, loom: Loom) -> None:
        fixed = [each for each in self._sentences if merge(each.atoms).words in self._constant]
        free = with_antecedents([each for each in self._sentences if each not in fixed], self._classes)
        free = with_substitutions(free, self._classes)
        plain = [replace(each, atoms=without_tone(each.atoms, self._classes)) for each in free]
        grammar = Grammar(plain, spare_sentences(plain, self._classes), self._classes)
        topic, weaver = grammar.topic, Weaver(loom, grammar, [each.atoms for each in free])
        starts, joins = Starts(loom.node(), loom.node()), Joins(*(loom.node() for _ in Joins._fields))
        may_have_asked = any(each.opens and _asks(each) for each in free)
        for after in (joins.after_topic, joins.after_other):
            loom.add(after, joins.before_other)
            loom.add(after, joins.before_topic, (), _BACK_TO_TOPIC * (after == joins.after_other))
            loom.add(after, joins.before_question, (), _LATE_QUESTION * may_have_asked)
        loom.add(joins.after_question, joins.before_other, (), self._cost_after_question())
        loom.add(joins.after_question, joins.before_topic, (), self._cost_after_question())
        loom.add(joins.after_question, joins.before_question, (), _SECOND_QUESTION)
        weaver.sentences(joins, starts)
        weaver.sentences(joins, None)
        for sentence in (*fixed, *free):
            is_topic = (topic.is_presented_by if sentence.opens else topic.is_subject_of)(sentence.atoms)
            source, target = joins.around(is_topic, _asks(sentence))
            source, cost = (starts.of(sentence.atoms), 0.0) if sentence.opens else (source, NEW_SENTENCE)
            cost += topic.cost_of_pronoun(sentence.atoms) * (not sentence.opens)
            whole = self._whole([sentence.atoms])
            loom.add(source, joins.end(_asks(sentence)), whole, cost)
            is_closed = is_stop(sentence.atoms[-1]) or is_emoji(sentence.atoms[-1])
            loom.add(source, target, whole if is_closed else whole + weaver.closed(()), cost)
        for atoms in self._slotless:
            if atoms[-1].words[-1].endswith((".", "!")):
                loom.add(FIRST_NODE, joins.after_topic, atoms, _BARE_START)
        for atoms, continues in self._introductions:
            loom.add(FIRST_NODE, joins.after_topic if continues else starts.plain, atoms)
            if not continues:
                loom.add(FIRST_NODE, starts.exclaiming, atoms, _SECOND_EXCLAMATION * bool(atoms))
        self._add_closings(loom, joins)

    def _cost_after_question(self) -> float:
        """A question comes last, unless the author goes on after one."""
        goes_on = any(_asks(before) and not after.opens for before, after in pairwise(self._sentences))
        return 0.0 if goes_on else _AFTER_QUESTION

    def _add_closings(self, loom: Loom, joins: Joins) -> None:
        """A closing such as "Don't be late!" stays with the slots that all its examples have, if it can."""
        beside: dict[tuple[str, ...], frozenset[str]] = {}
        for atoms, slots in self._closings:
            beside[words_of(atoms)] = beside.get(words_of(atoms), slots) & slots
        has_check = any(_is_question(atoms) for atoms, _ in self._closings)
        must_ask = mean(self._ends_asking or [False]) >= 0.75
        unasked = must_ask * (_CHECK_LOST if has_check else _QUESTION_NOT_LAST)
        for atoms, _ in self._closings:
            needs = Atom((), needs=frozenset((slot, ANY) for slot in beside[words_of(atoms)] if atoms))
            asks = _is_question(atoms)
            for source, cost in (
                (joins.end(False), unasked * (not asks)),
                (joins.end(True), _SECOND_QUESTION * asks),
            ):
                loom.add(source, LAST_NODE, (*atoms, needs), cost)
                loom.add(source, LAST_NODE, atoms, cost + _STRAY_CLOSING)


def _is_question(atoms: Atoms) -> bool:
    """Whether the last sentence is one, emoji or not."""
    return "?" in "".join(words_of(atoms)[-2:])


def _asks(sentence: Written) -> bool:
    return sentence.atoms[-1].word.startswith("?")


def _tells(sentence: Atoms) -> bool:
    """Whether it says a slot, other than to greet the user by name."""
    slots = slots_of(sentence)
    return len(slots) > 1 or any(
        without_address(detokenize(merge(sentence).tokens), slot) is None for slot in slots
    )
