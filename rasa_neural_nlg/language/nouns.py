"""The singular and plural of English words."""

import re

from .lexicon import ALWAYS_PLURAL, FUNCTION_WORDS, NOUNS, listed, paired

_IRREGULAR = paired("irregular_plurals")
_ENDS_IN_E = listed("ends_in_e")
# From the ending alone, these might be singular already, or come from either of two singulars.
_UNCLEAR_ENDING = re.compile(r"(?:ss|us|is|ics|oes|uses|eses|yses|lves|leaves|axes|['’]s)$|^[^aeiouy]*$")


def plural(word: str) -> str:
    """Also gives a verb its -s."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) and word not in _ENDS_IN_E else "s")


_SINGULARS = {plural(word): word for word in NOUNS | _ENDS_IN_E | listed("ends_in_us") | _IRREGULAR.keys()}
_SINGULARS |= {"persons": "person", "others": "other"}


def singular(word: str) -> str | None:
    """None unless the lower-case `word` is a plural whose singular is certain."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if word in ALWAYS_PLURAL or word in FUNCTION_WORDS or len(word) < 4 or _UNCLEAR_ENDING.search(word):
        return None
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "tzes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") else None


def cased_like(written: str, word: str) -> str:
    if len(written) > 1 and written.isupper():
        return word.upper()
    word = word.replace("'", "’") if "’" in written else word
    shared = len(written) if word.lower().startswith(written.lower()) else len(word)
    if written[:shared].lower() == word[:shared].lower():
        return written[:shared] + word[shared:]
    return word[:1].upper() + word[1:] if written[:1].isupper() else word
