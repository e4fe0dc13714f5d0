"""Finds combinations of slots for which the examples yield no sentence, so that the template is sent."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..acts import DialogueAct
from ..bot.project import Response
from ..bot.scripts import Script
from ..responder import Reason, Responder
from ..review.combinations import sample_requests
from .findings import Finding
from .project import Project

CanSay = Callable[[Response, Script, DialogueAct], bool]
"""Whether a model trained today could say the act. Only the trainer knows, so its command supplies this."""

_COMBINATIONS = 300


def check_fallbacks(project: Project, responder: Responder, can_say: CanSay) -> Iterator[Finding]:
    for response in project.bot.responses.values():
        if not response.entry:
            continue
        sayable: dict[DialogueAct, bool] = {}
        is_outdated = False
        # Unless a sentence may be rejected, the constraints tell what a search would, and much sooner.
        needs_sentences = bool(response.never) or any(any(script.facts) for script in response.scripts)
        for request in sample_requests(project.bot, response, project.data.values, _COMBINATIONS):
            plan = responder.plan(replace(request, waits=needs_sentences))
            script = response.script_for(plan.values)
            if plan.act is None or script is None:
                continue
            is_outdated |= plan.reason is Reason.EDITED
            if plan.reason in (Reason.NO_MODEL, Reason.EDITED):
                sayable[plan.act] = can_say(response, script, plan.act)
            elif plan.reason is Reason.BUSY and responder.generator:
                sayable[plan.act] = responder.generator.spec.scripts[script.key].router.can_say(plan.act)
            else:
                sayable[plan.act] = plan.reason is not Reason.NO_CANDIDATE
        if is_outdated:
            problem = f"{response.name} has changed since the model was trained, so its template is sent"
            yield Finding(response.entry.place, f"{problem}. Run rasa-nlg train.")
        if failing := [act for act, is_sayable in sayable.items() if not is_sayable]:
            simplest = min(failing, key=lambda act: len(act.items))
            problem = (
                f"{response.name} falls back to its template in {len(failing)} of {len(sayable)} combinations"
            )
            yield Finding(response.entry.place, f"{problem}. Add an example that says just {simplest}.")
