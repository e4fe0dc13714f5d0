"""The openings of a small corpus: the words that say the act's type, before its slots are listed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rasa_neural_nlg.generator.unseen import ONLY_KIND, SECOND_THING, is_only

from ..atoms import Atoms, slots_of, words_of
from .chunks import Chunk, Form, plain, run_together
from .corpus import ChunkCorpus
from .english import has_slip, is_plural
from .grammar import Link, Place, State, link_of
from .variants import GUESSED

_SLIP = 0.01
"""What an opening with a fault of grammar counts for."""


class Openings:
    def __init__(self, corpus: ChunkCorpus) -> None:
        self._corpus, self._classes, self._chunker = corpus, corpus.classes, corpus.chunker
        self.by_kind: defaultdict[str, defaultdict[tuple[Atoms, State], float]]
        self.by_kind = defaultdict(lambda: defaultdict(float))

    def learn(self, kind: str, chunks: Sequence[Chunk], first: int) -> Atoms:
        """`first` is the first chunk with a slot that is no anchor.

        Returns the opening if it is a clause about something else, as "the postcode is {postcode}" is.
        """
        anchors = self._corpus.anchors[kind]
        anchored = max((at + 1 for at, each in enumerate(chunks) if slots_of(each.body) & anchors), default=0)
        if 0 < first < anchored == len(chunks) and self._add_frame(kind, chunks[:first], chunks[-1]):
            return ()
        if first < anchored - 1:
            self._add_without_lead(kind, chunks[anchored - 1 :])
        # A slot that serves as the noun may be part of the opening too: "{name} is a {kind}".
        has_noun = first < len(chunks) and slots_of(chunks[first].body) - anchors <= self._chunker.noun_slots
        ends = range(max(anchored, 1), first + 1 + has_noun)
        if sum(self._add_up_to_noun(kind, chunks, end) for end in ends):
            return ()
        if not anchors and 0 < first < len(chunks) and chunks[first].form is Form.PREDICATE:
            # "can i confirm that it" waits for its verb.
            joint = chunks[first].joint
            if joint and self._classes.has(joint[-1], "pronoun"):
                self.add(kind, run_together(chunks[:first]) + joint, State(Place.SUBJECT))
        return self._add_with_slots(kind, chunks, min(max(anchored, first + 1), len(chunks)))

    def add(self, kind: str, words: Atoms, state: State) -> bool:
        variants = self._corpus.variants
        if not variants.is_self_contained(words):
            return False
        is_slip = self._corpus.english is not None and state.place is Place.NOUN and has_slip(words)
        # "no hotels" would lead to "no hotels do not allow dogs".
        is_slip |= state.place is Place.SUBJECT and variants.is_denied(words)
        self.by_kind[kind][words, state] += _SLIP if is_slip else 1
        for other in variants.for_other_slots(words):
            self.by_kind[kind][other, state] += GUESSED
        return True

    def _add_up_to_noun(self, kind: str, chunks: Sequence[Chunk], end: int) -> bool:
        state = self._state_after(chunks[:end], chunks[end:])
        return state is not None and self.add(kind, run_together(chunks[:end]), state)

    def _add_frame(self, kind: str, start: Sequence[Chunk], last: Chunk) -> bool:
        """As in "the only hotel ... is the {name}"."""
        opening, owed = run_together(start), run_together([last])
        if slots_of(opening) or slots_of(owed) - self._corpus.anchors[kind] or not self.ends_in_noun(opening):
            return False
        self.add(kind, opening, State(Place.NOUN, self._is_plural(opening), owed=owed))
        return True

    def _add_without_lead(self, kind: str, chunks: Sequence[Chunk]) -> None:
        """From "in any area , there are {count} hotels" comes what follows the comma."""
        head, *tail = chunks[0].body
        if link_of(chunks[0].joint, self._classes) is Link.COMMA and not self._classes.has(head, "verb"):
            body = (head.with_case(upper=self._classes.has_capitals), *tail)
            self._add_up_to_noun(kind, [replace(chunks[0], joint=(), body=body), *chunks[1:]], 1)

    def _add_with_slots(self, kind: str, chunks: Sequence[Chunk], end: int) -> Atoms:
        """Where no opening can be parted from the slots, it runs on to a noun or to the end of a clause."""
        while not (state := self._state_after(chunks[:end], chunks[end:])):
            if end == len(chunks) or self.has_verb(run_together(chunks[:end])):
                break
            end += 1
        is_last = not state and not slots_of(run_together(chunks[end:]))
        opening = run_together(chunks if is_last else chunks[:end])
        if state or not is_last or slots_of(opening) - self._classes.topics:
            self.add(kind, opening, state or State(Place.CLAUSE))
        self._add_stem(kind, run_together(chunks))
        return () if state else opening

    def _add_stem(self, kind: str, words: Atoms) -> None:
        """From "would you prefer {food} food" comes "would you prefer a restaurant", for any slot."""
        classes, english = self._classes, self._corpus.english
        ends = (at for at, atom in enumerate(words) if atom.says or classes.has(atom, "pronoun"))
        stem = words[: next(ends, 0)]
        takes_object = (
            len(stem) > 2 and classes.has(stem[-2], "speaker") and not classes.has(stem[-1], "copula")
        )
        if english and english.a_noun and takes_object and not self._corpus.anchors[kind]:
            self.by_kind[kind][stem + english.a_noun, State(Place.NOUN)] += GUESSED

    def add_only(self) -> None:
        """A type with "only" in its name can always open with "{name} is the only cabin"."""
        if not (english := self._corpus.english) or not english.a_noun:
            return
        subjects = (
            words
            for kind, openings in self.by_kind.items()
            for words, state in openings
            if state.place is Place.SUBJECT and self._is_topic(words) and not kind.endswith(SECOND_THING)
        )
        kinds = [kind for kind in dict.fromkeys((*self._corpus.anchors, ONLY_KIND)) if is_only(kind)]
        for subject in sorted(subjects, key=len)[:1]:
            opening = subject + plain("is the only") + english.a_noun[1:]
            for kind in kinds:
                self.by_kind[kind][opening, State(Place.COMPLEMENT)] += GUESSED

    def exchange_attributes(self, clauses: Iterable[Atoms]) -> None:
        """From "the postcode for {name} is {postcode}" comes "the address for {name} is {address}"."""
        attributes = [(body[span], body[-1:]) for body in clauses if (span := self.attribute(body))]
        for openings in self.by_kind.values():
            for (words, state), weight in list(openings.items()):
                if (span := self.attribute(words)) and slots_of(words) & self._classes.topics:
                    for name, value in attributes:
                        other = words[: span.start] + name + words[span.stop : -1] + value
                        openings[other, state] += GUESSED * weight

    def attribute(self, words: Atoms) -> slice | None:
        """Where "phone number" is in "the phone number for {name} is {phone}"."""
        classes = self._classes
        if len(words) < 3 or not words[-1].copied - classes.topics or not classes.has(words[-2], "copula"):
            return None
        nouns = [at for at, atom in enumerate(words[:-2]) if classes.is_content(atom)]
        is_plain = slots_of(words[:-1]) <= classes.topics and not self.has_verb(words[:-2])
        is_one_name = 0 < len(nouns) <= 2 and nouns[-1] - nouns[0] == len(nouns) - 1
        is_named = is_one_name and not any(self._chunker.is_noun(words[at]) for at in nouns)
        return slice(nouns[0], nouns[-1] + 1) if is_plain and is_named else None

    def qualifier(self, kind: str) -> str:
        """The word that tells an act type from its plain form, if it is said: "only" in inform_only_match."""
        word = next(iter(re.findall(r"[^\W_]+", kind.casefold())[1:]), "")
        return word if any(self.says_word(words, word) for words, _ in self.by_kind.get(kind, ())) else ""

    def says_word(self, words: Atoms, word: str) -> bool:
        """Any negation counts as "no"."""
        is_negation = self._classes.has(word, "negator") and self._corpus.variants.is_denied(words)
        return is_negation or word in words_of(words)

    def _state_after(self, chunks: Sequence[Chunk], rest: Sequence[Chunk]) -> State | None:
        """None unless the chunks end in what the act is about."""
        words = run_together(chunks)
        if not self.ends_in_noun(words):
            return None
        if not self.has_verb(words):
            return State(Place.SUBJECT, self._is_plural(words)) if self._is_subject(words, rest) else None
        subject, *others = chunks
        # Neither "{name} and it is a hotel" nor "not only does the {name}" can lead on.
        is_broken = (
            others and others[0].joint and self._is_topic(subject.body) and not self.has_verb(subject.body)
        )
        if is_broken or (rest and rest[0].completes_subject):
            return None
        has_subject = others and self.ends_in_noun(subject.body) and others[0].completes_subject
        return State(Place.COMPLEMENT if has_subject else Place.NOUN, self._is_plural(words))

    def _is_subject(self, words: Atoms, rest: Sequence[Chunk]) -> bool:
        """Its verb follows, and it is not part of something else, as in "the address of the {name}"."""
        verb = next((chunk for chunk in rest if chunk.form is not Form.PHRASE), None)
        has_verb = (
            verb is not None and verb.form is Form.PREDICATE and all(atom.is_mark for atom in verb.joint)
        )
        return has_verb and not any(
            self._classes.has(atom, "preposition", "genitive") for atom in words[-3:-1]
        )

    def ends_in_noun(self, words: Atoms) -> bool:
        return bool(words) and (self._chunker.is_noun(words[-1]) or self._is_topic(words))

    def has_verb(self, words: Atoms) -> bool:
        """A verb that is not known may be told by its "i" or "you"."""
        return any(self._classes.has(word, "verb", "speaker") for word in words_of(words))

    def _is_topic(self, words: Atoms) -> bool:
        return any(len(atom.tokens) == 1 and atom.copied & self._classes.topics for atom in words[-1:])

    def _is_plural(self, words: Atoms) -> bool:
        return self._corpus.english is not None and not words[-1].copied and is_plural(words[-1])
