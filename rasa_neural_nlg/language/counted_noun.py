"""Finds the English noun that a number counts: "seats" in "{n} free seats"."""

import re
from typing import NamedTuple

from . import lexicon
from .layout import MARK, Choice, Gap, Word, Words
from .nouns import cased_like, plural, singular
from .plurals import listed_plural
from .style import Style

_MAX_MODIFIERS = 3
_OPTIONAL_ENDING = re.compile(r"([a-z-]+?)(?:\((s|es|ies|ren)\)|/(s))", re.IGNORECASE)
_NOUN_ENDING = re.compile(r"(?:ation|\w{4}ity|\w{4}ing|ician|ologist|\w{3}ship|(?<!pl[ei])\Bment)$")
_VERBS_ONLY = (
    (lexicon.PLAIN_VERBS | lexicon.TAKES_A_COUNT)
    - lexicon.PAST_VERBS
    - lexicon.NOUNS
    - {"support", "live", "work"}
)
_ENDS_A_PHRASE = lexicon.FUNCTION_WORDS | lexicon.AFTER_A_NOUN


class Noun(NamedTuple):
    choice: Choice
    written: str
    """The number that the author gave it: "one", "other", or "either" for "night(s)"."""
    is_known: bool
    """Whether it is surely a noun. An unknown word in -s may be a verb."""
    modifiers: Words
    rest: Words

    @property
    def lemma(self) -> str:
        return self.choice.forms["one"].lower()


def find_noun(text: str, gap: Gap, style: Style) -> Noun | None:
    for at, word in enumerate(gap.after[: _MAX_MODIFIERS + 1]):
        modifiers, rest = Words(gap.after[:at]), gap.after.after(at + 1)
        noun = _listed(text, word, modifiers, rest, style) or _noun(word, modifiers, rest)
        if noun and not _describes_next(word, noun):
            return _with_possessive(noun) if _fits_its_modifiers(word, noun) else None
        if not _can_modify(word, is_first=at == 0, following=rest.at(0)):
            return None
    return None


def _listed(text: str, word: Word, modifiers: Words, rest: Words, style: Style) -> Noun | None:
    if not (choice := listed_plural(text, word.start, style)):
        return None
    written = text[choice.start : choice.end]
    number = next((name for name in ("other", "one") if choice.forms.get(name) == written), "either")
    return Noun(choice, number, True, modifiers, Words(each for each in rest if each.start >= choice.end))


def _noun(word: Word, modifiers: Words, rest: Words) -> Noun | None:
    prefix, hyphen, last = word.text.rpartition("-")
    if optional := _OPTIONAL_ENDING.fullmatch(word.text):
        one, ending = optional[1], optional[2] or optional[3]
        other = cased_like(one, plural(one.lower())) if one.lower().endswith("y") else one + ending
        written = "either"
    elif not word.text.replace("-", "").isalpha():
        return None
    elif lemma := singular(last.lower()):
        one, other, written = prefix + hyphen + cased_like(last, lemma), word.text, "other"
    elif word.key in lexicon.NOUNS:
        one, other, written = word.text, cased_like(word.text, plural(word.key)), "one"
    else:
        return None
    stem = one.lower().rpartition("-")[2]
    is_known = written == "either" or stem in lexicon.NOUNS or bool(_NOUN_ENDING.search(stem))
    is_known |= not other.lower().endswith("s")  # no verb looks like "geese"
    return Noun(
        Choice(word.start, word.end, {"one": one, "other": other}), written, is_known, modifiers, rest
    )


def _ends_phrase(word: Word) -> bool:
    return word.is_sign or word.key in _ENDS_A_PHRASE


def _describes_next(word: Word, noun: Noun) -> bool:
    """As in "sales reps" and "train tickets"."""
    following = noun.rest.at(0)
    if noun.written == "one" and following.key in lexicon.AFTER_A_NOUN:  # "day free trial"
        return not _ends_phrase(noun.rest.at(1))
    if noun.written == "either" or _ends_phrase(following) or following.start == word.end:
        return False
    if noun.written == "one":
        return following.key not in lexicon.PAST_VERBS and not following.key.endswith("ed")
    if word.key in lexicon.PLURAL_MODIFIERS:
        return not following.key.endswith(("ed", "ing")) and following.key not in lexicon.PAST_VERBS
    return noun.lemma not in lexicon.TIME_UNITS and singular(following.key) in lexicon.NOUNS


def is_adjective(word: Word) -> bool:
    return word.key in lexicon.ADJECTIVES or word.key.endswith(("ed", "ing", "able"))


def _can_modify(word: Word, is_first: bool, following: Word) -> bool:
    if (
        word.is_sign
        or word.key in lexicon.FUNCTION_WORDS
        or word.text[0].isdigit()
        or word.key in lexicon.MONTHS
    ):
        return False
    if _OPTIONAL_ENDING.fullmatch(following.text) and word.key not in lexicon.SCALES:
        return True  # the author has marked the noun as the counted one
    if word.key in _VERBS_ONLY or (singular(word.key) and word.key not in lexicon.PLURAL_MODIFIERS):
        return False
    return not (is_first and word.key in lexicon.MEASURES) and word.key not in ("less", "fewer")


def _fits_its_modifiers(word: Word, noun: Noun) -> bool:
    if noun.written == "either":
        return True
    nouns_before = [each for each in noun.modifiers if not is_adjective(each)]
    if word.text[0].isupper():  # "1 Kings Road" and "1 Park Gardens" are addresses
        return noun.is_known and not nouns_before and not noun.rest.at(0).text[:1].isupper()
    if not nouns_before:
        return True
    # After a noun, a word in -s may be its verb: "{n} ticket costs", "{n} {item} ships".
    last = noun.modifiers[-1]
    may_be_verb = noun.lemma in lexicon.ALSO_VERBS and (MARK in last.text or last.key in lexicon.NOUNS)
    return noun.is_known and not (may_be_verb and takes_an_object(noun.rest))


def takes_an_object(rest: Words) -> bool:
    """Whether what follows would suit a verb: "places you", "seats 4"."""
    following = rest.at(0)
    objects = lexicon.DETERMINERS - {"that", "this", "each", "every"} | lexicon.PRONOUNS
    return following.key in objects or following.is_number or following.key in lexicon.NUMBER_WORDS


def _with_possessive(noun: Noun) -> Noun | None:
    """Makes "hours' notice" into "hour's notice"."""
    apostrophe, owned = noun.rest.at(0), noun.rest.at(1)
    if apostrophe.key != "'" or apostrophe.start != noun.choice.end or noun.lemma not in lexicon.TIME_UNITS:
        return noun
    if _ends_phrase(owned):  # a closing quote
        return noun
    forms = noun.choice.forms
    forms = {"one": f"{forms['one']}{apostrophe.text}s", "other": forms["other"] + apostrophe.text}
    return noun._replace(choice=Choice(noun.choice.start, apostrophe.end, forms), rest=noun.rest.after(2))
