"""Builds the lattice of a bot's script: its examples whole, and every sound way to recombine them."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from statistics import mean

from rasa_neural_nlg.acts import ANY, DialogueAct, value_key
from rasa_neural_nlg.bot.project import Response
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import FACT, FIRST_NODE, LAST_NODE, Lattice
from rasa_neural_nlg.text.address import without_address
from rasa_neural_nlg.text.tokens import detokenize, slot_of, tokenize
from rasa_neural_nlg.text.wording import Wording

from .align import Aligner
from .atoms import Atom, Atoms, atomise, is_stop, merge, slots_of, split_sentences, words_of
from .grammar import Grammar, Written
from .substitute import with_substitutions
from .weave import NEW_SENTENCE, OUT_OF_PLACE, Loom, Weaver
from .word_classes import WordClasses

_DOUBTS = (0.0, 2.0, 4.5)
_SLACK = 0.8


def build_lattice(response: Response, script: Script, language: str, extra: Sequence[Example] = ()) -> Lattice:
    examples = _generalised([*script.examples, *extra])
    stated = frozenset().union(*script.facts)

    def is_allowed(wording: Wording) -> bool:
        is_current = not script.facts or wording.facts <= stated
        return is_current and not (response.never and response.never.search(str(wording)))

    loom = Loom(is_allowed)
    atoms = list(map(atomise, examples))
    sentences = [{merge(each).words for each in split_sentences(example)} for example in atoms]
    constant = sorted(set.intersection(*sentences)) if script.composes else []
    marks = frozenset((f"{FACT}sentence {number}", ANY) for number in range(len(constant)))
    for example, whole in zip(examples, map(merge, atoms), strict=True):
        says = whole.says | frozenset(example.worded.items()) | marks
        loom.add(FIRST_NODE, LAST_NODE, (replace(whole, says=says),))
    facts = [(name, tuple[str, ...]()) for name, _ in sorted(marks)]
    if script.composes:
        _recombine(loom, examples, atoms, constant, script.required, language)
        facts += _facts_to_keep(script, examples)
    return Lattice(loom.edges(), usual_order(examples), tuple(facts), _SLACK)


def usual_order(examples: Sequence[Example]) -> tuple[str, ...]:
    positions: dict[str, list[float]] = {}
    for example in examples:
        slots = [*example.wording.slots, *example.worded]
        for at, slot in enumerate(slots):
            positions.setdefault(slot, []).append((at + 0.5) / len(slots))
    return tuple(sorted(positions, key=lambda slot: mean(positions[slot])))


def _generalised(examples: Sequence[Example]) -> list[Example]:
    """Frees a marked value's wording for any value, unless it is worded in a way of its own."""

    def contexts(example: Example, slot: str) -> tuple[str, str]:
        """The words beside the slot, as far as they can be its own."""
        words = ["", *(token.strip().casefold() for token in tokenize(example.wording)), ""]
        at = words.index(f"{{{slot}}}".casefold())
        return words[at - 1], words[at + 1] if words[at + 1].isalpha() else ""

    values: dict[str, dict[tuple[str, str], set[str]]] = {}
    for example in examples:
        for slot, item in example.act.named().items():
            if slot in example.wording.slots:
                values.setdefault(slot, {}).setdefault(contexts(example, slot), set()).add(value_key(item.value))

    def is_general(example: Example, slot: str) -> bool:
        seen, context = values[slot], contexts(example, slot)
        # The thing that every example is about is never what a clause was written for.
        if ANY in seen[context] or all(slot in each.wording.slots for each in examples) and example.wording.slots[0] == slot and len(example.slots) > 1 and not context[0]:
            return True
        if any(ANY in each for each in seen.values()):
            return False
        return len(seen[context]) == max(map(len, seen.values())) and context == max(seen, key=lambda c: len(seen[c])) or len(seen[context]) > 1 and len(seen[context]) == max(map(len, seen.values()))

    return [
        replace(
            example,
            act=DialogueAct(
                tuple(
                    item._replace(value=ANY) if item.slot in example.wording.slots and item.value and is_general(example, item.slot) else item
                    for item in example.act
                )
            ),
        )
        for example in examples
    ]


def _facts_to_keep(script: Script, examples: Sequence[Example]) -> list[tuple[str, tuple[str, ...]]]:
    """The numbers and links of every variation, each with the optional slots that it only comes with."""
    facts = []
    for fact in sorted(frozenset.intersection(*script.facts) if script.facts else ()):
        beside = [
            slots_of(sentence) | (frozenset(example.worded) if slots_of(sentence) else frozenset())
            for example in examples
            for sentence in split_sentences(atomise(example))
            if fact in detokenize(merge(sentence).tokens).facts
        ]
        always = all(fact in example.wording.facts for example in examples)
        tied = frozenset() if always or not beside else frozenset.intersection(*beside) - script.required
        facts.append((FACT + fact, tuple(sorted(tied))))
    return facts


