"""What `train --conversations` and `import` take from a bot's conversations."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from rasa_neural_nlg.acts import ANY, DialogueAct
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import NEW_RESPONSES, Status
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.errors import Place
from rasa_neural_nlg.examples import Example

from .findings import Findings, sift
from .ledger import Ledger, updating
from .literals import proposed_responses
from .report import counted, left_out, waiting_notice


@dataclass(frozen=True)
class Learned:
    examples: dict[str, list[Example]]
    """By script: wording that only rearranges the author's words, and may train at once."""
    usage: dict[str, Counter[DialogueAct]]
    """By script: how often each act occurred. A value that the project lacks is ANY."""
    report: str


def learn_from_conversations(bot: Bot, sources: Sequence[str], approve_all: bool) -> Learned:
    """Writes new wording to nlg.proposals.yml, so the bot must be loaded again afterwards."""
    findings = sift(bot, sources)
    ledger = Ledger(bot.folder)
    drafts = list(chain(*findings.new.values()))
    examples: dict[str, list[Example]] = {}
    for script in (script for response in bot.responses.values() for script in response.scripts):
        for draft in findings.rearranged.get(script.key, ()):
            if ledger.find(draft):  # the file decides on whatever stands in it
                drafts.append(draft)
                continue
            values = dict.fromkeys(draft.wording.slots, ANY) | dict(draft.values)
            written = WrittenExample(
                draft.wording, tuple(values.items()), script.condition, Place(bot.folder)
            )
            examples.setdefault(script.key, []).append(script.example(written))
    added = []
    if drafts:
        with updating(bot.folder) as ledger:
            added = ledger.propose(drafts, Status.APPROVED if approve_all else Status.WAITING)
    lines = [
        *_what_was_read(findings),
        f"Learned {counted(sum(map(len, findings.usage.values())), 'combination')} of slots, and "
        f"{counted(sum(map(len, examples.values())), 'wording')} made of your own words.",
        f"Approved the logs' new wording: {counted(len(drafts), 'proposal')}, but for any that you rejected."
        if approve_all
        else f"Proposed {counted(len(added), 'new wording')}.",
        *left_out(findings.omissions, "message"),
        *waiting_notice(bot.folder),
    ]
    return Learned(examples, findings.usage, "\n".join(lines))


def import_conversations(bot: Bot, sources: Sequence[str], fewest_senders: int) -> str:
    """Writes proposals, and returns the report."""
    findings = sift(bot, sources, fewest_senders, with_literals=True)
    with updating(bot.folder) as ledger:
        responses = proposed_responses(findings.literals, findings.project, ledger)
        added = ledger.propose(chain(*findings.new.values(), responses))
    literals = sum(draft.section == NEW_RESPONSES for draft in added)
    lines = [*_what_was_read(findings), f"Proposed {counted(len(added) - literals, 'new wording')}."]
    if literals:
        lines.append(f"Proposed {counted(literals, 'new response')} for text that actions write themselves.")
    if rearranged := sum(map(len, findings.rearranged.values())):
        lines.append(
            f"Found {counted(rearranged, 'wording')} made of your own words, which need no approval: "
            f"'rasa-nlg train {shlex.quote(str(bot.folder))} --conversations ...' learns them."
        )
    return "\n".join([*lines, *left_out(findings.omissions, "message"), *waiting_notice(bot.folder)])


def _what_was_read(findings: Findings) -> list[str]:
    reading = findings.reading
    lines = [
        f"Read {counted(reading.events, 'event')} from {', '.join(reading.sources)}: "
        f"{counted(findings.messages, 'bot message')} to {counted(reading.conversations, 'sender')}."
    ]
    if reading.repeated_messages:
        lines.append(f"Passed over {counted(reading.repeated_messages, 'message')} exported more than once.")
    return [*lines, str(reading.damage)] if reading.damage.count else lines
