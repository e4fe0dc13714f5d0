"""Cuts a crowd-written sentence into one chunk a slot.

Such text is too uneven for the grammar that a bot's examples get. Here a chunk has only a rough form,
and the network learns which joints suit which chunks.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, takewhile

from .atoms import Atom, Atoms, slots_of, words_of
from .word_classes import WordClasses


class Form(Enum):
    SUBJECT = auto()
    """An opening that waits for its verb: "the {name}"."""
    OPENING = auto()
    PREDICATE = auto()
    PHRASE = auto()
    THING = auto()
    CLAUSE = auto()


@dataclass(frozen=True)
class Chunk:
    joint: Atoms
    """What leads from the chunk before: ", and", ". it", or nothing."""
    body: Atoms
    form: Form

    @property
    def completes_subject(self) -> bool:
        return bool(self.body) and self.form is Form.PREDICATE and not self.joint


def run_together(chunks: Iterable[Chunk]) -> Atoms:
    return tuple(atom for chunk in chunks for atom in chunk.joint + chunk.body)


class Chunker:
    def __init__(self, classes: WordClasses) -> None:
        self._classes = classes

    def cut(self, atoms: Atoms) -> list[Chunk]:
        """Slotless chunks included. The last may have a joint alone: the full stop."""
        starts = [0]
        for at in range(1, len(atoms)):
            if self._starts_chunk(atoms, at, since=starts[-1]):
                starts.append(at)
        chunks = []
        for start, end in pairwise([*starts, len(atoms)]):
            joint = tuple(takewhile(self._is_link, atoms[start:end])) if start else ()
            body = atoms[start + len(joint) : end]
            if start and self._has_stray_copula(body):
                joint, body = joint[:-1] or joint, body[1:]
            chunks.append(Chunk(joint, body, self._form(body)))
        return chunks

    def inner(self, chunk: Chunk) -> Iterator[Chunk]:
        """The smaller chunks in one: "is in the {area}" holds "in the {area}", "has a {x}" holds "a {x}"."""
        classes, body = self._classes, chunk.body
        anchor = next(at for at, atom in enumerate(body) if atom.says)
        if any(classes.has(atom, "negator") for atom in body[:anchor]):
            return
        for at in range(1, anchor + 1):
            before, rest = body[at - 1], body[at:]
            if classes.has(before, "copula"):
                if classes.has(rest[0], "preposition"):
                    yield Chunk((), rest, Form.PHRASE)
            elif classes.has(before, "with") or (at == 1 and classes.has(before, "verb")):
                has_article = len(rest) > 1 and classes.has(rest[0], "determiner")
                if has_article and self._form(rest) is Form.THING:
                    yield Chunk((), rest, Form.THING)

    def _is_link(self, atom: Atom) -> bool:
        is_link_word = self._classes.has(atom, "and", "but", "relative", "pronoun", "additive")
        return not atom.says and (atom.is_mark or is_link_word)

    def _is_verb(self, atoms: Atoms, at: int) -> bool:
        follows_article = (
            at and self._classes.has(atoms[at - 1], "determiner") and not self._is_link(atoms[at - 1])
        )
        return self._classes.has(atoms[at], "verb") and not follows_article

    def _is_participle(self, atom: Atom) -> bool:
        return not atom.says and bool(self._classes.participle.fullmatch(atom.word))

    def _starts_chunk(self, atoms: Atoms, at: int, since: int) -> bool:
        classes, atom, before = self._classes, atoms[at], atoms[at - 1]
        has_slot = bool(slots_of(atoms[since:at]))
        if self._is_link(atom) or self._is_link(before):
            return not self._is_link(before)
        if self._is_verb(atoms, at):
            return has_slot and not self._is_verb(atoms, at - 1)
        leads_on = any(classes.has(each, "preposition", "determiner") for each in atoms[at + 1 : at + 2])
        if not (classes.has(atom, "preposition", "subordinator") or (self._is_participle(atom) and leads_on)):
            return False
        if classes.has(before, "preposition") or (self._is_participle(before) and at == since + 1):
            return False
        has_noun = classes.is_content(before) and any(
            classes.has(each, "determiner") for each in atoms[since:at]
        )
        # "good" in "a place good for {meal}" goes with what follows.
        return has_slot or (has_noun and not (at > 2 and atoms[at - 2].word == classes.commonest_noun))

    def _has_stray_copula(self, body: Atoms) -> bool:
        """Where "it's" was written for "its" and then spelt out: "it is phone number is {phone}"."""
        copulas = [at for at, atom in enumerate(body) if self._classes.has(atom, "copula")]
        return len(copulas) > 1 and copulas[0] == 0 and self._classes.is_content(body[1])

    def _form(self, body: Atoms) -> Form:
        classes = self._classes
        if not body or classes.has(body[0], "verb"):
            return Form.PREDICATE
        is_subject = any(classes.has(atom, "verb") for atom in body[1:2])
        if classes.has(body[0], "preposition", "subordinator") or (
            self._is_participle(body[0]) and not is_subject
        ):
            return Form.PHRASE
        return Form.CLAUSE if any(classes.has(word, "verb") for word in words_of(body)) else Form.THING
