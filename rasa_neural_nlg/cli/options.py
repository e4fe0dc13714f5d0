"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

BotFolder = Annotated[Path, typer.Argument(metavar="BOT", help="A Rasa project folder.")]
ModelFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The model folder.", show_default="BOT/models/nlg")
]
DomainPath = Annotated[
    Path | None,
    typer.Option("--domain", "-d", metavar="PATH", help="The domain, if you give Rasa one with -d."),
]
Top = Annotated[int, typer.Option(min=1, metavar="N", help="Show up to N sentences, best first.")]
