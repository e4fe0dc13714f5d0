"""Finds placeholders, and names in nlg.yml, that nothing supplies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..bot.fields import sources
from ..bot.items import ItemWriter
from ..bot.project import SDK_ARGUMENTS, Response
from ..bot.templates import parse_template
from ..errors import Place
from ..turn import TURN_NAMES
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
        if entry.writer:
            yield from (_Use(name, entry.writer.place) for name in entry.writer.slots)


def check_supply(project: Project) -> Iterator[Finding]:
    settings, used = project.bot.settings, set[str]()
    for response in project.bot.responses.values():
        firsts = {use.name: use for use in reversed(list(_uses(response)))}
        used.update(source for name in firsts for source in (name, *sources(name)))
        for name, use in firsts.items() if response.rasa_name not in settings.for_items else ():
            is_held = name in TURN_NAMES or any(
                _holds(project, response, each, name) for each in sources(name)
            )
            is_held |= name == "value" and response.rasa_name in project.rejections
            if not is_held and _MEANT_AS_PLACEHOLDER.fullmatch(name):
                yield from _check_argument(
                    project, response, use._replace(name=_argument(project, response, name))
                )
    for name, own in settings.slots.items():
        if not (name in used or name in project.slots or _is_field(project, name, used)):
            known = (
                used
                | project.slots
                | {f"{slot}.{e}" for slot in used for e in _item_fields(project, slot) or ()}
            )
            fix = suggestion(name, known) + "Give a slot's or placeholder's name, or remove it."
            yield Finding(own.place, f"'{name}' is no slot, and no response uses it. {fix}", is_certain=True)
    for utterance in project.actions.utterances:
        name = utterance.response or ""
        if name and name not in project.responses:
            fix = suggestion(name, project.bot.responses) + "Add it to the domain's responses."
            yield Finding(utterance.place, f"there is no response {name}, so nothing is said. {fix}")


def _holds(project: Project, response: Response, slot: str, placeholder: str) -> bool:
    """A number, a truth value and a category have no fields. A text may, as Rasa puts Duckling's there."""
    kind = definition.get("type") if (definition := project.bot.domain.slots.get(slot)) else None
    is_field = placeholder.startswith(f"{slot}.")
    has_fields = kind not in ("float", "bool", "categorical") and (kind in ("any", "list") or response.entry)
    is_tracked = slot in project.slots and slot not in project.bot.settings.from_arguments
    return is_tracked and bool(has_fields or not is_field)


def _argument(project: Project, response: Response, placeholder: str) -> str:
    """The name under which an action would pass it."""
    *longer, first = sources(placeholder)
    passed = frozenset[str]().union(*(each.arguments for each in project.senders(response)))
    is_misspelt = first not in passed and (first in project.slots or first == "turn" or not response.entry)
    return longer[0] if longer and (is_misspelt or longer[0] in passed) else first


def _item_fields(project: Project, slot: str) -> frozenset[str] | None:
    """What the slot's `each` reads. None if it has none."""
    own = project.bot.settings.style.slots.get(slot)
    writer = own and own.listing and own.listing.each
    return writer.response.read if isinstance(writer, ItemWriter) else None


def _is_field(project: Project, name: str, used: set[str]) -> bool:
    """Of a value that some response says whole, or item by item."""
    for slot in sources(name)[1:]:
        if (fields := _item_fields(project, slot)) is not None:
            return not fields.isdisjoint(sources(name[len(slot) + 1 :]))
    return any(
        slot in each.slots
        for slot in sources(name)[1:]
        if slot in used
        for each in project.bot.responses.values()
    )


def _check_argument(project: Project, response: Response, use: _Use) -> Iterator[Finding]:
    """`use` names something that only an action's argument can supply."""
    name, senders = use.name, project.senders(response)
    subject = (
        f"'{name}' in a condition of {response.name}" if use.is_tested else f"{{{name}}} in {response.name}"
    )

    def known() -> frozenset[str]:
        """Only for a finding, since comparing spellings with every slot is slow."""
        return project.slots.union(TURN_NAMES, *(each.arguments for each in senders)) - SDK_ARGUMENTS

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
