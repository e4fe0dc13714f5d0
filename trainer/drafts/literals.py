"""Groups the texts that custom actions write themselves into responses for the domain."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rasa_neural_nlg.bot.proposals import NEW_RESPONSES
from rasa_neural_nlg.language.wording import Wording

from ..sources.action_code import ActionCode
from ..sources.conversations import Turn
from .draft import Draft
from .ledger import Ledger
from .logged_wording import without_values
from .phrasing import Phrasing
from .privacy import ProjectText
from .tally import Common

_UNREADABLE = re.compile("[\ud800-\udfff\ufffd]")


def literal_wording(turn: Turn, project: ProjectText, code: ActionCode) -> Wording | None:
    """The text, with a gap for each slot's value and for each number, link and name the project lacks."""
    domain, text = project.bot.domain, turn.text.strip()
    if not (turn.action in domain.actions or turn.action in domain.forms) or _UNREADABLE.search(text):
        return None
    if text in code.literals:
        return Wording.plain(text)
    slots = {**turn.request.slots, **turn.set_afterwards}
    values = {slot: value for slot, value in slots.items() if isinstance(value, str | int | float | list)}
    values.pop("requested_slot", None)
    wording, _ = without_values(text, values, project.bot.settings.style)
    hidden = Phrasing(wording, project.language).facts.union(project.unknown_names(wording))
    return _masked(wording, {each for each in hidden if len(each) > 1 or each.isalnum()})


def _masked(wording: Wording, hidden: set[str]) -> Wording:
    if not hidden:
        return wording
    one = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
    run = re.compile(rf"\w*(?:{one})\w*(?:[ -]\w*(?:{one})\w*)*")
    whole = set(wording.slots)
    names = (name for n in range(1, 10_000) if (name := "value" if n == 1 else f"value_{n}") not in whole)
    parts = []
    for literal, slot in zip(wording.literals, [*wording.slots, None], strict=True):
        pieces = run.split(literal)
        parts.append(Wording(tuple(pieces), tuple(next(names) for _ in pieces[1:])))
        parts += [Wording(("", ""), (slot,))] if slot else []
    return Wording.join(parts)


def proposed_responses(texts: Iterable[Common], project: ProjectText, ledger: Ledger) -> Iterator[Draft]:
    """One response for each text: two texts of one action usually mean different things."""
    earlier = [each for each in ledger.proposals if each.section == NEW_RESPONSES]
    named = {each.fields.get("id"): each.response for each in earlier}
    taken = {*project.bot.responses, *(each.response for each in earlier)}
    numbers: Counter[str] = Counter()
    for action, wording, _, count in texts:
        name = named.get(Draft("", str(wording), "").id)
        while name is None:
            numbers[action] += 1
            name = f"utter_{action.removeprefix('action_')}" + f"_{numbers[action]}" * (numbers[action] > 1)
            name = None if name in taken else name
        taken.add(name)
        yield Draft(name, str(wording), action, count=count, section=NEW_RESPONSES, is_logged=True)
