"""Finds what a response's examples leave unsaid, or say differently from its variations."""

from collections.abc import Iterator

from ..acts import ANY, SPECIAL_VALUES, value_key
from ..bot.fields import COUNT
from ..bot.project import Response
from ..bot.scripts import Script
from ..errors import Place
from ..language.wording import Wording
from .findings import Finding, suggestion
from .project import Project, required_slots


def check_coverage(project: Project) -> Iterator[Finding]:
    for response in project.bot.responses.values():
        yield from _check_approvals(project, response)
        yield from _check_empty_lists(project, response)
        if not (entry := response.entry):
            continue
        for slot in sorted(set(entry.must_say) - response.slots):
            problem = f"must_say names '{slot}', which no example of {response.name} says"
            yield Finding(
                entry.place, f"{problem}. {suggestion(slot, response.slots)}Add one.", is_certain=True
            )
        for script in response.scripts:
            if script.composes and script.condition is None:
                yield from _check_facts(response, script)
                for slot in script.slots:
                    yield from _check_slot(project, response, script, slot, entry.place)


def _check_approvals(project: Project, response: Response) -> Iterator[Finding]:
    for proposal in response.writing.proposals:
        # Responses with one act share their approvals, so one that is out of date here may serve another.
        sharing = (
            each.writing for each in project.bot.responses.values() if proposal in each.writing.proposals
        )
        if (cause := response.writing.why_outdated(proposal)) and all(
            each.why_outdated(proposal) for each in sharing
        ):
            yield Finding(proposal.place, f"this approved wording is no longer used: {cause}. Delete it.")


def _check_empty_lists(project: Project, response: Response) -> Iterator[Finding]:
    settings = project.bot.settings
    for slot in sorted(required_slots(response).intersection(settings.slots, response.slots)):
        is_counted = f"{slot}.{COUNT}" in response.slots
        if settings.slots[slot].layout and not is_counted and response.rasa_name not in settings.for_items:
            place = response.entry.place if response.entry else response.variations[0].place
            problem = f'{response.name} says "…" when {slot} is empty'
            fix = f"If that can happen, add an example with 'when: {slot}.count == 0', or an 'otherwise'"
            yield Finding(place, f"{problem}. {fix}.")


def _check_facts(response: Response, script: Script) -> Iterator[Finding]:
    """A price that was changed in the domain alone would go on being said."""
    stated = frozenset[str]().union(*(each.wording.facts for each in response.variations))
    examples = [each for each in response.writing.examples if not each.condition]
    kept = (passage.text for group in script.material.kept for passage in group)
    missing = stated - Wording.plain(" ".join(kept)).facts.union(*(each.wording.facts for each in examples))
    for example in examples if missing else ():
        own = f"states {_listed(other)}, but" if (other := example.wording.facts - stated) else "lacks what"
        problem = (
            f"this example {own} the domain's {response.name} states{':' * (not other)} {_listed(missing)}"
        )
        yield Finding(example.place, f"{problem}. Both are sent, so make them agree.")


def _listed(texts: frozenset[str]) -> str:
    return ", ".join(sorted(texts))


def _check_slot(
    project: Project, response: Response, script: Script, slot: str, place: Place
) -> Iterator[Finding]:
    saying = [example for example in script.examples if slot in example.slots]
    if not saying and any(
        slot in each.slots for each in (*response.writing.always, *response.writing.approved)
    ):
        return
    if not saying:
        # The act may name a slot for the sake of the examples with a `when`.
        if not any(
            slot in other.slots or slot in other.condition.slots
            for other in response.scripts
            if other.condition
        ):
            fix = f"Add one with {{{slot}}} or with 'slots: {{{slot}: VALUE}}', or take it out of 'act'."
            yield Finding(place, f"no example of {response.name} says '{slot}'. {fix}", is_certain=True)
        return
    worded = {example.worded[slot] for example in saying if slot in example.worded}
    worded |= {
        key for each in response.writing.approved for name, key in each.passage.claims() if name == slot
    }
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
    if unsaid and ANY not in worded:  # a mark's last alternative is for any other value
        first, *others = list(unsaid)[:5]
        problem = f"no example of {response.name} says {slot} = {', '.join([first, *others])}"
        silence = f"If it needs no words, give {slot} 'unset: [{first}]' under slots"
        yield Finding(place, f"{problem}. Add one with 'slots: {{{slot}: {first}}}'. {silence}.")
