"""rasa-nlg check"""

import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, ModelFolder

if TYPE_CHECKING:
    from rasa_neural_nlg.bot.project import Response
    from rasa_neural_nlg.bot.scripts import Script
    from rasa_neural_nlg.check.run import Report
    from rasa_neural_nlg.generator.routes import Router


def check(folder: Path, model: Path | None = None) -> "Report":
    from rasa_neural_nlg.check.run import check_bot
    from rasa_neural_nlg.responder import Responder

    responder = Responder.load(folder, model)

    @cache
    def router(response: "Response", script: "Script") -> "Router":
        from rasa_neural_nlg.generator.routes import Router

        from ..prepare.recombine import build_lattice

        return Router(build_lattice(response, script, responder.bot.settings.style.language))

    return check_bot(responder, lambda response, script, act: router(response, script).can_say(act))


def command(
    bot: BotFolder = Path(),
    model: ModelFolder = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Find wording that will go wrong. Only errors, which are certain, make it fail."""
    findings, unread = check(bot, model)
    for finding in findings:
        print(finding)
    if unread:
        names = ", ".join(unread[:3]) + (f" and {len(unread) - 3} more" if len(unread) > 3 else "")
        print(f"Found no source in actions/ for {names}. What they set or pass is unknown.", file=sys.stderr)
    errors = sum(finding.is_certain for finding in findings)
    counts = {"error": errors, "warning": len(findings) - errors}
    print(", ".join(f"{count} {word}{'s' * (count != 1)}" for word, count in counts.items()), file=sys.stderr)
    if errors or (strict and findings):
        raise typer.Exit(1)
