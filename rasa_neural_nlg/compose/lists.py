"""Finds the lists that marks are items of, and gives the remaining items their commas and their "and"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..language.layout import MARK
from ..language.word_lists import WordLists

_COMMA = r"[,，、،]"
_PAUSE = re.compile(r"[.!?;:：。\n—–(]")


class Joint(NamedTuple):
    """A comma or an "and", as a span of one segment. Segments are plain texts and marks in turn."""

    segment: int
    start: int
    end: int
    text: str
    conjunction: str


class Series(NamedTuple):
    joints: list[Joint]
    """Commas, and then the "and"."""
    items: list[range | None]
    """One more than the joints: the segments of an item that is all marks. None for one that always stays."""


@lru_cache(maxsize=64)
def _joint_pattern(conjunctions: frozenset[str]) -> re.Pattern[str]:
    """Chinese has no spaces around its "and"."""
    choices = [rf"(?<!\w){word}(?!\w)" if word.isascii() or word.islower() else word
               for word in sorted(conjunctions)]  # fmt: skip
    return re.compile(rf"(?:{_COMMA})? ?({'|'.join([*choices, '&'])}) ?|{_COMMA}(?!\d) ?")


def find_series(segments: Sequence[str], words: WordLists) -> Iterator[Series]:
    joints = [
        Joint(at, *found.span(), found[0], found[1] or "")
        for at, text in enumerate(segments)
        for found in _joint_pattern(words.and_ | words.or_).finditer(text)
        # A mark is one item, whatever it has inside.
        if at % 2 == 0 or not text[: found.start()].strip() or not text[found.end() :].strip()
    ]
    edges = [Joint(0, 0, 0, "", ""), *joints, Joint(len(segments) - 1, len(segments[-1]), 0, "", "")]
    stretches = [_between(segments, left, right) for left, right in pairwise(edges)]
    for last, joint in enumerate(joints):
        if not joint.conjunction:
            continue
        closing = _closing_item(joint, stretches[last + 1])
        items, first, following = [closing], last, _text(stretches[last + 1])
        while first and not joints[first - 1].conjunction and _is_item(stretches[first], following, words):
            items.insert(0, _marks_of(stretches[first]))
            first -= 1
        is_after_joint = first and len(stretches[first]) == 1
        items.insert(
            0,
            None
            if is_after_joint
            else _opening_item(joints[first], stretches[first], _text(stretches[first + 1]), words),
        )
        if any(items):
            yield Series(joints[first : last + 1], items)


_Stretch = list[tuple[int, str]]
"""The text between two joints, by segment, without what is blank."""


def _between(segments: Sequence[str], left: Joint, right: Joint) -> _Stretch:
    texts = {at: segments[at] for at in range(left.segment, right.segment + 1)}
    texts[right.segment] = texts[right.segment][: right.start]
    texts[left.segment] = texts[left.segment][left.end :]
    return [(at, text) for at, text in texts.items() if text.strip()]


def _text(stretch: _Stretch) -> str:
    return "".join(text for _, text in stretch).strip()


def _marks_of(stretch: _Stretch) -> range | None:
    if stretch and all(at % 2 for at, _ in stretch):
        return range(stretch[0][0], stretch[-1][0] + 1, 2)
    return None


def _form(text: str, words: WordLists) -> str:
    """Items of one list tend to begin alike."""
    first = next(iter(text.casefold().split()), "")
    if first in words.prepositions | words.with_:
        return "preposition"
    if first in words.clause_openers:
        return "clause"
    return "determiner" if first in words.determiners else "value" if first[:1] == MARK else "other"


def _is_item(stretch: _Stretch, last: str, words: WordLists) -> bool:
    """Whether the comma before it is the list's, and not that of ", with food" or "Hello {name}, ..."."""
    text = _text(stretch)
    own, other = _form(text, words), _form(last, words)
    if own == "clause" or _PAUSE.search(text):
        return False
    if _marks_of(stretch):
        return own != "preposition" or other == "preposition"
    is_phrase = words.copulas.isdisjoint(text.split()) and len(text.split()) <= len(last.split()) + 1
    return text.split()[:1] == last.split()[:1] or (own == other != "other" and is_phrase)


def _closing_item(joint: Joint, stretch: _Stretch) -> range | None:
    """A mark that has the "and", or stands between it and a pause. In "and[[ {colour}]] socks" it is none."""
    if not stretch or stretch[0][0] % 2 == 0:
        return None
    at, rest = stretch[0][0], _text([each for each in stretch if each[0] % 2 == 0])
    return range(at, at + 1) if joint.segment == at or not rest or _PAUSE.match(rest) else None


def _opening_item(joint: Joint, stretch: _Stretch, second: str, words: WordLists) -> range | None:
    """A mark before the first joint may be the first item, or only a part of it: "[[ in {area}]]"."""
    if not stretch or stretch[-1][0] % 2 == 0:
        return None
    (at, text), before = stretch[-1], _text(stretch[:-1])
    own, other = _form(text, words), _form(second, words)
    word = next(reversed(before.casefold().split()), ":")
    needs_more = word.endswith((":", "：")) or word in words.copulas | words.prepositions
    is_alike = own == other and bool(words.prepositions or own == "value")
    is_noun = {own, other} <= {"value", "determiner", "other"} and not word.endswith(MARK)
    starts_clause = next(iter(second.casefold().split()), "") in words.pronouns | words.negations
    is_item = joint.segment == at or needs_more or ((is_alike or is_noun) and not starts_clause)
    return range(at, at + 1) if is_item and own != "clause" else None


def rejoined(series: Series, is_said: Sequence[bool]) -> Iterator[tuple[Joint, str]]:
    """The new text of each joint. `is_said` is by segment."""
    stays = [item is None or any(is_said[at] for at in item) for item in series.items]
    if all(stays):
        return
    left = [at for at, flag in enumerate(stays) if flag]
    *commas, closing = series.joints
    # "a, b, and c" keeps its last comma only while it is a list of three.
    last = re.sub(rf"^{_COMMA}", "", closing.text) if commas and len(left) == 2 else closing.text
    texts = {}
    for before, after in pairwise(left):
        # Of the joints between the two, one that has not gone with its mark.
        kept = [at for at in range(before, after) if is_said[series.joints[at].segment]]
        if kept:
            texts[kept[-1]] = last if after == left[-1] else commas[0].text
    for at, joint in enumerate(series.joints):
        yield joint, texts.get(at, " " * joint.text.endswith(" "))
