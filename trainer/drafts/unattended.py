"""Drafts, and perhaps approves, with no author to ask."""

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import EXAMPLES, Status

from ..sources.project import Evidence
from .ledger import updating
from .report import counted
from .session import Session

_MOST_WAITING = 12
"""For each response. `approve` drafts more as they come to help."""


def draft_edits(bot: Bot, evidence: Evidence, approves: bool) -> list[str]:
    """Leaves the most helpful drafts waiting, where a response lacks something. Returns what to tell."""
    session = Session(bot, evidence)
    if approves:
        return approve_all(session)
    needy = [
        each for each in session.questions.values() if each.standing.in_full < len(each.standing.combinations)
    ]
    if drafts := [draft for each in needy for draft in each.completing(_MOST_WAITING)]:
        with updating(bot.folder) as ledger:
            ledger.propose(drafts)
    return session.parser_notes() if needy else []


def approve_all(session: Session) -> list[str]:
    """Every edit that helps, and all waiting wording. Returns what to tell."""
    drafts, lines = [], []
    for questions in session.questions.values():
        while question := questions.best(may_type=False):
            questions.approve(question.draft)
            drafts.append(question.draft)
    for draft in (each for each in session.wordings if each.section == EXAMPLES):
        if problem := session.objection(draft):
            lines.append(f"Left waiting, for {draft.response}: {problem}")
        else:
            drafts.append(draft)
    if drafts:
        with updating(session.bot.folder) as ledger:
            ledger.propose(drafts, Status.APPROVED)
        session.decided[Status.APPROVED] += len(drafts)
        lines.append(
            f"Nobody has read the {counted(len(drafts), 'draft')} now approved. See: rasa-nlg review"
        )
    return [*lines, *session.parser_notes()]
