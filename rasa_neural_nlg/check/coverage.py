"""Finds what a response's examples leave unsaid, or say differently from its variations."""

from collections.abc import Iterator

from ..acts import SPECIAL_VALUES, value_key
from ..bot.project import Response
from ..bot.scripts import Script
from ..errors import Place
from .findings import Finding
from .project import Project


def check_coverage(project: Project) -> Iterator[Finding]:
    for response in project.bot.responses.values():
        for script in response.scripts:
            yield from _check_facts(response, script)
            if response.entry and script.composes and script.condition is None:
                for slot in script.slots:
                    yield from _check_slot(project, response, script, slot, response.entry.place)


def _check_facts(response: Response, script: Script) -> Iterator[Finding]:
    stated = frozenset[str]().union(*script.facts)
    common = stated.intersection(*script.facts)
    own = {example.place for example in response.entry.examples} if response.entry else set()
    for example in script.examples:
        if example.origin is None:
            continue
        facts = example.wording.facts - script.value_numbers
        if not script.is_current(example):
            today = f"states {_listed(stated)}" if stated else "states no number or link"
            problem = f"this example states {_listed(facts - stated or facts)}, but {response.name} {today}"
            fix = "Make the two agree; until then this wording is never used."
            yield Finding(example.origin, f"{problem}. {fix}", is_certain=example.origin in own)
        elif missing := common - facts:
            problem = f"this example lacks {_listed(missing)}, which {response.name} states"
            yield Finding(example.origin, f"{problem}, so a reply may lack it too. Add it to the example.")


def _listed(texts: frozenset[str]) -> str:
    return ", ".join(sorted(texts))


def _check_slot(
    project: Project, response: Response, script: Script, slot: str, place: Place
) -> Iterator[Finding]:
    saying = [example for example in script.examples if slot in example.slots]
    if not saying:
        # The act may name a slot for the sake of the examples with a `when`.
        if not any(
            slot in other.slots or slot in other.condition.slots
            for other in response.scripts
            if other.condition
        ):
            fix = f"Add one with {{{slot}}} or with 'slots: {{{slot}: VALUE}}', or take it out of the act."
            yield Finding(place, f"no example of {response.name} says '{slot}'. {fix}", is_certain=True)
        return
    worded = {example.worded[slot] for example in saying if slot in example.worded}
    is_copied = any(slot in example.wording.slots for example in saying)
    settings = project.bot.settings
    style = settings.style.slots.get(slot)
    covered = (
        worded | settings.unset.get(slot, frozenset()) | set(style.labels if style and is_copied else ())
    )
    # What the user may wish for, such as dontcare, is not what an action passes as a fact.
    is_passed = is_copied and not project.reads_tracker(response, slot)
    values = [] if is_passed else list(project.data.values.get(slot, ()))
    definition = project.bot.domain.slots.get(slot)
    if worded & {"true", "false"} or (definition and definition.get("type") == "bool"):
        values += [True, False]
    unsaid = {
        key: None
        for value in values
        if (key := value_key(value)) not in covered
        and (not is_copied or key in SPECIAL_VALUES)
        and response.script_for({slot: value}) is script
    }
    if unsaid:
        first, *others = list(unsaid)[:5]
        problem = f"no example of {response.name} says {slot} = {', '.join([first, *others])}"
        yield Finding(place, f"{problem}. Add one with 'slots: {{{slot}: {first}}}'.")
