"""From a corpus to a dataset: delexicalised, checked for meaning, and cleared of what misleads."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path

from msgspec import structs

from rasa_neural_nlg.acts import value_key
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.encoding import END, SPECIAL_TOKENS, Codec
from rasa_neural_nlg.generator.folder import Spec
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import detokenize
from rasa_neural_nlg.language.word_lists import word_lists

from ..corpus.corpus_style import language_of, spare_wording, value_words
from ..corpus.meaning_check import MeaningCheck
from ..corpus.phrases import exactly
from ..corpus.questions import asked_with, asking_words, lone_statements
from ..corpus.repair import completed, thinned, unsaid_pairs, without_tails
from ..corpus.sentences import Sentence, Tokeniser
from ..corpus.slot_rules import closed_slots, items_of, learn_rules
from ..sources.corpora import open_corpus, read_corpus
from . import recipes
from .collector import without_collector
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
_THIN = 1 / 6
"""A corpus is thin if more than this share of its runs of three tokens occur only once."""
_FEW = 2000
_TOO_FEW = "The corpus is small for wording this varied: expect broken sentences. Add more, or vary less."


@without_collector()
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
        if len(example.wording.literals[0]) > LONGEST_TEXT:
            raise UserError(
                f"a text may have at most {LONGEST_TEXT:,} characters. Shorten it.", example.origin
            )
    if not preset and len(train) < SMALL_CORPUS:
        return prepare_small_corpus(train, seed, approve_all), recipes.for_bot(arch)
    rng = random.Random(seed)
    if not valid:
        shuffled = rng.sample(train, len(train))
        held_out = max(len(train) // 10, 1)
        train, valid = shuffled[held_out:] or shuffled, shuffled[:held_out]
    if preset:
        recipe = recipes.preset(preset, arch)
        return _as_in_paper(train, valid, recipe), recipe
    return _checked(train, valid, rng), recipes.for_corpus(arch)


def _as_in_paper(train: list[Example], valid: list[Example], recipe: recipes.Recipe) -> Dataset:
    """NLG-LM's network reads no delexicalised value, and ld-sc-LSTM's reads them all."""
    uses = Counter[tuple[str, str]]()
    for item, count in items_of(each.act for each in train).items():
        uses[item.slot, value_key(item.value)] += count
    slots = {slot for slot, _ in uses}
    worded = recipe.worded_slots if recipe.copied_slots is None else slots - {*recipe.copied_slots}
    rules, known = SlotRules(worded_slots=frozenset(worded)), defaultdict(set)
    for (slot, key), count in uses.items():
        if (count > 1 and "sc-lstm" in recipe.arch) or not rules.copies(slot, key):
            known[slot].add(key)
    sentences = list(Tokeniser(rules).sentences([*train, *valid], random.Random(0)))
    # The paper's own search does without the meaning check. A bot that names this model does not.
    closed = closed_slots(items_of((each.act for each in train), rules))
    rules = MeaningCheck(rules, sentences[: len(train)], closed, word_lists(_language(sentences))).rules
    return _dataset(
        sentences[: len(train)],
        sentences[len(train) :],
        known,
        rules,
        Decoding(constrained=False, reranks=recipe.reranks),
    )


def _checked(train: list[Example], valid: list[Example], rng: random.Random) -> Dataset:
    unsaid, total, examples = SlotRules(unsaid=unsaid_pairs(train)), len(train), [*train, *valid]
    if unsaid.unsaid:
        examples = [Example(unsaid.spoken(each.act), each.wording) for each in examples]
    rules = structs.replace(learn_rules(examples[:total]), unsaid=unsaid.unsaid)
    items = items_of((each.act for each in examples[:total]), rules)
    closed = closed_slots(items)
    tokeniser = Tokeniser(rules, closed.keys() | rules.lists)
    sentences = without_tails(list(tokeniser.sentences(examples, rng)))
    language = word_lists(_language(sentences))
    mended = completed(sentences, tokeniser.uncopied, language.and_)
    whole = list(filter(None, mended[:total])) or sentences[:total]
    whole_valid = list(filter(None, mended[total:])) or sentences[total:]
    check = MeaningCheck(rules, whole, closed, language)
    kept, kept_valid = check.checked(whole), check.checked(whole_valid)
    acts, known = Counter(each.act for each in kept), defaultdict(set)
    marked = {
        item for item in items_of(acts) if isinstance(item.value, str) and item.value != exactly(item.value)
    }
    for _, slot, value in (*items, *marked):
        if slot in closed or not rules.copies(slot, exactly(value_key(value))):
            known[slot].add(value_key(value))
    exact = sum(count for act, count in acts.items() if marked.isdisjoint(act.items))
    word_cost = _WORD_COST + (_WORD_COST_WHERE_FAULTY - _WORD_COST) * (1 - exact / total)
    decoding = structs.replace(_DECODING, word_cost=word_cost, value_words=value_words(items, rules))
    notes = [
        *(
            f"No sentence says {kind}({slot}), so it is named beside its value."
            for kind, slot in sorted(rules.unsaid)
        ),
        f"Of {total:,} sentences, training leaves out {total - len(kept):,}: {total - len(whole):,} for "
        f"lacking a value that the corpus copies, and {len(whole) - len(kept):,} for saying too much.",
    ]
    asked_by = frozenset(item[:2] for act in acts for item in act.items if item.value is None)
    rules = structs.replace(
        check.rules, asked_with=asked_with(acts), asked_by=asked_by, asking_words=asking_words(kept)
    )
    dataset = _dataset(thinned(kept) + lone_statements(kept), thinned(kept_valid), known, rules, decoding)
    runs = _runs_if_thin(dataset.train, dataset.spec.codec)
    if runs and len(dataset.train) < _FEW:
        notes.append(_TOO_FEW)
    return replace(dataset, spec=structs.replace(dataset.spec, runs=runs), notes=tuple(notes))


def _language(sentences: Sequence[Sentence]) -> str:
    return language_of([Example(act, detokenize(tokens)) for act, tokens in sentences[:200]])


def _dataset(
    train: Sequence[Sentence],
    valid: Sequence[Sentence],
    known: dict[str, set[str]],
    rules: SlotRules,
    decoding: Decoding,
) -> Dataset:
    train_pairs, valid_pairs = (list(map(Pair._make, part)) for part in (train, valid))
    codec = build_codec(train_pairs, known, rarest=2 if len(train) > 1000 else 1)
    decoding = structs.replace(decoding, max_length=max(len(each.tokens) for each in train) + 20)
    language = _language(train)
    spec = Spec(
        codec, decoding, {}, rules, spare_wording([each.tokens for each in train], language), language
    )
    return Dataset(spec, train_pairs, valid_pairs)


def _runs_if_thin(train: Sequence[Pair], codec: Codec) -> tuple[tuple[int, ...], ...]:
    """A network that sees most runs only once learns too little grammar to make up new ones."""
    end = SPECIAL_TOKENS[END]
    text = [end, end, *chain.from_iterable((*each.tokens, end, end) for each in train)]
    counts = Counter(zip(text, text[1:], text[2:], strict=False))
    if sum(count == 1 for count in counts.values()) <= _THIN * counts.total():
        return ()
    # A run reaches back no further than the start of its sentence.
    runs = {codec.token_ids(dropwhile(end.__eq__, run)) for run in counts if run[1:] != (end, end)}
    return tuple(sorted(runs))
