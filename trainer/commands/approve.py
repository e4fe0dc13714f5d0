"""rasa-nlg approve"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath, ModelFolder


def command(
    folder: BotFolder = Path(),
    everything: Annotated[
        bool,
        typer.Option(
            "--all",
            help="Approve every draft unread. Replies may then be ungrammatical, or say something false.",
        ),
    ] = False,
    model: ModelFolder = None,
    domain: DomainPath = None,
) -> None:
    """Answer yes or no to drafts, starting with those that help the most replies."""
    from rasa_neural_nlg.bot.project import default_model_folder, load_bot
    from rasa_neural_nlg.bot.proposals import Status

    from ..drafts.approval import domain_additions, step_through
    from ..drafts.report import waiting_notice
    from ..drafts.session import Session
    from ..drafts.unattended import approve_all
    from ..sources.project import read_evidence

    bot = load_bot(folder, domain)
    session = Session(bot, read_evidence(bot).with_usage_in(model or default_model_folder(folder), bot))
    print(*(approve_all(session) if everything else step_through(session)), sep="\n")
    if decided := session.decided:
        print(f"Approved {decided[Status.APPROVED]:,} and rejected {decided[Status.REJECTED]:,}.")
    for line in waiting_notice(folder):
        print(line)
    if decided[Status.APPROVED]:
        print(f"They are served at once. To rank them, run: rasa-nlg train {shlex.quote(str(folder))}")
    if additions := domain_additions(bot):
        print("\nAdd these to the domain, and have their actions send them with response= and the values:")
        print("responses:", *additions, sep="\n")
