"""The page's HTML. It shows a mark as highlighted words with their condition, and never as notation."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment

from rasa_neural_nlg.bot.proposals import AUTHOR, EXAMPLES, Status
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.compose.marks import Alternative, BadNotation, Claim, Mark, parse_marks
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.review.marks import Span, mark_new
from rasa_neural_nlg.review.pages import templates_of

from ..drafts.approval import domain_additions
from ..drafts.draft import Draft
from ..drafts.explanation import Row, Terms, explained
from ..drafts.questions import Question
from ..drafts.report import counted
from ..drafts.session import Session
from .answers import Trial, examples_of, turn_of
from .selection import words_of

_TERMS = Terms("the highlighted words", "the first highlighted words", is_plain=True)
_REPLIES = ("before", "after", "also")


class _Piece(NamedTuple):
    wording: Wording
    condition: str = ""
    """When it is said, if not always."""
    is_new: bool = False


def page(session: Session) -> str:
    return _render("approve.html", **_state(session))


def state(session: Session) -> str:
    """All that changes with an answer."""
    return _render("state.html", **_state(session))


def preview(session: Session, trial: Trial) -> dict[str, Any]:
    shown = _shown(session, trial.question)
    return {
        "text": trial.question.draft.text,
        "asks": shown["asks"],
        "html": _render("preview.html", shown=shown),
        "conditions": [_condition((each,) if each else ()) for each in trial.conditions],
    }


def examples(session: Session, response: str) -> str:
    """To select words in. The example of the draft that is shown is the one to start from."""
    written, question = examples_of(session, response), session.next_question()
    of = question and question.draft.of
    start = next((at for at, each in enumerate(written) if of and each.passage == of.passage), 0)
    words = [words_of(each.text) for each in written]
    return _render("examples.html", response=response, examples=words, start=start)


def _state(session: Session) -> dict[str, Any]:
    question, standings = session.next_question(), session.varied()
    return {
        "bot": session.bot.folder.resolve().name,
        "turn": turn_of(question),
        "shown": question and _shown(session, question),
        "standings": standings,
        "in_full": sum(each.in_full for each in standings),
        "combinations": sum(len(each.combinations) for each in standings),
        "approved": session.decided[Status.APPROVED],
        "rejected": session.decided[Status.REJECTED],
        "can_undo": session.can_undo,
        "notes": [] if question else session.parser_notes(),
        "additions": [] if question else domain_additions(session.bot),
    }


def _shown(session: Session, question: Question) -> dict[str, Any]:
    draft, rows = question.draft, explained(session, question, _TERMS)
    texts = {row.label: row.text for row in rows}
    response = session.bot.responses.get(draft.response) if draft.section == EXAMPLES else None
    usual_question = (
        "Do the replies below read right?" if "before" in texts else "Would you have written this?"
    )
    own = texts.get("draft") or texts.get("proposal")
    return {
        "draft": draft,
        "is_missing": bool(question.missing),
        "is_new_response": draft.section != EXAMPLES,
        "has_examples": draft.response in session.questions,
        "asks": texts.get("missing") or texts.get("asks") or usual_question,
        "pieces": list(_pieces(own, draft)) if own else [],
        "helps": _helps(question),
        "details": [
            (row, list(_pieces(row.text)))
            for row in rows
            if row.label not in ("draft", "proposal", "missing", "asks", *_REPLIES)
        ],
        "replies": [(row, _spans(row, texts.get("before"))) for row in rows if row.label in _REPLIES],
        "has_stand_ins": any("‹" in texts.get(label, "") for label in _REPLIES),
        "slots": _copied_slots(response.scripts) if response else [],
    }


def _copied_slots(scripts: Sequence[Script]) -> list[str]:
    wordings = (example.wording for script in scripts for example in script.examples)
    return list(dict.fromkeys(slot for wording in wordings for slot in wording.slots))


def _spans(row: Row, before: str | None) -> list[Span]:
    return mark_new(row.text, [before]) if before and row.label == "after" else [Span(row.text, False)]


def _helps(question: Question) -> str:
    draft, gain = question.draft, question.gain
    if not gain.shown:
        sources = {"llm": "Suggested by a language model", AUTHOR: "Written by you"}
        source = sources.get(draft.origin, f"From {draft.origin}")
        return source + f", where it was said {counted(draft.count, 'time')}" * bool(draft.count) + "."
    if not gain.helped:
        return "It helps a little." if gain.score > 0 else "By itself it helps no reply yet."
    replies = "1 reply" if gain.helped == 1 else f"{gain.helped} replies"
    along = f", together with {counted(len(question.helpers), 'more edit')}" * bool(question.helpers)
    return f"Helps {replies}{along}." + f" {gain.completed} will then say everything." * (gain.completed > 0)


def _pieces(text: str, draft: Draft | None = None) -> Iterator[_Piece]:
    """The marks that a draft adds to its example are new."""
    try:
        parts = parse_marks(text)
    except BadNotation:  # the domain's text, or a slip in the file that a yes will report
        parts = (Wording.plain(text),)
    old = parse_marks(draft.of.text) if draft and draft.of else ()
    for part in parts:
        if isinstance(part, Mark):
            is_new = bool(draft) and part not in old
            for at, each in enumerate(part.alternatives):
                yield _Piece(each.wording, _said_when(part, each, at), is_new)
        else:
            yield _Piece(part)


def _said_when(mark: Mark, alternative: Alternative, place: int) -> str:
    if alternative.tests or len(mark.alternatives) == 1:
        return f"only {_condition(alternative.tests, alternative.wording.slots)}"
    return "otherwise" if mark.tested else "or" if place else "either"


def _condition(tests: tuple[Claim, ...], slots: Sequence[str] = ()) -> str:
    if tests:
        return f"when {_TERMS.values(tests)}"
    names = list(dict.fromkeys(map(_TERMS.slot, slots)))
    return f"when {' and '.join(names) or 'their values'} {'is' if len(names) == 1 else 'are'} known"


def _render(template: str, **content: object) -> str:
    return _environment().get_template(template).render(**content)


@cache
def _environment() -> Environment:
    environment = templates_of(__package__)
    environment.filters["plain"] = _TERMS.slot
    return environment
