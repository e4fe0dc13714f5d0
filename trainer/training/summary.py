"""What `train` ends with: how much each response can say, and what to run next."""

import shlex
import textwrap

from rasa_neural_nlg.bot.project import Bot

from ..drafts.ranking import Standing
from ..drafts.report import counted, waiting_notice
from ..sources.project import Evidence

_COMBINATIONS = 600
_LISTED = 12


def summary(bot: Bot, evidence: Evidence) -> list[str]:
    responses = bot.responses.values()
    standings = [
        Standing.of(bot, each, evidence, _COMBINATIONS) for each in responses if each.writing.composes
    ]
    standings = [each for each in standings if each.combinations]
    lines = [str(each) for each in standings]
    others = [each for each in responses if not each.writing.composes]
    chosen = [each.name for each in others if any(script.needs_model for script in each.scripts)]
    rest = [each.name for each in others if each.name not in chosen]
    for title, names in (
        ("The network chooses among the wordings of", chosen),
        ("Sent as you wrote them", rest),
    ):
        more = f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)
        text = f"{title} ({len(names)}): {', '.join(names[:_LISTED])}{more}"
        lines += [textwrap.fill(text, 110, subsequent_indent="    ", break_on_hyphens=False)] * bool(names)
    folder = shlex.quote(str(bot.folder))
    if short := sum(each.in_full < len(each.combinations) for each in standings):
        return [
            *lines,
            f"To complete {counted(short, 'response')}, answer yes or no: rasa-nlg approve {folder}",
        ]
    return [
        *lines,
        *(
            waiting_notice(bot.folder)
            or [f"Next, read the replies (rasa-nlg review {folder}) or serve them: rasa-nlg serve {folder}"]
        ),
    ]
