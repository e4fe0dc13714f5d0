"""From a corpus to a dataset: delexicalised, checked for meaning, and cleared of what misleads."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from rasa_neural_nlg.acts import ANY, DialogueAct, value_key
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.folder import Spec
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import tokenize

from ..corpus.corpus_style import language_of, spare_wording, value_words
from ..corpus.meaning_check import faithful, with_meaning
from ..corpus.questions import asked_with, lone_statements
from ..corpus.repair import completed, silent_pairs, thinned, without_tails
from ..corpus.slot_rules import closed_slots, delexicalised, learn_rules
from ..sources.corpora import open_corpus, read_corpus
from . import recipes
from .dataset import Dataset, Pair, build_codec
from .small_corpus_data import prepare_small_corpus

SMALL_CORPUS = 200
"""With fewer examples than this, a corpus is composed from, as a bot's examples are."""
LONGEST_TEXT = 2000
_DECODING = Decoding(
    beam=20, reward=1.0, word_bonus=0.4, echo_cost=1.5, samples=96, references=3.0, trust=0.15
)
_WORD_COST, _WORD_COST_WHERE_FAULTY = 0.65, 0.95
"""Faulty sentences mostly leave something out. The more a corpus has, the less a word more is worth there."""


def prepare_corpus(
    path: Path,
    valid_file: Path | None,
    arch: str | None,
    preset: str | None,
    seed: int,
    approve_all: bool = False,
) -> tuple[Dataset, recipes.Recipe]:
    corpus = open_corpus(path)
    train = read_corpus(corpus.train)
    valid_file = valid_file or corpus.valid
    valid = read_corpus(valid_file) if valid_file else []
    for example in (*train, *valid):
        if len(example.text) > LONGEST_TEXT:
            raise UserError(
                f"a text may have at most {LONGEST_TEXT:,} characters. Shorten it.", example.origin
            )
    if preset:
        recipe = recipes.preset(preset, arch)
    elif len(train) < SMALL_CORPUS:
        return prepare_small_corpus(train, seed, approve_all), recipes.for_bot(arch)
    else:
        recipe = recipes.for_corpus(arch)
    return _prepare(train, valid, recipe, seed), recipe


def _prepare(train: list[Example], valid: list[Example], recipe: recipes.Recipe, seed: int) -> Dataset:
    rng = random.Random(seed)
    if not valid:
        shuffled = rng.sample(train, len(train))
        held_out = max(len(train) // 10, 1)
        train, valid = shuffled[held_out:] or shuffled, shuffled[:held_out]
    silence = SlotRules(silent=frozenset() if recipe.as_in_paper else silent_pairs(train))
    notes = [
        f"No sentence says {kind}({slot}), so the model will not." for kind, slot in sorted(silence.silent)
    ]
    train, valid = ([replace(each, act=silence.spoken(each.act)) for each in part] for part in (train, valid))
    rules = structs.replace(learn_rules(train), silent=silence.silent)
    examples, total = [delexicalised(each, rules) for each in (*train, *valid)], len(train)
    if recipe.as_in_paper:
        train, valid, decoding = examples[:total], examples[total:], Decoding(constrained=False)
        known = _known_values(train, rules, recipe)
    else:
        examples = completed(without_tails(examples), rules)
        known, rules = _known_values(examples[:total], rules, recipe), with_meaning(rules, examples[:total])
        train, valid = (_cleaned(part, rules, rng) for part in (examples[:total], examples[total:]))
        notes.append(f"{total - len(train):,} of {total:,} sentences do not say their act, and are left out.")
        word_cost = _WORD_COST + (_WORD_COST_WHERE_FAULTY - _WORD_COST) * (1 - len(train) / total)
        decoding = structs.replace(_DECODING, word_cost=word_cost, value_words=value_words(train))
        rules = structs.replace(rules, asked_with=asked_with(train))
        train, valid = thinned(train) + lone_statements(train), thinned(valid)
    train_pairs, valid_pairs = ([Pair(e.act, tokenize(e.wording)) for e in part] for part in (train, valid))
    codec = build_codec(train_pairs, known, rarest=2 if total > 1000 else 1)
    decoding = structs.replace(decoding, max_length=max(len(pair.tokens) for pair in train_pairs) + 20)
    spec = Spec(codec, decoding, {}, rules, spare_wording(train), language_of(train))
    return Dataset(spec, train_pairs, valid_pairs, tuple(notes))


def _known_values(
    examples: Sequence[Example], rules: SlotRules, recipe: recipes.Recipe
) -> dict[str, set[str]]:
    """The values that the network reads. NLG-LM's paper hides all copied ones; ld-sc-LSTM's hides none."""
    items = (item for example in examples for item in example.act.named().values())
    closed = closed_slots(examples)
    known = defaultdict(set)
    for (slot, key), count in Counter((item.slot, value_key(item.value)) for item in items).items():
        is_read = count > 1 and "sc-lstm" in recipe.arch if recipe.as_in_paper else slot in closed
        if is_read or not rules.copies(slot, key):
            known[slot].add(key)
    return known


def _cleaned(examples: list[Example], rules: SlotRules, rng: random.Random) -> list[Example]:
    kept = faithful(examples, rules) or examples
    return [replace(example, act=_with_unknowns(example.act, rules, rng)) for example in kept]


def _with_unknowns(act: DialogueAct, rules: SlotRules, rng: random.Random) -> DialogueAct:
    """Hides a copied value now and then, so that the network is ready for one that it never saw."""
    return DialogueAct(
        tuple(
            item._replace(value=ANY) if item.value and rules.is_copied(item) and rng.random() < 0.05 else item
            for item in act
        )
    )
