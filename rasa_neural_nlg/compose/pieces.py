"""Piece: a run of sentences that may stand together, and the cutting of a response's material into them.

Only an example's first sentence may stand elsewhere, so a piece is an example's beginning, or all of it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from .kept import sentences_in
from .marks import Claim
from .material import Material, Passage
from .spelling import Sentence, unwrapped


class Position(IntEnum):
    FRONT = 0
    BODY = 1
    LAST_OF_BODY = 2
    TAIL = 3


@dataclass(frozen=True, eq=False)
class Piece:
    sentences: tuple[Sentence, ...]
    values: tuple[Claim, ...]
    """What the act must hold."""
    says: frozenset[str] = frozenset()
    """Those of the values that it is sure to say."""
    question: Sentence | None = None
    """The one that closed its example. It goes to the reply's end."""
    needs_question: bool = False
    """Whether that question may be what says a slot, and so may not be dropped."""
    leads: bool = False
    is_whole: bool = True
    """Whether the author wrote it as a reply."""
    is_kept: bool = False
    """Whether it is one of the sentences that every reply has."""
    position: Position = Position.BODY
    speak: str | None = None
    """SSML's opening tag, or "". None suits both."""


def pieces_of(material: Material) -> list[Piece]:
    language = material.language
    if not material.composes:
        return [
            Piece((Sentence(each.text, language),), each.values, frozenset(each.worded), leads=True, speak="")
            for each in material.passages
        ]
    kept = [[(each, sentences_in(each, language)[0]) for each in group] for group in material.kept]
    movable = {
        sentence.key
        for (_, sentence), *others in kept
        if not others and material.required.issuperset(sentence.plain.slots)
    }
    split = [(each, sentences_in(each, language)) for each in material.passages]
    free = {sentences[-1].key for each, sentences in split if not each.values}
    pieces = [piece for each, sentences in split for piece in _cut(each, sentences, movable, free)]
    closing = {sentences[-1].key for _, sentences in split if sentences[-1].asks}
    inside = Counter(sentence.key for piece in pieces for sentence in piece.sentences)
    for passage, sentence in (pair for group in kept for pair in group):
        piece = Piece((sentence,), passage.values, is_kept=True, is_whole=not inside[sentence.key])
        if passage.leads:
            pieces.append(replace(piece, position=Position.FRONT))
        elif sentence.key in closing:
            pieces.append(
                replace(piece, sentences=(), question=sentence, needs_question=True, position=Position.TAIL)
            )
        else:
            pieces.append(replace(piece, position=Position.TAIL))
    return pieces


def _cut(
    passage: Passage, sentences: tuple[Sentence, ...], movable: set[str], free: set[str]
) -> Iterator[Piece]:
    body = list(sentences)
    question = body.pop() if body[-1].asks else None
    if body and question and question.key in movable:
        question = None
    while len(body) > 1 and body[-1].key in movable:
        body.pop()
    says = frozenset(passage.worded)
    may_say = question and says and question.key not in free
    whole = Piece(
        tuple(body), passage.values, says, question, leads=passage.leads, is_whole=not passage.is_part,
        needs_question=bool(question and (question.has_slot or not body or may_say)),
        speak=unwrapped(passage.text)[0],
    )  # fmt: skip
    yield _placed(whole)
    # A sentence with no slot stays behind the one that it follows, and so does the answer to a question.
    for end, following in enumerate([*body, *filter(None, [question])][1:], 1):
        if following.plain.slots and not body[end - 1].asks and any(each.has_slot for each in body[:end]):
            loose = question if question and not question.has_slot else None
            yield _placed(
                replace(
                    whole, sentences=tuple(body[:end]), says=frozenset(), question=loose,
                    needs_question=False, is_whole=False,
                )
            )  # fmt: skip


def _placed(piece: Piece) -> Piece:
    """A question with a slot stays behind its sentences, and one in a piece's midst is not talked past."""
    is_last = any(each.asks for each in piece.sentences[1:] or piece.sentences)
    if piece.question and (piece.question.has_slot or not piece.sentences):
        is_last = True
    return replace(piece, position=Position.LAST_OF_BODY) if is_last else piece
