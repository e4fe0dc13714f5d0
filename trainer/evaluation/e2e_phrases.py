"""The phrases that E2E's slot error takes for each value.

The measure is that of Dušek, Howcroft and Rieser 2019, "Semantic Noise Matters for Neural Natural Language
Generation". Its figures depend on just which phrases count, so these are the same ones, gaps included:
"£20-£25" is not among them. They match lower-case text.
"""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_JOINT = "[ -]+"
_CENTRE = "cent(?:er|re)"


def _priced(levels: str, ending: str = "") -> tuple[str, str]:
    return rf"(?:{levels}){ending}{_JOINT}price[sd]?", rf"prices?(?: range)?(?: \w+){{0,3}} (?:{levels})"


_CHEAP = ("(?:cheap|inexpensive)(?:ly)?", "affordabl[ey]", *_priced("low"))
_MODERATE = ("affordable", *_priced("average|moderate|ok|reasonable", "(?:ly)?"))
_DEAR = ("expensive", *_priced("high"))
_MERIT = "quality|reviews?|standards?|ratings?|rated"


def _stars(number: str) -> tuple[str, str]:
    return f"(?:{number}){_JOINT}stars?", f"(?:{number}) (?:out )?of (?:five|5)"


def _rated(before: str, after: str) -> tuple[str, str]:
    return (
        rf"(?:{_MERIT}|rates?)(?: \w+){{0,2}} (?:as )?(?:{after})",
        rf"(?:{before})(?:ly)?(?:{_JOINT}\w+){{0,2}}{_JOINT}(?:{_MERIT})",
    )


_BAD, _GOOD = "bad|low|poor", "excellent|great|high|very good"
_NOT_GOOD = "does ?n[o']t have good|(?:is)?n[o']t (?:good|well)"
_KIDS = "kids|children|family|families"
_YOUNG = f"{_KIDS}|kid|child"
_KID = "(?:kids?|child|children|family)"
_ORIENTED = "orien(?:ta)?ted"
_FRIENDLY = f"{_KID}{_JOINT}(?:friendly|{_ORIENTED})"
_SUITED = f"(?:friendly|good|opened|suitable|{_ORIENTED})"
_ADMIT, _ADMITTED = "(?:accept|allow|welcome)", "(?:accepted|allowed|welcome)"
_WHOM = rf"(?:\w+ ){{0,2}}(?:{_YOUNG}|all age)"

PHRASES = {
    "area": {
        "city centre": _any(f"(?:city|town|in the) {_CENTRE}", f"{_CENTRE} of (?:the )?(?:city|town)"),
        "riverside": _any("riverside", "(?:along|at|beside|by|close to|near|off|on) the river"),
    },
    "eatType": {
        "coffee shop": _any(f"coffee(?:{_JOINT}shop)?", "caf[ée]"),
        "pub": _any("pub"),
        "restaurant": _any("restaurant"),
    },
    "familyFriendly": {
        "no": _any(
            rf"(?:no|non|not|isn't){_JOINT}(?:\w+ ){{0,2}}{_FRIENDLY}",
            f"{_KID}{_JOINT}unfriendly",
            f"adults?{_JOINT}only|only for adults|adult (?:establish(?:ment)?|place|venue)",
            f"not? (?:{_KIDS})",
            f"not?(?: {_SUITED})? (?:at|for|to|with) (?:the )?(?:{_KIDS}|all age)",
            f"(?:{_YOUNG}) (?:are|is)(?: not|n't) {_ADMITTED}",
            f"does(?: not|n't) {_ADMIT} {_WHOM}",
        ),
        "yes": _any(
            f"for (?:{_KIDS})",
            "family place|place to bring the (?:whole )?family",
            _FRIENDLY,
            f"(?:{_YOUNG}) (?:are|is) {_ADMITTED}",
            f"{_ADMIT}s? {_WHOM}",
        ),
    },
    "food": {
        "chinese": _any("chinese?"),
        "english": _any("english", "british"),
        **{food: _any(food) for food in ("fast food", "french", "indian", "italian", "japanese")},
    },
    "priceRange": {
        "cheap": _any(*_CHEAP),
        "less than £20": _any(*_CHEAP, "(?:under|less than) £? *20", "moderately priced"),
        "more than £30": _any(*_DEAR, "(?:over|more than) £? *30", "not cheap"),
        "high": _any(*_DEAR),
        "moderate": _any(*_MODERATE, "not cheap", f"mid{_JOINT}range{_JOINT}price[sd]?"),
        "£20-25": _any(*_MODERATE, "£? *20 *(?:[-–]*|to) *25"),
    },
    "customer rating": {
        "1 out of 5": _any(*_stars("one|1"), *_rated(_BAD, _BAD)),
        "3 out of 5": _any(*_stars("three|3"), *_rated("average", "average")),
        "5 out of 5": _any(*_stars("five|5"), *_rated(_GOOD, "high")),
        "high": _any(*_stars("five|5"), *_rated(f"{_GOOD}|well", "high")),
        "average": _any(*_stars("three|3"), *_rated("average|(?<!very )(?:good|well)", "average")),
        "low": _any(*_stars("one|1"), *_rated(f"{_BAD}|{_NOT_GOOD}", _BAD)),
    },
}
"""By slot and value. Where words fit several values, and the act has none of them, the first counts."""
