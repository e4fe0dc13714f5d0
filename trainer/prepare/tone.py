"""Keeps "Good news!" and "Unfortunately," with the values that they were written for."""

from collections.abc import Sequence
from dataclasses import replace

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.generator.lattice import Claim

from .atoms import Atoms, split_sentences, words_of
from .word_classes import WordClasses

_LONGEST_INTERJECTION = 4


def interjection(sentence: Atoms) -> Atoms:
    """The few words before a sentence's first pause or its end, if they say no slot."""
    for at, atom in enumerate(sentence[: _LONGEST_INTERJECTION + 1]):
        if atom.is_anchor:
            break
        if atom.is_mark or atom.word in ("-", "–", "—"):
            return sentence[:at]
    return ()


def with_tone(examples: Sequence[Atoms]) -> list[Atoms]:
    """Each interjection needs the values said in words that all of its examples share."""
    shared: dict[tuple[str, ...], frozenset[Claim]] = {}
    for example in examples:
        claims = frozenset(claim for atom in example for claim in atom.says if claim[1] != ANY)
        for words in map(words_of, map(interjection, split_sentences(example))):
            shared[words] = shared.get(words, claims) & claims

    def marked(sentence: Atoms) -> Atoms:
        if not (words := words_of(interjection(sentence))):
            return sentence
        return (replace(sentence[0], needs=sentence[0].needs | shared[words]), *sentence[1:])

    return [sum(map(marked, split_sentences(example)), ()) for example in examples]


def without_tone(sentence: Atoms, classes: WordClasses) -> Atoms:
    """Less an interjection that suits one value, lest it come before another: "Sadly, it costs {price}"."""
    words = interjection(sentence)
    rest = sentence[len(words) + 1 :]
    if not (words and words[0].needs and len(rest) > 2 and sentence[len(words)].word in (",", ":")):
        return sentence
    rest = rest[classes.has(rest[0], "and", "but") and not rest[0].says :]
    return (rest[0].with_case(upper=classes.has_capitals), *rest[1:])
