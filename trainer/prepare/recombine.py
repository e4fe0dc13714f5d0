"""Builds the lattice of a bot's script: its examples whole, and every sound way to recombine them."""

from collections.abc import Sequence
from statistics import mean

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.project import Response
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import FACT, Lattice
from rasa_neural_nlg.language.tokens import detokenize
from rasa_neural_nlg.language.wording import Wording

from .align import Aligner
from .atoms import atomise, merge, slots_of, split_sentences
from .loom import Loom
from .marked_values import generalised
from .plain_words import plain_joints, spelled_out
from .replies import Replies
from .tone import with_tone
from .word_classes import WordClasses

_SLACK = 0.8


def build_lattice(
    response: Response, script: Script, language: str, extra: Sequence[Example] = ()
) -> Lattice:
    examples = generalised([*script.examples, *extra])
    stated = script.value_numbers.union(*script.facts)

    def is_allowed(wording: Wording) -> bool:
        is_current = not script.facts or wording.facts <= stated
        return is_current and not (response.never and response.never.search(str(wording)))

    loom = Loom(is_allowed)
    atoms = [tuple(atom.needing(script.units) for atom in atomise(example)) for example in examples]
    sentences = list(map(split_sentences, atoms))
    shared = set.intersection(*({merge(sentence).words for sentence in each} for each in sentences))
    constant = {words: (f"{FACT}sentence {at}", ANY) for at, words in enumerate(sorted(shared))}
    for example, whole in zip(examples, atoms, strict=True):
        loom.add_whole(example, whole, frozenset(constant.values()))
    facts = [(name, tuple[str, ...]()) for name, _ in constant.values()]
    if script.composes:
        copied = [set(example.wording.slots) for example in examples]
        topics = set.intersection(*copied) - script.units.keys()
        written = [sentence for each in sentences for sentence in each]
        classes = WordClasses(written, topics, language)
        classes.learn_from_author(written)
        # Or "it's" could end up among the words that say a slot, and take its subject along.
        atoms = [
            each if not example.worded else spelled_out(plain_joints(each, classes), classes)
            for example, each in zip(examples, atoms, strict=True)
        ]
        aligner = Aligner(examples, atoms, classes, noise=0.0, value_numbers=script.value_numbers)
        replies = Replies(classes, constant)
        for aligned in with_tone(list(filter(None, map(aligner.align, examples, atoms)))):
            replies.add(aligned)
        replies.weave(loom)
        facts += _facts_to_keep(script, examples)
    return Lattice(loom.edges(), usual_order(examples), tuple(facts), _SLACK, frozenset(script.units))


def usual_order(examples: Sequence[Example]) -> tuple[str, ...]:
    positions: dict[str, list[float]] = {}
    for example in examples:
        slots = [*example.wording.slots, *example.worded]
        for at, slot in enumerate(slots):
            positions.setdefault(slot, []).append((at + 0.5) / len(slots))
    return tuple(sorted(positions, key=lambda slot: mean(positions[slot])))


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
