"""The word lists of a language, read from its file in `data/`."""

import re
from functools import cache
from pathlib import Path

import msgspec
import yaml

from .formats import base_language, joined
from .tokens import folded

_DATA = Path(__file__).with_name("data")
_SAME_AS = {"no": "nb"}


class WordLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Case-folded. In a file, each is one text with spaces between its words, or a list of phrases."""

    and_: frozenset[str] = msgspec.field(default=frozenset(), name="and")
    or_: frozenset[str] = msgspec.field(default=frozenset(), name="or")
    with_: frozenset[str] = msgspec.field(default=frozenset(), name="with")
    prepositions: frozenset[str] = frozenset()
    genitives: frozenset[str] = frozenset()
    """The prepositions that mean "of"."""
    determiners: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    pronouns: frozenset[str] = frozenset()
    back_references: frozenset[str] = frozenset()
    """Pronouns that, at a sentence's start, stand for something in the sentence before."""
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
    articles: frozenset[str] = frozenset()
    elided: frozenset[str] = frozenset()
    """Before a vowel, an apostrophe takes the place of their last letter."""
    common: frozenset[str] = frozenset()
    """Frequent words that help to tell the language from others."""
    letters: frozenset[str] = frozenset()
    """Those outside ASCII, written as one word."""
    related: frozenset[str] = frozenset()
    """The codes of languages that share too many of these words to be told from it."""
    greetings: frozenset[str] = frozenset()
    """Whatever follows one of these, or of the thanks, addresses the user."""
    thanks: frozenset[str] = frozenset()
    courtesies: frozenset[str] = frozenset()
    """These address only a person's name: Dutch "Dag {n}" is "Day 3", and "OK {city}" repeats an answer."""
    labels: frozenset[str] = frozenset()
    """Before a number, these make it a name rather than a quantity: "room 1"."""
    name_slots: frozenset[str] = frozenset()
    """What a slot for a person's name is called."""
    count_slots: frozenset[str] = frozenset()
    """In a slot's name, these make its number a quantity."""
    currencies: frozenset[str] = frozenset()
    """After a number, these make it money."""
    yes_no: tuple[str, str] = ("✓", "✗")
    more: tuple[str, ...] = ("+{rest}",)
    """Ends a list that does not name all of its items. Of two, the first is for one more."""
    open_ends: tuple[str, ...] = ()
    """The words for "or more", "or less", "or later" and "or earlier"."""
    first_day: tuple[str] = ("1",)
    """How a date writes the first of the month, which CLDR does not say."""
    grammar: dict[str, tuple[str, ...]] = {}
    """Lists for the rules that only this language has. Its file explains each."""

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


def file_code(language: str) -> str:
    """What its file is called, or would be."""
    return _SAME_AS.get(base := base_language(language), base)


@cache
def word_lists(language: str) -> WordLists:
    """A language with no file has only its "and", which CLDR knows."""
    code = file_code(language)
    if code != language and code in languages():
        return word_lists(code)
    if code not in languages():
        return WordLists(and_=frozenset(re.findall(r"[^\W\d]+", joined(["0", "1"], language))))
    lists = yaml.load((_DATA / f"{code}.yml").read_bytes(), yaml.CBaseLoader)
    return msgspec.convert(_split(lists), WordLists)


@cache
def in_any_language(name: str) -> frozenset[str]:
    """One list of all languages together, for text whose language is not known, such as a slot's name."""
    return frozenset().union(*(getattr(word_lists(code), name) for code in languages()))


def _split(entry: object) -> object:
    if isinstance(entry, dict):
        return {name: _split(inner) for name, inner in entry.items()}
    return folded(entry).split() if isinstance(entry, str) else entry
