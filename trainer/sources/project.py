"""What a Rasa project shows beside its wording: the acts that its stories reach."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rasa_neural_nlg.acts import DialogueAct, value_key
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.stories import read_training_data
from rasa_neural_nlg.examples import Example


@dataclass(frozen=True)
class Evidence:
    usage: Mapping[str, Counter[DialogueAct]] = field(default_factory=dict)
    """By script: how often each act occurs."""
    examples: Mapping[str, Sequence[Example]] = field(default_factory=dict)
    """By script: wording beyond the script's own."""

    def joined(
        self, usage: Mapping[str, Counter[DialogueAct]], examples: Mapping[str, Sequence[Example]]
    ) -> "Evidence":
        keys = dict.fromkeys([*self.usage, *usage])
        total = {key: self.usage.get(key, Counter()) + usage.get(key, Counter()) for key in keys}
        return Evidence(total, examples)


def read_evidence(bot: Bot) -> Evidence:
    data = read_training_data(bot.folder, bot.domain)
    usage: dict[str, Counter[DialogueAct]] = {}
    for story in data.stories:
        slots = dict(bot.domain.initial_values)
        for step in story.steps:
            slots.update(step.slots)
            if response := bot.responses.get(step.action or ""):
                values = bot.values_for(response, slots, {})
                if script := response.script_for(values):
                    keys = {
                        slot: value_key(values[slot]) for slot in script.slots if values.get(slot) is not None
                    }
                    usage.setdefault(script.key, Counter())[script.act_for(keys)] += 1
    return Evidence(usage)
