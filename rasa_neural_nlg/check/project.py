"""Project: a bot with its stories, flows and actions, and the questions that several checks ask of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..acts import value_key
from ..bot.fields import sources
from ..bot.flows import Named, rejections
from ..bot.project import Bot, Response
from ..bot.stories import TrainingData, slot_mappings
from ..bot.yaml_file import Mapping
from ..errors import Place
from ..language.address import without_address
from .actions import UNREAD, Action, Actions, Utterance
from .built_in import PATTERN_RESPONSES, PRO_RESPONSES, PRO_SLOTS, TYPE_REJECTIONS
from .source import Patterns

# Rasa adds these slots to a domain by itself.
_BUILT_IN_SLOTS = {
    "requested_slot", "session_started_metadata", "knowledge_base_listed_objects",
    "knowledge_base_last_object", "knowledge_base_last_object_type", "language",
}  # fmt: skip
SESSION_START = "action_session_start"


@dataclass(frozen=True)
class Project:
    bot: Bot
    data: TrainingData
    actions: Actions

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(self.bot.domain.slots.keys() | _BUILT_IN_SLOTS).union(
            PRO_SLOTS if self.data.flows else ()
        )

    @cached_property
    def responses(self) -> frozenset[str]:
        """Every name under which Rasa can request a response."""
        own = (name for whole in self.bot.responses for name in (whole, whole.partition("/")[0]))
        return self.bot.domain.actions.union(own, PRO_RESPONSES if self.data.flows else ())

    @cached_property
    def _validations(self) -> list[Mapping]:
        """Without flows, `validation` can only be a setting of the bot's own type of slot."""
        return [slot.section("validation") for slot in self.bot.domain.slots.values() if self.data.flows]

    @cached_property
    def validation_responses(self) -> list[Named]:
        """Those that Rasa Pro's slots name under `validation`."""
        found: list[Named] = []
        for fields in self._validations:
            found += rejections(fields)
            if "refill_utter" in fields:
                found.append(Named(str(fields["refill_utter"]), fields.at("refill_utter")))
        return found

    @cached_property
    def rejections(self) -> frozenset[str]:
        """The responses to which Rasa Pro passes the answer that it turns down, as `value`."""
        named = [each for flow in self.data.flows.values() for step in flow.steps for each in step.rejections]
        named += [each for fields in self._validations for each in rejections(fields)]
        return frozenset(each.text for each in named).union(TYPE_REJECTIONS)

    def is_unset(self, slot: str, value: object) -> bool:
        return value is None or value_key(value) in self.bot.settings.unset.get(slot, ())

    @cached_property
    def custom_actions(self) -> dict[str, Action]:
        """All that the domain lists, with UNREAD for those that the source does not show."""
        domain = self.bot.domain
        mapped = {each.get("action") for slot in domain.slots.values() for each in slot_mappings(slot)}
        names = domain.actions | {name for name in mapped if isinstance(name, str)}
        found = {name: self.actions.by_name.get(name, UNREAD) for name in sorted(names)}
        return {
            name: each for name, each in found.items() if each is not UNREAD or not name.startswith("utter_")
        }

    @cached_property
    def unread(self) -> list[str]:
        return [name for name, action in self.custom_actions.items() if action is UNREAD]

    def questions(self, form: str) -> Iterator[tuple[str, str]]:
        """Each slot of the form, in order, with the action or response that asks for it."""
        fields = self.bot.domain.forms[form]
        slots = fields.get("required_slots", fields)  # early Rasa 2 has them directly under the form
        for slot in map(str, slots if isinstance(slots, list | dict) else ()):
            names = [
                f"{kind}_ask_{name}" for name in (f"{form}_{slot}", slot) for kind in ("action", "utter")
            ]
            yield slot, next((n for n in names if n in self.custom_actions or n in self.bot.responses), "")

    @cached_property
    def predicted(self) -> dict[str, Place | str]:
        """The responses that Rasa requests by itself, so with no arguments, and where each is called for."""
        steps: list[tuple[str | None, Place | str]]
        steps = [(step.action, step.place) for story in self.data.stories for step in story.steps]
        forms = self.bot.domain.forms
        steps += [(name, forms[form].place) for form in forms for _, name in self.questions(form)]
        steps += self._named_by_flows()
        found = {name: place for name, place in reversed(steps) if name and name not in self.custom_actions}
        # A retrieval intent's action, utter_faq, stands for utter_faq/dogs and the rest.
        keys = {name: each.rasa_name.partition("/")[0] for name, each in self.bot.responses.items()}
        return {name: found[key] for name, key in keys.items() if key in found}

    def _named_by_flows(self) -> Iterator[tuple[str, Place | str]]:
        flows = self.data.flows
        for step in (step for flow in flows.values() for step in flow.steps):
            if step.kind == "action":
                yield step.name, step.place
            yield from filter(None, (step.question, *step.rejections))
        yield from self.validation_responses
        for pattern, names in PATTERN_RESPONSES.items():
            if flows and pattern not in flows:
                yield from ((name, f"its built-in {pattern}") for name in names)

    def senders(self, response: Response) -> list[Utterance]:
        named, open_ended = self._utterances
        fitting = [each for each, patterns in open_ended if response.rasa_name in patterns]
        return named.get(response.rasa_name, []) + fitting

    @cached_property
    def _utterances(self) -> tuple[dict[str, list[Utterance]], list[tuple[Utterance, Patterns]]]:
        """Those whose response is beyond doubt, by its name, and the others."""
        named: dict[str, list[Utterance]] = {}
        open_ended = []
        for each in self.actions.utterances:
            if name := each.response:
                named.setdefault(name, []).append(each)
            else:
                open_ended.append((each, Patterns(each.responses)))
        return named, open_ended

    @cached_property
    def reached_utterances(self) -> set[Utterance]:
        return {each for action in self.custom_actions.values() for each in action.utterances}

    @cached_property
    def set_by_actions(self) -> Patterns:
        return Patterns(slot for action in self.custom_actions.values() for slot in action.changes.sets)

    @cached_property
    def cleared(self) -> Patterns:
        """Also those that a flow clears, in a step or by ending."""
        cleared = {slot for action in self.custom_actions.values() for slot in action.changes.clears}
        for flow in self.data.flows.values():
            by_step = (slot.text for step in flow.steps for slot, value in step.slots if value is None)
            cleared.update(map(re.escape, (*by_step, *flow.filled - flow.persisted)))
        return Patterns(cleared)

    @cached_property
    def every_turn_names(self) -> list[str]:
        """The custom actions that Rasa runs after each of the user's turns, in order."""
        mappings = (each for slot in self.bot.domain.slots.values() for each in slot_mappings(slot))
        names = [str(each.get("action") or each.get("run_action_every_turn")) for each in mappings]
        names += ["action_validate_slot_mappings", "action_extract_slots"]
        return [name for name in names if name in self.custom_actions]

    @cached_property
    def marked_entities(self) -> frozenset[str]:
        """Those that some NLU example has."""
        return frozenset().union(*(marked for examples in self.data.entities.values() for marked in examples))

    def reads_tracker(self, response: Response, slot: str) -> bool:
        """Whether the response is seen to take the slot from the tracker, or no action is seen to send it."""
        if slot in self.bot.settings.from_arguments:
            return False
        senders = self.senders(response)
        # An action that passes any of the response's slots shuts out those that no variation names.
        omits = any(
            not each.may_pass(slot)
            and (slot in response.template_slots or not each.arguments & response.read)
            for each in senders
        )
        return omits or not senders or response.name in self.predicted

    def may_be_passed(self, response: Response, name: str) -> bool:
        return bool(self.unread) or any(each.may_pass(name) for each in self.senders(response))


def required_slots(response: Response) -> frozenset[str]:
    """The slots without which no wording of the response can be said, and that no `otherwise` covers."""
    if (response.entry and response.entry.otherwise) or any(each.is_jinja for each in response.variations):
        return frozenset()
    needs = [script.required for script in response.scripts]
    needs += [
        frozenset(slot for slot in each.wording.slots if not without_address(each.wording, slot))
        for each in response.variations
        if not (each.only_lends or (each.is_plain and response.scripts and each.text.strip()))
    ]
    read = [frozenset(name for slot in each for name in sources(slot)) for each in needs]
    return frozenset.intersection(*read) if read else frozenset()
