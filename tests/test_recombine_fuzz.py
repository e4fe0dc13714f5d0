"""Whatever an author writes, recombination must finish, and every path must say exactly its act."""

import json
import random
import re

import pytest

from harness import write_bot
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import detokenize
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.trainer.prepare.recombine import build_lattice
from rasa_neural_nlg.trainer.prepare.small import build
from rasa_neural_nlg.trainer.prepare.synthesise import Synthesiser

WORDS = [
    *re.findall(
        r"\S+", "is is has serves costs a an the no not and and but or which that it It it's in with of"
    ),
    *re.findall(
        r"\S+", "near between from also located place food dogs Hello If you I we e.g. und nicht ab y"
    ),
    *',,,..!?:;()"-🙂\n',
]
SLOTS = ("name", "food", "area", "price")
ROUNDS = 80


def soup(rng, slots):
    words = rng.choices(WORDS, k=rng.randint(1, 10)) + [f"{{{slot}}}" for slot in slots]
    rng.shuffle(words)
    text = "".join(word if word in ",.!?" or rng.random() < 0.03 else f" {word}" for word in words)
    return text.strip() + rng.choice([".", ".", "", "?"]) or "Fine."


def some_slots(rng):
    return [slot for slot in SLOTS if rng.random() < (0.8 if slot == "name" else 0.4)]


@pytest.mark.parametrize("language", ["en", "de", "es", "fi"])
def test_any_examples_give_a_lattice_that_keeps_to_the_act(tmp_path, language):
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        examples = [
            {
                "text": soup(rng, some_slots(rng)),
                "slots": {"dogs": rng.random() < 0.5} if rng.random() < 0.3 else {},
            }
            for _ in range(rng.randint(1, 6))
        ]
        files = {
            "domain.yml": {"responses": {"utter_it": [{"text": soup(rng, some_slots(rng))}]}},
            "nlg.yml": {"nlg": {"utter_it": {"examples": examples}}},
        }
        write_bot(tmp_path, {name: json.dumps(content) for name, content in files.items()})
        response = load_bot(tmp_path).responses["utter_it"]
        (script,) = response.scripts
        synthesiser = Synthesiser(build_lattice(response, script, language), script.examples, rng)
        for example in script.examples:
            assert synthesiser.draw(example.act, 1), (seed, example)
        for _ in range(4):
            act = script.act_for(
                dict.fromkeys(some_slots(rng), "x") | {"dogs": rng.choice([True, False, None])}
            )
            for tokens in synthesiser.draw(act, 3):
                said = set(detokenize(tokens).slots)
                assert act.named().keys() - {"dogs"} - script.units.keys() <= said <= act.named().keys(), seed


def test_any_small_corpus_can_be_prepared(monkeypatch):
    monkeypatch.setattr(build, "_SYNTHETIC_ACTS", 5)
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        corpus = []
        for _ in range(rng.randint(1, 8)):
            slots = rng.choices(SLOTS, k=rng.randint(0, 4))
            items = [f"{slot}={slot}{at}" for at, slot in enumerate(slots)]
            items += rng.sample(["dogs=yes", "dogs=no", "food", "area=dontcare"], rng.randint(0, 1))
            text = (
                soup(rng, [f"{slot}{at}" for at, slot in enumerate(slots)]).replace("{", "").replace("}", "")
            )
            corpus.append(Example(parse_act(f"{rng.choice('ab')}({', '.join(items)})"), Wording.plain(text)))
        dataset = build.prepare_small_corpus(corpus, seed)
        assert all(token in dataset.spec.codec.ids for pair in dataset.train for token in pair.tokens)
