"""Loads spaCy's model for a language, and parses a sentence that has gaps and mark-up in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, NamedTuple

from rasa_neural_nlg.language.layout import MARK
from rasa_neural_nlg.language.word_lists import file_code

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_SIZES = ("lg", "md", "sm", "trf")
_WITH_MODELS = "ca da de el en es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh"
_NO_WORDS = re.compile(r"<[^<>]*>|[*_`~]|[\u2600-\u27bf\ufe0f\u200d\U0001f300-\U0001faff]")
# A parser has not seen a gap. Most values pass for a name or for an amount, so it is shown both.
_STAND_INS = (("London", "Paris", "Berlin", "Madrid"), ("20%", "35%", "50%", "75%"))


class Parse(NamedTuple):
    doc: "Doc"
    places: list[int]
    """For each of its characters, the place in the sentence."""
    values: set[int]
    """The tokens that stand in for a value."""


@cache
def parser_for(language: str) -> "Language | None":
    installed = entry_points(group="spacy_models").names
    names = [
        name
        for size in _SIZES
        for name in sorted(installed)
        if re.fullmatch(f"{file_code(language)}_(core|dep)_.*_{size}", name)
    ]
    if not names:
        return None
    import spacy

    return spacy.load(names[0], exclude=["ner", "lemmatizer"])


def missing_parser(language: str) -> str:
    """What to tell an author for whom `parser_for` has nothing."""
    if (code := file_code(language)) not in _WITH_MODELS.split():
        return f"spaCy cannot parse '{language}', so no cuts are drafted. Mark optional words with [[...]]."
    name = f"{code}_core_{'web' if code in ('en', 'zh') else 'news'}_md"
    return f"To have shorter sentences drafted too, install a parser: python -m spacy download {name}"


def ends_of_counts(sentence: str, parser: "Language") -> set[int]:
    """The place after each value that may count the plural noun behind it, as in "for {n} people"."""
    ((doc, places, values),) = parses(sentence, parser, [("12",)])
    nouns = (each for each in doc if each.i - 1 in values and "Plur" in each.morph.get("Number", []))
    return {places[doc[each.i - 1].idx] + 1 for each in nouns if each.pos_ == "NOUN"}


def parses(sentence: str, parser: "Language", kinds: Sequence[Sequence[str]] = _STAND_INS) -> Iterator[Parse]:
    """The sentence has one MARK for each value."""
    hidden = {at for found in _NO_WORDS.finditer(sentence) for at in range(*found.span())}
    for stand_ins in kinds:
        text, places, count = "", [], 0
        for at, letter in enumerate(sentence):
            if at not in hidden and not (letter == " " and text[-1:] in ("", " ")):
                shown = stand_ins[count % len(stand_ins)] if letter == MARK else letter
                text, count = text + shown, count + (letter == MARK)
                places += [at] * len(shown)
        doc = parser(text)
        yield Parse(doc, places, {token.i for token in doc if sentence[places[token.idx]] == MARK})
