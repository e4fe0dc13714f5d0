"""Finds optional slots that stay set for ever, so that an old value is said of a new thing."""

from collections.abc import Iterator

from ..bot.project import Response
from ..bot.scripts import Script
from ..bot.stories import slot_mappings
from ..language.address import without_address
from .findings import Finding
from .project import Project


def check_staleness(project: Project) -> Iterator[Finding]:
    for response in project.bot.responses.values():
        for script in response.scripts if response.rasa_name not in project.bot.settings.for_items else ():
            for slot in script.slots:
                if _is_optional_fact(script, slot) and _may_go_stale(project, response, slot):
                    place = next(each.origin for each in script.examples if slot in each.slots)
                    problem = f"'{slot}' is optional in {response.name} but is never reset"
                    fix = (
                        f'Return SlotSet("{slot}", None) when it no longer holds, '
                        f"or pass it as an argument and set '{slot}: {{from: arguments}}' under 'slots'."
                    )
                    if place:
                        yield Finding(place, f"{problem}, so an old value will be said again. {fix}")


def _is_optional_fact(script: Script, slot: str) -> bool:
    """The user's name is optional too, but does not go stale."""
    saying = [example.wording for example in script.examples if slot in example.slots]
    return slot not in script.required and not all(without_address(wording, slot) for wording in saying)


def _may_go_stale(project: Project, response: Response, slot: str) -> bool:
    definition = project.bot.domain.slots.get(slot)
    if definition is None:
        return False
    by_user = "mappings" not in definition or any(
        e.get("type") != "custom" for e in slot_mappings(definition)
    )
    if slot in project.cleared or not (by_user or slot in project.set_by_actions):
        return False
    return project.reads_tracker(response, slot)
