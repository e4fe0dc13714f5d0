"""A corpus of a few dozen sentences: cut into chunks, recombined, and kept to a lattice."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations

from msgspec import structs

from rasa_neural_nlg.acts import ANY, DialogueAct, Item, things_in, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Learned, Spec, pack
from rasa_neural_nlg.generator.lattice import ASKED, Lattice
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.generator.unseen import SECOND_THING, label_of
from rasa_neural_nlg.text.tokens import detokenize, slot_of, tokenize

from .chunk_lattice import ChunkLattices
from .corpus_style import language_of, spare_wording
from .dataset import Dataset, Pair, build_codec, pairs_of
from .recombine import usual_order
from .slot_rules import delexicalised, learn_rules
from .synthesise import Synthesiser

_SLACK, _DRAWING_SLACK = 1.5, 1.0
"""The search may roam further than the training sentences do."""
_SYNTHETIC_ACTS = 1200
_REAL_WEIGHT = 10
_DECODING = Decoding(
    beam=20, max_length=400, word_bonus=0.15, samples=64, references=1.0, word_cost=0.65, trust=0.15
)


def prepare_small_corpus(corpus: Sequence[Example], seed: int) -> Dataset:
    rng = random.Random(seed)
    rules = learn_rules(corpus)
    wholes = [delexicalised(example, rules) for example in corpus]
    parts = [part for example in wholes for part in _one_thing_each(example)]
    parts = [part for part in parts if part.slots.issuperset(part.wording.slots)] or wholes
    examples = [_as_written(part, rules) for part in parts]
    items = (item for example in corpus for item in example.act.named().values())
    values = sorted({value_key(item.value) for item in items if rules.is_copied(item)})
    chunks = ChunkLattices(examples, _labels(examples), [v for v in values if len(v) > 2 or v.isdecimal()])
    scripts, synthesisers, known = {}, {}, defaultdict(set)
    for kind in dict.fromkeys(example.act.items[0].kind for example in examples):
        lattice = Lattice(chunks.edges(kind), usual_order(examples), slack=_SLACK, copies_any_value=False)
        scripts[kind] = Learned(
            pairs_of(e.act for e in examples if e.act.items[0].kind == kind), pack(lattice)
        )
        synthesisers[kind] = Synthesiser(structs.replace(lattice, slack=_DRAWING_SLACK), examples, rng)
        for name, key in lattice.own_wording:
            known[name.partition("#")[0]].add(key)
    acts = Counter(_varied(rng.choice(examples), examples, rng) for _ in range(_SYNTHETIC_ACTS))
    synthetic, orderly = [], _orderliness(examples)
    for act, count in acts.items():
        drawn = synthesisers[act.items[0].kind].draw(act, 3)
        for tokens in drawn * min(count, 3):
            synthetic.append(Pair(_in_spoken_order(act, tokens) if rng.random() < orderly else act, tokens))
    rng.shuffle(synthetic)
    real = [Pair(example.act, tokenize(example.wording)) for example in examples]
    held_out = len(synthetic) // 20
    train, valid = synthetic[held_out:] + real * _REAL_WEIGHT, synthetic[:held_out] or real
    codec = build_codec(train + valid, known, scripts.values())
    spec = Spec(codec, _DECODING, scripts, rules, spare_wording(examples), language_of(examples))
    return Dataset(spec, train, valid)


def _one_thing_each(example: Example) -> Iterator[Example]:
    """A sentence that compares two things is cut where it turns to the second, or left out."""
    things, tokens = things_in(example.act), tokenize(example.wording)
    slots = {at: slot for at, token in enumerate(tokens) if (slot := slot_of(token))}
    seconds = [at for at, slot in slots.items() if "#" in slot]
    if len(things) != 2 or not seconds:
        yield example
        return
    between = range(max(slots.keys() - seconds, default=0) + 1, seconds[0])
    marks = (at for at in reversed(between) if tokens[at].strip() in (",", ".", ";"))
    short_words = (at for at in between if len(tokens[at]) <= 4)
    if cut := next(chain(marks, short_words), None):
        second = things[1].as_kind(things[1].items[0].kind + SECOND_THING)
        renumbered = (token.replace("#2}", "}") for token in tokens[cut:])
        yield replace(example, act=things[0], wording=detokenize(tokens[:cut]))
        yield replace(example, act=second, wording=detokenize(renumbered))


def _as_written(example: Example, rules: SlotRules) -> Example:
    """The act as the text says it: copied values are ANY, and one that the text lacks is taken out."""
    act = rules.for_lattice(example.act)
    kept = {
        name: item._replace(value=ANY) if rules.is_copied(item) else item
        for name, item in act.named().items()
        if name in example.wording.slots or not rules.is_copied(item)
    }
    act = DialogueAct(tuple(kept.values()) or (Item(act.items[0].kind),))
    # Without the first of a repeated slot, the second is the first.
    names = dict(zip(kept, act.named(), strict=True))
    return replace(
        example,
        act=act,
        wording=replace(example.wording, slots=tuple(map(names.__getitem__, example.wording.slots))),
    )


def _varied(example: Example, examples: Sequence[Example], rng: random.Random) -> DialogueAct:
    """The example's act with some of its slots exchanged for those of others."""
    first, *rest = example.act.items
    if not rest:
        return example.act
    items = [item for item in rest if rng.random() < 0.4]
    pool = [item for other in examples for item in other.act.items[1:] if item.value != ASKED] or rest
    for item in rng.choices(pool, k=max(len(rest) - len(items) + rng.choice((-1, 0, 0, 1)), 0)):
        if all(item.slot != other.slot for other in (first, *items)):
            items.append(item._replace(kind=rest[0].kind))
    rng.shuffle(items)
    return DialogueAct((first, *items))


def _orderliness(examples: Sequence[Example]) -> float:
    """How far the writers kept to the order of the act: 1 always, 0 no more than by chance."""
    kept = [
        list(example.act.named()).index(first) < list(example.act.named()).index(second)
        for example in examples
        for first, second in combinations(example.wording.slots[1:], 2)
    ]
    return 2 * sum(kept) / len(kept) - 1 if kept else 0.0


def _in_spoken_order(act: DialogueAct, tokens: Sequence[str]) -> DialogueAct:
    """The copied slots, but for the first, change places to match the sentence."""
    movable = dict(list(act.named().items())[1:])
    spoken = [movable[slot] for slot in map(slot_of, tokens) if slot in movable]
    following = iter(spoken)
    return DialogueAct(
        (*act.items[:1], *(next(following, item) if item in spoken else item for item in act.items[1:]))
    )


def _labels(examples: Sequence[Example]) -> dict[str, str]:
    words = {token.strip().casefold() for example in examples for token in tokenize(example.wording)}
    slots = sorted({item.slot for example in examples for item in example.act if item.slot})
    return {slot: label_of(slot, words) for slot in slots}
