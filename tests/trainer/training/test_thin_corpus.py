"""A corpus with too few sentences for its variety, so that most wordings occur once or twice."""

import json
import random

import numpy as np
import pytest

from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.generator.constraints import OpenConstraints, Unconstrained
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.encoding import END, SPECIAL_TOKENS, START, Codec
from rasa_neural_nlg.generator.search import beam_search, familiar_runs
from rasa_neural_nlg.generator.stepping import run
from rasa_neural_nlg.generator.unseen import Splitter
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.trainer.corpus.delexicalise import delexicalise
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus

YES = ["has a sauna", "offers a sauna", "comes with a sauna", "boasts a sauna"]
NO = ["has no sauna", "lacks a sauna", "is without any sauna", "hasn't got a sauna", "never had a sauna"]
NO_UNNEGATED = ["closed its sauna", "shut the sauna", "sold its sauna", "lost the sauna", "gave up its sauna"]
QUESTIONS = {
    "town": ["Where do you want to stay?", "Which town do you want?"],
    "beds": ["How many beds do you want?", "How many do you want to sleep?"],
}


def prepared(folder, denials):
    rng = random.Random(0)
    rows = [(f"ask({slot})", text) for slot, texts in QUESTIONS.items() for text in texts * 2]
    clauses = [*((", sauna=yes", f" and {each}") for each in YES * 5), *[("", "")] * 200]
    for at, (slot, clause) in enumerate(
        [*clauses, *((", sauna=no", f" and {each}") for each in denials * 2)]
    ):
        praise = " ".join(rng.sample([f"{a}{b}ish" for a in "bdfglmnp" for b in "aeiou"], 3))
        rows.append((f"show(hut=Hut {at}{slot})", f"Hut {at} is {praise}{clause}."))
    for name in ("train", "valid"):
        lines = (json.dumps({"act": act, "text": text}) + "\n" for act, text in rows)
        (folder / f"{name}.jsonl").write_text("".join(lines))
    return prepare_corpus(folder, None, None, None, 0)[0]


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return prepared(tmp_path_factory.mktemp("huts"), NO)


@pytest.mark.parametrize(
    ("act", "text", "is_accepted"),
    [
        ("show(hut=Uno, sauna=no)", "Uno has no sauna.", True),
        ("show(hut=Uno, sauna=no)", "Uno never had a sauna.", True),
        ("show(hut=Uno, sauna=no)", "Uno had a sauna.", False),
        ("show(hut=Uno, sauna=no)", "Uno had a sauna. has no sauna.", False),
        ("show(hut=Uno, sauna=yes)", "Uno had a sauna.", True),
        ("show(hut=Uno, sauna=yes)", "Uno is without any sauna.", False),
        ("show(hut=Uno)", "Uno got a sauna.", False),
        ("ask(town)", "Where do you want to sleep?", True),
        ("ask(town)", "How many do you want?", False),
        ("ask(town, beds)", "Where do you want to stay?", False),
    ],
)
def test_rare_denials_and_questions_are_held_to_the_act(dataset, act, text, is_accepted):
    spec = dataset.spec
    tokens = spec.codec.token_ids(tokenize(delexicalise(text, {"hut": "Uno"} if "Uno" in text else {})))
    assert OpenConstraints(spec.rules, parse_act(act), spec.codec).accepts(tokens) == is_accepted


def test_a_no_that_nothing_tells_from_a_yes_is_named(tmp_path):
    spec = prepared(tmp_path, NO_UNNEGATED).spec
    (part,) = Splitter(spec, spec.rules).split(parse_act("show(hut=Uno, sauna=no)"))
    assert part.extra == ", sauna: no"


def test_the_corpus_is_found_thin_and_has_all_its_own_runs(dataset):
    assert any("broken sentences" in note for note in dataset.notes)
    familiar = familiar_runs(dataset.spec.runs)
    for pair in dataset.train:
        text = "".join(map(chr, (*dataset.spec.codec.token_ids(pair.tokens), END)))
        assert all(text[:end][-3:] in familiar for end in range(1, len(text) + 1))


def test_the_search_prefers_the_corpus_s_run_to_a_likelier_new_one():
    codec = Codec((*SPECIAL_TOKENS, " a", " an", " inn"), (), {})
    a, an, inn = codec.token_ids([" a", " an", " inn"])
    table = np.full((len(codec.tokens),) * 2, -30, np.float32)
    table[START, [a, an]], table[[a, an], inn], table[inn, END] = np.log([0.8, 0.2]), 0, 0

    class Bigrams:
        def step(self, tokens, memory, state):
            return table[tokens], state

    runs = [(a,), (an,), (an, inn), (an, inn, END)]
    for known, first in ([], a), (runs, an):
        (found,) = run(
            Bigrams(), ([], []), beam_search(Unconstrained(codec), Decoding(), familiar_runs(known))
        )
        assert found[0].tokens == (first, inn)
