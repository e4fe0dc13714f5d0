"""The word lists of a language, read from its file in `data/`."""

import re
from functools import cache
from pathlib import Path

import msgspec
import yaml

from .formats import base_language, joined

_DATA = Path(__file__).with_name("data")
_SAME_AS = {"no": "nb"}


class WordLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """In lower case. In a file, each is one text with spaces between its words."""

    and_: frozenset[str] = msgspec.field(default=frozenset(), name="and")
    or_: frozenset[str] = msgspec.field(default=frozenset(), name="or")
    with_: frozenset[str] = msgspec.field(default=frozenset(), name="with")
    prepositions: frozenset[str] = frozenset()
    determiners: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    pronouns: frozenset[str] = frozenset()
    clause_openers: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    """Words that each make one negation. So French "pas" is among them, and "ne" is not."""
    abbreviations: frozenset[str] = frozenset()
    """Without their full stop, which ends no sentence."""
    numbers: frozenset[str] = frozenset()
    """Without "one", which is more often an article or a pronoun."""
    joints: frozenset[str] = frozenset()
    """Words that join two clauses of equal rank."""
    light: frozenset[str] = frozenset()
    """Words that state nothing alone."""
    openers: frozenset[str] = frozenset()
    """Other everyday words, which are no name when they begin a sentence."""

    @property
    def function_words(self) -> frozenset[str]:
        return self.and_.union(
            self.or_, self.prepositions, self.determiners, self.copulas, self.pronouns, self.clause_openers,
            self.negations,
        )  # fmt: skip


@cache
def languages() -> tuple[str, ...]:
    """Those that have a file."""
    return tuple(sorted(path.stem for path in _DATA.glob("*.yml")))


@cache
def word_lists(language: str) -> WordLists:
    """A language with no file has only its "and", which CLDR knows."""
    code = _SAME_AS.get(base := base_language(language), base)
    if code not in languages():
        return WordLists(and_=frozenset(re.findall(r"[^\W\d]+", joined(["0", "1"], language))))
    lists = yaml.load((_DATA / f"{code}.yml").read_bytes(), yaml.CBaseLoader)
    return msgspec.convert({name: words.split() for name, words in lists.items()}, WordLists)
