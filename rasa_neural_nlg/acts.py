"""DialogueAct, the type that serving and training both speak, and its written notations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .errors import UserError

Value = str | tuple[str, ...] | None

ANY = "*"
"""The value of a copied slot in an example that holds for every value."""

_SPECIAL = {
    "yes": "true", "true": "true", "no": "false", "false": "false", "none": "none",
    "dontcare": "dontcare", "dont_care": "dontcare", "don't care": "dontcare",
}  # fmt: skip
SPECIAL_VALUES = frozenset(_SPECIAL.values())
"""Keys of the values that stand for a meaning rather than for their own text."""


class Item(NamedTuple):
    """`inform(food=pizza)`. `request(food)` has no value, and `goodbye()` has the slot "" too."""

    kind: str
    slot: str = ""
    value: Value = None


@dataclass(frozen=True)
class DialogueAct:
    items: tuple[Item, ...]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __hash__(self) -> int:
        """Kept, as a corpus's acts are looked up hundreds of thousands of times."""
        if (known := self.__dict__.get("_hash")) is None:
            known = self.__dict__["_hash"] = hash(self.items)
        return known

    def __reduce__(self) -> tuple[type, tuple[tuple[Item, ...]]]:
        """Without the hash, which is another in another process."""
        return DialogueAct, (self.items,)

    def __str__(self) -> str:
        groups: list[tuple[str, list[str]]] = []
        for kind, slot, value in self.items:
            if not groups or groups[-1][0] != kind:
                groups.append((kind, []))
            if slot:
                groups[-1][1].append(slot if value is None else f"{slot}={_write_value(value)}")
        return " ".join(f"{kind}({', '.join(slots)})" for kind, slots in groups)

    def as_kind(self, kind: str) -> "DialogueAct":
        return DialogueAct(tuple(item._replace(kind=kind) for item in self.items))

    def named(self) -> dict[str, Item]:
        """The items that have a value, by placeholder name. A repeated slot is `name`, `name#2`, ..."""
        named: dict[str, Item] = {}
        repeats: dict[str, int] = {}
        for item in self.items:
            if item.value is not None:
                count = repeats[item.slot] = repeats.get(item.slot, 0) + 1
                named[item.slot if count == 1 else f"{item.slot}#{count}"] = item
        return named


def things_in(act: DialogueAct) -> list[DialogueAct]:
    """`compare(name=A, size=1, name=B, size=2)` is about two things. Most acts are about one."""
    starts = [at for at, item in enumerate(act) if item.slot == act.items[0].slot]
    if not 1 < len(starts) <= len(act.items) / 2:
        return [act]
    return [DialogueAct(act.items[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]


def value_key(value: object) -> str:
    """What identifies a value across spellings: 2.0 is "2", and True, "yes" and "True" are "true"."""
    if not isinstance(value, str):
        if isinstance(value, list | tuple):
            return ", ".join(map(value_key, value))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
    text = " ".join(str(value).casefold().split())
    return _SPECIAL.get(text, text)


def entries_of(value: Value) -> tuple[str, ...]:
    """Of a value that is known to be a list."""
    if isinstance(value, str):
        return tuple(filter(None, map(str.strip, value.split(", "))))
    return value or ()


def _write_value(value: str | tuple[str, ...]) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_write_value, value))}]"
    if re.fullmatch(r"[^\s,;()\[\]=\"'](?:[^,;()\[\]=\"\n]*[^\s,;()\[\]=\"])?", value):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


_KIND = re.compile(r"[\s,;&]*([^\s()\[\],;=]+)\s*\(\s*")
_SLOT = re.compile(r"([^=,;()]*)(=?)\s*")
_SQUARE_SLOT = re.compile(r"([^\[\]=,;()]+)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\s*(?=[,;)])")
_CLOSE = r"\)(?=\s*$|[\s,;&]*[^\s()\[\],;=]+\s*\()"
_NEXT_SLOT = r"[^=,;()]+="
# A comma ends a bare value only before another slot: RNNLG has `design=black finish , black keys`.
_VALUE_END = re.compile(rf";|,(?=(?:\s*[\w-]+\s*,)*{_NEXT_SLOT})|{_CLOSE}")
_DOUBLE_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?=[,;)\]])', re.DOTALL)
_SINGLE_QUOTED = re.compile(r"'([^=]*?)'\s*(?=[,;)\]])")
_LIST_ENTRY = re.compile(r"[^,\]]*")
_E2E_SLOT = re.compile(r"\s*([^\[\](),=]+)\[([^\[\]]*)\]\s*(?:,|$)")
MAX_ACT_LENGTH = 100_000


def parse_act(text: str) -> DialogueAct:
    """Reads `offer(name=Super Ramen) inform(food=pizza)`, and RNNLG's, E2E's and ViGGO's notations."""
    text = text.strip()
    if len(text) > MAX_ACT_LENGTH:
        raise UserError(f"an act may have at most {MAX_ACT_LENGTH:,} characters.")
    try:
        items = list(_e2e_items(text) if _E2E_SLOT.match(text) else _bracketed_items(text))
    except ValueError:
        items = []
    if not items:
        raise UserError(f"cannot read the act {text[:80]!r}. Write it like inform(name=Zizzi, food=pizza).")
    return DialogueAct(tuple(items))


def _expect(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    if match := pattern.match(text, at):
        return match
    raise ValueError(at)


def _e2e_items(text: str) -> Iterator[Item]:
    at = 0
    while at < len(text):
        match = _expect(_E2E_SLOT, text, at)
        yield Item("inform", match[1].strip(), match[2].strip() or None)
        at = match.end()


def _bracketed_items(text: str) -> Iterator[Item]:
    at = 0
    while at < len(text):
        match = _expect(_KIND, text, at)
        kind, at = match[1], match.end()
        if text.startswith(")", at):
            yield Item(kind)
        while not text.startswith(")", at):
            value: Value
            if square := _SQUARE_SLOT.match(text, at):
                # Only a corpus can tell whether a comma in there parts a list: see `SlotRules.lists`.
                match, value, at = square, square[2].strip() or None, square.end()
            else:
                match = _expect(_SLOT, text, at)
                value, at = _read_value(text, match.end()) if match[2] else (None, match.end())
            is_unclosed = match[1].count("[") != match[1].count("]")
            if is_unclosed or not match[1].strip() or at >= len(text) or text[at] not in ",;)":
                raise ValueError(at)
            yield Item(kind, match[1].strip(), value)
            at = _skip_space(text, at + (text[at] != ")"))
        at += 1


def _skip_space(text: str, at: int) -> int:
    while text[at : at + 1].isspace():
        at += 1
    return at


def _read_quoted(text: str, at: int) -> tuple[str, int] | None:
    if match := _DOUBLE_QUOTED.match(text, at):
        return re.sub(r"\\(.)", r"\1", match[1]), match.end()
    if match := _SINGLE_QUOTED.match(text, at):
        return match[1], match.end()
    return None


def _read_value(text: str, at: int) -> tuple[Value, int]:
    if quoted := _read_quoted(text, at):
        return quoted
    if text.startswith("[", at):
        entries = []
        while not text.startswith("]", at):
            at = _skip_space(text, at + 1)
            bare = _expect(_LIST_ENTRY, text, at)
            entry, at = _read_quoted(text, at) or (bare[0].strip(), bare.end())
            if at >= len(text):
                raise ValueError(at)
            entries.append(entry)
        return tuple(filter(None, entries)) or None, _skip_space(text, at + 1)
    if not (end := _VALUE_END.search(text, at)):
        raise ValueError(at)
    return text[at : end.start()].strip() or None, end.start()
