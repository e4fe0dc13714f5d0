"""Sentence: one sentence of an example, and its spelling for a choice of alternatives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from ..language.articles import article_like
from ..language.formats import base_language
from ..language.layout import MARK
from ..language.sentences import asks, sentence_ends
from ..language.sounds import article_for
from ..language.tokens import WORD, folded
from ..language.word_lists import word_lists
from ..language.wording import Wording
from .lists import Series, find_series, rejoined
from .marks import Alternative, Mark, Parts, lay_out, parse_marks, skeleton

Picks = Sequence[Alternative | None]
"""For each mark, what is said."""
_SPEAK = re.compile(r"(?s)(<speak\b[^<>]*>)((?:(?!</?speak\b).)*)</speak>")
_STOP = re.compile(r"[.,;:!?)。，！？、]")
_LOOSE_PAUSE = re.compile(r"\s*[,;:，、：—–]\s*$")
_ARTICLE = re.compile(r"(?<![\w'’])(an?|An?) $")


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    """In the notation of marks."""
    language: str
    space: str = ""
    """What the author put before it."""

    @cached_property
    def parts(self) -> Parts:
        return parse_marks(self.text)

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(part for part in self.parts if isinstance(part, Mark))

    @cached_property
    def plain(self) -> Wording:
        """What stands outside its marks."""
        return Wording.join(part for part in self.parts if isinstance(part, Wording))

    @cached_property
    def fullest(self) -> Wording:
        return self.spelt([mark.usual for mark in self.marks])

    @cached_property
    def is_optional(self) -> bool:
        """Whether it says nothing without its marks, as "It has[[ {a}]][[ and {b}]]." does."""
        lists, plain = word_lists(self.language), skeleton(self.plain)
        stating = set(WORD.findall(folded(plain))) - ((lists.function_words | lists.light) - lists.negations)
        return not (stating or self.plain.slots) and any(
            m.tested or m.usual.wording.slots for m in self.marks
        )

    @cached_property
    def key(self) -> str:
        """The same for one sentence however it is marked. Empty where it may be left out."""
        return "" if self.is_optional else " ".join(str(self.fullest).split())

    @cached_property
    def has_slot(self) -> bool:
        choices = (each for mark in self.marks for each in mark.alternatives)
        return bool(self.plain.slots) or any(each.tests or each.wording.slots for each in choices)

    @cached_property
    def asks(self) -> bool:
        return asks(skeleton(self.fullest))

    @cached_property
    def needed(self) -> tuple[bool, ...]:
        """For each mark, whether it is a choice without which the sentence would not stand: "is [[a|b]]"."""
        words, needed = word_lists(self.language), []
        for at, mark in enumerate(self.marks):
            before = self.parts[2 * at]
            assert isinstance(before, Wording)
            word = re.search(r"(\w+) $", text := skeleton(before))
            hangs = word and word[1].casefold() in words.prepositions | words.determiners | words.copulas
            opens = not at and not text.strip() and not skeleton(mark.usual.wording).rstrip().endswith(",")
            has_blank = any(not str(each.wording).strip() for each in mark.alternatives)
            needed.append(
                len(mark.alternatives) > 1
                and not has_blank
                and bool(hangs or opens)
                and not (self.is_optional and len(self.marks) == 1 and mark.tested)
            )
        return tuple(needed)

    def spelt(self, picks: Picks) -> Wording:
        if not self.marks:
            return self.plain.stripped
        if self.is_optional and not any(picks):
            return Wording.plain("")
        shown = [pick or mark.usual for pick, mark in zip(picks, self.marks, strict=True)]
        wordings = [
            part if isinstance(part, Wording) else shown[at // 2].wording
            for at, part in enumerate(self.parts)
        ]
        is_said = [at % 2 == 0 or picks[at // 2] is not None for at in range(len(wordings))]
        texts = list(map(skeleton, wordings))
        if not all(is_said):
            series = _series(tuple(texts), self.language)
            for joint, new in sorted(
                (pair for each in series for pair in rejoined(each, is_said)), reverse=True
            ):
                text = texts[joint.segment]
                texts[joint.segment] = text[: joint.start] + new + text[joint.end :]
        text = self._joined([text if said else None for text, said in zip(texts, is_said, strict=True)])
        slots = (slot for each, said in zip(wordings, is_said, strict=True) if said for slot in each.slots)
        return Wording(tuple(text.split(MARK)), tuple(slots))

    def _joined(self, texts: Sequence[str | None]) -> str:
        """None is a mark that is left out. Spaces, commas, a capital and an article are mended there."""
        whole, has_gap = "", False
        for text in texts:
            has_gap |= text is None
            if not text:
                continue
            if not whole or whole[-1] in " \n(":
                text = text.lstrip(" ")
            if _STOP.match(text):
                whole = whole.rstrip(" ")
            if has_gap and text.strip(" "):
                whole, text = self._closed_up(whole, text)
                has_gap = False
            whole += text
        return whole.strip() if re.search(r"[^\s.,;:!?。，]", whole) else ""

    def _closed_up(self, before: str, after: str) -> tuple[str, str]:
        if not before.strip("*_ ") or before.endswith((":", "：")):
            after = re.sub(r"^\s*[,，、;—–]\s*", " " * before.endswith(":"), after)
        if not before.strip("*_ "):
            has_capital = lay_out(self.text).seen.lstrip("*_ ")[:1]
            is_lower = has_capital.islower() or (
                has_capital == MARK and self.text.islower() and self.text[-1] != "."
            )
            return before, after if is_lower else after[:1].upper() + after[1:]
        if _STOP.match(after):
            return _LOOSE_PAUSE.sub("", before), after
        if before.endswith("\n") and after.startswith("\n"):
            return before, after[1:]
        before, after = before + " " * after.startswith(" "), after.lstrip(" ")
        is_english = base_language(self.language) == "en"
        if is_english and (found := _ARTICLE.search(before)) and (article := article_for(after)):
            before = f"{before[: found.start()]}{article_like(found[1], article)} "
        return before, after


@lru_cache(maxsize=8192)
def _series(segments: tuple[str, ...], language: str) -> list[Series]:
    return list(find_series(segments, word_lists(language)))


def refers_back(sentence: Sentence, language: str) -> bool:
    """Whether it opens with a word such as "It"."""
    opening = folded(sentence.fullest.literals[0]).split()[:1]
    return not word_lists(language).back_references.isdisjoint(opening)


def unwrapped(text: str) -> tuple[str, str]:
    """SSML's opening tag, if the text is one such element, and what is in it."""
    found = _SPEAK.fullmatch(text)
    return (found[1], found[2].strip()) if found else ("", text)


def wrapped(tag: str, wording: Wording) -> Wording:
    return Wording.join([Wording.plain(tag), wording, Wording.plain("</speak>")]) if tag else wording


@lru_cache(maxsize=8192)
def sentences_of(text: str, language: str) -> tuple[Sentence, ...]:
    """A mark is never cut, so one with several sentences counts as one."""
    seen, starts, _, marks = lay_out(text)
    cuts, spaces = [0], [""]
    for end in sentence_ends(seen, word_lists(language)):
        space = seen[end : len(seen) - len(seen[end:].lstrip())]
        end = next((stop for start, stop in marks if start < end < stop <= end + len(space)), end)
        if not any(start < end < stop for start, stop in marks):
            cuts.append(starts[end])
            spaces.append(space)
    spans = zip(pairwise([*cuts, len(text)]), spaces, strict=True)
    return tuple(Sentence(text[start:end].strip(), language, space) for (start, end), space in spans)
