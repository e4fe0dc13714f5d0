"""A Wording as one string with a mark for each gap, and the words that stand around each mark."""

import re
from typing import NamedTuple

from .markup import EMPHASIS_TAG
from .tokens import folded
from .wording import Wording

MARK = "\ue000"
_FOR_MACHINES = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|<(code|pre)\b.*?</\1>|</?[A-Za-z][^<>\n]*>"  # code and HTML tags
    r"|(?:(?<![\w+.-])[A-Za-z][\w+.-]*://|\bwww\.|\b(?:mailto|tel):)[^\s|]+|(?<=\])\([^()\s]*\)"  # links
    r"|(?<!\S)/[A-Za-z][^\s{]*(?:\{.*\})?|\{\s*[\"'].*\}",  # paths, payloads and JSON
    re.DOTALL,
)
_LINK_TEXT = re.compile(r"\[[^\[\]\n]*\](?=[(\[])")
_EMPHASIS = re.compile(rf"(\*{{1,3}}|_{{1,2}}){MARK}\1")
_TAGS = re.compile(f"(?:{EMPHASIS_TAG})+")
_OPENS_BLOCK = re.compile(r"(?i)<(?:p|li|td|div|h[1-6]|br|speak|break)\b[^<>]*>$")
# Unlike a token, a word here spans "night(s)", "is/are" and "{n}-day", which the grammar treats as one.
# A plural is whole before a gap ("payments{to_whom}"), while "item{s}" is one word.
_WORD = re.compile(
    rf"[a-z]{{2,}}[^\Wsui]s(?={MARK})|"
    rf"[\w{MARK}]+(?:(?:['’/-]|(?<=\d)[.,:](?=\d))[\w{MARK}]+)*(?:\([a-zA-Z]{{1,3}}\))?|\n|\S"
)
_REACH = 24


class Word(NamedTuple):
    """A word or a sign, with its place in the layout's text."""

    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        return folded(self.text)

    @property
    def is_sign(self) -> bool:
        return not (self.text[:1].isalnum() or self.text[:1] == MARK)

    @property
    def is_number(self) -> bool:
        """Any gap may hold one."""
        return self.text[:1].isdigit() or self.text[:1] == MARK


EDGE = Word("", -1, -1)


class Words(list[Word]):
    """Gives EDGE past the end, so that rules can look ahead freely."""

    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else EDGE

    def after(self, count: int) -> "Words":
        return Words(self[count:])


class Gap(NamedTuple):
    slot: str
    position: int
    before: Words
    """Nearest first."""
    after: Words
    is_for_machines: bool
    """In a link, code or a payload, where a value is never reworded."""
    is_prose: bool
    stands_alone: bool
    """False in "${n}", "{n}th" and "{n}-day"."""


class Choice(NamedTuple):
    """A stretch of the text, and its form for each plural category. Without one it stays as written."""

    start: int
    end: int
    forms: dict[str, str]


def lay_out(wording: Wording) -> tuple[str, list[Gap]]:
    text = MARK.join(literal.replace(MARK, "\ufffd") for literal in wording.literals)
    machine = {at for span in _FOR_MACHINES.finditer(text) for at in range(*span.span())}
    links = {at for span in _LINK_TEXT.finditer(text) for at in range(*span.span())}
    # Bold or italics around a value do not part it from its neighbours.
    seen = _EMPHASIS.sub(lambda found: MARK.center(len(found[0])), text)
    seen = _TAGS.sub(_blanked, seen)
    words = [Word(found[0], *found.span()) for found in _WORD.finditer(seen)]
    holders = [(at, word.start + offset) for at, word in enumerate(words) for offset in _marks(word.text)]
    gaps = []
    for slot, (at, position) in zip(wording.slots, holders, strict=True):
        is_free = not seen[position - 1 : position].strip(" \t\n([\"'“‘*_~\xa0")
        is_free |= bool(_OPENS_BLOCK.search(seen, max(position - 80, 0), position))
        gaps.append(
            Gap(
                slot,
                position,
                before=Words(reversed(words[max(at - _REACH, 0) : at])),
                after=Words(words[at + 1 : at + 1 + _REACH]),
                is_for_machines=position in machine,
                is_prose=position not in machine and position not in links,
                stands_alone=words[at].text == MARK and is_free,
            )
        )
    return text, gaps


def _blanked(tags: re.Match[str]) -> str:
    """Tags that hold a gap stay, as do those inside a word: "<b>{n}</b>th"."""
    sides = tags.string[tags.start() - 1 : tags.start()] + tags.string[tags.end() : tags.end() + 1]
    is_kept = MARK in tags[0] or re.fullmatch(rf"[\w{MARK}$€£¥₹#][\w{MARK}%-]", sides)
    return tags[0] if is_kept else " " * len(tags[0])


def _marks(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if character == MARK]
