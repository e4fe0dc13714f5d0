"""The phrases that say each E2E value, written from the training and development references.

They match text that is lower case, with hyphens as spaces and restaurant names taken out.
"""

import re
from typing import NamedTuple


class Phrase(NamedTuple):
    slot: str
    values: tuple[str, ...]
    """More than one where the words fit several: "cheap" is also "less than £20"."""
    pattern: re.Pattern[str]


def _phrase(slot: str, values: str, *patterns: str) -> Phrase:
    return Phrase(slot, tuple(values.split("|")), re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)"))


_LINK = r"(?:(?:that|which|is|are|of|as|being|in|on|at|the|a|very|quite|rather|pretty|also|\w+ly) ){0,3}"
_PRICE = r"(?:pric(?:e|es|ed|ing)|costs?|costing)"
_RATING = r"(?:rat(?:ed|ings?|es?)|review(?:s|ed)?|rank(?:ed|ings?)|satisfaction|scores?|recommended)"
_RATER = r"(?:(?:customers?'?s?|costumer|consumer|overall|user|star|service|quality|approval) ){0,2}"


def _price(values: str, level: str, *others: str) -> list[Phrase]:
    """In "a low price and a high rating" the second adjective belongs to the rating."""
    after = rf"{_PRICE}(?: ranges?)? {_LINK}(?:{level})(?! {_RATER}{_RATING})"
    before = rf"(?:{level})(?: range| end| level| in| {_RATER}{_RATING} and(?= prices?[.,]))? {_PRICE}"
    return [_phrase("priceRange", values, pattern) for pattern in (before, after, *others)]


def _rating(values: str, level: str, *others: str) -> list[Phrase]:
    after = rf"{_RATING} (?:by (?:its |the )?customers |it |them )?{_LINK}(?:{level})(?! {_PRICE})"
    before = rf"(?:{level})(?: in)? {_RATER}{_RATING}"
    return [_phrase("customer rating", values, pattern) for pattern in (before, after, *others)]


def _stars(digit: str, word: str, level: str) -> list[Phrase]:
    # The 5 of "3 out of 5 stars" is the scale, not a second rating.
    number, value = f"(?<!out of )(?<![135] of )(?<!/)(?:{digit}|{word})", f"{digit} out of 5"
    out_of = rf"(?:{_RATING} {_LINK})?{number}(?: stars?)? ?(?:out of|of|out|/) ?(?:5|five)(?: stars?)?"
    return [
        _phrase(
            "customer rating", value, out_of, rf"{_RATING} {_LINK}{number}", rf"{number} {_RATER}{_RATING}"
        ),
        _phrase(
            "customer rating", f"{value}|{level}", rf"(?:{_RATING} {_LINK})?{number} stars?(?: {_RATING})?"
        ),
    ]


def _pounds(digits: str, word: str) -> str:
    return rf"(?:[£$l] ?)?(?:{digits}(?:\.00)?|{word})(?: ?(?:£|pounds?|euros?|gbp))?"


_20, _25, _30 = _pounds("20", "twenty"), _pounds("25", "twenty five"), _pounds("30", "thirty")
_YOUNG = r"(?:family|families|kids?'?s?|child(?:ren)?'?s?)"
_WHO = rf"(?:(?:the|your|whole|entire|all|young|small) ){{0,2}}{_YOUNG}(?: with {_YOUNG})?"
_WELCOMING = (
    rf"(?:{_YOUNG} ?(?:friendly|oriented|orientated|restaurant|pub|coffee shop|place|venue|atmosphere)"
    rf"|(?:for|to|towards?|at|with|welcom\w+|allow\w*|accept\w*|permit\w*|bring|take|accommodat\w+) {_WHO})"
)
_ADMITTED = r"(?:welcomed?|allowed|permitted|accepted)"
_NOT = r"(?:not|non|no|none|never|cannot|(?:is|are|was|do|does|ca|wo|would|should)n'?t)"
# The words that may stand between a negation and what it negates. "not cheap but kid friendly" has none.
_HEDGE = (
    r"(?:(?:a|an|the|very|so|too|that|be|as|to|it|is|considered|classified|known|really|\w+ly|good|great|best|ideal"
    r"|suitable|suited|friendly|open|recommended?|appropriate|intended|meant|cater|aimed|geared|place"
    r"|have|offer|provide|facilities|conducive|welcoming) ){0,4}"
)

