"""Walks each story, rule and flow, and finds responses that are reached with a required slot unset."""

import re
from collections.abc import Iterator

from ..acts import ANY
from ..bot.stories import Step, Story, slot_mappings
from ..bot.yaml_file import Mapping
from ..errors import Place
from .actions import UNREAD, Action
from .findings import Finding
from .flows import check_flows
from .project import SESSION_START, Project, required_slots
from .source import Patterns
from .unset import unset_in_action, unset_on_path

_HARMLESS = (
    "action_listen",
    "action_deactivate_loop",
    "action_default_ask_rephrase",
    "action_unlikely_intent",
)


def check_paths(project: Project) -> Iterator[Finding]:
    for story in project.data.stories:
        yield from _Walk(project, story).findings()
    yield from check_flows(project)


class _Walk:
    def __init__(self, project: Project, story: Story) -> None:
        self.project, self.story = project, story
        self.domain = project.bot.domain
        needed = {slot for name in self._responses() for slot in self._required(name)}
        self.followed = [slot for slot in sorted(needed) if slot in self.domain.slots]
        """No other slot can cause a finding here, and a large bot has very many."""
        self.may_be_in_form = not story.may_start_conversation
        self.unset: dict[str, bool] = {}
        """The slots that are unset here, and whether that is certain. All others are set or unknown."""
        if story.may_start_conversation:
            # A slot that nothing in the project sets may well be set through Rasa's HTTP API.
            self.unset = {
                name: story.starts_conversation and self._is_set_within(name) for name in self._blank()
            }
            self._apply_if_custom(SESSION_START)

    def findings(self) -> Iterator[Finding]:
        for step in self.story.steps:
            if step.is_checkpoint:
                self.unset.clear()
            if step.intents:
                self._user_turn(step.intents)
            if step.action:
                yield from self._action(step.action, step.place)
            self._record(step)

    def _responses(self) -> Iterator[str]:
        for name in filter(None, (step.action for step in self.story.steps)):
            yield name
            if name in self.domain.forms:
                yield from (question for _, question in self.project.questions(name))
            elif action := self.project.custom_actions.get(name):
                yield from filter(None, (each.response for each in action.utterances))

    def _required(self, response: str) -> frozenset[str]:
        found = self.project.bot.responses.get(response)
        return required_slots(found) if found else frozenset()

    def _blank(self) -> list[str]:
        slots = self.domain.slots
        return [
            name for name in self.followed if self.project.is_unset(name, slots[name].get("initial_value"))
        ]

    def _is_set_within(self, slot: str) -> bool:
        by_user = any(each.get("type") not in ("custom", "controlled") for each in self._mappings(slot))
        return by_user or self.project.set_by_actions.names(slot)

    def _mappings(self, name: str) -> list[Mapping]:
        slot = self.domain.slots[name]
        if "mappings" in slot:
            return slot_mappings(slot)
        implied = Mapping(slot.place)  # Rasa 2 fills a slot from its namesake entity
        implied.update(type="from_entity", entity=name)
        return [implied]

    def _record(self, step: Step) -> None:
        for slot, value in step.slots:
            if self.project.is_unset(slot, value):
                self.unset[slot] = True
            else:
                self.unset.pop(slot, None)

    def _user_turn(self, intents: tuple[str, ...]) -> None:
        for slot in [slot for slot in self.unset if slot in self.domain.slots]:
            for mapping in self._mappings(slot):
                fills = [self._fills(mapping, intent) for intent in intents]
                if all(fills):
                    self.unset.pop(slot, None)
                elif any(each is not False for each in fills) and slot in self.unset:
                    self.unset[slot] = False
        for name in self.project.every_turn_names:
            self._apply_if_custom(name)

    def _fills(self, mapping: Mapping, intent: str) -> bool | None:
        """False if this turn cannot fill the slot, None if only some ways of saying it do, else True."""
        wanted, excluded = (_listed(mapping.get(key)) for key in ("intent", "not_intent"))
        needs_form = mapping.get("conditions") and all(
            isinstance(each, dict) and each.get("active_loop") for each in mapping["conditions"]
        )
        if mapping.get("type") in ("custom", "controlled") or (needs_form and not self.may_be_in_form):
            return False
        if intent != ANY and (intent in excluded or (wanted and intent not in wanted)):
            return False
        entities, entity = self.project.data.entities, mapping.get("entity")
        is_annotated = entity in self.project.marked_entities
        # An entity that no example marks comes from Duckling or the like, which may find it anywhere.
        if mapping.get("type") != "from_entity" or intent not in entities or not is_annotated:
            return True
        found = {entity in marked for marked in entities[intent]}
        return None if len(found) > 1 else found.pop()

    def _action(self, name: str, place: Place) -> Iterator[Finding]:
        if name in self.domain.forms:
            yield from self._form(name)
        elif action := self.project.custom_actions.get(name):
            yield from self._utterances(action)
            self._apply(action)
        elif name.startswith("utter_"):
            for slot in self._missing(name):
                yield unset_on_path("this path", place, name, slot, self.unset[slot])
        elif name == "action_restart":
            self.unset = dict.fromkeys(self._blank(), True)
            self._apply_if_custom(SESSION_START)
        elif name not in _HARMLESS:
            self._apply(UNREAD)

    def _missing(self, response: str) -> list[str]:
        return sorted(self._required(response).intersection(self.unset, self.followed))

    def _utterances(self, action: Action) -> Iterator[Finding]:
        for utterance in action.utterances:
            for slot in self._missing(utterance.response or ""):
                yield from unset_in_action("a story or rule", action, utterance, slot, self.unset[slot])

    def _form(self, name: str) -> Iterator[Finding]:
        """The user's turns inside a form are not written in the story."""
        self.may_be_in_form = True
        questions = list(self.project.questions(name))
        for helper in (name, f"validate_{name}", *(question for _, question in questions)):
            self._apply_if_custom(helper)
        waiting = [slot for slot, _ in questions]
        # A validator may change the order of the questions.
        for at, (_, question) in enumerate(
            questions * (f"validate_{name}" not in self.project.custom_actions)
        ):
            for slot in set(self._missing(question)) & set(waiting[at:]):
                place = self.project.bot.responses[question].variations[:1]
                problem = f"{name} asks {question} before it has '{slot}'"
                fix = "Move that slot up in required_slots, or add a variation without it."
                yield Finding(place[0].place if place else self.domain.forms[name].place, f"{problem}. {fix}")
        for slot in list(self.unset):
            is_custom = slot in self.domain.slots and all(
                e.get("type") == "custom" for e in self._mappings(slot)
            )
            if slot in waiting:
                del self.unset[slot]
            elif not is_custom:  # the user may give it in passing, or the validator may ask for it
                if f"validate_{name}" in self.project.custom_actions:
                    del self.unset[slot]
                else:
                    self.unset[slot] = False

    def _apply_if_custom(self, name: str) -> None:
        if action := self.project.custom_actions.get(name):
            self._apply(action)

    def _apply(self, action: Action) -> None:
        reset = self._blank() if action.changes.resets_all else []
        sets = Patterns(action.changes.sets)
        for slot in self.followed:
            if slot in sets:
                self.unset.pop(slot, None)
            elif action.is_straight and (re.escape(slot) in action.changes.clears or slot in reset):
                self.unset[slot] = True


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]
