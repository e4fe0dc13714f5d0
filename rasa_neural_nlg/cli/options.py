"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

BotFolder = Annotated[Path, typer.Argument(metavar="BOT", help="A Rasa project folder.")]
ModelFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The model folder.", show_default="BOT/models/nlg")
]
Top = Annotated[int, typer.Option(min=1, metavar="N", help="Show up to N sentences, best first.")]
