"""Reads stories, rules and NLU data. They hold no wording, but show slots and their values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..acts import ANY
from ..errors import Place
from .domain import Domain
from .yaml_file import Mapping, read_yaml, yaml_files

_ENTITY = re.compile(r"\[([^\[\]\n]+)\](?:\(([^():]+)(?::([^()]+))?\)|\{([^{}]*)\})")


@dataclass(frozen=True)
class Step:
    """An action that runs, or slots that get set. A value that the story leaves open is ANY."""

    place: Place
    action: str | None = None
    slots: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True)
class Story:
    steps: tuple[Step, ...]
    starts_conversation: bool
    """False for a rule or after a checkpoint, where earlier turns may have set anything."""


@dataclass(frozen=True)
class TrainingData:
    stories: tuple[Story, ...]
    values: dict[str, list[Any]]
    """By slot: the values that the domain, the stories and the NLU examples give it."""


def read_training_data(folder: Path, domain: Domain) -> TrainingData:
    filled_by = _slots_by_entity(domain)
    stories = []
    pairs = [(name, value) for name, slot in domain.slots.items() for value in slot.get("values") or ()]
    for document in map(read_yaml, yaml_files(folder / "data")):
        for key in ("stories", "rules"):
            for fields, _ in document.entries(key):
                if isinstance(fields, Mapping):
                    stories.append(_story(fields, key == "rules", filled_by))
        for block, _ in document.entries("nlu"):
            for entity, value in _entities(block.get("examples") if isinstance(block, Mapping) else None):
                pairs += [(slot, value) for slot in filled_by.get(entity, ())]
    pairs += [pair for story in stories for step in story.steps for pair in step.slots]
    values: dict[str, dict[Any, None]] = {}
    for slot, value in pairs:
        if isinstance(value, str | int | float) and value != ANY:
            values.setdefault(slot, {})[value] = None
    return TrainingData(tuple(stories), {slot: list(found) for slot, found in values.items()})


def _slots_by_entity(domain: Domain) -> dict[str, list[str]]:
    filled_by: dict[str, list[str]] = {}
    for name, slot in domain.slots.items():
        if "mappings" not in slot and slot.get("auto_fill", True):  # Rasa 2 fills a slot from its namesake
            filled_by.setdefault(name, []).append(name)
        for mapping, _ in slot.entries("mappings"):
            if isinstance(mapping, Mapping) and mapping.get("type") == "from_entity":
                filled_by.setdefault(str(mapping.get("entity")), []).append(name)
    return filled_by


def _entities(examples: object) -> Iterator[tuple[str, str]]:
    if isinstance(examples, list):
        examples = "\n".join(str(each.get("text")) for each in examples if isinstance(each, dict))
    for text, entity, synonym, details in _ENTITY.findall(examples if isinstance(examples, str) else ""):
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
        shown = next((each for each, _ in step.entries("or") if isinstance(each, Mapping)), step)
        entities = [*_pairs(shown.get("entities")), *_entities(shown.get("user"))]
        slots = [(slot, value) for entity, value in entities for slot in filled_by.get(entity, ())]
        if slots := slots + list(_pairs(shown.get("slot_was_set"))):
            steps.append(Step(place, slots=tuple(slots)))
    continues = bool(written) and "checkpoint" in written[0][0]
    return Story(tuple(steps), fields.get("conversation_start") is True if is_rule else not continues)


def _pairs(entries: object) -> Iterator[tuple[str, Any]]:
    for entry in entries if isinstance(entries, list) else ():
        if not isinstance(entry, dict):
            yield str(entry), ANY
        elif "entity" in entry:
            yield str(entry["entity"]), entry.get("value", ANY)
        else:
            yield from ((str(key), value) for key, value in entry.items() if key not in ("role", "group"))
