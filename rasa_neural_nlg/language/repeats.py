"""Finds what a value and the text beside it both say, as in "Rd.." and "in the the docks".

The text gives way, so the value stays whole.
"""

import re

from . import lexicon
from .currencies import is_sign
from .tokens import WORD, folded, split
from .word_lists import word_lists

_FULL_STOP = re.compile(r"[.!?](?=\s|$|[\"”’')*_])")
_NEXT_WORD = re.compile(rf" ({WORD.pattern})(?![\w/(-])")
_PHRASAL_VERBS = lexicon.listed("phrasal_verbs")
# After a value, these may be a verb or say something of it: "Is the US Open open?"
_MAY_COME_TWICE = lexicon.FUNCTION_WORDS.union(
    lexicon.ALSO_VERBS, lexicon.PLAIN_VERBS, lexicon.PAST_VERBS, lexicon.ADJECTIVES, lexicon.AFTER_A_NOUN
) - {"am"}


def without_repeats(before: str, value: str, after: str, language: str) -> tuple[str, str, str]:
    if not value:
        return before, value, after
    if before[-1:] == value[0] and (value[0] == "#" or is_sign(value[0])):
        before = before[:-1]
    end = value[-1]
    if end in ".!?":
        if after[:1] in (end, ".") and _FULL_STOP.match(after):
            after = after[1:]
    elif not end.isalnum() and (end == "%" or is_sign(end)) and after.removeprefix(" ")[:1] == end:
        after = after.removeprefix(" ")[1:]
    if " " not in value:
        return before, value, after
    if before.endswith(" "):
        before, value = _one_opening(before, value, after, language)
    if (word := _NEXT_WORD.match(after)) and value.endswith(word[0]) and _is_noun(word[1], language):
        after = after[word.end() :]
    return before, value, after


def _is_noun(word: str, language: str) -> bool:
    return word_lists(language) is lexicon.ENGLISH and folded(word) not in _MAY_COME_TWICE


def _one_opening(before: str, value: str, after: str, language: str) -> tuple[str, str]:
    """Takes out an article or a preposition that the value brings too, or both: "in the" + "in the docks"."""
    lists = word_lists(language)
    opening = value.split(" ", 2)[:-1]
    if folded(opening[0]) not in lists.articles and opening[0] not in lists.prepositions:
        return before, value
    *_, third, second, last = ["", "", "", *(folded(token.strip()) for token in split(before[-60:]))]
    first = folded(opening[0])
    if first in lists.prepositions:
        # "check in in two days" and "switch it on on Monday" need both.
        count = 2 if second == first and last in lists.articles else int(last == first)
        verb = third if count == 2 else second
        if first in ("in", "on") and (verb in _PHRASAL_VERBS or verb in lexicon.PRONOUNS):
            count = 0
    elif lists is lexicon.ENGLISH:
        # In "a {x} fan", "The Beatles" only describes the noun, and the text's article is that noun's.
        following = _NEXT_WORD.match(after)
        ends_phrase = not following or folded(following[1]) in lexicon.FUNCTION_WORDS
        is_article = opening[0].islower() or first == last == "the"
        count = int(last in lists.articles and is_article and (first == last == "the" or ends_phrase))
    else:  # after a comma, a German or Dutch article may be a relative pronoun
        count = int(last == first and "," not in (second, third))
    repeated = re.search(rf"(?<![^\s(*_])(?:\w+ ){{{count}}}$", before) if count else None
    if not repeated:
        return before, value
    if repeated[0][0].isupper():  # it opens the sentence
        value = value[0].upper() + value[1:]
    return before[: repeated.start()], value
