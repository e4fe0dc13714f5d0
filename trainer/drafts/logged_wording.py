"""Takes the values out of a logged message."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rasa_neural_nlg.language.formats import base_language
from rasa_neural_nlg.language.lexicon import NUMBER_WORDS
from rasa_neural_nlg.language.numbers import as_number
from rasa_neural_nlg.language.style import Style
from rasa_neural_nlg.language.values import as_given, in_words
from rasa_neural_nlg.language.wording import Wording

from ..corpus.delexicalise import delexicalise
from .draft import Flaw
from .reference import Reference

_AN = re.compile(r"(?<=\b[Aa])n(?= $)")
_SPELT = {number: word for word, number in NUMBER_WORDS.items()}
_LONGEST_TEXT = 5000


def _spellings(slot: str, value: object, style: Style) -> Iterator[str]:
    """The ways in which a generator may have written a value, fullest first."""
    yield in_words(value, style.slots.get(slot), style.language, counts=False)
    yield as_given(value)
    if isinstance(value, list):
        yield ", ".join(map(as_given, value))
    elif not isinstance(value, str | bool) and (number := as_number(value)) is not None:
        if number == round(number, 2):
            yield from (f"{number:,.2f}", f"{number:.2f}")
        if number == number.to_integral_value():
            yield from (f"{number:.0f}", f"{number:,.0f}")
            if base_language(style.language) == "en" and number > 1 and number in _SPELT:
                yield _SPELT[int(number)]


@lru_cache(maxsize=4096, typed=True)
def _scalar_spellings(slot: str, value: object, style: Style) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_spellings(slot, value, style)))


def without_values(text: str, values: Mapping[str, object], style: Style) -> tuple[Wording, dict[str, str]]:
    """The wording, and how each value that it has was spelt."""
    text = text.strip()[:_LONGEST_TEXT]
    lower = text.casefold()
    spelt = {}
    for slot, value in values.items():
        if isinstance(value, str) and slot not in style.slots:
            if value.strip().casefold() in lower:
                spelt[slot] = value
            continue
        is_scalar = isinstance(value, str | int | float)
        for spelling in (_scalar_spellings if is_scalar else _spellings)(slot, value, style):
            if spelling.casefold() in lower and delexicalise(text, {slot: spelling}).slots:
                spelt[slot] = spelling
                break
    wording = delexicalise(text, spelt)
    literals = list(wording.literals)
    for at, slot in enumerate(wording.slots):
        if spelt[slot][0].isspace():  # the value brings its own space
            literals[at] = literals[at].removesuffix(" ")
        elif literals[at].endswith("n ") and base_language(style.language) == "en":
            literals[at] = _AN.sub("", literals[at])  # filling chooses the article again
    return Wording(tuple(literals), wording.slots), spelt


def logged_wording(text: str, copied: Mapping[str, object], reference: Reference) -> Wording | Flaw:
    """The text with a gap for each of the values that it should copy."""
    wording, spelt = without_values(text, copied, reference.response.writing.style)
    if wording in reference.known:
        return wording
    if any(slot not in wording.slots for slot in copied):
        return Flaw.DROPS_SLOT
    # With 2 adults and 2 children, nothing tells which gap is which.
    if len({each.casefold() for each in spelt.values()}) < len(spelt) or reference.repeats_a_gap(wording):
        return Flaw.AMBIGUOUS
    return wording
