"""Whether English text takes "a" or "an", by its first sound."""

import re
import unicodedata

from .lexicon import ENGLISH, listed

_START = re.compile(r"""[\s"'“‘*_]*(?:[$€£¥₹] ?(?=\d))?(?:(\d+)(,\d{3})?|([A-Z]?[a-z]+|[A-Z]+))""")
_VOWEL_NAMED_LETTERS = "aefhilmnorsx"
_SPELT_OUT = listed("spelt_out")
_SAID_AS_WORDS = listed("said_as_words")
_SAID_BOTH_WAYS = re.compile(
    r"(?:herb\w*|historic\w*|homage|hors|faqs?|sql|sat|eur|unionized|ugand\w*|urugua\w*|uyghur|y[^aeiouy]\w+)$"
)
_CAN_START_A_WORD = re.compile(r"(?:[fhlmnrs]|f[lrj]|s[chklmnpqtw]|s[cpt]r|spl|s[cp]h|shr|rh|ll)[aeiouy]|mc")
_SILENT_H = re.compile(r"hour|honest|hono[u]?r|heir")
_CONSONANT_SOUND = re.compile(
    r"e[uw]|one(?:$|s$|time|way|off|plus|drive|note|world|ness|self|sie)|once$|oui|oaxac"
    r"|uni(?![mn]|d[ei]|ron|ssu)|unanim|unary|unesco|ubiq|ubis|ufo|uk|uv[au]|u[rst][aeiou]"
)
_VOWEL_SOUND = re.compile(
    r"[aeio]|u(?:[nmpl]|ber|d[do]|g[hl]|r[bcdgnsl]|sh|t[tmr]|z)|x(?:box|mas|ray|peria|finity)"
)


def article_for(text: str) -> str | None:
    """None where the sound cannot be told from the spelling, or speakers differ."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:40]) if not unicodedata.combining(c))
    if not (start := _START.match(plain)):
        return None
    if start[1]:
        return _for_digits(start[1], is_grouped=bool(start[2]))
    written, rest = start[3], plain[start.end() :]
    word = written.lower()
    # A value that brings its own article is past mending, and a letter outside ASCII is past guessing.
    if (word in ENGLISH.articles and written != "A" and rest[:1] == " ") or _SAID_BOTH_WAYS.match(word):
        return None
    if rest[:1].isalpha() and not rest[:1].isascii():
        return None
    is_spelt = _is_spelt_out(written)
    if is_spelt is None:
        return None
    if is_spelt:
        return "an" if word[0] in _VOWEL_NAMED_LETTERS else "a"
    if _CONSONANT_SOUND.match(word):
        return "a"
    if _VOWEL_SOUND.match(word) or _SILENT_H.match(word):
        return "an"
    return None if word[0] in "ux" else "a"


def _for_digits(digits: str, is_grouped: bool) -> str | None:
    if digits[0] == "8":
        return "an"
    if digits[0] == "0" and len(digits) > 1:  # "08:00" is "eight" or "oh eight"
        return None
    if not digits.startswith(("11", "18")) or len(digits) == 3:
        return "a"
    # 1800 is "eighteen hundred" or "one thousand eight hundred", and a long number may be a code.
    return "an" if len(digits) in (2, 5) else "a" if is_grouped else None


def _is_spelt_out(written: str) -> bool | None:
    """Whether it is read letter by letter. It need be right only where that changes the article."""
    word = written.lower()
    if word in _SAID_AS_WORDS:
        return None if written.isupper() and len(word) == 2 else False
    is_capitals = written.isupper()
    if len(word) == 1 or (word in _SPELT_OUT and (is_capitals or word not in ("led", "sow", "sec"))):
        return True
    if not re.search("[aeiouy]", word) or re.fullmatch("u(?:[bchks][bcdgmps]*|[aeix]|rl|sa|p[cis]|v)", word):
        return True
    if not is_capitals and word[0] in "fhlmnrs" and not _CAN_START_A_WORD.match(word):
        return True if written.islower() and len(word) <= 4 else None  # "nypd", but "Nvidia" and "Sri"
    if not is_capitals or word[0] not in "fhlmnrsxu":
        return len(word) == 2 and is_capitals
    if word[0] == "u":
        return len(word) <= 3 or (None if len(word) == 4 else False)
    if len(word) == 2 or not _CAN_START_A_WORD.match(word):
        return True if len(word) <= 5 else None
    return None if len(word) == 3 else False
