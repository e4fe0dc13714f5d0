"""Finds names in Rasa Pro's flows that the project lacks, and responses reached with a slot unset."""

from collections.abc import Iterator
from typing import Any

from ..acts import ANY
from ..bot.flows import FlowStep, Named
from ..bot.predicates import is_well_formed, mentioned
from ..bot.project import Response
from .built_in import PRO_ACTIONS
from .findings import Finding, suggestion
from .flow_walk import FlowWalk
from .project import Project, required_slots
from .slot_states import SlotBits
from .unset import unset_in_action, unset_on_path


def check_flows(project: Project) -> Iterator[Finding]:
    for flow in project.data.flows.values():
        for step in flow.steps:
            yield from _check_step(project, step)
        for condition in flow.conditions:
            if not is_well_formed(condition.text):
                fix = "Write it like slots.amount > 0 and slots.tier is 'gold'."
                yield Finding(condition.place, f"cannot read this condition. {fix}")
            for slot in mentioned(condition.text)[0]:
                yield from _check_slot(
                    project, Named(slot, condition.place), is_certain="{" not in condition.text
                )
    for name in project.validation_responses:
        yield from _check_response(project, name)
    yield from _check_reached(project, FlowWalk(project))


def _check_step(project: Project, step: FlowStep) -> Iterator[Finding]:
    own, flows, domain = Named(step.name, step.place), project.data.flows, project.bot.domain
    for slot, _ in step.slots:
        yield from _check_slot(project, slot)
    for rejection in step.rejections:
        yield from _check_response(project, rejection)
    if step.question and step.name not in project.slots:
        yield from _check_slot(project, own)
    elif step.question:
        is_preset = domain.initial_values.get(step.name) is not None and not step.always_asks
        if not (is_preset or f"action_ask_{step.name}" in project.custom_actions):
            yield from _check_response(project, step.question, f" to ask for '{step.name}'")
    elif step.kind == "action" and step.name.startswith("utter_"):
        yield from _check_response(project, own)
    elif step.kind == "action" and "{" not in step.name:
        known = (project.custom_actions, PRO_ACTIONS, domain.forms, project.responses)
        if not any(step.name in each for each in known):
            fix = suggestion(step.name, [name for each in known for name in each]) + "Add it to the domain."
            # A later Pro may have more actions of its own.
            is_certain = not step.name.startswith("action_")
            yield Finding(step.place, f"there is no action or response {step.name}. {fix}", is_certain)
    elif step.kind in ("link", "call") and step.name not in flows and not step.name.startswith("pattern_"):
        hint = suggestion(step.name, flows)
        if hint or step.kind == "link":  # a call may be of an agent
            problem = f"there is no flow {step.name}. {hint}Add it under data/."
            yield Finding(step.place, problem, is_certain=step.kind == "link")


def _check_response(project: Project, name: Named, purpose: str = "") -> Iterator[Finding]:
    if name.text not in project.responses and "{" not in name.text:
        fix = suggestion(name.text, project.bot.responses) + "Add it to the domain's responses."
        yield Finding(name.place, f"there is no response {name.text}{purpose}. {fix}", is_certain=True)


def _check_slot(project: Project, name: Named, is_certain: bool = True) -> Iterator[Finding]:
    if name.text not in project.slots:
        fix = suggestion(name.text, project.slots) + "Add it to the domain's slots."
        yield Finding(name.place, f"there is no slot '{name.text}'. {fix}", is_certain)


def _check_reached(project: Project, walk: FlowWalk) -> Iterator[Finding]:
    def unset(response: str | None, states: set[int]) -> Iterator[tuple[str, bool]]:
        """Each required slot that some state leaves unset, and whether all of them do."""
        found = project.bot.responses.get(response or "")
        for name in sorted(required_slots(found)) if found else ():
            if slot := walk.states.slots.get(name):
                own = {state & slot.mask for state in states}
                lacking = [all(project.is_unset(name, value) for _, value in slot.held(e)) for e in own]
                if any(lacking) or any(each & slot.unset for each in own):
                    yield name, all(lacking)

    for (name, place), states in walk.reached.items():
        if action := project.custom_actions.get(name):
            for utterance in action.utterances:
                for slot, is_certain in unset(utterance.response, states):
                    yield from unset_in_action(f"the flow at {place}", action, utterance, slot, is_certain)
        else:
            for slot, is_certain in unset(name, states):
                yield unset_on_path("this flow", place, name, slot, is_certain)


def flow_replies(project: Project) -> Iterator[tuple[Response, dict[str, Any]]]:
    """Each response that a flow names, with each combination of slots that it gets there."""
    walk = FlowWalk(project)
    for (name, _), states in walk.reached.items():
        if name in project.custom_actions:
            continue
        response = project.bot.responses[name]
        slots = {each: walk.states.slots[each] for each in sorted(response.read) if each in walk.states.slots}
        # Slots that may or may not be set are counted once as all set, and once as all unset.
        combinations = {
            tuple(_value(slot, state, each in wanted) for each, slot in slots.items()): None
            for wanted in (response.read, required_slots(response))
            for state in sorted(states)
        }
        yield from ((response, dict(zip(slots, values, strict=True))) for values in combinations)


def _value(slot: SlotBits, state: int, prefers_set: bool) -> Any:
    values = [value for _, value in slot.held(state) if value is not None]
    if not values or (state & slot.null and not prefers_set):
        return None
    return values[0] if len(values) == 1 and values[0] in slot.named else ANY
