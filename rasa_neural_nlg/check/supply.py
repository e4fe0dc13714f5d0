"""Finds placeholders, and names in nlg.yml, that nothing supplies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..bot.project import SDK_ARGUMENTS, Response
from ..bot.templates import parse_template
from ..errors import Place
from .findings import Finding, suggestion
from .project import Project, required_slots

# JSON and CSS in a text look like placeholders too, and Rasa rightly leaves them alone.
_MEANT_AS_PLACEHOLDER = re.compile(r" ?[^\W\d][\w.\[\]-]*(?:![rs]|:[\w.,%<>^]+)? ?")


class _Use(NamedTuple):
    name: str
    place: Place
    is_tested: bool = False


def _uses(response: Response) -> Iterator[_Use]:
    for variation in response.variations:
        if not variation.is_jinja:
            yield from (_Use(name, variation.place) for name in variation.slots)
    for script in response.scripts:
        for example in script.examples:
            if example.origin and all(example.origin != each.place for each in response.variations):
                yield from (_Use(name, example.origin) for name in sorted(example.slots))
                tested = sorted(script.condition.slots) if script.condition else ()
                yield from (_Use(name, example.origin, is_tested=True) for name in tested)
    if entry := response.entry:
        for each in filter(None, (entry.otherwise, *entry.always)):
            yield from (_Use(name, each.place) for name in each.slots)


def check_supply(project: Project) -> Iterator[Finding]:
    used: set[str] = set()
    for response in project.bot.responses.values():
        firsts = {use.name: use for use in reversed(list(_uses(response)))}
        used |= firsts.keys()
        for name, use in firsts.items():
            slot = name.partition("][")[0]  # Rasa fills {parcel][depot} from the slot parcel
            is_held = slot in project.slots and slot not in project.bot.settings.from_arguments
            is_held |= slot == "value" and response.name in project.rejections
            if not is_held and _MEANT_AS_PLACEHOLDER.fullmatch(name):
                yield from _check_argument(project, response, use._replace(name=slot))
    for name, place in project.bot.settings.slot_places.items():
        if name not in used and name not in project.slots:
            fix = (
                suggestion(name, used | project.slots) + "Give a slot's or placeholder's name, or remove it."
            )
            yield Finding(place, f"'{name}' is no slot, and no response uses it. {fix}", is_certain=True)
    for utterance in project.actions.utterances:
        name = utterance.response or ""
        if name and name not in project.responses:
            fix = suggestion(name, project.bot.responses) + "Add it to the domain's responses."
            yield Finding(utterance.place, f"there is no response {name}, so nothing is said. {fix}")


def _check_argument(project: Project, response: Response, use: _Use) -> Iterator[Finding]:
    """`use` names something that only an action's argument can supply."""
    name, senders = use.name, project.senders(response)
    subject = (
        f"'{name}' in a condition of {response.name}" if use.is_tested else f"{{{name}}} in {response.name}"
    )

    def known() -> frozenset[str]:
        """Only for a finding, since comparing spellings with every slot is slow."""
        return project.slots.union(*(each.arguments for each in senders)) - SDK_ARGUMENTS

    def may_be_literal() -> bool:
        return _may_be_literal(project, response, name, known())

    def fix() -> str:
        return _fix(project, use, known()) + " If the braces are meant, double them." * may_be_literal()

    if not project.may_be_passed(response, name) and not (senders and name in SDK_ARGUMENTS):
        # A leftover that no story, flow or action asks for may never reach a user.
        has_paths = project.data.stories or project.data.flows
        is_asked_for = senders or response.name in project.predicted or not has_paths
        is_live = bool(is_asked_for or response.entry or suggestion(name, known()))
        yield Finding(use.place, f"nothing supplies {subject}. {fix()}", is_live and not may_be_literal())
        return
    if response.entry:
        is_needed = name in required_slots(response)
    else:  # one unknown placeholder leaves its whole variation unfilled, whatever the others say
        is_needed = any(name in each.slots for each in response.variations if each.is_plain)
    # A variation with a condition or a channel may be the one that is always chosen there.
    is_sure = all(each.is_plain for each in response.variations)
    if is_needed and (caller := project.predicted.get(response.name)):
        problem = f"nothing supplies {subject} when Rasa runs it with no arguments, at {caller}"
        yield Finding(use.place, f"{problem}. {fix()}", is_sure and not may_be_literal())
    elif name not in project.actions.words and suggestion(name, known() | project.actions.words):
        advice = _fix(project, use, known() | project.actions.words)
        yield Finding(use.place, f"found nothing that supplies {subject}. {advice}")
    for sender in senders:
        if is_needed and sender.response and not sender.may_pass(name) and name not in SDK_ARGUMENTS:
            problem = f"this call does not supply {subject}"
            is_certain = is_sure and sender in project.reached_utterances and not may_be_literal()
            yield Finding(sender.place, f"{problem}. Pass {name}=... here.", is_certain)


def _may_be_literal(project: Project, response: Response, name: str, known: frozenset[str]) -> bool:
    """Rasa sends a text with an unknown placeholder as it stands, which its author may well want.

    Not so if the name is nearly or partly a known one, or if a known placeholder stays unfilled with it.
    """
    if response.entry:
        return response.entry.verbatim
    texts = [parse_template(text).slots for each in response.variations for text in each.templates()]
    names = {re.split(r"[.:!\[]", name)[0].strip(), *(n for slots in texts if name in slots for n in slots)}
    return not (names & known or name in project.bot.settings.from_arguments or suggestion(name, known))


def _fix(project: Project, use: _Use, known: frozenset[str]) -> str:
    if re.search(r"[:!\[ ]", use.name):
        return "Write the bare name between the braces. For a format, use 'slots' in nlg.yml."
    if use.name in project.bot.settings.from_arguments:
        return f"Pass {use.name}=... to utter_message, or remove 'from: arguments'."
    hint = suggestion(use.name, known)
    if use.is_tested and not hint:
        hint = f"If it is a value, put quotes around it: '{use.name}'. "
    return f"{hint}Add the slot to the domain, or pass {use.name}=... to utter_message."
