"""What the page may ask of a session: to answer its question, or to try the author's own wording first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

import msgspec

from rasa_neural_nlg.bot.proposals import AUTHOR, Status
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.marks import BadNotation, Claim
from rasa_neural_nlg.errors import UserError

from ..drafts.cues import worded_in
from ..drafts.draft import Draft
from ..drafts.questions import Question
from ..drafts.session import Session
from .selection import Marked, made_optional

_Index = Annotated[int, msgspec.Meta(ge=0)]
_CHANGED = "Not saved: someone changed this draft in nlg.proposals.yml meanwhile, and their change stays."


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """From the page."""

    turn: str
    """The question that it shows."""
    answer: Literal["yes", "no", "skip", "undo"] | None = None
    text: Annotated[str, msgspec.Meta(max_length=4000)] | None = None
    """Typed in place of the draft's."""
    response: str = ""
    example: _Index | None = None
    """Of that response's, where the author selects words in one."""
    span: tuple[_Index, _Index] | None = None
    condition: _Index = 0


class Trial(NamedTuple):
    question: Question
    """As it would be asked if the author's wording had been drafted."""
    conditions: Sequence[Claim | None]


def turn_of(question: Question | None) -> str:
    """It outlasts a restart, so an open page can go on."""
    return f"{question.draft.response}/{question.draft.id}" if question else "end"


def examples_of(session: Session, response: str) -> list[WrittenExample]:
    questions = session.questions.get(response)
    if not (questions and questions.standing.combinations):
        raise UserError("this response has no examples in nlg.yml to take words from.")
    return list({each.passage: each for each in questions.standing.response.writing.written}.values())


def answer(session: Session, message: Message) -> str:
    """Saves it, and returns what to tell the author."""
    if message.answer == "undo":
        if not session.can_undo:
            raise UserError("there is nothing to undo.")
        return "Your last answer is undone." if session.undo() else _CHANGED
    if message.answer == "yes":
        draft, _ = _wording(session, message)
        asked = draft if message.example is not None else _asked(session).draft
        text = draft.text if draft != asked else None
        return "Approved and saved." if session.decide(asked, Status.APPROVED, text) else _CHANGED
    question = _asked(session)
    if message.answer == "no" and not question.missing:
        return "Rejected and saved." if session.decide(question.draft, Status.REJECTED) else _CHANGED
    session.skip(question.draft)
    return "Skipped. It may be asked again next time."


def tried(session: Session, message: Message) -> Trial:
    """Saves nothing."""
    draft, conditions = _wording(session, message)
    if message.example is None and not (question := _asked(session)).gain.shown:
        return Trial(replace(question, draft=draft), conditions)
    gain = session.questions[draft.response].standing.gain([draft.example()])
    return Trial(Question(draft, gain), conditions)


def _asked(session: Session) -> Question:
    if not (question := session.next_question()):
        raise UserError("no draft is left to answer.")
    return question


def _wording(session: Session, message: Message) -> tuple[Draft, Sequence[Claim | None]]:
    """What a yes would approve. Raises UserError if it cannot be."""
    question, conditions = None, tuple[Claim | None, ...]()
    if message.example is None:
        question = _asked(session)
        draft = question.draft
        if (message.text is not None or question.missing) and not (message.text or "").strip():
            raise UserError("type a sentence first.")
        draft = replace(draft, text=message.text or draft.text)
    else:
        if not (message.span and (found := examples_of(session, message.response)[message.example :])):
            raise UserError("select some words first.")
        when = found[0].condition.text if found[0].condition else None
        draft = Draft(message.response, found[0].text, AUTHOR, when=when, of=found[0])
    if message.span:
        marked = _marked(session, draft, message.span, message.condition)
        draft, conditions = replace(draft, text=marked.text), tuple(marked.conditions)
    draft = replace(draft, text=draft.text.strip())
    if question and question.missing:
        problem = session.objection_to_sentence(question.draft, draft.text)
    else:
        problem = session.objection(draft)
    if problem:
        raise UserError(problem)
    return draft, conditions


def _marked(session: Session, draft: Draft, span: tuple[int, int], condition: int) -> Marked:
    response = session.bot.responses.get(draft.response)
    if not (
        script := next((s for s in (response.scripts if response else ()) if s.when == draft.when), None)
    ):
        raise UserError("words can be optional only in a response that takes examples.")
    worded = worded_in(draft.of) if draft.of else []
    try:
        return made_optional(draft.text, span, script.writing.language, script.required, worded, condition)
    except BadNotation as error:
        raise UserError(str(error)) from None
