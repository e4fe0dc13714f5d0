"""rasa-nlg approve"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder


def command(
    folder: BotFolder = Path(),
    everything: Annotated[bool, typer.Option("--all", help="Approve every waiting example unread.")] = False,
) -> None:
    """Step through the proposals, most used first."""
    from rasa_neural_nlg.bot.project import load_bot
    from rasa_neural_nlg.bot.proposals import NEW_RESPONSES, Status

    from ..drafts.approval import approve_all, domain_additions, step_through
    from ..drafts.ledger import Ledger
    from ..drafts.report import waiting_notice

    bot, ledger = load_bot(folder), Ledger(folder)
    if waiting := ledger.waiting() + ledger.waiting(NEW_RESPONSES):
        decided = approve_all(bot) if everything else step_through(bot, waiting)
        summary = f"Approved {decided[Status.APPROVED]:,} and rejected {decided[Status.REJECTED]:,}."
        print(summary, *waiting_notice(folder), sep="\n")
        if decided[Status.APPROVED]:
            print(f"To use the approved wording, run: rasa-nlg train {shlex.quote(str(folder))}")
    else:
        print("No proposal is waiting. 'rasa-nlg import' and 'rasa-nlg suggest' draft them.")
    if additions := domain_additions(bot):
        print("\nAdd these to the domain, and have their actions send them with response= and the values:")
        print("responses:", *additions, sep="\n")
