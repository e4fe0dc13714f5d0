"""rasa-nlg serve"""

from pathlib import Path
from typing import Annotated

import typer

from .options import DomainPath, ModelFolder


def command(
    bot: Annotated[
        Path, typer.Argument(metavar="BOT", help="A Rasa project folder, or a trained Rasa model (.tar.gz).")
    ] = Path(),
    model: ModelFolder = None,
    domain: DomainPath = None,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free port.")] = 5056,
    workers: Annotated[int, typer.Option(min=1, metavar="N", help="Processes; one a core at most.")] = 1,
    token: Annotated[
        str | None, typer.Option(metavar="T", envvar="RASA_NLG_TOKEN", help="Required on all but /health.")
    ] = None,
    allow_no_token: Annotated[
        bool, typer.Option("--allow-no-token", help="Listen beyond loopback with no token.")
    ] = False,
) -> None:
    """Answer Rasa's NLG requests on POST /nlg. Edits and new models are served with no restart."""
    from ..server.launch import serve

    serve(
        bot,
        model,
        domain=domain,
        host=host,
        port=port,
        workers=workers,
        token=token,
        allow_no_token=allow_no_token,
    )
