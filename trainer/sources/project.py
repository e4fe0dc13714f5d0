"""What a Rasa project shows beside its wording: the acts that it reaches, and its slots' values."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_neural_nlg.acts import DialogueAct, value_key
from rasa_neural_nlg.bot.project import Bot, Response
from rasa_neural_nlg.bot.stories import TrainingData, read_training_data
from rasa_neural_nlg.check.actions import read_actions
from rasa_neural_nlg.check.flows import flow_replies
from rasa_neural_nlg.check.project import Project
from rasa_neural_nlg.generator.folder import MANIFEST, read_folder


@dataclass(frozen=True)
class Evidence:
    usage: Mapping[str, Counter[DialogueAct]]
    """By script: how often each act occurs. A value that the project lacks is ANY."""
    values: Mapping[str, list[Any]]
    """By slot, those that the project's files give."""

    def joined(self, usage: Mapping[str, Counter[DialogueAct]]) -> "Evidence":
        keys = dict.fromkeys([*self.usage, *usage])
        return Evidence(
            {key: self.usage.get(key, Counter()) + usage.get(key, Counter()) for key in keys}, self.values
        )

    def with_usage_in(self, model: Path, bot: Bot) -> "Evidence":
        """A model remembers what the conversations that it was trained with reached."""
        if not (model / MANIFEST).exists():
            return self
        learned, usage = read_folder(model)[0].scripts, dict(self.usage)
        for script in (script for response in bot.responses.values() for script in response.scripts):
            if script.key in learned and learned[script.key].usage:
                usage[script.key] = Counter(
                    {script.act_for(dict(held)): n for held, n in learned[script.key].usage}
                )
        return Evidence(usage, self.values)


def read_evidence(bot: Bot) -> Evidence:
    data = read_training_data(bot.folder, bot.domain)
    usage: dict[str, Counter[DialogueAct]] = {}
    for response, slots in _replies(bot, data):
        values = bot.values_for(response, slots, {})
        if script := response.script_for(values):
            keys = {slot: value_key(values[slot]) for slot in script.slots if values.get(slot) is not None}
            usage.setdefault(script.key, Counter())[script.act_for(keys)] += 1
    return Evidence(usage, data.values)


def _replies(bot: Bot, data: TrainingData) -> Iterator[tuple[Response, dict[str, Any]]]:
    """Each response that a story or a flow reaches, with the slots there."""
    for story in data.stories:
        slots = dict(bot.domain.initial_values)
        for step in story.steps:
            slots.update(step.slots)
            if response := bot.responses.get(step.action or ""):
                yield response, slots
    if data.flows:
        yield from flow_replies(Project(bot, data, read_actions(bot.folder)))
