"""What `train --conversations` and `import` take from a bot's conversations."""

from collections import Counter
from collections.abc import Sequence

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import NEW_RESPONSES, Status

from .findings import Findings, sift
from .ledger import updating
from .literals import proposed_responses
from .report import counted, left_out, waiting_notice


def learn_from_conversations(
    bot: Bot, sources: Sequence[str], approve_all: bool
) -> tuple[dict[str, Counter[DialogueAct]], str]:
    """Proposes the logs' wording. Returns how often each act occurred, by script, and the report."""
    findings = sift(bot, sources)
    added = []
    if findings.drafts:
        with updating(bot.folder) as ledger:
            added = ledger.propose(findings.drafts, Status.APPROVED if approve_all else Status.WAITING)
    lines = [
        *_what_was_read(findings),
        f"Learned {counted(sum(map(len, findings.usage.values())), 'combination')} of slots.",
        f"Approved the logs' new wording: {counted(len(findings.drafts), 'proposal')}, if not rejected."
        if approve_all
        else f"Proposed {counted(len(added), 'new wording')}.",
        *left_out(findings.omissions, "message"),
        *findings.screen.notes,
    ]
    return findings.usage, "\n".join(lines)


def import_conversations(bot: Bot, sources: Sequence[str], fewest_senders: int) -> str:
    """Writes proposals, and returns the report."""
    findings = sift(bot, sources, fewest_senders, with_literals=True)
    with updating(bot.folder) as ledger:
        added = ledger.propose(
            [*findings.drafts, *proposed_responses(findings.literals, findings.project, ledger)]
        )
    literals = sum(draft.section == NEW_RESPONSES for draft in added)
    lines = [*_what_was_read(findings), f"Proposed {counted(len(added) - literals, 'new wording')}."]
    if literals:
        lines.append(f"Proposed {counted(literals, 'new response')} for text that actions write themselves.")
    lines += [*left_out(findings.omissions, "message"), *findings.screen.notes]
    return "\n".join([*lines, *waiting_notice(bot.folder)])


def _what_was_read(findings: Findings) -> list[str]:
    reading = findings.reading
    lines = [
        f"Read {counted(reading.events, 'event')} from {', '.join(reading.sources)}: "
        f"{counted(findings.messages, 'bot message')} to {counted(reading.conversations, 'sender')}."
    ]
    if reading.repeated_messages:
        lines.append(f"Passed over {counted(reading.repeated_messages, 'message')} exported more than once.")
    return [*lines, str(reading.damage)] if reading.damage.count else lines
