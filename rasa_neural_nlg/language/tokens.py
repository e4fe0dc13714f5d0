"""Words and tokens. A token keeps the space before it, so joining them restores the text."""

import re
from collections.abc import Iterable

from .wording import Wording

WORD = re.compile(r"\w+(?:['’]\w+)*")
_TOKEN = re.compile(rf"\s*(?:\d+(?:[.,:]\d+)+|(?:-(?=[^\W\d]))?{WORD.pattern}|\S)")


def folded(text: str) -> str:
    """The spelling that word lists use."""
    return text.casefold().replace("’", "'")


def stem(word: str) -> str:
    """Enough of its start to know its other forms by, in any language."""
    return word[:5]


def split(text: str) -> list[str]:
    """Words, numbers and signs. The space at the end of the text belongs to none."""
    return _TOKEN.findall(text.rstrip())


def placeholder(slot: str, space: str = " ") -> str:
    return f"{space}{{{slot}}}"


def slot_of(token: str) -> str | None:
    """The slot that a token stands for. Literal braces are tokens of their own, so they never match."""
    word = token.lstrip()
    return word[1:-1] if len(word) > 2 and word[0] == "{" else None


def tokenize(wording: Wording) -> tuple[str, ...]:
    """The first token gets a space too, so that a word is the same token wherever it stands."""
    tokens: list[str] = []
    for text, slot in zip(wording.literals, [*wording.slots, None], strict=True):
        body = text.rstrip()
        tokens += split(body)
        if slot is not None:
            tokens.append(placeholder(slot, text[len(body) :]))
    return (" " + tokens[0].lstrip(), *tokens[1:]) if tokens else ()


def detokenize(tokens: Iterable[str]) -> Wording:
    literals, slots, text = [], [], ""
    for token in tokens:
        if "{" in token and (slot := slot_of(token)):
            literals.append(text + token[: token.index("{")])
            slots.append(slot)
            text = ""
        else:
            text += token
    literals.append(text)
    literals[0] = literals[0].lstrip()
    return Wording(tuple(literals), tuple(slots))
