"""A small corpus made ready for cutting: its atoms, its classes of words, and what it is about."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, takewhile

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.examples import Example

from ..atoms import Atom, Atoms, atomise, merge, split_sentences
from ..word_classes import WordClasses
from .chunks import Chunker, plain
from .english import English
from .slips import mended
from .traces import Traces
from .variants import Variants

ONE = "1"
"""The one copied value that keeps wording of its own: "1 port"."""


class ChunkCorpus:
    def __init__(
        self,
        examples: Sequence[Example],
        labels: Mapping[str, str],
        values: Sequence[str],
        lost: Sequence[frozenset[str]],
    ) -> None:
        """`labels` are the words for each slot, and `values` the copied values. See `Traces` for `lost`."""
        sentences = [each for example in examples for each in split_sentences(atomise(example))]
        self.classes = classes = WordClasses(sentences, _topics(examples), "en")
        atoms = mended([_atoms(example, classes) for example in examples], classes)
        self.examples = list(zip(examples, atoms, strict=True))
        commas = Counter(atom for atom in chain(*atoms) if atom.word == "," and len(atom.tokens) == 1)
        self.comma = tuple(atom for atom, _ in commas.most_common(1)) or (Atom((",",)),)
        """With a space before it, if the corpus has one."""
        self.traces = Traces(self.examples, lost, classes)
        self.faithful = [
            (example, words)
            for (example, words), missing in zip(self.examples, lost, strict=True)
            if not (self.traces.says_more(words, example.slots) if missing else self.traces.has_number(words))
        ]
        """The examples that say no more than their acts, and so may be used whole."""
        self.is_templated = len({example.text for example in examples}) <= 0.9 * len(examples)
        """Whether sentences recur word for word, as a program's do and a crowd's do not."""
        label_words = {word for label in labels.values() for word in label.split()}
        self.chunker = Chunker(classes, *_nouns(self.examples, classes), label_words)
        self.variants = Variants(examples, classes, self.chunker, labels, values, self.traces)
        self.english = English(classes, self.chunker) if classes.language == "en" else None
        self.anchors = _anchors(examples, classes.topics)
        """By act type, the slots that its opening says: the topics, and one that only it has, always."""


def _atoms(example: Example, classes: WordClasses) -> Atoms:
    """An ending is one atom with its word. After a value, as in "{price} -ly", it suits that value only."""
    atoms: list[Atom] = []
    for atom in atomise(example):
        if atoms and atom.word[:1] == "-" and atom.word[1:].isalpha():
            atoms[-1] = replace(merge([atoms[-1], atom]), needs=atoms[-1].says)
        elif atoms and atom.copied and atoms[-1].words == ("an",) and classes.language == "en":
            # The article is chosen when the value is filled in.
            atoms[-1:] = [Atom((atoms[-1].tokens[0][:-1],)), atom]
        elif not atom.says and (expansion := classes.expansions.get(atom.word)):
            subject, *verb = plain(expansion)
            atoms += [subject.with_case(upper=atom.tokens[0].strip()[0].isupper()), *verb]
        else:
            atoms.append(atom)
    return tuple(
        replace(atom, says=frozenset((slot, ONE if value == ONE else ANY) for slot, value in atom.says))
        for atom in atoms
    )


def _nouns(examples: Sequence[tuple[Example, Atoms]], classes: WordClasses) -> tuple[str, set[str]]:
    """The word for what the corpus is about, and any slot that stands in its place: "is a {kind}"."""
    chunker = Chunker(classes)
    beside: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    heads: list[Atom] = []
    for example, atoms in examples:
        for word in {atom.word for atom in atoms}:
            beside[word].append(example.slots - classes.topics)
        for at in range(2, len(atoms)):
            if classes.has(atoms[at - 2], "copula") and classes.has(atoms[at - 1], "determiner"):
                phrase = list(takewhile(lambda atom: atom.copied or chunker.is_plain_word(atom), atoms[at:]))
                heads += phrase[-1:]

    def is_free(word: str) -> bool:
        """A word that comes with one slot, as "range" does, is that slot's."""
        uses = beside[word]
        return len(uses) > 2 and max(Counter(chain(*uses)).values(), default=0) < 0.75 * len(uses)

    words = filter(is_free, sorted({atom.word for atom in heads if not atom.copied}))
    total = Counter(slot for example, _ in examples for slot in example.wording.slots)
    as_head = Counter(slot for atom in heads for slot in atom.copied - classes.topics)
    slots = {slot for slot, count in as_head.items() if count >= max(total[slot] / 3, 3)}
    return max(words, key=lambda word: len(beside[word]), default=""), slots


def _topics(examples: Sequence[Example]) -> list[str]:
    """The slots that mostly come first, among several, and often start the sentence."""
    several = [example.wording for example in examples if len(example.wording.slots) > 1]
    first = Counter(wording.slots[0] for wording in several)
    leading = Counter(wording.slots[0] for wording in several if len(wording.literals[0].split()) < 2)
    total = Counter(slot for wording in several for slot in set(wording.slots))
    return [
        slot
        for slot, count in first.items()
        if count >= max(0.6 * total[slot], len(examples) / 5) and leading[slot] >= count / 4
    ]


def _anchors(examples: Sequence[Example], topics: frozenset[str]) -> defaultdict[str, frozenset[str]]:
    slots = defaultdict(list)
    for example in examples:
        slots[example.act.items[0].kind].append(frozenset(example.wording.slots))
    anchors: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for kind, own in slots.items():
        others = [each for other in slots if other != kind for each in slots[other]]
        anchors[kind] = topics & frozenset().union(*own)
        if len(own) > 1 and others:
            anchors[kind] |= frozenset.intersection(*own).difference(*others)
    return anchors
