"""rasa-nlg import"""

from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath


def command(
    conversations: Annotated[
        list[str], typer.Option(metavar="SOURCE", help="An export, a store's URL or endpoints.yml.")
    ],
    bot: BotFolder = Path(),
    domain: DomainPath = None,
    min_senders: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help="Leave out wording that fewer senders saw.", show_default="3"),
    ] = None,
) -> None:
    """Propose examples from logged conversations, without training."""
    from rasa_neural_nlg.bot.project import load_bot

    from ..drafts.logged import import_conversations
    from ..drafts.privacy import FEWEST_SENDERS

    print(import_conversations(load_bot(bot, domain), conversations, min_senders or FEWEST_SENDERS))
