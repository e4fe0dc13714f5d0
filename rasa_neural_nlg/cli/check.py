"""rasa-nlg check"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .options import BotFolder, DomainPath, ModelFolder


def command(
    bot: BotFolder = Path(),
    model: ModelFolder = None,
    domain: DomainPath = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Find wording that will go wrong. Only errors, which are certain, make it fail."""
    from ..check.run import check_bot
    from ..responder import Responder

    findings, unread = check_bot(Responder.load(bot, model, domain=domain))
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
