"""The wide vocabulary: a language's common words and CLDR's names, those most like a slot's values first."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rasa_neural_nlg.language.formats import base_language, find_locale

if TYPE_CHECKING:
    from .masked_model import MaskedModel

_COMMON, _FUNCTION_WORDS = 50_000, 150
_RARITY = 0.02
"""What a word loses in likeness for being e times as far down the list."""
_NAME_RANK = 300


def wide_vocabulary(model: "MaskedModel", language: str, examples: Sequence[str], count: int) -> list[str]:
    common = _common_words(language) or model.words(2 * _COMMON)
    ranks = {word: rank for rank, word in enumerate(common) if rank > _FUNCTION_WORDS and word.isalpha()}
    ranks |= dict.fromkeys([*map(str, range(101)), *_names(language)], _NAME_RANK)
    # The lists have no capitals. The right spelling takes fewer tokens, or else is more like the examples.
    spellings = [(word, each) for word in ranks for each in dict.fromkeys([word, word[0].upper() + word[1:]])]
    best: dict[str, tuple[int, float, str]] = {}
    found = model.likenesses([each for _, each in spellings], examples)
    for (word, spelling), (tokens, likeness) in zip(spellings, found, strict=True):
        own = (-tokens, likeness - _RARITY * math.log(ranks[word]), spelling)
        best[word.casefold()] = max(own, best.get(word.casefold(), own))
    return [spelling for _, _, spelling in sorted(best.values(), key=lambda each: -each[1])[:count]]


def content_words(words: Sequence[str], language: str) -> list[str]:
    """Without the likes of "this" and "there", which are no slot's values."""
    common = set(_common_words(language)[: 2 * _FUNCTION_WORDS])
    return [word for word in words if word.isdecimal() or (len(word) > 2 and word.casefold() not in common)]


def _common_words(language: str) -> list[str]:
    import wordfreq

    code = base_language(language)
    return wordfreq.top_n_list(code, _COMMON) if code in wordfreq.available_languages() else []


def _names(language: str) -> list[str]:
    """Of countries, cities and languages. Many have several words, which no common word has."""

    if not (locale := find_locale(language)):
        return []
    cities = [zone["city"] for zone in locale.time_zones.values() if "city" in zone]
    languages = [name for code, name in locale.languages.items() if len(code) == 2]
    return [*locale.territories.values(), *cities, *languages]
