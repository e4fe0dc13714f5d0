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
    wanted = sorted(((v, slot) for slot, v in values.items() if v.strip()), key=lambda pair: -len(pair[0]))
    for at, (value, slot) in enumerate(wanted):
        if not loosely and value.split()[0].casefold() not in text.casefold():
            continue
        takes_one = loosely or any(later.casefold() == value.casefold() for later, _ in wanted[at + 1 :])
        for pattern in _patterns(value, loosely):
            free = [
                match
                for match in pattern.finditer(text)
                if all(match.end() <= start or end <= match.start() for start, end, _ in spans)
            ]
            if free and takes_one and len(value) == 1 and value.isalpha():
                free = [_beside_name(free, slot)]
            spans += [(*match.span(), slot) for match in (free[:1] if takes_one else free)]
            if free:
                break
    spans.sort()
    starts, ends = [0, *(end for _, end, _ in spans)], [*(start for start, _, _ in spans), len(text)]
    literals = tuple(text[start:end] for start, end in zip(starts, ends, strict=True))
    return Wording(literals, tuple(slot for _, _, slot in spans))


def _beside_name(matches: list[re.Match[str]], slot: str) -> re.Match[str]:
    """A one-letter value, such as the grade "a", is also a word. Prefer it next to its slot's name."""

    def distance(match: re.Match[str]) -> int:
        words = re.finditer(r"\w{3,}", match.string)
        named = [word for word in words if word[0].casefold() in slot.casefold()]
        return min((max(word.start() - match.end(), match.start() - word.end()) for word in named), default=0)

    return min(reversed(matches), key=distance)
