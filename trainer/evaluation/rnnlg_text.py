"""How RNNLG's scorer normalises a sentence, takes values out of it, and puts them back."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, permutations

from rasa_neural_nlg.acts import DialogueAct

from .signature import ordinary_values

_PLURALS = (
    "areas breakfasts cards computers constraints dimensions dinners drivers drives factors hotels hours "
    "includes kids laptops locations machines meals places ports prices ranges ratings requirements "
    "restaurants restrictions specifications televisions uses venues"
)
_ADVERBS = (
    "actually certainly cheaply definitely expensively extremely moderately mostly nicely surely totally "
    "typically"
)
_NEGATED = "do does did could are is was were"
_REWRITES = {
    **{word: f"{word[:-1]} -s" for word in _PLURALS.split()},
    **{word: f"{word[:-2]} -ly" for word in _ADVERBS.split()},
    **{f"{word}n't": f"{word} not" for word in _NEGATED.split()},
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "what", "there")},
    **{f"{word}'re": f"{word} are" for word in ("you", "they", "there")},
    "i'm": "i am", "i've": "i have", "we've": "we have", "you'd": "you would", "i'd": "i would",
    "you'll": "you will", "won't": "will not", "can't": "cannot",
    "accessories": "accessory -s", "businesses": "business -s", "children": "child -s",
    "families": "family -s", "inches": "inch -s", "lunches": "lunch -s", "policies": "policy -s",
    "truly": "true -ly", "cheaper": "cheap -er",
    "batterylife": "battery life", "batteryrating": "battery rating", "driverange": "drive range",
    "ecorating": "eco rating", "harddrive": "hard drive", "kidfriendly": "kid friendly",
    "pricerange": "price range", "weightrange": "weight range",
    "st": "street", "ave": "avenue", "upmarket": "expensive", "inpricey": "cheap", "teh": "the",
    "#": "number", "&": "and",
}  # fmt: skip
_PHONE = re.compile(r"\(?(\d{3})\)?[-.\s]?(\d{3})[-.\s]?(\d{4})")
_MARK = re.compile(r"(?<!\d)[?.,!]|[?.,!](?!\d)")
_PRIVATE_USE = 0xE000
# The orderings of a value's parts grow factorially. No published value has more than four.
_MAX_REORDERED_PARTS = 6


def normalise(text: str) -> str:
    text = re.sub(r" [.?!]$", "", text).lower().strip()
    text = _PHONE.sub(r"\1\2\3", text).replace(";", ",").replace("/", " and ")
    text = re.sub(r'[":<>@]', "", text).replace(" - ", "")
    text = re.sub(r"(?<!\S)'|'(?!\S)", "", _MARK.sub(r" \g<0> ", text))
    text = " ".join(_REWRITES.get(token, token) for token in text.split()).replace(". .", ".")
    tokens: list[str] = []
    for token in text.replace("'s", " 's").split():
        if tokens and token.isdigit() and tokens[-1].isdigit():
            tokens[-1] += token
        else:
            tokens.append(token)
    return " ".join(tokens)


def normalise_output(act: DialogueAct, text: str) -> str:
    """Leaves copied values alone, because the official scorer fills them in after normalising."""
    values = sorted((value for _, value in ordinary_values(act)), key=len, reverse=True)
    text = text.lower()
    for index, value in enumerate(values):
        text = _whole_value(value).sub(chr(_PRIVATE_USE + index), text, count=1)
    return normalise(text).translate(dict(enumerate(values, _PRIVATE_USE)))


@lru_cache(maxsize=1 << 12)
def _whole_value(value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?<!\d[.,]){re.escape(value.lower())}(?!\w|(?<=\d)[.,]\d)")


def slot_name(slot: str) -> str:
    return slot.replace("_", "").replace(" ", "").lower()


def placeholder(slot: str) -> str:
    return f"SLOT_{slot_name(slot).upper()}"


@lru_cache(maxsize=1 << 12)
def _placeholders(act: DialogueAct) -> list[tuple[str, str]]:
    return [(placeholder(slot), value) for slot, value in ordinary_values(act)]


def delexicalise(act: DialogueAct, sentence: str) -> str:
    for gap, value in sorted(_placeholders(act), key=lambda pair: -len(pair[1])):
        if found := next((spelling for spelling in _spellings(value) if spelling in sentence), None):
            sentence = _replace_tokens(sentence, found, gap)
    return sentence


def relexicalise(act: DialogueAct, sentence: str) -> str:
    for gap, value in _placeholders(act):
        sentence = _replace_tokens(sentence, gap, value)
    return sentence


def _replace_tokens(sentence: str, old: str, new: str) -> str:
    return f" {sentence} ".replace(f" {old} ", f" {new} ", 1)[1:-1]


def _spellings(value: str) -> Iterator[str]:
    parts = re.split(" and | or ", value)
    if len(parts) > _MAX_REORDERED_PARTS:
        return iter([value])
    return chain(map(" and ".join, permutations(parts)), map(" or ".join, permutations(parts)))
