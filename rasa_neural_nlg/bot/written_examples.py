"""An example as an author writes it: its text with marks and entity mark-up, and the keys beside that."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..acts import value_key
from ..compose.marks import BadNotation, Claim, Mark, alternatives_in, marked, marks_in, parse_marks
from ..compose.material import Passage
from ..errors import Place, UserError
from ..language.codes import language_code
from ..language.wording import Wording
from .conditions import Condition, parse_condition
from .yaml_file import Mapping

EXAMPLE_KEYS = ("text", "slots", "when", "language")
_MARKED_VALUE = re.compile(r'\[([^\[\]{}\n]+)\](?:\(([\w.-]+)\)|\{\s*"entity"\s*:\s*"([\w-]+)"[^{}]*\})')
_SLOT_NAME = re.compile(r"(?<=\{)[^{}\n]+(?=\})|[\w.-]+(?= ?=)")


@dataclass(frozen=True)
class WrittenExample:
    text: str
    """In the notation of marks, with a placeholder for any entity mark-up."""
    values: tuple[Claim, ...]
    """The values that it was written for."""
    condition: Condition | None
    place: Place
    is_draft: bool = False
    """Whether it was approved, rather than written by the author."""
    of: "WrittenExample | None" = None
    """The example that it is an edit or a part of."""
    only_follows: bool = False
    """Whether it is a sentence to add to a reply, and none by itself."""
    language: str | None = None
    """None for the bot's own."""

    @property
    def names_a_response(self) -> bool:
        """As `each` may, in place of a wording."""
        return bool(re.fullmatch(r"utter_[^\s{\[]+", self.text))

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.text, tuple(sorted(self.values)), leads=not self.only_follows)

    @cached_property
    def wording(self) -> Wording:
        """All of its words, with each mark's alternatives one after the other."""
        return Wording.join(
            each
            for part in parse_marks(self.text)
            for each in (
                [Wording.join([one.wording, Wording.plain(" ")]) for one in part.alternatives]
                if isinstance(part, Mark)
                else [part]
            )
        )

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """Each that it mentions in any way."""
        tested = (
            slot for part in parse_marks(self.text) if isinstance(part, Mark) for slot in sorted(part.tested)
        )
        return tuple(dict.fromkeys([*self.wording.slots, *tested, *dict(self.values)]))


def reject_unknown_keys(mapping: Mapping, known: Collection[str], what: str = "key") -> None:
    for key in mapping:
        if key not in known:
            close = difflib.get_close_matches(str(key).lower(), known, n=1)
            listed = f"Use one of: {', '.join(known)}." if len(known) < 10 else "Check it against the domain."
            fix = f"Did you mean '{close[0]}'?" if close else listed
            fix += " If it is new, add it to the domain first." * (what == "response")
            raise UserError(f"unknown {what} '{key}'. {fix}", mapping.at(key))


def read_example(
    entry: Any, place: Place, slots: Collection[str] = (), extra_keys: Collection[str] = ()
) -> WrittenExample:
    """`[words](name)` is entity mark-up if the name is among `slots`, and else a Markdown link."""
    if isinstance(entry, Mapping) and list(entry.values()) != [None]:
        reject_unknown_keys(entry, [*EXAMPLE_KEYS, *extra_keys])
        fields = entry
    else:
        fields = Mapping(place)
        fields["text"] = entry
    if isinstance(text := fields.get("text"), list):
        raise UserError('text that starts with [[ needs quotes around it: "[[...]] ...".', place)
    if not isinstance(text, str) or not text.strip():
        raise UserError('expected a sentence in quotes, like "{name} is open."', place)
    try:
        text, values = _without_entities(text.strip(), slots)
        parse_marks(text)
    except BadNotation as error:
        raise UserError(str(error), place) from None
    for slot, value in fields.section("slots").items():
        if value is None or isinstance(value, dict):
            raise UserError(f"give '{slot}' the value that the example says, or leave it out.", place)
        values[str(slot)] = value_key(value)
    condition = parse_condition(str(fields["when"]), fields.at("when")) if "when" in fields else None
    language = read_code(fields["language"], fields.at("language")) if "language" in fields else None
    return WrittenExample(text, tuple(values.items()), condition, place, language=language)


def read_code(language: object, place: Place) -> str:
    # Rasa Pro's own languages begin with "x-".
    if code := language_code(language) or (str(language).startswith("x-") and str(language)):
        return code
    raise UserError(f"unknown language '{language}'. Give a code such as en, nl or pt-BR.", place)


def slots_named_in(entry: Any) -> set[str]:
    """Loosely, as the example has yet to be read."""
    fields = entry if isinstance(entry, Mapping) else {"text": entry}
    listed = fields.get("slots")
    return {
        *_SLOT_NAME.findall(str(fields.get("text"))),
        *map(str, listed if isinstance(listed, dict) else ()),
    }


def _without_entities(text: str, slots: Collection[str]) -> tuple[str, dict[str, str]]:
    """Entity mark-up ties its example to a value or, inside a mark, only its alternative."""

    def untied(words: str, values: dict[str, str]) -> str:
        def placeholder(found: re.Match[str]) -> str:
            if found[2] and found[2] not in slots:
                return found[0]
            values[slot := found[2] or found[3]] = value_key(found[1])
            return f"{{{slot}}}"

        return _MARKED_VALUE.sub(placeholder, words)

    def tested(alternative: str) -> str:
        words = untied(alternative, own := dict[str, str]())
        return "".join(marked("", claim)[2:-2] for claim in own.items()) + words

    for found in reversed(list(marks_in(text))):
        body = "|".join(map(tested, alternatives_in(found["body"])))
        text = text[: found.start("body")] + body + text[found.end("body") :]
    return untied(text, values := dict[str, str]()), values
