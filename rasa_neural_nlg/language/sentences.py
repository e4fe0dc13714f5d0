"""Where a text's sentences end, and what goes between two that are put together.

A missed end only keeps two sentences together, while a false one would cut a sentence in half. So an end
needs good evidence, which is why no general splitter is used. In these texts, a value is one MARK.
"""

import re
from collections.abc import Iterator

from .layout import MARK
from .word_lists import WordLists

_EMOJI = r"[\u2600-\u27bf\u2b50\ufe0f\u200d\U0001f300-\U0001faff]"
_AFTER_STOP = rf"""(?:["'”’“»«)\]*_」』）]|</\w+>| ?{_EMOJI})*"""
_END = re.compile(rf"(?:(?P<stop>[.!?؟।]+)|(?P<wide>[。！？]+)){_AFTER_STOP}|(?<=\S)(?=[ \t]*\n)")
_NEXT = re.compile(rf"""(?P<space>\s*)(?:<[^/<>][^<>]*>|["'“„«‘(\[*_¿¡$€£]|{_EMOJI}|\s)*(?P<first>.?)""")
_BLOCK = re.compile(r"[ \t]*(?:[-*+•]\s|\d+[.)]\s|[|>]|#+\s|```)")
_TAG = re.compile(r"<(/?)(?!(?:br|hr|img)\b)[A-Za-z][^<>]*(?<!/)>")
_ENCLOSED = re.compile(r"(?s)```.*?```|`[^`]*`|<[^<>]*>|(?<!\w)(\*{1,3}|_{1,3}|~~)(?=\S).+?(?<=\S)\1")
_ASKS = re.compile(rf"[?？؟]!*{_AFTER_STOP}\s*$")
_UNCLOSED = re.compile(rf"[\w{MARK}%°€$£][*_)]*$")
_ENDS_IN_LINK = re.compile(r"(?:://|www\.)\S*[^\s.!?)]$")
UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uff65]")
"""Chinese and Japanese, which put no space between words or sentences."""
_THAI_OR_LAO = re.compile("[\u0e00-\u0eff]")
_LONGEST_ABBREVIATION = 4
"""Before a value, whose capital proves nothing, a word of up to this length may be one."""


def sentence_ends(text: str, words: WordLists) -> Iterator[int]:
    """Each place where one sentence ends and another follows. None lies inside mark-up or a list."""
    enclosed = [found.span() for found in _ENCLOSED.finditer(text)]
    last = 0
    for end in _END.finditer(text):
        at, following = end.end(), _NEXT.match(text, end.end())
        assert following
        if at == last or any(start < at < stop for start, stop in enclosed) or _is_open(text[last:at]):
            continue
        if _ends_sentence(text, end, following, words):
            yield (last := at)


def _ends_sentence(text: str, end: re.Match[str], following: re.Match[str], words: WordLists) -> bool:
    space, first, before = following["space"], following["first"], text[: end.start()]
    in_block = bool(_BLOCK.match(text, before.rfind("\n") + 1))
    stands_apart = bool(end["stop"]) and before.endswith(" ")  # as in French, and in many corpora
    if not (first.isalnum() or first == MARK) or (first.islower() and not stands_apart):
        return False
    if "\n" in space:
        if not space.endswith("\n") or _BLOCK.match(text, following.end("space")):
            return False
        if not end[0]:
            return not before.endswith((":", ",", "：")) and (in_block or space.count("\n") > 1)
    elif in_block or not (space or end["wide"] or end[0].endswith(">")):
        return False
    if end["stop"] != ".":
        return not end[0].startswith("..")
    word = re.split(r"[\s(*_]", before)[-1].casefold()
    if not word or word[-1] == MARK or "\n" in space or not word[-1].isalnum():
        return True
    if (
        word in words.abbreviations
        or len(word) < 2
        or re.search(r"\.\w\w?$|^\d\d?$|^[b-df-hj-np-tv-xz]+$", word)
    ):
        return False
    is_plain_word = len(word) > _LONGEST_ABBREVIATION or word in words.function_words
    return is_plain_word or not (first == MARK or first.isdigit())


def _is_open(text: str) -> bool:
    """Whether a bracket, a quotation or an element has yet to close."""
    return (
        any(text.count(pair[0]) > text.count(pair[1]) for pair in ("()", "[]", "（）", "「」"))
        or sum(map(text.count, '"“”„«»')) % 2 == 1
        or sum(-1 if closes else 1 for closes in _TAG.findall(text)) > 0
    )


def is_balanced(text: str) -> bool:
    """Whether the text can be taken out of another and leave its mark-up whole."""
    pairs_up = all(text.count(pair[0]) == text.count(pair[1]) for pair in ("()", "[]", "<>"))
    tags = _TAG.findall(text)
    is_even = all(text.count(sign) % 2 == 0 for sign in ("**", "*", "_", "`"))
    return pairs_up and is_even and 2 * tags.count("/") == len(tags) and not _is_open(text)


def asks(text: str) -> bool:
    """Whether the text ends in a question."""
    return bool(_ASKS.search(text))


def joint(left: str, right: str) -> str:
    """What to put between two sentences that were not written together."""
    if _BLOCK.match(left, left.rfind("\n") + 1) or _BLOCK.match(right) or _ENDS_IN_LINK.search(left):
        return "\n\n"
    letters = left.rstrip(f"{MARK} ")[-1:]
    if not _UNCLOSED.search(left) or _THAI_OR_LAO.match(letters) or re.search(r"[.!?][*_)]+$", left):
        return "" if UNSPACED.match(left[-1:]) else " "
    return "。" if UNSPACED.match(letters) else ". "
