"""Gathers what the review page shows: a section for each response, and what needs action in any."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..bot.project import Bot
from ..bot.proposals import EXAMPLES, PROPOSALS_FILE, Status, proposals_in
from ..bot.yaml_file import read_yaml
from ..generator.choices import UNTRAINED
from ..responder import Responder
from .causes import Cause, Kind
from .choices import Choice, choices_of
from .combinations import Values, count_combinations, sample_requests, unusual_requests
from .outcomes import Outcome, outcome_of
from .replay import Logged
from .sentences import Line, lines_of, short_place

_WAITING = Cause(Kind.DRAFTS, "Drafts are waiting for your yes or no.", "Run `rasa-nlg approve`.")
_LAPSED = Cause(
    Kind.DRAFTS,
    "Wording that you approved is no longer used, because your own text has changed since.",
    "Delete it, and run `rasa-nlg approve` for new drafts.",
)


class Fallback(NamedTuple):
    outcome: Outcome
    cases: list[str]
    """Each in which the same is said."""


@dataclass(frozen=True)
class Section:
    name: str
    lines: Sequence[Line]
    outcomes: Sequence[Outcome]
    combinations: int
    """More than the outcomes where those are a sample."""
    unusual: Sequence[Outcome]
    """Requests outside the combinations that get a fallback or leave a value out."""
    choices: Sequence[Choice]

    @cached_property
    def fallbacks(self) -> list[Fallback]:
        first: dict[tuple[str, str | None], Outcome] = {}
        for each in (*self.outcomes, *self.unusual):
            if each.fallback:
                first.setdefault((each.fallback, each.channel), each)
        by_text: dict[tuple[str, ...], Fallback] = {}
        for (case, channel), each in first.items():
            texts = tuple(one.text.plain for one in each.sayings)
            by_text.setdefault(texts, Fallback(each, [])).cases.append(
                case + f" on {channel}" * bool(channel)
            )
        return list(by_text.values())


class Task(NamedTuple):
    cause: Cause
    responses: Mapping[str, str]
    """Each that it concerns, with how much of it."""


def review_sections(responder: Responder, values: Values, limit: int) -> list[Section]:
    """Responses with approved wording come first, then those with examples."""
    bot = responder.bot
    sections, choices = [], responder.generator.spec.choices if responder.generator else UNTRAINED
    for response in sorted(
        bot.responses.values(), key=lambda each: (not each.writing.approved, not each.writing.composes)
    ):
        unusual = (outcome_of(responder, each) for each in unusual_requests(bot, response, values))
        sections.append(
            Section(
                response.name,
                lines_of(response),
                [outcome_of(responder, each) for each in sample_requests(bot, response, values, limit)],
                count_combinations(bot, response, values),
                [each for each in unusual if each.fallback or _lacks_example(each)],
                list(choices_of(bot, response, choices, values)),
            )
        )
    return sections


def _lacks_example(outcome: Outcome) -> bool:
    return any(cause.kind is Kind.NO_EXAMPLE for cause in outcome.causes)


def review_tasks(bot: Bot, sections: Sequence[Section], logs: Mapping[str, Logged]) -> list[Task]:
    """Each cause once, the worst first."""
    tasks: dict[Cause, dict[str, list[str]]] = {}
    for cause, name, extent in (*_in_replies(sections), *_in_logs(logs), *_in_drafts(bot)):
        tasks.setdefault(cause, {}).setdefault(name, []).extend(filter(None, [extent]))
    return [
        Task(cause, {name: "; ".join(extents) for name, extents in tasks[cause].items()})
        for cause in sorted(tasks)
    ]


def _in_replies(sections: Sequence[Section]) -> Iterator[tuple[Cause, str, str]]:
    for section in sections:
        tried = len(section.outcomes)
        for cause, count in Counter(one for each in section.outcomes for one in each.causes).items():
            is_partial = count < tried and cause.kind is not Kind.UNTRAINED
            yield cause, section.name, f"{count:,} of {tried:,} combinations" * is_partial
        yield from ((cause, section.name, "") for each in section.unusual for cause in each.causes)


def _in_logs(logs: Mapping[str, Logged]) -> Iterator[tuple[Cause, str, str]]:
    for name, logged in logs.items():
        for cause, count in logged.causes.items():
            yield cause, name, f"{count:,}× in your conversations"


def _in_drafts(bot: Bot) -> Iterator[tuple[Cause, str, str]]:
    if (path := bot.folder / PROPOSALS_FILE).is_file():
        proposals = proposals_in(read_yaml(path, expand_variables=False))
        waiting = (each for each in proposals if each.status is Status.WAITING and each.section == EXAMPLES)
        for name, count in Counter(each.response for each in waiting).items():
            if name in bot.responses:
                yield _WAITING, name, f"{count:,} waiting"
    # Responses with one act share their approvals, so one that has lapsed here may serve another.
    in_use = {each.place for response in bot.responses.values() for each in response.writing.approved}
    for name, response in bot.responses.items():
        for each in response.writing.proposals:
            if each.place not in in_use:
                yield _LAPSED, name, short_place(each.place)
