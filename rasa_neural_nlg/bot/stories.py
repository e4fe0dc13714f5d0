"""Reads stories, rules, flows and NLU data. They hold no wording, but show slots and their values."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..acts import ANY
from ..errors import Place
from .domain import Domain
from .flows import Flow, read_flows
from .importers import training_files
from .yaml_file import Mapping, NotAMappingError, parse_yaml, read_text

_SECTION = re.compile(r"""^ *["']?(?:stories|rules|nlu|flows)["']? *:""", re.MULTILINE)
_ENTITY = re.compile(r"\[([^\[\]\n]+)\](?:\(([^():]+)(?::([^()]+))?\)|\[?\{([^{}]*)\})")


@dataclass(frozen=True)
class Step:
    """An action, a user's turn, or slots that get set. A value that the story leaves open is ANY."""

    place: Place
    action: str | None = None
    slots: tuple[tuple[str, Any], ...] = ()
    intents: tuple[str, ...] = ()
    """For a user's turn: its intent, or those under `or`. ANY where it is given as text alone."""
    is_checkpoint: bool = False


@dataclass(frozen=True)
class Story:
    steps: tuple[Step, ...]
    starts_conversation: bool
    """False for a rule or after a checkpoint, where earlier turns may have set anything."""
    may_start_conversation: bool = False
    """True as well for a rule with no condition."""


@dataclass(frozen=True)
class TrainingData:
    stories: tuple[Story, ...]
    values: dict[str, list[Any]]
    """By slot: the values that the domain, the stories, the flows and the NLU examples give it."""
    entities: dict[str, set[frozenset[str]]] = field(default_factory=dict)
    """By intent: the combinations of entities that its NLU examples have."""
    flows: dict[str, Flow] = field(default_factory=dict)


def read_training_data(folder: Path, domain: Domain) -> TrainingData:
    filled_by = _slots_by_entity(domain)
    stories = []
    entities: dict[str, set[frozenset[str]]] = {}
    pairs = [(name, value) for name, slot in domain.slots.items() for value in _declared_values(slot)]
    documents = list(_documents(folder))
    flows = read_flows(documents)
    for document in documents:
        for key in ("stories", "rules"):
            for fields, _ in document.entries(key):
                if isinstance(fields, Mapping):
                    stories.append(_story(fields, key == "rules", filled_by))
        for block, _ in document.entries("nlu"):
            if not isinstance(block, Mapping) or "intent" not in block:
                continue
            for example in _examples(block.get("examples")):
                marked = list(_entities(example))
                pairs += [(slot, value) for entity, value in marked for slot in filled_by.get(entity, ())]
                intent = str(block["intent"]).partition("/")[0]
                entities.setdefault(intent, set()).add(frozenset(entity for entity, _ in marked))
    pairs += [pair for story in stories for step in story.steps for pair in step.slots]
    pairs += [
        (slot.text, value) for flow in flows.values() for step in flow.steps for slot, value in step.slots
    ]
    values: dict[str, dict[Any, None]] = {}
    for slot, value in pairs:
        if isinstance(value, str | int | float) and value != ANY:
            values.setdefault(slot, {})[value] = None
    return TrainingData(
        tuple(stories), {slot: list(found) for slot, found in values.items()}, entities, flows
    )


def _documents(folder: Path) -> Iterator[Mapping]:
    """Rasa passes over YAML files that hold no training data, whatever their shape."""
    for path in training_files(folder):
        if _SECTION.search(text := read_text(path)):
            with suppress(NotAMappingError):
                yield parse_yaml(text, path, decode_escapes=True)


def slot_mappings(slot: Mapping) -> list[Mapping]:
    return [mapping for mapping, _ in slot.entries("mappings") if isinstance(mapping, Mapping)]


def _declared_values(slot: Mapping) -> list[Any]:
    listed = slot["values"] if isinstance(slot.get("values"), list) else []
    return listed + [mapping["value"] for mapping in slot_mappings(slot) if "value" in mapping]


def _slots_by_entity(domain: Domain) -> dict[str, list[str]]:
    filled_by: dict[str, list[str]] = {}
    for name, slot in domain.slots.items():
        if "mappings" not in slot and slot.get("auto_fill", True):  # Rasa 2 fills a slot from its namesake
            filled_by.setdefault(name, []).append(name)
        for mapping in slot_mappings(slot):
            if mapping.get("type") == "from_entity":
                filled_by.setdefault(str(mapping.get("entity")), []).append(name)
    return filled_by


def _examples(written: object) -> list[str]:
    if isinstance(written, list):
        return [str(each.get("text") if isinstance(each, dict) else each) for each in written]
    return [line for line in written.splitlines() if line.strip()] if isinstance(written, str) else []


def _entities(example: object) -> Iterator[tuple[str, str]]:
    for text, entity, synonym, details in _ENTITY.findall(example if isinstance(example, str) else ""):
        fields = dict(re.findall(r'"(entity|value)"\s*:\s*"([^"]*)"', details))
        yield entity or fields.get("entity", ""), synonym or fields.get("value", text)


def _story(fields: Mapping, is_rule: bool, filled_by: dict[str, list[str]]) -> Story:
    written = [
        pair for pair in fields.entries("condition") + fields.entries("steps") if isinstance(pair[0], Mapping)
    ]
    steps = []
    for step, place in written:
        if "action" in step:
            steps.append(Step(place, action=str(step["action"])))
            continue
        # Of the alternatives under `or`, the first stands for all.
        alternatives = [each for each, _ in step.entries("or") if isinstance(each, Mapping)] or [step]
        shown = alternatives[0]
        turns = [each for each in alternatives if "intent" in each or "user" in each]
        intents = tuple(str(each.get("intent", ANY)).partition("/")[0] for each in turns)
        entities = [*_pairs(shown.get("entities")), *_entities(shown.get("user"))]
        slots = [(slot, value) for entity, value in entities for slot in filled_by.get(entity, ())]
        slots += _pairs(shown.get("slot_was_set"))
        if slots or intents or "checkpoint" in step:
            steps.append(Step(place, None, tuple(slots), intents, "checkpoint" in step))
    # One that opens with anything but a user's turn is a fragment of a longer conversation.
    opens = bool(written) and bool({"intent", "user", "or"} & written[0][0].keys())
    starts = opens and (not is_rule or fields.get("conversation_start") is True)
    return Story(tuple(steps), starts, may_start_conversation=opens)


def _pairs(entries: object) -> Iterator[tuple[str, Any]]:
    for entry in entries if isinstance(entries, list) else ():
        if not isinstance(entry, dict):
            yield str(entry), ANY
        elif "entity" in entry:
            yield str(entry["entity"]), entry.get("value", ANY)
        else:
            yield from ((str(key), value) for key, value in entry.items() if key not in ("role", "group"))
