"""From a small corpus to a dataset. It goes through the composer, as a bot with no domain."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from rasa_neural_nlg.acts import DialogueAct, value_key
from rasa_neural_nlg.bot.project import Response
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.settings import Entry
from rasa_neural_nlg.bot.writing import Writing
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.marks import notation
from rasa_neural_nlg.errors import Place
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import open_choice_last
from rasa_neural_nlg.generator.unseen import by_name
from rasa_neural_nlg.language.style import Style
from rasa_neural_nlg.language.tokens import tokenize

from ..corpus.corpus_style import language_of, spare_wording
from ..corpus.repair import unsaid_pairs
from ..corpus.sentences import copied_values, delexicalised
from ..corpus.slot_rules import learn_rules
from ..drafts.parser import missing_parser, parser_for
from ..drafts.questions import drafts_for
from .bot_data import prepare_scripts
from .dataset import Dataset

_MIXTURES = 4
"""For each example, how many more acts are made from its slots and another's."""


def prepare_small_corpus(corpus: Sequence[Example], seed: int, approve_all: bool) -> Dataset:
    corpus = [replace(example, act=open_choice_last(example.act)) for example in corpus]
    rules = structs.replace(learn_rules(corpus, by_entry=False), unsaid=unsaid_pairs(corpus))
    examples, style = list[Example](), Style(language_of(corpus))
    for example in corpus:
        act = rules.itemised(example.act)
        examples.append(
            replace(example, act=act, wording=delexicalised(example.text, copied_values(act, rules)))
        )
    by_kind = defaultdict(list)
    for example in examples:
        act = by_name(rules.for_examples(example.act))
        if act.named().keys() >= set(example.wording.slots):
            by_kind[act.items[0].kind].append(replace(example, act=act))
    rng, acts = random.Random(seed), {}
    for kind, own in by_kind.items():
        script = _script(kind, [_written(each) for each in own], style, approve_all)
        acts[script] = _acts(script, own, rng)
    dataset = prepare_scripts(acts, {}, style.language, seed)
    notes = [missing_parser(style.language)] if approve_all and not parser_for(style.language) else []
    spare = spare_wording([tokenize(each.wording) for each in examples], language_of(examples))
    spec = structs.replace(dataset.spec, rules=rules, spare=spare)
    return replace(dataset, spec=spec, notes=tuple(notes))


def _written(example: Example) -> WrittenExample:
    """A value that the text does not copy is taken to be said in words, so that no other value gets them."""
    values = tuple(
        (name, value_key(item.value))
        for name, item in example.act.named().items()
        if name not in example.wording.slots
    )
    return WrittenExample(notation(example.wording), values, None, example.origin or Place(Path()))


def _script(kind: str, examples: list[WrittenExample], style: Style, approve_all: bool) -> Script:
    entry = Entry(examples[0].place, examples=tuple(examples))
    writing = Writing((), entry, examples, (), style)
    if approve_all:
        writing = replace(writing, proposals=[each.example() for each in drafts_for(Response(kind, writing))])
    return Script(kind, None, writing)


def _acts(script: Script, examples: Sequence[Example], rng: random.Random) -> list[DialogueAct]:
    acts = [example.act for example in examples]
    for act in acts[:] * _MIXTURES:
        items = {**rng.choice(examples).act.named(), **act.named()}
        kept = tuple(item for slot, item in items.items() if slot in script.required or rng.random() < 0.7)
        acts.append(DialogueAct(kept) if kept else act)
    return list({script.composer.held(act): act for act in acts}.values())
