"""Labeller: puts values into one mark's sentence, and has the teacher score each alternative there."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rasa_neural_nlg.compose.marks import Alternative, Mark
from rasa_neural_nlg.compose.sites import Site
from rasa_neural_nlg.language.formats import joined
from rasa_neural_nlg.language.wording import Wording

from .teacher import BLANK, Question, Teacher

Items = tuple[str, ...]
"""A value in words. Only a list has more than one."""
Scores = NDArray[np.float64]
"""(values, alternatives or classes), in nats."""
Others = Mapping[tuple[str, int], Callable[[Items], Alternative | None]]
"""What other marks say for a value, by their sentence's text and their number there. None is a blank."""
_SHOWN_FIRST = 4
_LONGEST_VALUE = 60
_TOGETHER = 7
_NEAREST_WORDS = re.compile(r"(?:\s*\S{1,20}){,4}")
"""The teacher is shown no more of the sentence on either side."""


def in_stable_order(texts: Iterable[str]) -> list[str]:
    """Shuffled so that one more text seldom changes the first few, and with them every cached question."""
    return sorted(set(texts), key=lambda text: hashlib.sha256(text.encode(errors="replace")).digest())


@dataclass(frozen=True)
class Labeller:
    teacher: Teacher
    site: Site
    slot: str
    examples: Mapping[str, Sequence[str]]
    """Values for each slot."""
    others: Others

    def careful(self, values: Sequence[Items]) -> Scores:
        """By the likelihood of the alternative and of the value."""
        scores = np.zeros((len(values), len(self.site.alternatives)))
        openings = [self._opening(without=value) for value in values]
        for opening in dict.fromkeys(openings):
            rows = [at for at, each in enumerate(openings) if each == opening]
            scores[rows] = self._scores([values[at] for at in rows], opening, 1, asks_value=True)
        return scores

    def quick(self, values: Sequence[Items]) -> Scores:
        """By that of the alternative alone. It takes a tenth of the time, and favours common ones."""
        return self._scores(values, self._opening(), _TOGETHER)

    def one_by_one(self, values: Sequence[Items]) -> Scores:
        """As `quick`, but with no other sentence beside it, whose words a pronoun might agree with."""
        return self._scores(values, self._opening(), 1)

    def guesses(self, count: int) -> list[str]:
        """The teacher's own values, `count` for each alternative."""
        questions = (self._question(each, ("a",), False, True) for each in self.site.alternatives)
        found = (
            self.teacher.guesses(each, self._opening(), self.site.language)[:count] for each in questions
        )
        return list(dict.fromkeys(word for words in found for word in words))

    def _opening(self, without: Items = ()) -> str:
        """Other values of the slot show what kind of thing this is, which makes the teacher much surer."""
        others = [
            each for each in self.examples.get(self.slot, ())[: _SHOWN_FIRST + 1] if each not in without
        ]
        return ", ".join(each[:_LONGEST_VALUE] for each in others[:_SHOWN_FIRST]) + "." * bool(others)

    def _scores(
        self, values: Sequence[Items], opening: str, together: int, asks_value: bool = False
    ) -> Scores:
        alternatives = self.site.alternatives
        questions = [
            self._question(each, value, True, asks_value) for value in values for each in alternatives
        ]
        found = self.teacher.likelihoods(questions, opening, together)
        return np.array(found).reshape(len(values), len(alternatives))

    def _question(self, own: Alternative, value: Items, asks_words: bool, asks_value: bool) -> Question:
        said = joined([item[:_LONGEST_VALUE] for item in value], self.site.language)
        pieces: list[
            tuple[str, bool, bool]
        ] = []  # each with whether it is needed, and whether it is asked for
        for wording, is_own in self._wordings(own, value):
            for literal, slot in zip(wording.literals, [*wording.slots, None], strict=True):
                pieces.append((literal, is_own, is_own and asks_words))
                if slot == self.slot:
                    pieces.append((said, True, asks_value))
                elif slot:
                    other = [*self.examples.get(slot, ()), re.split("[._]", slot)[-1].title()][0]
                    pieces.append((other[:_LONGEST_VALUE], False, False))
        needed = [at for at, (_, is_needed, _) in enumerate(pieces) if is_needed]
        texts, spans = [each for each, _, _ in pieces], []
        text = _NEAREST_WORDS.findall("".join(texts[: needed[0]])[::-1])[0][::-1]
        for words, _, is_asked in pieces[needed[0] : needed[-1] + 1]:
            if is_asked and words.strip():
                spans.append((len(text + words) - len(words.lstrip()), len(text + words.rstrip())))
            text += words
        return Question(text + _NEAREST_WORDS.findall("".join(texts[needed[-1] + 1 :]))[0], tuple(spans))

    def _wordings(self, own: Alternative, value: Items) -> Iterable[tuple[Wording, bool]]:
        """From the last sentence that has the slot. Each comes with whether it is the mark's own."""
        sentences = self.site.sentences
        first = max((at for at, each in enumerate(sentences) if self.slot in each.fullest.slots), default=-1)
        for sentence in sentences[first:]:
            yield Wording.plain(" " * (sentence is not sentences[first])), False
            for at, part in enumerate(sentence.parts):
                if not isinstance(part, Mark):
                    yield part, False
                elif sentence is sentences[-1] and at // 2 == self.site.at:
                    yield own.wording, True
                elif not (choose := self.others.get((sentence.text, at // 2))):
                    yield part.usual.wording, False
                else:
                    chosen = choose(value)
                    yield chosen.wording if chosen else _blank(part.usual.wording), False


def _blank(wording: Wording) -> Wording:
    literals = (text.replace(text.strip(), BLANK) if text.strip() else text for text in wording.literals)
    return Wording(tuple(literals), wording.slots)
