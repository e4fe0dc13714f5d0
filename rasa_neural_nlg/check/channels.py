"""Finds responses that have no reply short enough for a channel's `max_length`."""

from collections.abc import Iterator
from dataclasses import replace

from ..responder import Responder
from ..review.combinations import sample_requests
from .findings import Finding
from .project import Project

_COMBINATIONS = 64


def check_channels(project: Project) -> Iterator[Finding]:
    bot = project.bot
    limits = {name: each.max_length for name, each in bot.settings.channels.items() if each.max_length}
    longest = {slot: sorted(own, key=lambda v: len(str(v)))[-1:] for slot, own in project.data.values.items()}
    responder = Responder(bot)
    for response in bot.responses.values() if limits else ():
        requests = [*sample_requests(bot, response, longest, _COMBINATIONS)]
        for channel, most in limits.items():
            own = [replace(each, channel=channel) for each in requests if each.channel in ("", channel)]
            plans = [plan for plan in map(responder.plan, own) if plan.is_too_long]
            if not plans:
                continue
            shortest = max((responder.text(plan, plan.options[0].wording) for plan in plans), key=len)
            share = f" in {len(plans)} of {len(own)} combinations" * (len(plans) < len(own))
            problem = f"{response.name} has no reply of at most {most} characters for {channel}{share}"
            place = response.entry.place if response.entry else plans[0].options[0].variations[0].place
            fix = "Add a shorter example" if response.writing.composes else "Add a shorter variation"
            yield Finding(place, f"{problem}, and is sent whole, with up to {len(shortest)}. {fix}.")
