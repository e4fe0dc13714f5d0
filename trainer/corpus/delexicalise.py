"""The one delexicaliser: finds values in a text and puts placeholders in their place."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rasa_neural_nlg.language.wording import Wording


@lru_cache(maxsize=4096)
def _patterns(value: str, loosely: bool) -> tuple[re.Pattern[str], ...]:
    # Neither "2" in "2.5" nor "a" in "a+" is the whole value.
    before, after = r"(?<!\w)(?<!\d[.,:])", r"(?![\w+]|[.,:]\d)"
    exact = r"\s+".join(map(re.escape, value.split()))
    patterns = [f"{before}{exact}{after}"]
    if loosely and len(letters := re.sub(r"[\s,.()-]", "", value)) > 3:
        spaced = r"[\s,.()-]{0,3}".join(map(re.escape, letters))
        patterns += [rf"{before}\(?{spaced}{after}", rf"{before}{exact}[^\W\d]{{1,2}}\b"]
        *start, last = map(re.escape, value.split())
        if start and last.isalpha():
            patterns.append(before + r"\s+".join([*start, f"{last[:2]}(?:{last[2:3]})?"]) + after)
    return tuple(re.compile(pattern, re.IGNORECASE) for pattern in patterns)


def delexicalise(text: str, values: Mapping[str, str], *, loosely: bool = False) -> Wording:
    """Replaces each value that occurs as whole words, ignoring case; the longest first.

    Every occurrence is replaced, but slots with equal values take one each. `loosely` is for corpora:
    it takes only the first, and also finds a value with other spacing ("415-555 0100"), with a
    short ending ("moderately") or with its last word cut short ("9th st").
    """
    spans: list[tuple[int, int, str]] = []
    folded = text.casefold()
    for patterns, slot, first_word, takes_one in _wanted(tuple(values.items()), loosely):
        # A plain search is much quicker than a pattern, and shows where the exact one may start.
        start = folded.find(first_word) if len(folded) == len(text) else 0
        for pattern in patterns if start >= 0 else patterns[1:]:
            free, at, start = [], max(start, 0), 0
            while match := pattern.search(text, at):
                left, at = match.span()
                for begin, end, _ in spans:
                    if begin < at and left < end:
                        break
                else:
                    free.append(match)
                    if takes_one and at - left > 1:
                        break
            if takes_one and len(free) > 1:
                free = [_beside_name(free, slot)] if first_word.isalpha() else free[:1]
            for match in free:
                spans.append((*match.span(), slot))
            if free:
                break
    spans.sort()
    literals, at = [], 0
    for left, right, _ in spans:
        literals.append(text[at:left])
        at = right
    return Wording((*literals, text[at:]), tuple([slot for _, _, slot in spans]))


@lru_cache(maxsize=4096)
def _wanted(
    values: tuple[tuple[str, str], ...], loosely: bool
) -> list[tuple[tuple[re.Pattern[str], ...], str, str, bool]]:
    """Longest first: each value's patterns, slot and first word, and whether it takes one occurrence only."""
    wanted = sorted(((v, slot) for slot, v in values if v.strip()), key=lambda pair: -len(pair[0]))
    keys = [value.casefold() for value, _ in wanted]
    return [
        (_patterns(value, loosely), slot, keys[at].split()[0], loosely or keys[at] in keys[at + 1 :])
        for at, (value, slot) in enumerate(wanted)
    ]


def _beside_name(matches: list[re.Match[str]], slot: str) -> re.Match[str]:
    """A one-letter value, such as the grade "a", is also a word. Prefer it next to its slot's name."""

    def distance(match: re.Match[str]) -> int:
        words = re.finditer(r"\w{3,}", match.string)
        named = [word for word in words if word[0].casefold() in slot.casefold()]
        return min((max(word.start() - match.end(), match.start() - word.end()) for word in named), default=0)

    return min(reversed(matches), key=distance)
