"""Which language a slot's value names: "pt", "pt_BR", "Portuguese" or "português"."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from .formats import base_language, find_locale
from .word_lists import languages

_CODE = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8}){0,3})")
_LONGEST = 40


def language_code(value: object) -> str | None:
    """As "pt" or "pt-BR". None if it names no language."""
    return _code(value.strip().casefold()) if isinstance(value, str) and len(value) <= _LONGEST else None


@lru_cache(maxsize=256)
def _code(text: str) -> str | None:
    if (found := _CODE.fullmatch(text)) and (found[1] in languages() or find_locale(found[1])):
        parts = re.split("[-_]", found[2])[1:]
        return "-".join([found[1], *(each.title() if len(each) == 4 else each.upper() for each in parts)])
    return _names().get(text)


@cache
def _names() -> dict[str, str]:
    """What each language is called in those that have word lists."""
    locales = filter(None, map(find_locale, [*languages(), "en"]))
    named = (pair for locale in locales for pair in locale.languages.items())
    return {name.casefold(): code.replace("_", "-") for code, name in named}


def regional(value: str, language: str) -> str | None:
    """The value's code, if that is a region for which CLDR has `language`: "es-MX" for "es"."""
    code = language_code(value)
    if not code or "-" not in code or base_language(code) != base_language(language):
        return None
    return str(locale).replace("_", "-") if (locale := find_locale(code)) and locale.territory else None


def closest(code: str, among: Collection[str]) -> str | None:
    """ "pt-BR" is served by "pt", and failing that by "pt-PT"."""
    if code in among:
        return code
    return min((each for each in among if base_language(each) == base_language(code)), key=len, default=None)
