"""From a bot's scripts to a dataset: the allowed replies for each one's combinations of slots."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Learned, Spec, pack
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.review.combinations import combinations_of, count_combinations

from ..sources.project import Evidence
from .dataset import Dataset, Pair, build_codec, pairs_of

MOST_SLOTS = 40
_ACTS_PER_SCRIPT, _ACTS_IN_ALL = 600, 2400
"""To train on."""
_FEW, _FEWEST_ACTS, _MOST_HELD_OUT = 8, 64, 512
_DECODING = Decoding(margin=3.0)


def refuse_too_wide(bot: Bot) -> None:
    for response in bot.responses.values():
        if response.entry and response.entry.composes and len(response.said) > MOST_SLOTS:
            problem = f"{response.name} has {len(response.said)} slots, and a response may have {MOST_SLOTS}"
            raise UserError(f"{problem}. Split it into several responses.", response.entry.place)


def learned_scripts(bot: Bot, evidence: Evidence) -> dict[Script, Learned]:
    """What a model holds of each script in which it has a part to play."""
    scripts = (script for response in bot.responses.values() for script in response.scripts)
    return {
        each: _learned(each, evidence.usage.get(each.key, Counter())) for each in scripts if each.needs_model
    }


def _learned(script: Script, usage: Counter[DialogueAct]) -> Learned:
    shapes = [script.shape, DialogueAct((script.shape.items[0]._replace(slot="", value=None),))]
    seen = Counter[tuple[tuple[str, str], ...]]()
    for act, count in usage.most_common(_ACTS_PER_SCRIPT):
        seen[script.material.held(act)] += count
    return Learned(
        pairs_of(shapes),
        pack(script.material),
        script.fingerprint,
        script.composes,
        tuple(sorted(seen.items())),
    )


def prepare_bot(
    bot: Bot,
    evidence: Evidence,
    seed: int,
    learned: Mapping[Script, Learned] | None = None,
    is_part: bool = False,
) -> Dataset:
    """`learned` may be given to save time, or as the part of a large bot that is to be trained."""
    learned = learned_scripts(bot, evidence) if learned is None else learned
    acts = {script: list[DialogueAct]() for script in learned}
    responses = [bot.responses[name] for name in dict.fromkeys(script.response for script in learned)]
    large = sum(count_combinations(bot, each, evidence.values) > _FEW for each in responses)
    limit = min(_limit(large), _FEWEST_ACTS if is_part else _ACTS_PER_SCRIPT)
    for response in responses:
        for script, act, _ in combinations_of(bot, response, evidence.values, limit):
            acts.get(script, []).append(act)
    return prepare_scripts(acts, evidence.usage, bot.settings.style.language, seed, learned)


def _limit(large_scripts: int) -> int:
    """The acts of one script to train on."""
    return max(_ACTS_IN_ALL // max(large_scripts, 1), _FEWEST_ACTS)


def prepare_scripts(
    acts: Mapping[Script, Sequence[DialogueAct]],
    usage: Mapping[str, Counter[DialogueAct]],
    language: str,
    seed: int,
    ready: Mapping[Script, Learned] | None = None,
) -> Dataset:
    rng = random.Random(seed)
    limit = _limit(sum(len(each) > _FEW for each in acts.values()))
    learned: dict[str, Learned] = {}
    known: dict[str, set[str]] = {}
    train, valid = list[Pair](), list[Pair]()
    for script, own in acts.items():
        used = dict(usage.get(script.key, Counter()).most_common(_ACTS_PER_SCRIPT))
        learned[script.key] = ready[script] if ready else _learned(script, Counter(used))
        for slot, keys in script.material.known.items():
            known.setdefault(slot, set()).update(keys)
        # The acts that stories and conversations show get more of the network's attention.
        counts = Counter(rng.sample(own, min(limit, len(own))))
        counts.update({act: math.ceil(math.log2(1 + count)) for act, count in [*used.items()][: limit // 4]})
        pairs = _pairs(script, counts, rng)
        held_out = len(pairs) // 20
        valid += pairs[:held_out] or pairs[:1]
        train += pairs[held_out:]
    codec = build_codec(train + valid, known, learned.values())
    valid = rng.sample(valid, _MOST_HELD_OUT) if len(valid) > _MOST_HELD_OUT else valid
    return Dataset(Spec(codec, _DECODING, learned, language=language), train, valid)


def _pairs(script: Script, acts: Counter[DialogueAct], rng: random.Random) -> list[Pair]:
    """Each act's allowed replies, the better ones more often, and the author's own examples."""
    pairs = [Pair(example.act, tokenize(example.wording)) for example in script.examples] * 3
    fewest = math.ceil(60 / max(len(acts), 1))
    for act, count in acts.items():
        if costs := script.composer.allowed(act).costs:
            weights = [math.exp(-cost) for cost in costs.values()]
            drawn = rng.choices(list(costs), weights, k=max(3 * count, fewest))
            pairs += [Pair(act, tokenize(wording)) for wording in (*costs, *drawn)]
    rng.shuffle(pairs)
    return pairs
