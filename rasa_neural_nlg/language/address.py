"""Finds placeholders that only address the user ("Hello {name},"), and takes them out."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from .lexicon import listed
from .word_lists import in_any_language
from .wording import Wording

_GAP = "ǂ"  # a letter, as most values are, and one that no pattern names
_SENTENCE_START = r"(?:^|[.!?\n,])[^\w\n]*(?:(?:oh|ah|well|and) )?"
_GLAD_TO_MEET = r"(?:it['’]s )?(?:nice|good|great|glad|pleased) to (?:meet|see) you(?: again)?"
_EMOJI = r"[\u2600-\u27bf\U0001f300-\U0001faff]|[:;]-?\)"
_PAUSE = re.compile(rf" ?[,.!?:…](?!\w)|[ \t]*(?:\n|$)| ?(?:{_EMOJI})")
_RUNS_ON = re.compile(r" (?:[-–—] |(?:how|what|I|welcome|nice|thanks|good|glad|here|your)\b)")
_TURNS_TO_USER = re.compile(r", (?=(?:you|your|I|we|here|please|thanks?|welcome|how|what|can|could|would)\b)")
_SALUTATION = re.compile(r"(?:^|(?<=[.!?] )|(?<=\n))(Dear )?$")


class _Patterns(NamedTuple):
    greets: re.Pattern[str]
    is_courteous: re.Pattern[str]
    thanks_for_an_answer: re.Pattern[str]
    speaks_to_user: re.Pattern[str]
    introduces: re.Pattern[str]
    person: re.Pattern[str]
    opens_with_greeting: re.Pattern[str]


def _any_of(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(phrases))).replace("'", "['’]") + ")"


@cache
def _patterns() -> _Patterns:
    """Built on first use, since they need the file of every language."""
    thanks = _any_of(in_any_language("thanks"))
    hello = f"(?:{_any_of(in_any_language('greetings'))}|{thanks})"
    courtesy = f"(?:{hello}|{_any_of(in_any_language('courtesies'))}|{_GLAD_TO_MEET})"
    name = _any_of(in_any_language("name_slots"))
    patterns = (
        rf"{_SENTENCE_START}{hello},? $",
        rf"{_SENTENCE_START}{courtesy},? $",
        rf"{thanks}[^.!?]*, $",
        rf"\byour?\b|^\W*{courtesy}\b",
        rf"\b{_any_of(listed('introduced'))}, $",
        rf"(?:{_any_of(listed('person_slots'))}[_ -]?)*{name}(?:[_ -]?slot)?|user|customer",
        rf"\W*{_any_of(in_any_language('greetings'))}(?:[,!.]| $)",
    )
    return _Patterns(*(re.compile(pattern, re.IGNORECASE) for pattern in patterns))


def opens_with_greeting(wording: Wording) -> bool:
    return bool(_patterns().opens_with_greeting.match(wording.literals[0]))


@lru_cache(maxsize=4096)
def without_address(wording: Wording, slot: str) -> Wording | None:
    """The wording less `slot`, if that slot does nothing but address the user."""
    if wording.slots.count(slot) != 1:
        return None
    at = wording.slots.index(slot)
    before, after = wording.literals[at : at + 2]
    if (emphasis := re.search(r"[*_]+$", before)) and after.startswith(emphasis[0]):
        before, after = before[: emphasis.start()], after[len(emphasis[0]) :]
    # A stand-in for the neighbouring gaps keeps the patterns from taking them for the text's ends.
    earlier = "".join(literal + _GAP for literal in wording.literals[:at])
    later = _GAP * (at + 1 < len(wording.slots))
    patterns = _patterns()
    is_person = bool(patterns.person.fullmatch(slot))
    if is_person and later and after == " " and patterns.person.fullmatch(wording.slots[at + 1]):
        text = earlier + before + later if patterns.is_courteous.search(earlier + before) else None
    else:
        text = _closed_up(earlier + before, after + later, is_person)
    if text is None:
        return None
    text = text[len(earlier) : len(text) - len(later)]
    literals = (*wording.literals[:at], text, *wording.literals[at + 2 :])
    return Wording(literals, wording.slots[:at] + wording.slots[at + 1 :])


def _closed_up(before: str, after: str, is_person: bool) -> str | None:
    patterns, pauses = _patterns(), bool(_PAUSE.match(after))
    if not is_person:
        greets = (
            pauses and patterns.greets.search(before) and not patterns.thanks_for_an_answer.search(before)
        )
        return before.rstrip(", ") + after if greets else None
    if (pauses and patterns.is_courteous.search(before)) or (
        _RUNS_ON.match(after) and patterns.greets.search(before)
    ):
        return before.rstrip(", ") + after
    ends_sentence = pauses and not after.lstrip().startswith((",", ":"))
    if ends_sentence and before.endswith(", ") and not _names_another(before):
        return before[:-2] + after
    if opening := _SALUTATION.search(before):
        comma = re.match(r",\s*(?=\w\w|I )", after) if opening[1] else _TURNS_TO_USER.match(after)
        if comma:
            rest = after[comma.end() :]
            return before[: opening.start()] + rest[0].upper() + rest[1:]
    return None


def _names_another(before: str) -> bool:
    """Whether the name is an apposition, or the last entry of a list of details."""
    sentence = re.split(r"[.!?\n]\s", before)[-1]
    speaks_to_user = _patterns().speaks_to_user.search(sentence)
    is_listed = ":" in sentence or (sentence.endswith(_GAP + ", ") and not speaks_to_user)
    return is_listed or bool(_patterns().introduces.search(sentence)) or not sentence.strip(", ")
