"""The findings for a required slot that is unset, whether a story, a rule or a flow leaves it so."""

import re
from collections.abc import Iterator

from ..errors import Place
from .actions import Action, Utterance
from .findings import Finding

_FIX = "Set it on the way, or give the response an 'otherwise' or an example without it in nlg.yml."


def unset_on_path(path: str, place: Place, response: str, slot: str, is_certain: bool) -> Finding:
    verb = "reaches" if is_certain else "can reach"
    return Finding(place, f"{path} {verb} {response} with '{slot}' unset. {_FIX}", is_certain)


def unset_in_action(
    path: str, action: Action, utterance: Utterance, slot: str, is_certain: bool
) -> Iterator[Finding]:
    if utterance.may_pass(slot) or (slot in action.read_slots and not action.is_straight):
        return
    fix = f"Pass {slot}=... here"
    if re.escape(slot) in action.changes.sets:
        fix += ": a slot that the same action sets is not visible yet"
    problem = f"{path} reaches this {utterance.response} with '{slot}' unset"
    yield Finding(utterance.place, f"{problem}. {fix}.", is_certain and action.is_straight)
