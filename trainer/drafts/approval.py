"""Asks an author about the drafts, in the terminal."""

import json
from dataclasses import replace

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import NEW_RESPONSES, Status

from .draft import Draft
from .explanation import Terms, explained, reason_for
from .ledger import Ledger
from .questions import Question
from .session import Session

_QUESTION = "  approve? [y]es, [n]o, [e]dit, [s]kip, [q]uit: "
_SENTENCE = "  your sentence, or [s]kip, [q]uit: "
_DECISIONS = {"y": Status.APPROVED, "yes": Status.APPROVED, "n": Status.REJECTED, "no": Status.REJECTED}


def step_through(session: Session) -> list[str]:
    """Returns the lines to end with."""
    asked = 0
    for asked, question in enumerate(session.all_questions(), 1):
        _show(session, question, asked)
        try:
            decision = (
                _ask_for_sentence(session, question.draft)
                if question.missing
                else _ask(session, question.draft)
            )
        except (EOFError, KeyboardInterrupt):
            return ["", *session.standings()]
        if decision is None:
            session.skip(question.draft)
        elif not session.decide(question.draft, *decision):
            print("  not saved: this proposal was changed in the file meanwhile.")
    closing = (
        "\nThe remaining drafts add little."
        if asked
        else "No draft would add much. 'rasa-nlg import' and 'rasa-nlg suggest' draft other wordings."
    )
    return [closing, *session.standings(), *session.parser_notes()]


def _show(session: Session, question: Question, number: int) -> None:
    kind = "new response " * (question.draft.section == NEW_RESPONSES)
    print(f"\n{number}. {kind}{question.draft.response} ({reason_for(session, question)})")
    for label, text, notes in explained(session, question, Terms()):
        lines = (text + "".join(f"  ({note})" for note in notes)).splitlines()
        print(f"  {label:<10}" + f"\n{'':12}".join(lines))


def _ask(session: Session, draft: Draft) -> tuple[Status, str | None] | None:
    """The decision, and the text if it was edited. None skips."""
    text = None
    while (answer := input(_QUESTION).strip().lower()) not in ("s", "skip"):
        if answer in ("q", "quit"):
            raise EOFError
        if answer in ("e", "edit"):
            text = input("  new text: ").strip() or text
        elif _DECISIONS.get(answer) is Status.REJECTED:
            return Status.REJECTED, None
        elif answer in _DECISIONS:
            if not (problem := session.objection(replace(draft, text=text or draft.text))):
                return Status.APPROVED, text
            print(f"  cannot approve: {problem}")
    return None


def _ask_for_sentence(session: Session, draft: Draft) -> tuple[Status, str] | None:
    while (text := input(_SENTENCE).strip()).lower() not in ("", "s", "skip", "n", "no"):
        if text.lower() in ("q", "quit"):
            raise EOFError
        if not (problem := session.objection_to_sentence(draft, text)):
            return Status.APPROVED, text
        print(f"  cannot use it: {problem}")
    return None


def domain_additions(bot: Bot) -> list[str]:
    """The approved new responses that the domain still lacks, as YAML."""
    return [
        f"  {each.response}:\n    - text: {json.dumps(each.fields.get('text'), ensure_ascii=False)}"
        for each in Ledger(bot.folder).proposals
        if (each.section, each.status) == (NEW_RESPONSES, Status.APPROVED)
        and each.response not in bot.responses
    ]
