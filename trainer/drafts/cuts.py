"""Drafts edits of a response's examples: words to make optional, and sentences to stand alone."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.kept import sentences_in
from rasa_neural_nlg.compose.marks import Claim, Layout, lay_out, marked
from rasa_neural_nlg.compose.material import Passage
from rasa_neural_nlg.compose.spelling import Sentence, refers_back, unwrapped
from rasa_neural_nlg.language.layout import MARK
from rasa_neural_nlg.language.sentences import is_balanced
from rasa_neural_nlg.language.tokens import folded
from rasa_neural_nlg.language.word_lists import WordLists, word_lists

from ..corpus.slot_words import resembles
from .cues import Cues, worded_in
from .draft import Draft
from .parser import ends_of_counts, parses
from .phrases import Phrase, phrases_in

if TYPE_CHECKING:
    from spacy.language import Language

ORIGIN = "parse"


def edits_for(script: Script, parser: "Language | None") -> Iterator[Draft]:
    examples = [each for each in script.writing.written if each.condition == script.condition]
    cues = Cues(examples, word_lists(script.writing.language))
    for example in examples:
        cutter = _Cutter(script, example, cues, parser)
        yield from cutter.cuts()
        yield from cutter.worded_cuts()
        yield from cutter.parts()


def with_mark(passage: Passage, language: str, start: int, end: int, claim: Claim | None) -> str:
    """Its text with a mark around a span of its layout, and around the space that goes with the span."""
    text, layout, sentences = passage.text, lay_out(passage.text), _sentence_spans(passage, language)
    seen = layout.seen
    if any(start == first for _, first, _ in sentences) and all(end != last for *_, last in sentences):
        end += len(seen[end:]) - len(seen[end:].lstrip(" "))
    else:
        start = len(seen[:start].rstrip(" "))
    start, end = layout.starts[start], layout.starts[end]
    return text[:start] + marked(text[start:end], claim) + text[end:]


def _sentence_spans(passage: Passage, language: str) -> list[tuple[Sentence, int, int]]:
    """Each sentence with its span of the layout."""
    text, starts, spans = passage.text, lay_out(passage.text).starts, []
    at = len(unwrapped(text)[0])
    for sentence in sentences_in(passage, language):
        start = text.index(sentence.text, at)
        at = start + len(sentence.text)
        spans.append((sentence, starts.index(start), starts.index(at)))
    return spans


@dataclass(frozen=True)
class _Cutter:
    script: Script
    example: WrittenExample
    cues: Cues
    parser: "Language | None"

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.example.text)

    @cached_property
    def sentences(self) -> list[tuple[Sentence, int, int]]:
        return _sentence_spans(self.example.passage, self.script.writing.language)

    @cached_property
    def words(self) -> WordLists:
        return word_lists(self.script.writing.language)

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Of the layout, longest first. Each can go and leave the mark-up whole."""
        seen, found = self.layout.seen, set[Phrase]()
        kept = {
            sentences_in(each, self.script.writing.language)[0].key
            for (each, *_) in self.script.material.kept
        }
        for sentence, start, end in self.sentences:
            if sentence.key not in kept and self.parser:
                counts = ends_of_counts(seen[start:end], self.parser)
                own = (
                    each
                    for parse in parses(seen[start:end], self.parser)
                    for each in phrases_in(parse, self.words)
                    if each.end not in counts
                )
                found.update(each._replace(start=start + each.start, end=start + each.end) for each in own)
        whole: Iterator[Phrase] = filter(None, map(self._with_mark_up, found))
        whole = (each for each in whole if not self._is_referred_to(each))
        return sorted(whole, key=lambda each: (each.start - each.end, each))

    def _is_referred_to(self, phrase: Phrase) -> bool:
        """In "The fee is £2[, and the money arrives today]. It repeats", "It" would become the fee."""
        (own, _, end), *later = (each for each in self.sentences if phrase.start < each[2])
        if not (phrase.is_clause and later) or self.layout.seen[phrase.end : end].strip(".!*_ "):
            return False
        language = self.script.writing.language
        is_on_topic = refers_back(own, language) or not self.script.required.isdisjoint(own.plain.slots)
        return refers_back(later[0][0], language) and not is_on_topic

    def _with_mark_up(self, phrase: Phrase) -> Phrase | None:
        seen, (start, end) = self.layout.seen, phrase[:2]
        before = re.search(r"(?:[*_`]|<[^/<>][^<>]*>)*$", seen[:start])
        after = re.match(r"(?:[*_`]|</[^<>]*>)*", seen[end:])
        assert before and after
        for first, last in (
            (start, end),
            (start, end + after.end()),
            (before.start(), end),
            (before.start(), end + after.end()),
        ):
            is_apart = all(last <= opens or closes <= first for opens, closes in self.layout.marks)
            if is_balanced(seen[first:last]) and is_apart and "\n" not in seen[first:last]:
                return phrase._replace(start=first, end=last)
        return None

    def _slots_in(self, start: int, end: int) -> set[str]:
        return {
            slot for at, slot in self.layout.slots.items() if start <= at < end
        } - self.script.units.keys()

    def cuts(self) -> Iterator[Draft]:
        """For each slot, the highest phrase that holds no other. A clause may go with all of its slots."""
        done = set[int]()
        for phrase in self.phrases:
            slots = self._slots_in(*phrase[:2])
            if (
                not slots
                or phrase.is_condition
                or self._has_cue(phrase)
                or not self._leaves_a_sentence(phrase)
            ):
                continue
            place = min(at for at in self.layout.slots if at >= phrase.start)
            if (len(slots) == 1 and place not in done) or (len(slots) > 1 and phrase.is_clause):
                done.update([place] * (len(slots) == 1))
                yield self._cut(*phrase[:2])
        # The last sentence can be left off as it is, and so can all from any with a slot.
        for (sentence, start, end), (following, _, _) in zip(
            self.sentences[1:], self.sentences[2:], strict=False
        ):
            is_plain = not (sentence.marks or self._has_cue(Phrase(start, end, True)))
            if sentence.plain.slots and is_plain and (following.has_slot or not following.asks):
                yield self._cut(start, end)

    def _leaves_a_sentence(self, phrase: Phrase) -> bool:
        """Whether the rest has no word left hanging, and still has a point."""
        seen, words = self.layout.seen, self.words
        first, last = next((start, end) for _, start, end in self.sentences if phrase.start < end)
        before, after = (
            seen[first : phrase.start].casefold().split(),
            seen[phrase.end : last].strip("* ").split(),
        )
        word = "".join(before[-1:]) if seen[: phrase.start].rstrip("*").endswith(" ") else ""
        opening, slots = "".join(seen[phrase.start :].casefold().split()[:1]), self._slots_in(*phrase[:2])
        is_attribute = word in words.determiners and seen[phrase.start : phrase.end].strip("* ") == MARK
        # In "a high of {high}" and "the {price} price range", the noun is of no use without the value.
        nouns = after[:2] if is_attribute else [word] * (opening in words.genitives)
        if any(
            resembles(noun.casefold().strip(".,"), slot)
            for noun in nouns
            for slot in slots - self.script.required
        ):
            return False
        hangs = word in words.prepositions | words.determiners | words.copulas
        if hangs and not is_attribute and opening not in words.prepositions:
            return False
        rest = self._slots_in(first, phrase.start) | self._slots_in(phrase.end, last)
        return (
            bool(rest or self.example.values)
            if first == self.sentences[0][1]
            else bool(rest) or self._has_cue(Phrase(first, last, True))
        )

    def _has_cue(self, phrase: Phrase) -> bool:
        """Without those words the example might no longer say its value."""
        stems = self.cues.stems(self.layout.seen[phrase.start : phrase.end])
        cues = (self.cues.of(self.example, claim) for claim in worded_in(self.example))
        return any(
            not (sure or (possible if phrase.is_clause and len(self.sentences) == 1 else set())).isdisjoint(
                stems
            )
            for sure, possible in cues
        )

    def _carries(self, claim: Claim, start: int, end: int) -> bool:
        """Whether these words seem to say the value, and the rest of the example does not."""
        seen, (sure, possible) = self.layout.seen, self.cues.of(self.example, claim)
        inside, outside = self.cues.stems(seen[start:end]), self.cues.stems(f"{seen[:start]} {seen[end:]}")
        if sure:
            return not sure.isdisjoint(inside) and sure.isdisjoint(outside)

        def likelihood(sentence: tuple[Sentence, int, int]) -> tuple[bool, int]:
            own, first, last = sentence
            return not (own.has_slot or own.asks), len(
                possible.intersection(self.cues.stems(seen[first:last]))
            )

        _, first, last = max(self.sentences, key=likelihood)
        is_all = start <= first and last <= end
        return is_all or (
            len(inside) > 1
            and first <= start < last
            and not possible.isdisjoint(inside)
            and not self._slots_in(start, end)
        )

    def worded_cuts(self) -> Iterator[Draft]:
        """Words that carry a value. Once that is approved, the rest of the example is for any value."""
        later = [(start, end) for each, start, end in self.sentences[1:] if not (each.marks or each.asks)]
        worded = worded_in(self.example)
        for claim in worded:
            spans = [
                *later,
                *(
                    each[:2]
                    for each in self.phrases
                    if self._leaves_a_sentence(each)
                    and not (self._is_negated(each.start) or self._leaves_its_emoji(each.end))
                ),
            ]
            spans = [span for span in spans if self._slots_in(*span) <= self.script.required]
            spans.sort(key=lambda span: len(self._slots_in(*span)))
            for span in spans:
                if [each for each in worded if self._carries(each, *span)] == [claim]:
                    yield self._cut(*span, claim)
                    break

    def _is_negated(self, start: int) -> bool:
        """ "Don't take it [with food]" would turn into its opposite."""
        first = next(first for _, first, last in self.sentences if start < last)
        clause = re.split("[,:;—–]", self.layout.seen[first : start + 1])[-1]
        return not self.words.negations.isdisjoint(folded(clause).split())

    def _leaves_its_emoji(self, end: int) -> bool:
        """After "[and pets are welcome] 🐶", the dog would still say so."""
        return any(unicodedata.category(each) == "So" for each in self.layout.seen[end:].lstrip(" .!*_")[:1])

    def _cut(self, start: int, end: int, claim: Claim | None = None) -> Draft:
        return self._draft(with_mark(self.example.passage, self.script.writing.language, start, end, claim))

    def parts(self) -> Iterator[Draft]:
        """A later sentence by itself, and any sentence with only those of the values that it seems to say."""
        example, tag = self.example, unwrapped(self.example.text)[0]
        worded = worded_in(example)
        for at, (sentence, start, end) in enumerate(self.sentences):
            values = [claim for claim in worded if self._carries(claim, start, end)]
            if any(self._mentions(claim, start, end) for claim in worded if claim not in values):
                continue
            values += [
                claim
                for claim in example.values
                if claim not in worded and claim[0] in sentence.fullest.slots
            ]
            is_new = at or (len(values) < len(example.values) and len(self.sentences) > 1)
            if is_new and (sentence.has_slot or values) and not sentence.asks:
                yield self._draft(f"{tag}{sentence.text}{'</speak>' * bool(tag)}", tuple(values))
        tied = set(example.values).difference(worded)
        # "[Nido](name) is open" may only show a value in place.
        if tied and tied.isdisjoint((slot, key) for slot, key, _ in self.script.material.unsuited):
            yield self._draft(example.text, tuple(worded))

    def _mentions(self, claim: Claim, start: int, end: int) -> bool:
        return not self.cues.of(self.example, claim)[0].isdisjoint(
            self.cues.stems(self.layout.seen[start:end])
        )

    def _draft(self, text: str, values: tuple[Claim, ...] = ()) -> Draft:
        return Draft(self.script.response, text, ORIGIN, values, self.script.when, of=self.example)
