"""From a bot's scripts to a dataset: the allowed replies for each one's combinations of slots."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.choices import UNTRAINED, Choices
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Learned, Spec, pack
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.review.combinations import combinations_of

from ..sources.project import Evidence
from .dataset import Dataset, Pair, build_codec, pairs_of

MOST_SLOTS = 40
_ACTS_PER_SCRIPT, _ACTS_IN_ALL = 600, 2400
"""To train on."""
_DECODING = Decoding(margin=3.0)


def refuse_too_wide(bot: Bot) -> None:
    for response in bot.responses.values():
        if response.entry and response.entry.composes and len(response.said) > MOST_SLOTS:
            problem = f"{response.name} has {len(response.said)} slots, and a response may have {MOST_SLOTS}"
            raise UserError(f"{problem}. Split it into several responses.", response.entry.place)


def prepare_bot(bot: Bot, evidence: Evidence, seed: int, choices: Choices = UNTRAINED) -> Dataset:
    acts: dict[Script, list[DialogueAct]] = {}
    for response in bot.responses.values():
        own = {script: list[DialogueAct]() for script in response.scripts if script.needs_model}
        for script, act, _ in (
            combinations_of(bot, response, evidence.values, _ACTS_PER_SCRIPT) if own else ()
        ):
            own.get(script, []).append(act)
        acts |= own
    return prepare_scripts(acts, evidence.usage, bot.settings.style.language, seed, choices)


def prepare_scripts(
    acts: Mapping[Script, Sequence[DialogueAct]],
    usage: Mapping[str, Counter[DialogueAct]],
    language: str,
    seed: int,
    choices: Choices = UNTRAINED,
) -> Dataset:
    rng = random.Random(seed)
    limit = max(_ACTS_IN_ALL // max(sum(len(each) > 8 for each in acts.values()), 1), 64)
    learned: dict[str, Learned] = {}
    known: dict[str, set[str]] = {}
    train, valid = list[Pair](), list[Pair]()
    for script, own in acts.items():
        used = dict(usage.get(script.key, Counter()).most_common(_ACTS_PER_SCRIPT))
        shapes = [script.shape, DialogueAct((script.shape.items[0]._replace(slot="", value=None),))]
        seen = Counter[tuple[tuple[str, str], ...]]()
        for act, count in used.items():
            seen[script.composer.held(act)] += count
        learned[script.key] = Learned(
            pairs_of(shapes),
            pack(script.material),
            script.fingerprint,
            script.composes,
            tuple(sorted(seen.items())),
        )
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
    return Dataset(Spec(codec, _DECODING, learned, language=language, choices=choices), train, valid)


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
