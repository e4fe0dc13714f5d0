"""Strings sentences into replies: an introduction, a first sentence, later sentences and a closing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE, Claim
from rasa_neural_nlg.text.address import without_address
from rasa_neural_nlg.text.tokens import detokenize

from .atoms import Atom, Atoms, is_stop, merge, slots_of, split_sentences, words_of
from .grammar import Grammar, Written
from .loom import Loom
from .substitute import with_substitutions
from .weave import NEW_SENTENCE, Joins, Weaver
from .word_classes import WordClasses

_DOUBTS = (0.0, 2.0, 4.5)
_BACK_TO_TOPIC = 1.0
_BARE_START = 1.0
"""For carrying on after an example that says no slot."""
_STRAY_CLOSING = 2.0


class Replies:
    def __init__(self, classes: WordClasses, constant: Mapping[tuple[str, ...], Claim]) -> None:
        """`constant` holds the sentences that every example has, each with the fact that it counts as."""
        self._classes, self._constant = classes, constant
        self._sentences: list[Written] = []
        self._slotless: list[Atoms] = []
        self._introductions: list[tuple[Atoms, bool]] = []
        self._closings: list[tuple[Atoms, frozenset[str]]] = []

    def add(self, example: Atoms) -> None:
        sentences = split_sentences(example)
        telling = [at for at, sentence in enumerate(sentences) if _tells(sentence)]
        if not telling:
            self._slotless.append(self._whole(sentences))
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
        free = with_substitutions([each for each in self._sentences if each not in fixed], self._classes)
        grammar = Grammar(free, self._classes, _DOUBTS)
        weaver = Weaver(loom, grammar, [each.atoms for each in free])
        start, joins = loom.node(), Joins(*(loom.node() for _ in Joins._fields))
        for after in (joins.after_topic, joins.after_other):
            loom.add(after, joins.before_other)
            loom.add(after, joins.before_topic, (), _BACK_TO_TOPIC * (after == joins.after_other))
        weaver.sentences(joins, start)
        weaver.sentences(joins, None)
        for sentence in (*fixed, *free):
            source, target = joins.around(sentence.opens or grammar.is_about_topic(sentence.atoms))
            source, cost = (start, 0.0) if sentence.opens else (source, NEW_SENTENCE)
            whole = self._whole([sentence.atoms])
            loom.add(source, joins.closing, whole, cost)
            loom.add(
                source, target, whole if is_stop(sentence.atoms[-1]) else whole + weaver.closed(()), cost
            )
        for atoms in self._slotless:
            if atoms[-1].words[-1].endswith((".", "!")):
                loom.add(FIRST_NODE, joins.after_topic, atoms, _BARE_START)
        for atoms, continues in self._introductions:
            loom.add(FIRST_NODE, joins.after_topic if continues else start, atoms)
        self._add_closings(loom, joins.closing)

    def _add_closings(self, loom: Loom, source: int) -> None:
        """A closing such as "Don't be late!" stays with the slots that all its examples have, if it can."""
        beside: dict[tuple[str, ...], frozenset[str]] = {}
        for atoms, slots in self._closings:
            beside[words_of(atoms)] = beside.get(words_of(atoms), slots) & slots
        for atoms, _ in self._closings:
            needs = Atom((), needs=frozenset((slot, ANY) for slot in beside[words_of(atoms)] if atoms))
            loom.add(source, LAST_NODE, (*atoms, needs))
            loom.add(source, LAST_NODE, atoms, _STRAY_CLOSING)


def _tells(sentence: Atoms) -> bool:
    """Whether it says a slot, other than to greet the user by name."""
    slots = slots_of(sentence)
    return len(slots) > 1 or any(
        without_address(detokenize(merge(sentence).tokens), slot) is None for slot in slots
    )
