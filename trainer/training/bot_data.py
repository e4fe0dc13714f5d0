"""From a bot's scripts to a dataset: a lattice for each, and sentences for its combinations of slots."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from rasa_neural_nlg.acts import ANY, DialogueAct
from rasa_neural_nlg.bot.project import Bot, Response
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Learned, Spec, pack
from rasa_neural_nlg.generator.generator import Job
from rasa_neural_nlg.generator.lattice import Lattice
from rasa_neural_nlg.language.tokens import tokenize

from ..prepare.recombine import build_lattice
from ..prepare.synthesise import Synthesiser
from ..sources.project import Evidence
from .dataset import Dataset, Pair, build_codec, pairs_of

_ACTS_PER_SCRIPT, _ACTS_IN_ALL = 600, 2400
"""To train on. The first is also how many are stored, beside those that stories and conversations reach."""
_DECODING = Decoding(max_length=2000, margin=3.0)


def scripts_to_learn(bot: Bot, evidence: Evidence) -> list[tuple[Response, Script]]:
    return [
        (response, script)
        for response in bot.responses.values()
        for script in response.scripts
        if script.needs_model(response.variations) or evidence.examples.get(script.key)
    ]


def prepare_bot(bot: Bot, evidence: Evidence, seed: int) -> Dataset:
    rng = random.Random(seed)
    language = bot.settings.style.language
    scripts = scripts_to_learn(bot, evidence)
    composing = sum(script.composes and len(script.slots) > 2 for _, script in scripts)
    limit = max(min(_ACTS_PER_SCRIPT, _ACTS_IN_ALL // max(composing, 1)), 64)
    learned: dict[str, Learned] = {}
    known: dict[str, set[str]] = {}
    train, valid, notes = list[Pair](), list[Pair](), list[str]()
    expected: list[Job] = []
    for response, script in scripts:
        extra = evidence.examples.get(script.key, ())
        examples = [*script.examples, *extra]
        lattice = build_lattice(response, script, language, extra)
        shapes = [script.shape, DialogueAct((script.shape.items[0]._replace(slot="", value=None),))]
        learned[script.key] = Learned(pairs_of(shapes), pack(lattice), script.fingerprint, script.composes)
        for slot in script.slots:
            known.setdefault(slot, set()).update(_own_values(slot, lattice))
        usage = evidence.usage.get(script.key, Counter())
        acts = _combinations(script, lattice, examples, limit, rng)
        stored = acts
        if limit < _ACTS_PER_SCRIPT:  # a response in a large bot is to answer as fast as in a small one
            stored = _combinations(script, lattice, examples, _ACTS_PER_SCRIPT, random.Random(seed))
        expected += [(act, script.key) for act in [*dict(usage.most_common(_ACTS_PER_SCRIPT)), *stored]]
        if script.composes:
            # The acts that stories and conversations show get more of the network's attention.
            acts.update(
                {act: math.ceil(math.log2(1 + count)) for act, count in usage.most_common(limit // 4)}
            )
            pairs = list(_composed(script, Synthesiser(lattice, examples, rng), examples, acts))
        else:
            pairs = [
                Pair(each.act, tokenize(each.wording)) for each in examples if script.is_current(each)
            ] * 4
        rng.shuffle(pairs)
        held_out = len(pairs) // 20
        valid += pairs[:held_out] or pairs[:1]
        train += pairs[held_out:]
        notes += [
            f"{example.origin}: this example has a number or link that the domain's variation lacks; "
            "that part of it is left out."
            for example in script.examples
            if not script.is_current(example)
        ]
    codec = build_codec(train + valid, known, learned.values())
    spec = Spec(codec, _DECODING, learned, language=language)
    return Dataset(spec, train, valid, tuple(notes), expected)


def _own_values(slot: str, lattice: Lattice) -> list[str]:
    """Every value that the lattice treats in a way of its own, so that the cache key tells them apart."""
    needed = {claim for edge in lattice.edges for claim in edge.needs}
    return sorted(value for name, value in {*lattice.own_wording, *needed} if name == slot and value != ANY)


def _combinations(
    script: Script, lattice: Lattice, examples: Sequence[Example], limit: int, rng: random.Random
) -> Counter[DialogueAct]:
    """All that the script's slots and values make, or `limit` of them at random."""
    choices = []
    for slot in script.slots:
        is_copied = any(slot in example.wording.slots for example in examples)
        values: list[str | None] = [*_own_values(slot, lattice), *[ANY] * is_copied]
        choices.append(values if slot in script.required else [*values, None])
    if math.prod(map(len, choices)) <= limit:
        combinations = list(product(*choices))
    else:
        combinations = [tuple(map(rng.choice, [each or [None] for each in choices])) for _ in range(limit)]
    return Counter(script.act_for(dict(zip(script.slots, each, strict=True))) for each in combinations)


def _composed(
    script: Script, synthesiser: Synthesiser, examples: Sequence[Example], acts: Counter[DialogueAct]
) -> Iterator[Pair]:
    fewest = math.ceil(60 / max(len(acts), 1))
    for act, count in acts.items():
        sentences = synthesiser.draw(act, 6)
        for number in range(max(len(sentences), 3 * count, fewest) if sentences else 0):
            yield Pair(act, sentences[number % len(sentences)])
    for example in filter(script.is_current, examples):
        yield from [Pair(example.act, tokenize(example.wording))] * 3