PHRASES = (
    _phrase("eatType", "coffee shop", r"coffee ?(?:shops?|house|bar)?", r"caf[eé]"),
    _phrase("eatType", "pub", "pubs?", "public house"),
    _phrase("eatType", "restaurant", "restaurants?"),
    _phrase("food", "chinese", "chinese?"),
    _phrase("food", "english", "english", "british(?! pounds)", "breakfasts?"),
    _phrase("food", "fast food", "fast ?foods?", "burgers?", "hamburgers?"),
    _phrase("food", "french", "french(?! fries)", "wines?", "cheeses?"),
    _phrase("food", "indian", "indian"),
    _phrase("food", "italian", "italian", "pasta", "spaghetti"),
    _phrase("food", "japanese", "japanese", "sushi"),
    _phrase("area", "riverside", "river ?(?:side|front|bank)?", "waterfront"),
    _phrase("area", "city centre", "cent(?:re|er)", "central(?:ly)?", "downtown", "heart of the city"),
    *_price(
        "cheap|less than £20",
        "low|lower|cheap|affordable|below average",
        r"cheap(?:ly|er)?|inexpensive(?:ly)?|budget|affordabl[ey]|not (?:a )?(?:very |too )?expensive",
    ),
    *_price(
        "moderate|£20-25",
        "moderate(?:ly)?|average(?:ly)?|mid|medium|middle|reasonabl[ey]|fair(?:ly)?",
        rf"mid range(?! {_RATER}{_RATING})",
    ),
    *_price(
        "high|more than £30",
        "high(?:ly|er)?|above average|higher than average|upper",
        r"expensive(?:ly)?|pric[e]?y|costly|upscale|high (?:end|range)|not cheap",
    ),
    _phrase("priceRange", "less than £20", rf"(?:(?:less|lower) than|under|below) {_20}", rf"{_20} or less"),
    _phrase("priceRange", "£20-25", rf"{_20} ?(?:to |and )?{_25}"),
    _phrase(
        "priceRange",
        "more than £30",
        rf"(?:(?:more|higher|greater) than|over|above|upwards of|start(?:s|ing)? (?:at|from)) {_30}",
        rf"{_30} ?(?:plus|\+|(?:and|or) (?:up|more|over|above))",
    ),
    *_rating("low|1 out of 5", "low(?:ly|er)?|poor(?:ly)?|bad(?:ly)?|below average|not (?:well|highly)"),
    *_rating("average|3 out of 5", "average(?:ly)?|moderate(?:ly)?|medium|decent|mediocre"),
    *_rating("high|5 out of 5", "high(?:ly|est)?|excellent|great|top|perfect|outstanding|well|good"),
    *_stars("1", "one", "low"),
    *_stars("3", "three", "average"),
    *_stars("5", "five", "high"),
    _phrase(
        "familyFriendly",
        "yes",
        _WELCOMING,
        rf"{_YOUNG} (?:are |is )?(?:always |very |also )?{_ADMITTED}",
        "all ages",
    ),
    _phrase(
        "familyFriendly",
        "no",
        rf"{_NOT} ?{_HEDGE}(?:{_WELCOMING}|{_YOUNG}(?: are| is)?(?: {_ADMITTED})?)",
        rf"{_YOUNG} (?:are|is)(?: not|n't) {_ADMITTED}",
        rf"{_YOUNG} (?:unfriendly|free)",
        rf"(?:unsuitable|unfriendly) (?:for|to) {_WHO}",
        rf"(?:leave|without) {_WHO}",
        r"(?<!and )adults?(?! and (?:kids|children))",
    ),
)
