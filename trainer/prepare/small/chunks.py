"""Cuts a crowd-written sentence into one chunk a slot.

Such text is too uneven for the grammar that a bot's examples get. Here a chunk has only a rough form,
and the network learns which joints suit which chunks.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, takewhile

from rasa_neural_nlg.language.nouns import plural

from ..atoms import Atom, Atoms, slots_of, words_of
from ..word_classes import WordClasses


class Form(Enum):
    PREDICATE = auto()
    PHRASE = auto()
    THING = auto()
    CLAUSE = auto()
    NAME = auto()
    """A slot's name, as listed after "if you do not care about"."""
    LOOSE = auto()
    """Its part in the sentence is unclear, so it moves only together with its joint."""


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


def plain(text: str) -> Atoms:
    return tuple(Atom((f" {word}",)) for word in text.split())


def is_or(atom: Atom, classes: WordClasses) -> bool:
    return classes.language == "en" and atom.word == "or"


class Chunker:
    def __init__(
        self,
        classes: WordClasses,
        noun: str = "",
        noun_slots: Set[str] = frozenset(),
        label_words: Set[str] = frozenset(),
    ) -> None:
        """`noun` is what the corpus is about, and `noun_slots` may stand in its place.

        `label_words` are those of the slots' names.
        """
        self._classes, self._label_words = classes, label_words
        self.noun, self.noun_slots = noun, noun_slots

    def cut(self, atoms: Atoms) -> list[Chunk]:
        """Slotless chunks included. The last may have a joint alone: the full stop."""
        starts = [0]
        for at in range(1, len(atoms)):
            if self._starts_chunk(atoms, at, since=starts[-1]):
                starts.append(at)
        chunks: list[Chunk] = []
        for start, end in pairwise([*starts, len(atoms)]):
            joint = tuple(takewhile(self._is_link, atoms[start:end])) if start else ()
            body = atoms[start + len(joint) : end]
            if start and self._has_stray_copula(body):
                joint, body = joint[:-1] or joint, body[1:]
            follows_noun = bool(start) and self.is_noun(atoms[start - 1])
            if chunks and not (joint or follows_noun or slots_of(body)) and self._trails(chunks[-1], body):
                head = chunks.pop()
                joint, body = head.joint, head.body + body
            chunks.append(Chunk(joint, body, self._form(joint, body, follows_noun)))
        return chunks

    def is_noun(self, atom: Atom) -> bool:
        is_word = bool(self.noun) and atom.word in (self.noun, plural(self.noun))
        return is_word or not atom.copied.isdisjoint(self.noun_slots)

    def is_participle(self, atom: Atom) -> bool:
        is_noun = atom.word in self._label_words and not atom.word.endswith("ed")
        return not is_noun and bool(self._classes.participle.fullmatch(atom.word))

    def is_plain_word(self, atom: Atom) -> bool:
        """A noun or an adjective."""
        return self._classes.is_content(atom) and not self.is_participle(atom)

    def is_phrase(self, body: Atoms) -> bool:
        """As are "near {x}", "located at {x}", "good for {x}" and "not for {x}"."""
        classes = self._classes
        first, second, *_ = (*body[len(body) > 1 and classes.has(body[0], "negator") :], body[-1])
        is_adjective = classes.is_content(first)
        return (
            classes.has(body[0], "preposition")
            or classes.has(first, "preposition")
            or (self.is_participle(first) and not classes.has(second, "verb"))
            or (is_adjective and classes.has(second, "preposition"))
        )

    def _trails(self, chunk: Chunk, body: Atoms) -> bool:
        """Whether slotless words belong to the chunk before them, as in "is {width} | in size"."""
        is_about_topic = slots_of(chunk.body) <= self._classes.topics
        needs_verb = chunk.form is Form.THING or any(atom.is_worded for atom in chunk.body[-1:])
        return not is_about_topic and (needs_verb or not self._classes.has(body[0], "verb"))

    def _is_link(self, atom: Atom) -> bool:
        is_link_word = self._classes.has(atom, "and", "but", "relative", "pronoun")
        return not atom.says and (atom.is_mark or is_link_word or is_or(atom, self._classes))

    def _is_verb(self, atoms: Atoms, at: int) -> bool:
        follows_article = (
            at and self._classes.has(atoms[at - 1], "determiner") and not self._is_link(atoms[at - 1])
        )
        return self._classes.has(atoms[at], "verb") and not follows_article

    def _starts_chunk(self, atoms: Atoms, at: int, since: int) -> bool:
        classes, atom, before = self._classes, atoms[at], atoms[at - 1]
        has_slot = bool(slots_of(atoms[since:at]))
        if self._is_link(atom) or self._is_link(before):
            return not self._is_link(before)
        if self._is_verb(atoms, at):
            return has_slot and not self._is_verb(atoms, at - 1)
        if self.is_noun(before) and (self.is_phrase(atoms[at:]) or self._is_new_verb(atoms[at:])):
            return True
        if before.copied and classes.is_verb_in_plural(atom.word) and slots_of(atoms[at + 1 : at + 2]):
            return True
        leads_on = any(classes.has(each, "preposition", "determiner") for each in atoms[at + 1 : at + 2])
        if not (classes.has(atom, "preposition", "subordinator") or (self.is_participle(atom) and leads_on)):
            return False
        if classes.has(before, "preposition", "negator", "copula") or self.is_participle(before):
            return self.is_participle(before) and has_slot and at > since + 1
        has_noun = classes.is_content(before) and any(
            classes.has(each, "determiner") for each in atoms[since:at]
        )
        return has_slot or has_noun

    def _is_new_verb(self, atoms: Atoms) -> bool:
        """After a subject, as "sports" in "the television sports a {size} screen"."""
        leads_on = len(atoms) > 1 and self._classes.has(atoms[1], "determiner")
        return leads_on and self._classes.is_content(atoms[0]) and atoms[0].word.endswith("s")

    def _has_stray_copula(self, body: Atoms) -> bool:
        """Where "it's" was written for "its" and then spelt out: "it is phone number is {phone}"."""
        copulas = [at for at, atom in enumerate(body) if self._classes.has(atom, "copula")]
        return len(copulas) > 1 and copulas[0] == 0 and self._classes.is_content(body[1])

    def _form(self, joint: Atoms, body: Atoms, follows_noun: bool) -> Form:
        classes = self._classes
        has_subject = bool(joint) and classes.has(joint[-1], "relative", "pronoun")
        if not body or classes.has(body[0], "verb") or (follows_noun and self._is_new_verb(body)):
            return Form.PREDICATE
        is_due = has_subject or not joint or len(body[0].words) > 1
        if is_due and classes.is_verb_in_plural(body[0].word):
            return Form.PREDICATE
        if classes.has(body[0], "subordinator") or self.is_phrase(body):
            return Form.PHRASE
        return Form.CLAUSE if any(classes.has(word, "verb") for word in words_of(body)) else Form.THING
