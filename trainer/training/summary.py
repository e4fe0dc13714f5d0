"""What `train` ends with: how much each response can say, and what to run next."""

import shlex
import textwrap
from collections.abc import Collection
from typing import NamedTuple

from rasa_neural_nlg.bot.project import Bot

from ..drafts.draft import Draft
from ..drafts.ranking import Standing
from ..drafts.report import counted, waiting_notice
from ..drafts.session import Session
from ..sources.project import Evidence

_COMBINATIONS = 600
_LISTED = 12
_MOST_WAITING = 12
"""Drafts for each response. `approve` drafts more as they come to help."""


class Coverage(NamedTuple):
    lines: list[str]
    """Those of the responses that leave something unsaid come first."""
    short: int
    drafts: list[Draft]
    """The most helpful, for those responses."""
    notes: list[str]


def coverage_of(bot: Bot, evidence: Evidence, names: Collection[str] | None) -> Coverage:
    """`names` limits it to some responses."""
    responses = (each for each in bot.responses.values() if names is None or each.name in names)
    standings = (
        Standing.of(bot, each, evidence, _COMBINATIONS) for each in responses if each.writing.composes
    )
    told = {
        each.response.name: (str(each), each.in_full < len(each.combinations))
        for each in standings
        if each.combinations
    }
    lines = [line for line, _ in sorted(told.values(), key=lambda pair: not pair[1])]
    if not (short := [name for name, (_, is_short) in told.items() if is_short]):
        return Coverage(lines, 0, [], [])
    session = Session(bot, evidence, short)
    drafts = [draft for each in session.questions.values() for draft in each.completing(_MOST_WAITING)]
    return Coverage(lines, len(short), drafts, session.parser_notes())


def summary(bot: Bot, coverage: Coverage, edited: Collection[str] | None) -> list[str]:
    """`edited` are the only responses that were trained, if the last network was kept."""
    shown = max(coverage.short, _LISTED)
    lines = coverage.lines[:shown]
    if unlisted := len(coverage.lines[shown:]):
        lines.append(f"All combinations are said in full by {counted(unlisted, 'more response')}.")
    if edited is not None:
        lines.append(
            f"Trained {counted(len(edited), 'edited response')}, and kept the rest. --fresh trains them all."
        )
    responses = bot.responses.values() if edited is None else ()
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
    if short := coverage.short:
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
