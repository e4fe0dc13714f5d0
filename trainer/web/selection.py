"""Turns the words that an author selects into a mark."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rasa_neural_nlg.compose.marks import Claim, lay_out
from rasa_neural_nlg.compose.material import Passage
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.language.sentences import UNSPACED, is_balanced
from rasa_neural_nlg.language.tokens import split

from ..drafts.cuts import with_mark

_STOPS = tuple(".!?。！？")


class Word(NamedTuple):
    space: str
    text: str
    slot: str | None
    start: int
    """In the text's layout."""
    end: int
    span: tuple[int, int]
    """In the text as it is written. A word inside a mark has no width there."""


class Marked(NamedTuple):
    text: str
    conditions: Sequence[Claim | None]
    """What the words may be said for. None is for when their own slots are set."""


def words_of(text: str) -> list[Word]:
    layout, words, end = lay_out(text), [], 0
    for token in split(layout.seen):
        for piece in [token] if not UNSPACED.search(token) else _letters(token):
            word, end = piece.lstrip(), end + len(piece)
            start = end - len(word)
            span = layout.starts[start], layout.starts[end]
            words.append(Word(piece[: -len(word)], word, layout.slots.get(start), start, end, span))
    return words


def _letters(token: str) -> list[str]:
    first = len(token) - len(token.lstrip()) + 1
    return [token[:first], *token[first:]]


def made_optional(
    text: str,
    span: tuple[int, int],
    language: str,
    required: Collection[str],
    worded: Sequence[Claim],
    condition: int,
) -> Marked:
    """Marks the words that `span` touches. `condition` picks among those returned."""
    layout, words = lay_out(text), words_of(text)
    chosen = [at for at, word in enumerate(words) if word.span[0] < span[1] and span[0] < word.span[1]]
    if not chosen:
        raise UserError("select some words first.")
    first, last = _with_punctuation([word.text for word in words], chosen[0], chosen[-1])
    start, end = words[first].start, words[last].end
    if any(start < closes and opens < end for opens, closes in layout.marks):
        raise UserError("some of these words are optional already. Select others.")
    if not is_balanced(layout.seen[start:end]):
        raise UserError("the selection has half of a pair, such as ** or brackets. Take in both halves.")
    if (first, last) == (0, len(words) - 1):
        raise UserError("that would leave nothing. Select fewer words.")
    slots = {word.slot for word in words[first : last + 1] if word.slot}
    conditions: list[Claim | None] = [None, *worded] if slots.difference(required) else [*worded]
    if slots and slots.issubset(required):  # a later sentence may do without a required slot
        conditions.append(None)
    if not conditions:
        raise UserError(
            "nothing would decide when these words are said. Take in a value that may be missing."
        )
    claim = conditions[condition if condition < len(conditions) else 0]
    return Marked(with_mark(Passage(text), language, start, end, claim), conditions)


def _with_punctuation(words: Sequence[str], first: int, last: int) -> tuple[int, int]:
    """A sentence keeps its full stop, and a comma that would be left hanging goes with the words."""
    padded = [".", *words, "."]
    before, opens = padded[first], padded[first] in _STOPS
    if words[last] in _STOPS and first < last and not opens:
        last -= 1
    after = padded[last + 2]
    if opens and after == ",":
        last += 1
    elif before == "," and after in (",", *_STOPS):
        first -= 1
    return first, last