def _recombine(
    loom: Loom,
    examples: Sequence[Example],
    atoms: Sequence[Atoms],
    constant: Sequence[tuple[str, ...]],
    required: Collection[str],
    language: str,
) -> None:
    """A reply is an introduction, a first sentence, later sentences and a closing."""
    topics = [slot for slot in required if all(slot in example.wording.slots for example in examples)]
    classes = WordClasses([each for example in atoms for each in split_sentences(example)], topics, language)
    aligner = Aligner(examples, atoms, classes, noise=0.0)
    start, later, closing = loom.node(), loom.node(), loom.node()
    written: list[Written] = []
    openings: list[tuple[Atoms, bool]] = []
    closings: list[tuple[Atoms, frozenset[str]]] = []

    def marked(sentence: Atoms) -> Atoms:
        whole = merge(sentence)
        number = constant.index(whole.words) if whole.words in constant else None
        return (whole,) if number is None else (replace(whole, says=whole.says | {(f"{FACT}sentence {number}", ANY)}),)

    wholes = []
    for example, unaligned in zip(examples, atoms, strict=True):
        if (aligned := aligner.align(example, unaligned)) is None:
            continue
        sentences = split_sentences(aligned)
        telling = [at for at, sentence in enumerate(sentences) if _tells(sentence)]
        if not telling:
            wholes.append((sum(map(marked, sentences), ()), True, True))
            continue
        first = sentences[telling[0]]
        # After "I found a flight.", "It leaves ..." is a later sentence; after "Good news!" it is not.
        continues = telling[0] > 0 and classes.has(first[0], "pronoun") and not classes.has(first[0], "determiner")
        openings.append((sum(map(marked, sentences[: telling[0]]), ()), continues))
        asides = [sentence for at, sentence in enumerate(sentences) if at > telling[0] and at not in telling]
        closings.append((sum(map(marked, asides), ()), example.slots))
        for at in telling:
            opens = at == telling[0] and not continues
            if merge(sentences[at]).words in constant:
                wholes.append((marked(sentences[at]), opens, is_stop(sentences[at][-1])))
            else:
                written.append(Written(sentences[at], opens))
    written = with_substitutions(written, classes)
    wholes += [(each.atoms, each.opens, is_stop(each.atoms[-1])) for each in written]
    grammar = Grammar(written, classes, _DOUBTS)
    weaver = Weaver(loom, grammar, [each.atoms for each in written], kind="")
    weaver.sentences(start, later, closing, opening=True)
    weaver.sentences(later, later, closing, opening=False)
    for sentence, opens, has_stop in wholes:
        is_slotless = not any(not slot.startswith(FACT) for slot in slots_of(sentence))
        source, cost = (FIRST_NODE if is_slotless else start, 0.0) if opens else (later, NEW_SENTENCE)
        if not is_slotless:
            loom.add(source, closing, sentence, cost)
        if not sentence[-1].words[-1].endswith("?") or not is_slotless:
            loom.add(source, later, sentence if has_stop else sentence + weaver.closed(()), cost + 1.0 * is_slotless)
    for opening, continues in openings:
        loom.add(FIRST_NODE, later if continues else start, opening)
    _add_closings(loom, closing, closings, weaver.closed)


def _tells(sentence: Atoms) -> bool:
    """Whether it says a slot, other than to greet the user by name."""
    wording = detokenize(merge(sentence).tokens)
    return any(without_address(wording, slot) != Wording.plain(re.sub(r",? ?\{[^{}]*\}", "", str(wording))) for slot in slots_of(sentence))


def _add_closings(
    loom: Loom, source: int, closings: Sequence[tuple[Atoms, frozenset[str]]], closed: Callable[[Atoms], Atoms]
) -> None:
    """A closing such as "Don't be late!" stays with the slots that all its examples have."""
    beside: dict[tuple[str, ...], frozenset[str]] = {}
    for atoms, slots in closings:
        beside[words_of(atoms)] = beside.get(words_of(atoms), slots) & slots
    for atoms, _ in closings:
        needs = Atom((), needs=frozenset((slot, ANY) for slot in beside[words_of(atoms)] if atoms))
        loom.add(source, LAST_NODE, (*atoms, needs))
        loom.add(source, LAST_NODE, atoms, OUT_OF_PLACE - 2)
