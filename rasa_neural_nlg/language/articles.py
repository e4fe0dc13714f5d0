"""Finds the word that a value's first sound decides: the English "a" or "an", or one that elides."""

import re

from .layout import Gap, Word, Words
from .lexicon import LABELS, MODALS, PRONOUNS, VERBS_AND_LABELS, listed
from .markup import EMPHASIS_TAG
from .word_lists import word_lists

_ARTICLE = re.compile(
    rf"""(?<![^\s("“*_>])(a|an|a\(n\)|a/an) +(?:["'“‘]|\*{{1,3}}|_{{1,2}}|{EMPHASIS_TAG})?[$€£¥₹]?$""",
    re.IGNORECASE,
)
# An h or a y may sound as a consonant, and a lone letter or an acronym may be spelt out.
_VOWEL_FIRST = re.compile(r"(?![Oo](?:nz|ui\b)|[Ii][aeou])[AEIOUÀÂÉÈÊÎÔŒaeiouàâéèêîôœ][a-zà-ÿ]")
_LETTERED = listed("lettered") | LABELS - listed("never_lettered")


def find_article(text: str, gap: Gap) -> Word | None:
    found = _ARTICLE.search(text, max(gap.position - 60, 0), gap.position)
    if not found or not gap.is_prose:
        return None
    article = Word(found[1], *found.span(1))
    before = Words(word for word in gap.before if word.end <= article.start)
    return None if _is_a_letter(article.text, before) else article


def find_elidable(text: str, gap: Gap, language: str) -> Word | None:
    """With its space, as French "de " before the gap."""
    word = gap.before.at(0)
    fits = gap.is_prose and text[word.end : gap.position] == " " and word.key in word_lists(language).elided
    return Word(word.text + " ", word.start, gap.position) if fits and not word.text.isupper() else None


def elided(word: str, value: str, apostrophe: str) -> str:
    return word[:-2] + apostrophe if _VOWEL_FIRST.match(value) else word


def _is_a_letter(written: str, before: Words) -> bool:
    """As in "plan A" and "option a"."""
    previous = before.at(0)
    if written in ("A", "AN"):
        return not previous.is_sign or previous.text in (",", "&", "/", "(", ":")
    if written != "a" or previous.key not in _LETTERED:
        return written == "a" and previous.text in ("&", "/")
    earlier = before.at(1)
    leads_to_a_verb = earlier.is_sign or earlier.key in PRONOUNS | MODALS | {"to", "please", "and", "or"}
    return not (previous.key in VERBS_AND_LABELS and leads_to_a_verb)


def article_like(written: str, article: str) -> str:
    return article.upper() if written == "AN" else article.capitalize() if written[0] == "A" else article
