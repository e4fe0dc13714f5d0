"""rasa-nlg import"""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath
from rasa_neural_nlg.errors import UserError


def command(
    bot: BotFolder = Path(),
    conversations: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="An export, a store's URL or endpoints.yml.")
    ] = None,
    actions: Annotated[
        bool,
        typer.Option("--actions", help="Print a patch that moves the action code's texts into responses."),
    ] = False,
    domain: DomainPath = None,
    min_senders: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help="Leave out wording that fewer senders saw.", show_default="3"),
    ] = None,
) -> None:
    """Propose examples from logged conversations, or responses from action code, without training."""
    if actions == bool(conversations):
        raise UserError("give either --conversations SOURCE or --actions.")
    if not conversations:
        _print_patch(bot, domain)
        return
    from rasa_neural_nlg.bot.project import load_bot

    from ..drafts.logged import import_conversations
    from ..drafts.privacy import FEWEST_SENDERS

    print(import_conversations(load_bot(bot, domain), conversations, min_senders or FEWEST_SENDERS))


def _print_patch(folder: Path, domain: Path | None) -> None:
    if not find_spec("libcst"):
        raise UserError("--actions needs libcst. Install the actions extra: pip install '.[actions]'")
    from ..inline_texts.patch import make_patch

    patch = make_patch(folder, domain)
    sys.stdout.buffer.write(patch.diff)
    sys.stdout.flush()
    lines = [f"{place}: left: {reason}." for place, reason in patch.left]
    lines.append(
        f"Texts moved: {patch.moved}. New responses: {len(patch.responses)}. Left: {len(patch.left)}."
    )
    if patch.diff:
        lines.append(
            f"No file is changed yet. Give the patch to `git apply` in {patch.root}, then run `rasa train`."
        )
    print("\n".join(lines), file=sys.stderr)
