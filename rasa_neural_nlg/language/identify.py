"""Tells the language of a text from its small words, where they plainly show one."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .tokens import folded, split
from .word_lists import file_code, languages, word_lists

UNKNOWN = "und"
"""For text that is not in the declared language, or may not be, and shows no other."""
_TELLING, _KNOWN = 2, 1
_PLAIN = 2 * _TELLING
"""One word is no evidence: "van", "die" and "con" are English too."""
_MAX_TEXTS = 200


class _Vocabulary(NamedTuple):
    telling: frozenset[str]
    """Small words, which other languages seldom borrow."""
    known: frozenset[str]
    letters: frozenset[str]


@cache
def _vocabulary(code: str) -> _Vocabulary:
    lists = word_lists(code)
    telling = lists.function_words.union(lists.light, lists.joints, lists.common, lists.thanks)
    known = telling.union(
        lists.openers, lists.numbers, lists.labels, lists.greetings, lists.courtesies, *lists.grammar.values()
    )
    return _Vocabulary(telling, known, frozenset("".join(lists.letters)))


def _words(text: str) -> list[str]:
    """Without links and the capitalised words inside a sentence, which may be names from any language."""
    tokens = [token.strip() for chunk in text.split() if "/" not in chunk for token in split(chunk)]
    return [
        folded(token)
        for previous, token in zip([".", *tokens], tokens, strict=False)
        if token in "¿¡" or (token[0].isalpha() and (previous in ".!?¿¡" or not token.istitle()))
    ]


def _score(words: Sequence[str], code: str) -> int:
    telling, known, letters = _vocabulary(code)
    score = 0
    for word in words:
        if word in telling:
            score += _TELLING
        elif word in known or word.removesuffix("s") in known:
            score += _KNOWN
        elif not word.isascii():
            score += _KNOWN if all(each.isascii() or each in letters for each in word) else -_KNOWN
    return score


def _candidates(words: Sequence[str]) -> tuple[list[str], int]:
    """The languages that fit the words best, if they fit well, and their score."""
    distinct = set(words)
    scores = {
        code: _score(words, code) for code in languages() if len(distinct & _vocabulary(code).telling) > 1
    }
    best = max(scores.values(), default=0)
    # Small words make up a good part of any text. Fewer are a chance likeness to a language with no file.
    fits = best >= _PLAIN and best >= 0.6 * len(words)
    return [code for code, score in scores.items() if fits and score == best], best


def _longer(words: Sequence[str]) -> list[str]:
    """A word of one letter, such as "a", is in too many languages to show any."""
    return [word for word in words if len(word) > 1]


def has_word_of(text: str, language: str) -> bool:
    """Any word that the language's lists have, though others may have it too."""
    return _score(_longer(_words(text)), file_code(language)) > 0


def language_of_text(text: str) -> str | None:
    """The code of one of the languages that have word lists, or None."""
    found, _ = _candidates(_words(text))
    return found[0] if len(found) == 1 else None


def language_shown(text: str, declared: str) -> str | None:
    """`declared` if the text shows it, another code or UNKNOWN if it is plainly not that, and else None."""
    words, code = _words(text), file_code(declared)
    own = _score(words, code) if code in languages() else 0
    found, best = _candidates(words)
    if found and best > own:
        if any(code in word_lists(each).related for each in found):
            return None
        return found[0] if len(found) == 1 else UNKNOWN
    if code not in languages():
        return None
    if _vocabulary(code).telling.intersection(_longer(words)):
        return declared
    letters = [each for each in "".join(words) if each.isalpha()]
    strange = [each for each in letters if not each.isascii() and each not in _vocabulary(code).letters]
    return UNKNOWN if 2 * len(strange) > len(letters) else None


def usual_language(texts: Sequence[str], declared: str) -> str:
    """What to take a bot's text for where it is too short to tell. UNKNOWN if the bot mixes languages."""
    sample = texts[:: len(texts) // _MAX_TEXTS + 1]
    shown = Counter(language_shown(text, declared) for text in sample)
    own, unclear = shown.pop(declared, 0), shown.pop(None, 0)
    other = shown.total()
    if 10 * other <= own + unclear:
        return declared
    if 10 * own > other:
        return UNKNOWN
    if other < unclear / 2:  # a language with no word lists shows in no text, and a few may look like another
        return declared
    del shown[UNKNOWN]
    return max(shown, key=shown.__getitem__, default=None) or UNKNOWN
