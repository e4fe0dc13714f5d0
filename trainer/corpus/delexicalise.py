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
    for value, slot, first_word, takes_one in _wanted(tuple(values.items()), loosely):
        # A plain search is much quicker than a pattern, and shows where that may start.
        start = folded.find(first_word)
        if start < 0 and not loosely:
            continue
        start = max(start, 0) if len(folded) == len(text) else 0
        is_letter = takes_one and len(value) == 1 and value.isalpha()
        for pattern in _patterns(value, loosely):
            free, start_here, start = [], start, 0
            for match in pattern.finditer(text, start_here):
                left, right = match.span()
                if not spans or all(right <= begin or end <= left for begin, end, _ in spans):
                    free.append(match)
                    if takes_one and not is_letter:
                        break
            if free:
                spans += [
                    (*match.span(), slot) for match in ([_beside_name(free, slot)] if is_letter else free)
                ]
                break
    spans.sort()
    literals, at = [], 0
    for left, right, _ in spans:
        literals.append(text[at:left])
        at = right
    return Wording((*literals, text[at:]), tuple([slot for _, _, slot in spans]))


@lru_cache(maxsize=4096)
def _wanted(values: tuple[tuple[str, str], ...], loosely: bool) -> list[tuple[str, str, str, bool]]:
    """Longest first: each value, its slot, its first word, and whether it takes only one occurrence."""
    wanted = sorted(
        ((value, slot) for slot, value in values if value.strip()), key=lambda pair: -len(pair[0])
    )
    keys = [value.casefold() for value, _ in wanted]
    return [
        (value, slot, keys[at].split()[0], loosely or keys[at] in keys[at + 1 :])
        for at, (value, slot) in enumerate(wanted)
    ]


def _beside_name(matches: list[re.Match[str]], slot: str) -> re.Match[str]:
    """A one-letter value, such as the grade "a", is also a word. Prefer it next to its slot's name."""

    def distance(match: re.Match[str]) -> int:
        words = re.finditer(r"\w{3,}", match.string)
        named = [word for word in words if word[0].casefold() in slot.casefold()]
        return min((max(word.start() - match.end(), match.start() - word.end()) for word in named), default=0)

    return min(reversed(matches), key=distance)
