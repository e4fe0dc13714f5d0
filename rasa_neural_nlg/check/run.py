"""Runs every check on a bot."""

from typing import NamedTuple

from ..bot.stories import read_training_data
from ..responder import Responder
from .actions import read_actions
from .channels import check_channels
from .coverage import check_coverage
from .fallbacks import check_fallbacks
from .findings import Finding
from .language import check_language
from .paths import check_paths
from .project import Project
from .refusals import check_refusals
from .staleness import check_staleness
from .supply import check_supply


class Report(NamedTuple):
    findings: list[Finding]
    """In the order of their files and lines."""
    unread: list[str]
    """The custom actions whose source was not found. What they do counts as unknown."""


def check_bot(responder: Responder) -> Report:
    bot = responder.bot
    project = Project(bot, read_training_data(bot.folder, bot.domain), read_actions(bot.folder))
    findings = {
        *project.actions.problems,
        *check_refusals(bot.domain),
        *check_supply(project),
        *check_paths(project),
        *check_staleness(project),
        *check_language(project),
        *check_channels(project),
        *check_coverage(project),
        *check_fallbacks(project, responder.generator),
    }
    # Several stories may reach one call, some of them with certainty.
    kept = [each for each in findings if each.is_certain or each._replace(is_certain=True) not in findings]
    kept.sort(key=lambda each: (each.place.path, each.place.line or 0, each.message))
    return Report(kept, project.unread)
