"""rasa-nlg review"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath, ModelFolder
from rasa_neural_nlg.disk import replace_file


def command(
    bot: BotFolder = Path(),
    model: ModelFolder = None,
    domain: DomainPath = None,
    conversations: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Also show what would have changed in these logs."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path("nlg-review.html"),
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="Combinations for each response; past it, a sample.")
    ] = 256,
) -> None:
    """Write one page of what needs action, and of all that the bot can say."""
    from rasa_neural_nlg.bot.stories import read_training_data
    from rasa_neural_nlg.responder import Responder
    from rasa_neural_nlg.review.pages import review_page
    from rasa_neural_nlg.review.replay import replay
    from rasa_neural_nlg.review.sections import review_sections, review_tasks

    from ..sources.conversations import read_turns

    responder = Responder.load(bot, model, domain=domain)
    values = read_training_data(responder.bot.folder, responder.bot.domain).values
    logs = replay(responder, read_turns(responder.bot, conversations), values) if conversations else None
    sections = review_sections(responder, values, limit)
    tasks = review_tasks(responder.bot, sections, logs or {})
    out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(out, review_page(responder.bot, sections, tasks, logs).encode(errors="replace"))
    if responder.generator is None:
        print(
            "There is no model yet, so the page shows no ranking by the network. Run rasa-nlg train.",
            file=sys.stderr,
        )
    combinations = sum(len(section.outcomes) for section in sections)
    fallbacks = sum(len(section.fallbacks) for section in sections)
    print(f"Responses: {len(sections):,}. Combinations: {combinations:,}. Fallbacks: {fallbacks:,}.")
    print(f"Things that need action: {len(tasks):,}.")
    if logs is not None:
        changed = sum(each.changed for each in logs.values())
        total = sum(each.total for each in logs.values())
        print(f"Logged messages that could have changed: {changed:,} of {total:,}.")
    print(f"Wrote {out}")
