"""Approves drafts with no author to ask."""

from rasa_neural_nlg.bot.proposals import EXAMPLES, Status

from .ledger import updating
from .report import counted
from .session import Session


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
