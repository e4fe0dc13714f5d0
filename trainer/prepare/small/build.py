"""From a small corpus to its lattices and its training sentences."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from statistics import fmean, linear_regression

from msgspec import structs

from rasa_neural_nlg.acts import ANY, DialogueAct, Item, things_in, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Learned, Spec, pack
from rasa_neural_nlg.generator.lattice import ASKED, Claim, Lattice
from rasa_neural_nlg.generator.rules import SlotRules, open_choice_last
from rasa_neural_nlg.generator.unseen import ANY_KIND, ONLY_KIND, SECOND_THING, label_of
from rasa_neural_nlg.language.tokens import detokenize, slot_of, tokenize

from ...corpus.corpus_style import language_of, spare_wording
from ...corpus.meaning_check import uncopied
from ...corpus.slot_rules import delexicalised, learn_rules
from ...training.dataset import Dataset, Pair, build_codec, pairs_of
from ..recombine import usual_order
from .corpus import ONE, ChunkCorpus
from .lattice import ChunkLattice
from .stock import Stock
from .synthesis import ChunkSynthesiser

_SLACK, _DRAWING_SLACK = 1.5, 1.0
"""The search may roam further than the training sentences do."""
_SYNTHETIC_ACTS = 1200
_CROWD_WEIGHT, _TEMPLATE_WEIGHT = 4, 20
"""How often a real sentence is shown. A program would write its own again; another person would not."""
_DECODING = Decoding(
    beam=20, max_length=400, word_bonus=0.15, samples=128, references=1.0, word_cost=0.65, trust=0.15
)


def prepare_small_corpus(corpus: Sequence[Example], seed: int) -> Dataset:
    rng = random.Random(seed)
    corpus = [replace(example, act=open_choice_last(example.act)) for example in corpus]
    rules = learn_rules(corpus)
    wholes = [delexicalised(example, rules) for example in corpus]
    rules = structs.replace(
        rules, silent=_silent(wholes, rules), constant=rules.constant | _unvaried(corpus, rules)
    )
    parts = [part for example in wholes for part in _one_thing_each(example)]
    parts = [part for part in parts if part.slots.issuperset(part.wording.slots)] or wholes
    inflected = {claim for part in parts for claim in _inflected_values(part)}
    examples = [_as_written(part, rules, inflected) for part in parts]
    items = (item for example in corpus for item in example.act.named().values())
    values = sorted({value_key(item.value) for item in items if rules.is_copied(item)})
    lost = [_lost(part, rules) for part in parts]
    chunks = ChunkCorpus(
        examples, _labels(examples), [v for v in values if len(v) > 2 or v.isdecimal()], lost
    )
    acts = [example.act for example in examples]
    acts += _of_any_kind(acts, chunks.classes.topics)
    stock, scripts, synthesisers, worded = Stock(chunks), {}, {}, set(inflected)
    if ONLY_KIND in stock.openings.by_kind and len({act.items[0].kind for act in acts}) > 1:
        acts += [act.as_kind(ONLY_KIND) for act in acts if act.items[0].slot in chunks.classes.topics]
    for kind in dict.fromkeys(act.items[0].kind for act in acts):
        edges = ChunkLattice(stock, kind).edges()
        lattice = Lattice(edges, usual_order(examples), slack=_SLACK, copies_any_value=False)
        scripts[kind] = Learned(pairs_of(act for act in acts if act.items[0].kind == kind), pack(lattice))
        synthesisers[kind] = ChunkSynthesiser(structs.replace(lattice, slack=_DRAWING_SLACK), chunks, rng)
        worded.update(lattice.own_wording)
    known = defaultdict(set)
    for name, key in worded:
        known[name.partition("#")[0]].add(key)
    synthetic = _synthetic(acts, examples, synthesisers, rng)
    real = [Pair(example.act, tokenize(example.wording)) for example in examples]
    held_out = len(synthetic) // 20
    train = synthetic[held_out:] + real * (_TEMPLATE_WEIGHT if chunks.is_templated else _CROWD_WEIGHT)
    valid = synthetic[:held_out] or real
    codec = build_codec(train + valid, known, scripts.values())
    decoding = _DECODING if chunks.is_templated else _decoding_for_crowd(real)
    spec = Spec(codec, decoding, scripts, rules, spare_wording(examples), language_of(examples))
    return Dataset(spec, train, valid)


def _synthetic(
    acts: Sequence[DialogueAct],
    examples: Sequence[Example],
    synthesisers: Mapping[str, ChunkSynthesiser],
    rng: random.Random,
) -> list[Pair]:
    shares = [0.05 if act.items[0].kind in (ANY_KIND, ONLY_KIND) else 1 for act in acts]
    varied = Counter(_varied(act, examples, rng) for act in rng.choices(acts, shares, k=_SYNTHETIC_ACTS))
    pairs, orderly = [], _orderliness(examples)
    for act, count in varied.items():
        for tokens in synthesisers[act.items[0].kind].draw(act, 3) * min(count, 3):
            pairs.append(Pair(_in_spoken_order(act, tokens) if rng.random() < orderly else act, tokens))
    rng.shuffle(pairs)
    return pairs


def _decoding_for_crowd(real: Sequence[Pair]) -> Decoding:
    """Few words that are likely to be right, but about as many as the writers used for so many slots."""
    sizes, lengths = [len(pair.act.named()) for pair in real], [len(pair.tokens) for pair in real]
    slope, intercept = linear_regression(sizes, lengths) if len(set(sizes)) > 1 else (0.0, fmean(lengths))
    return structs.replace(
        _DECODING, word_cost=0.9, trust=0.3, usual_length=(intercept, slope), length_cost=0.4
    )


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


def _silent(examples: Sequence[Example], rules: SlotRules) -> frozenset[tuple[str, str]]:
    """The slots that one act type never says and all others do: the name in "there is no other place"."""
    found: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
    for example in examples:
        for name, item in example.act.named().items():
            if rules.is_copied(item):
                found[item.slot].append((item.kind, name in example.wording.slots))
    silent = set()
    for slot, uses in found.items():
        kinds = {kind for kind, is_said in uses if not is_said}
        said = {kind for kind, is_said in uses if is_said}
        if said and said.isdisjoint(kinds):
            silent |= {(kind, slot) for kind in kinds if uses.count((kind, False)) > 2}
    return frozenset(silent)


def _unvaried(corpus: Sequence[Example], rules: SlotRules) -> set[str]:
    """Slots said in words that have one value throughout. With no contrast, their words cannot be found."""
    values = defaultdict(list)
    for item in (item for example in corpus for item in example.act.named().values()):
        values[item.slot].append(value_key(item.value))
    return {slot for slot, key in rules.worded if values[slot].count(key) == len(values[slot]) >= 5}


def _lost(example: Example, rules: SlotRules) -> frozenset[str]:
    """The copied slots whose value is not in the text as it stands."""
    return frozenset(uncopied(replace(example, act=rules.for_lattice(example.act)), rules))


def _inflected_values(example: Example) -> Iterator[Claim]:
    """The copied values that bear on the words beside them, as in "moderate -ly" and "1 port"."""
    items = example.act.named()
    for name, after in zip(example.wording.slots, example.wording.literals[1:], strict=True):
        if name in items and (re.match(r" -[^\W\d]", after) or value_key(items[name].value) == ONE):
            yield items[name].slot, value_key(items[name].value)


def _as_written(example: Example, rules: SlotRules, inflected: Collection[Claim]) -> Example:
    """The act as the text says it: copied values are ANY, and one that the text lacks is taken out."""
    act = rules.for_lattice(example.act)
    kept = {
        name: item._replace(value=ANY)
        if rules.is_copied(item) and (item.slot, value_key(item.value)) not in inflected
        else item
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


def _of_any_kind(acts: Sequence[DialogueAct], topics: Collection[str]) -> list[DialogueAct]:
    """The same acts under no type and about no topic, for the act types that the corpus lacks."""
    if len({act.items[0].kind for act in acts}) == 1:
        return []
    kept = (
        tuple(item for item in act if item.value != ASKED and item.slot not in {"", *topics}) for act in acts
    )
    return [DialogueAct(items).as_kind(ANY_KIND) for items in kept if items]


def _varied(act: DialogueAct, examples: Sequence[Example], rng: random.Random) -> DialogueAct:
    """The act with some of its slots exchanged for those of the examples."""
    first, *rest = act.items
    if not rest:
        return act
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
