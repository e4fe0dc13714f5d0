"""The notation of marks: `[[ for {duration}]]`, `[[area=dontcare: anywhere|in the {area}]]` and `[[a|b]]`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..acts import value_key
from ..language.layout import MARK
from ..language.sentences import UNSPACED
from ..language.wording import Wording

Claim = tuple[str, str]
"""A slot, and a value's key or ANY."""

_INSIDE = r"\\\[\[|\{[^{}\n]*\}|\[[^\[\]]*\]|(?!\[\[|\]\])."
_MARK = re.compile(rf"(?s)\\\[\[|\[\[(?=(?P<body>(?:{_INSIDE})*))(?P=body)\]\]|(?P<open>\[\[)")
_BAR = re.compile(r"(?<!\\)\|")
_TEST = re.compile(r"""(\s*)([\w.-]+|"[^"]+") ?= ?(?:"([^"]*)"|'([^']*)'|((?:\d:\d|[^:{}"\n])+?)) ?:(?!//)""")
_PART = re.compile(r"\{\{|\}\}|\\\[\[|\\\||\{([^\n{}]+)\}|(?s:.)")
_ESCAPED = {"{{": "{", "}}": "}", "\\[[": "[[", "\\|": "|"}


class BadNotation(ValueError):
    """The message says what is wrong, then the fix."""


class Alternative(NamedTuple):
    wording: Wording
    tests: tuple[Claim, ...] = ()
    """The values that it is said for. With none, it is for any other."""


class Mark(NamedTuple):
    alternatives: tuple[Alternative, ...]

    @property
    def usual(self) -> Alternative:
        """The alternative for any value, if there is one with words."""
        general = (each for each in self.alternatives if not each.tests and each.wording.literals != ("",))
        return next(general, self.alternatives[0])

    @property
    def tested(self) -> frozenset[str]:
        return frozenset(slot for each in self.alternatives for slot, _ in each.tests)


Parts = tuple[Wording | Mark, ...]
"""Plain text and marks in turn, with plain text at both ends."""


def marks_in(text: str) -> Iterator[re.Match[str]]:
    """Each mark, with what lies between its brackets as `body`."""
    for found in _MARK.finditer(text):
        if found["open"]:
            raise BadNotation("a [[ has no ]], or marks nest. Close each before the next, or write \\[[.")
        if found["body"] is not None:
            yield found


def alternatives_in(body: str) -> list[str]:
    return _BAR.split(body)


def without_tests(alternative: str) -> tuple[str, tuple[Claim, ...]]:
    tests: list[Claim] = []
    while test := _TEST.match(alternative):
        tests.append((test[2].strip('"'), value_key(test[3] or test[4] or test[5] or "")))
        rest = alternative[test.end() :]
        alternative = rest.lstrip(" ") if UNSPACED.match(rest.lstrip(" ")) else rest
        alternative = test[1] * (not re.match(r"[\s,.;:]", alternative)) + alternative
    return alternative, tuple(tests)


@lru_cache(maxsize=8192)
def parse_marks(text: str) -> Parts:
    parts: list[Wording | Mark] = []
    at = 0
    for found in marks_in(text):
        parts += [_plain(text[at : found.start()]), _mark(found["body"])]
        at = found.end()
    return (*parts, _plain(text[at:]))


def _mark(body: str) -> Mark:
    written = list(map(without_tests, alternatives_in(body)))
    # The space after `slot=value:` is the only one that an author types, and serves all the alternatives.
    space = " " * any(tests and text.startswith(" ") for text, tests in written)
    alternatives = tuple(
        Alternative(_plain(space * bool(re.match(r"[\w{]", text)) + text), tests) for text, tests in written
    )
    if len(alternatives) == 1 and not (alternatives[0].tests or alternatives[0].wording.slots):
        raise BadNotation(
            f"nothing decides when [[{body}]] is said. Put a {{slot}} in it, start it with slot=value:, "
            "give it an alternative after a |, or write \\[[ for literal brackets."
        )
    return Mark(alternatives)


def as_template(text: str) -> Wording:
    """With its marks and escapes left in the literals, so that `str` gives the text back."""
    return _plain(text, {"{{": "{", "}}": "}"})


def _plain(text: str, escapes: dict[str, str] = _ESCAPED) -> Wording:
    literals, slots = [""], []
    for part in _PART.finditer(text):
        if part[1]:
            slots.append(part[1])
            literals.append("")
        elif part[0] in "{}":
            raise BadNotation("a brace has no partner. Write {slot}, or {{ and }} for literal braces.")
        else:
            literals[-1] += escapes.get(part[0], part[0])
    return Wording(tuple(literals), tuple(slots))


def notation(wording: Wording) -> str:
    """Plain text, written so that nothing in it reads as a mark."""
    return str(wording).replace("[[", "\\[[").replace("\\|", "\\\\|")


def marked(text: str, test: Claim | None = None, otherwise: str | None = None) -> str:
    """The mark around some text in this notation."""
    bodies = [_BAR.sub(r"\\|", each) for each in (text, otherwise) if each is not None]
    slot, value = (each if re.fullmatch(r"[\w.-]+", each) else f'"{each}"' for each in test or ("", ""))
    return f"[[{f'{slot}={value}:' if test else ''}{'|'.join(bodies)}]]"


def skeleton(wording: Wording) -> str:
    """With one MARK for each value."""
    return MARK.join(wording.literals)


class Layout(NamedTuple):
    """A text in this notation as a reader sees it, with each mark's longest alternative."""

    seen: str
    starts: list[int]
    """For each of its characters, and its end, the place in the text. All of a mark's have the mark's."""
    slots: dict[int, str]
    """By the place of each MARK in `seen`."""
    marks: list[tuple[int, int]]
    """Spans of `seen`."""


@lru_cache(maxsize=8192)
def lay_out(text: str) -> Layout:
    seen: list[str] = []
    starts, slots, spans, at = list[int](), dict[int, str](), [], 0

    def add(plain: str, start: int, is_mark: bool = False) -> None:
        for part in _PART.finditer(plain):
            if part[1]:
                slots[len(seen)] = part[1]
            letters = MARK if part[1] else _ESCAPED.get(part[0], part[0])
            seen.extend(letters)
            starts.extend([start if is_mark else start + part.start()] * len(letters))

    for found in marks_in(text):
        add(text[at : found.start()], at)
        first = len(seen)
        bodies = (without_tests(each)[0] for each in alternatives_in(found["body"]))
        add(max(bodies, key=len), found.start(), is_mark=True)
        spans.append((first, len(seen)))
        at = found.end()
    add(text[at:], at)
    return Layout("".join(seen), [*starts, len(text)], slots, spans)
