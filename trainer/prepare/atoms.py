"""Atom: the smallest piece that recombination moves. "{currency}{amount}" and "(about {n} km)" are one."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rasa_neural_nlg.acts import value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import Claim
from rasa_neural_nlg.language.tokens import slot_of, tokenize

STOPS = frozenset(".!?…。！？؟।")
PAUSES = frozenset(",;:،")
_CLOSERS = {"(": ")", "[": "]", '"': '"', "“": "”", "„": "“", "«": "»"}
_ABBREVIATIONS = frozenset(
    {
        "approx",
        "bzw",
        "ca",
        "dr",
        "etc",
        "incl",
        "inkl",
        "mr",
        "mrs",
        "ms",
        "no",
        "nr",
        "prof",
        "sr",
        "sra",
        "st",
        "tel",
    }
)
_AFTER_ORDINAL = frozenset({"etage", "klasse", "obergeschoss", "og", "platz", "semester", "stock"})
"""German writes an ordinal with a full stop: "im {floor}. Stock"."""


@dataclass(frozen=True)
class Atom:
    tokens: tuple[str, ...]
    says: frozenset[Claim] = frozenset()
    needs: frozenset[Claim] = frozenset()
    governor: str = ""
    """If set, the atom stands for a list of the things that follow this word: "has [a, b and c]"."""

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple("".join(self.tokens).casefold().replace("’", "'").split())

    @cached_property
    def word(self) -> str:
        return self.words[0] if self.words else ""

    @cached_property
    def copied(self) -> frozenset[str]:
        return frozenset(filter(None, map(slot_of, self.tokens)))

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(slot for slot, _ in self.says)

    @property
    def is_anchor(self) -> bool:
        return bool(self.says or self.governor)

    @property
    def is_worded(self) -> bool:
        return bool(self.slots - self.copied)

    @cached_property
    def is_mark(self) -> bool:
        return bool(self.word) and all(character in STOPS | PAUSES for character in self.word)

    def with_case(self, *, upper: bool) -> "Atom":
        first = self.tokens[0]
        if slot_of(first):
            return self
        at = len(first) - len(first.lstrip())
        letter = first[at].upper() if upper else first[at].lower()
        return replace(self, tokens=(first[:at] + letter + first[at + 1 :], *self.tokens[1:]))

    def needing(self, slots: Collection[str]) -> "Atom":
        """The same words, but no longer counting as the place where these slots are said."""
        moved = frozenset(claim for claim in self.says if claim[0] in slots)
        return replace(self, says=self.says - moved, needs=self.needs | moved) if moved else self


Atoms = tuple[Atom, ...]


def merge(atoms: Iterable[Atom]) -> Atom:
    atoms = tuple(atoms)
    return Atom(
        tuple(token for atom in atoms for token in atom.tokens),
        frozenset(claim for atom in atoms for claim in atom.says),
        frozenset(claim for atom in atoms for claim in atom.needs),
    )


def slots_of(atoms: Iterable[Atom]) -> frozenset[str]:
    return frozenset(slot for atom in atoms for slot in atom.slots)


def words_of(atoms: Iterable[Atom]) -> tuple[str, ...]:
    return tuple(word for atom in atoms for word in atom.words)


def atomise(example: Example) -> Atoms:
    values = {name: value_key(item.value) for name, item in example.act.named().items()}
    tokens = tokenize(example.wording)
    chunks: list[list[str]] = []
    closer = None
    for token in tokens:
        if token[0].isspace() and closer is None:
            chunks.append([])
        chunks[-1].append(token)
        mark = token.strip()
        if mark == closer:
            closer = None
        elif (
            closer is None
            and token[0].isspace()
            and any(each.strip() == _CLOSERS.get(mark) for each in tokens)
        ):
            closer = _CLOSERS[mark]
    has_capitals = example.text != example.text.lower()
    atoms = []
    for chunk, following in zip(chunks, [*chunks[1:], None], strict=True):
        end = len(chunk)
        while end and chunk[end - 1].strip() in STOPS | PAUSES:
            end -= 1
        if following and chunk[end:] == ["."] and _is_abbreviation(chunk[:end], following[0], has_capitals):
            end += 1
        for part in filter(None, (chunk[:end], chunk[end:])):
            slots = filter(None, map(slot_of, part))
            atoms.append(Atom(tuple(part), frozenset((slot, values[slot]) for slot in slots)))
    return tuple(atoms)


def _is_abbreviation(tokens: Sequence[str], following: str, has_capitals: bool) -> bool:
    word = "".join(tokens).strip().casefold()
    starts_small = has_capitals and following.strip()[0].islower()
    is_ordinal = not word[-1:].isalpha() and following.strip().casefold() in _AFTER_ORDINAL
    return "\n" not in following and (starts_small or is_ordinal or word in _ABBREVIATIONS)


def split_sentences(atoms: Atoms) -> list[Atoms]:
    """At full stops and line ends. Trailing emoji stay with their sentence's full stop."""
    sentences: list[list[Atom]] = [[]]
    for atom in atoms:
        current = sentences[-1]
        is_closed = bool(current) and is_stop(current[-1])
        if current and "\n" in atom.tokens[0]:
            sentences.append([atom])
        elif is_closed and not atom.says and not any(c.isalnum() for c in atom.word):
            current[-1] = merge([current[-1], atom])
        elif is_closed or (len(current) > 2 and is_emoji(current[-1]) and atom.tokens[0].strip().istitle()):
            sentences.append([atom])
        else:
            current.append(atom)
    return [tuple(sentence) for sentence in sentences if sentence]


def is_emoji(atom: Atom) -> bool:
    is_symbol = atom.word[:1] > "\u2190" and unicodedata.category(atom.word[0]) == "So"
    return is_symbol and not atom.says


def is_stop(atom: Atom) -> bool:
    return not atom.says and atom.word[:1] in STOPS and not any(c.isalnum() for c in atom.word)
