"""rasa-nlg say"""

import difflib
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import UserError
from ..typed import typed_value
from .options import DomainPath, ModelFolder


def command(
    words: Annotated[list[str], typer.Argument(metavar="[BOT] RESPONSE [slot=value]...")],
    model: ModelFolder = None,
    domain: DomainPath = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="List the N best wordings.")] = None,
    channel: Annotated[str, typer.Option(help="The output channel's name.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole reply object.")] = False,
) -> None:
    """Show what the server would answer. Values are read as JSON where they are JSON: 2, true, ["a"]."""
    from ..responder import Reason, Request, Responder

    folder = Path(words.pop(0)) if len(words) > 1 and "=" not in words[1] else Path()
    name, *pairs = words
    responder = Responder.load(folder, model, domain=domain)
    if name not in responder.bot.responses:
        close = difflib.get_close_matches(name, responder.bot.responses, n=1)
        fix = f"Did you mean '{close[0]}'?" if close else "Give a name from the domain's responses."
        raise UserError(f"unknown response '{name}'. {fix}", folder)
    given = dict(map(_pair, pairs))
    request = Request(name, responder.bot.domain.initial_values | given, given, channel)
    plan = responder.plan(request)
    if top:
        for option in plan.options[:top]:
            print(responder.text(plan, option.wording))
    else:
        message = responder.respond(request).message
        print(
            json.dumps(message, ensure_ascii=False) if as_json or "text" not in message else message["text"]
        )
    reason = "nothing to choose" if plan.reason is Reason.FIXED else plan.reason and plan.reason.value
    cause = " ".join([reason.replace("_", " "), *plan.unset]) if reason else ""
    print(f"source: template ({cause})" if cause else "source: model", file=sys.stderr)
    if plan.unsaid:
        print(f"unsaid: {', '.join(plan.unsaid)}", file=sys.stderr)
    if plan.is_too_long:
        print(f"too long: no reply fits the max_length of {channel}", file=sys.stderr)


def _pair(word: str) -> tuple[str, object]:
    slot, equals, text = word.partition("=")
    if not equals or not slot:
        raise UserError(f"expected slot=value, not {word!r}. Put quotes around a value with spaces.")
    return slot, typed_value(text)
