"""rasa-nlg suggest"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath
from rasa_neural_nlg.errors import UserError


def command(
    llm: Annotated[str, typer.Option(metavar="URL", help="An OpenAI-compatible server.")],
    folder: BotFolder = Path(),
    domain: DomainPath = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The LLM.", show_default="the server's only one")
    ] = None,
    response: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this response.")] = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Rewordings to ask for, each response.")] = 4,
    again: Annotated[bool, typer.Option("--again", help="Also ask about the finished responses.")] = False,
    max_tokens: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The longest answer.", show_default="the server's limit"),
    ] = None,
) -> None:
    """Have an LLM draft examples, for you to approve. Its key, if any, goes in RASA_NLG_LLM_KEY."""
    from rasa_neural_nlg.bot.project import load_bot

    from ..drafts.llm import KEY_VARIABLE, Llm
    from ..drafts.suggestions import suggest

    bot = load_bot(folder, domain)
    if unknown := [name for name in response or () if name not in bot.responses]:
        raise UserError(f"unknown response '{unknown[0]}'. Give a name from the domain's responses.", folder)
    client = Llm(llm, model, os.environ.get(KEY_VARIABLE), max_tokens)
    try:
        print(suggest(bot, client, response or (), count, again))
    except KeyboardInterrupt:
        sys.exit("Stopped. The finished responses are saved, and the same command goes on from here.")
