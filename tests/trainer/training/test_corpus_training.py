"""Training on corpora that the product has never seen, with slot names of their own."""

import json
import random
from dataclasses import replace

import pytest

from harness import rasa_nlg
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.constraints import OpenConstraints
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.generator.unseen import Splitter
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.trainer.corpus.corpus_style import language_of
from rasa_neural_nlg.trainer.corpus.delexicalise import delexicalise
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus

HEATING = {"yes": ["is heated", "has heating"], "no": ["is not heated", "has no heating"]}
GRADES = {"g1": "is quite basic", "g2": "is truly luxurious"}


def row(rng):
    hut, view = f"Hut {rng.choice('ABCDEFGH')}{rng.randrange(100)}", f"Peak {rng.randrange(100, 999)}"
    warm, grade, kit = (
        rng.choice(list(HEATING)),
        rng.choice(list(GRADES)),
        rng.sample(["ropes", "maps", "skis", "tea"], 2),
    )
    clauses = {
        f"view={view}": f"faces {view}",
        f"warm={warm}": rng.choice(HEATING[warm]),
        f"grade={grade}": GRADES[grade],
        f"kit=[{', '.join(kit)}]": f"offers {' and '.join(kit)}",
    }
    slots = rng.sample(list(clauses), rng.randint(1, 2))
    return {
        "act": f"show(hut={hut}, {', '.join(slots)})",
        "text": f"{hut} {' and '.join(map(clauses.get, slots))}.",
    }


def corpus(path, count, extra=()):
    rng = random.Random(0)
    path.write_text("".join(json.dumps(each) + "\n" for each in [*(row(rng) for _ in range(count)), *extra]))
    return path


def model(path, preset=None, steps=200):
    dataset, recipe = prepare_corpus(path, None, None, preset, 0)
    small = replace(recipe, embedding=24, hidden=32, learning_rate=0.02, fewest_steps=steps, most_steps=steps)
    build_model(dataset, small, path.parent / "model", device="cpu")
    return dataset, Generator.load(path.parent / "model")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    faulty = [
        {"act": "show(hut=Hut Z, warm=yes)", "text": "Hut Z is not heated."},
        {"act": "show(hut=Hut Z, view=Peak 1)", "text": "Hut Z is there."},
    ]
    return model(corpus(tmp_path_factory.mktemp("large") / "huts.jsonl", 400, faulty))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return model(corpus(tmp_path_factory.mktemp("small") / "huts.jsonl", 40))


def test_it_works_out_which_values_are_said_in_words(large):
    entries = {("kit", entry) for entry in ("ropes", "maps", "skis", "tea")}
    assert large[0].spec.rules.worded == {("grade", "g1"), ("grade", "g2"), *entries}


def test_a_sentence_that_belies_its_act_is_not_trained_on(large):
    dataset, _ = large
    for act, tokens in [*dataset.train, *dataset.valid]:
        assert " there" not in tokens
        assert "warm=yes" not in str(act) or " not" not in tokens


@pytest.mark.parametrize(
    ("text", "is_accepted"),
    [
        ("Hut 1 is heated.", True),
        ("Hut 1 is not heated.", False),
        ("Hut 1 is.", False),
        ("It is heated.", False),
        ("Hut 1 is heated and is truly luxurious.", False),
    ],
)
def test_the_constraints_read_meaning(large, text, is_accepted):
    spec = large[0].spec
    machine = OpenConstraints(spec.rules, parse_act("show(hut=Hut 1, warm=yes)"), spec.codec)
    assert (
        machine.accepts(spec.codec.token_ids(tokenize(delexicalise(text, {"hut": "Hut 1"})))) == is_accepted
    )


@pytest.mark.parametrize("size", ["large", "small"])
def test_an_unseen_combination_is_said_in_full(size, request):
    _, generator = request.getfixturevalue(size)
    act = parse_act("show(hut=Le Refuge, view=the {glacier}, warm=no, grade=g2, kit=[soap, wax, oil])")
    (sentences,) = generator.sentences([act], top=5)
    assert sentences
    for text in sentences:
        assert all(part in text for part in ("Le Refuge", "the {glacier}", "luxurious", "soap, wax and oil"))
        assert any(phrase in text for phrase in ("not heated", "no heating")) and "basic" not in text


@pytest.mark.parametrize("size", ["large", "small"])
def test_a_slot_that_training_never_showed_is_named_rather_than_dropped(size, request):
    _, generator = request.getfixturevalue(size)
    ((text,),) = generator.sentences([parse_act("show(hut=Nest, warm=yes, bed_count=12)")])
    assert "Nest" in text and "bed count: 12" in text


def test_a_slot_that_its_act_type_never_asked_for_is_named(large):
    ((text,),) = large[1].sentences([parse_act("show(hut[Nest], warm[yes], view[])")])
    assert "heat" in text and text.endswith(", view: ?.")


def test_a_value_in_words_that_nothing_could_show_is_named(tmp_path):
    extra = [{"act": "show(hut=Hut 1, dogs=dontcare)", "text": "Hut 1 is whatever."}] * 2
    spec = prepare_corpus(corpus(tmp_path / "huts.jsonl", 200, extra), None, None, None, 0)[0].spec
    (part,) = Splitter(spec, spec.rules).split(parse_act("show(hut=Nest, dogs=dontcare)"))
    assert "dontcare" in spec.codec.known["dogs"] and part.extra == ", dogs: dontcare"


def test_a_value_with_only_a_hint_is_named_where_the_sentence_lacks_that(tmp_path):
    extra = [{"act": f"show(hut=Hut 1, dogs={n})", "text": f"Hut 1 takes {n} dogs."} for n in range(2, 22)]
    extra += [{"act": "show(hut=Hut 1)", "text": "Hut 1 has no dogs yet."}] * 10
    extra += [{"act": "show(hut=Hut 1, dogs=none)", "text": f"Hut 1 w{n} dogs."} for n in range(6)]
    spec = prepare_corpus(corpus(tmp_path / "huts.jsonl", 200, extra), None, None, None, 0)[0].spec
    (part,) = Splitter(spec, spec.rules).split(parse_act("show(hut=Nest, dogs=none)"))
    assert str(part.complete(Wording.plain("It bars dogs."))) == "It bars dogs."
    assert str(part.complete(Wording.plain("It is."))) == "It is, dogs: none."


def texts_trained_on(tmp_path, extra):
    dataset, _ = prepare_corpus(corpus(tmp_path / "huts.jsonl", 200, extra), None, None, None, 0)
    return {"".join(tokens).strip() for _, tokens in dataset.train}


def test_the_rest_of_a_value_that_acts_cut_short_is_not_learned(tmp_path):
    extra = [
        {"act": f"open(hut=Hut {n}, day=May {n})", "text": f"Hut {n} opens on May {n}, {2000 + n} at noon."}
        for n in range(10, 30)
    ] + [{"act": f"rate(stars={n})", "text": f"It has {n}/10 stars."} for n in range(1, 10)]
    texts = texts_trained_on(tmp_path, extra)
    assert {text for text in texts if "opens" in text} == {"{hut} opens on {day} at noon."}
    assert "It has {stars}/10 stars." in texts


def test_a_usual_sentence_that_leaves_out_a_slot_is_completed(tmp_path):
    extra = [
        {"act": f"show(hut=Hut {n}, cook=Chef {n}, view=Peak {n})", "text": f"Chef {n} runs Hut {n}."}
        for n in range(10)
    ]
    texts = texts_trained_on(tmp_path, extra)
    assert {text for text in texts if "runs" in text} == {"{cook} runs {hut} and faces {view}."}


def test_a_slot_that_no_sentence_says_is_named_and_repeats_are_thinned(tmp_path):
    extra = [{"act": f"no_other(hut=Hut {n})", "text": "There is no other."} for n in range(400)]
    dataset, generator = model(corpus(tmp_path / "huts.jsonl", 200, extra))
    assert generator.sentences([parse_act("no_other(hut=Nest)")]) == [["There is no other, hut: Nest."]]
    assert dataset.spec.rules.unsaid == {("no_other", "hut")}
    assert sum(" other" in tokens for _, tokens in dataset.train) == 50


def test_a_statement_and_a_question_never_seen_together_are_said_one_after_the_other(tmp_path):
    extra = [{"act": "ask(day)", "text": "Which day?"}, {"act": "ask(beds)", "text": "How many beds?"}] * 20
    extra += [{"act": f"ask(day) note(hut=Hut {n})", "text": f"Hut {n} it is. When?"} for n in range(20)]
    _, generator = model(corpus(tmp_path / "huts.jsonl", 200, extra))
    acts = [parse_act(f"ask({slot}) note(hut=Nest)") for slot in ("day", "beds")]
    assert generator.sentences(acts) == [["Nest it is. When?"], ["Nest it is. How many beds?"]]


def test_an_act_with_nothing_known_gets_no_words_of_another(large):
    assert large[1].sentences([parse_act("warn(bed_count=12)")]) == [["warn, bed count: 12"]]


def test_a_slot_that_the_network_would_never_say_is_still_said(large):
    dataset, generator = large
    network, codec = generator.writer.network, dataset.spec.codec

    class Reluctant:
        encode = network.encode

        def step(self, *inputs):
            scores, state = network.step(*inputs)
            scores[:, codec.ids[" {view}"]] -= 60
            return scores, state

    ((text,),) = Generator(dataset.spec, Reluctant()).sentences([parse_act("show(hut=Nest, view=Peak 1)")])
    assert "Peak 1" in text


def test_a_preset_decodes_without_constraints_and_trains_on_everything(tmp_path):
    dataset, generator = model(corpus(tmp_path / "huts.jsonl", 100), "nlg-lm-tv")
    assert not generator.spec.decoding.constrained and len(dataset.train) + len(dataset.valid) == 100
    assert generator.sentences([parse_act("show(hut=Nest, view=the sea)")]) == [["Nest faces the sea."]]
    assert generator.sentences([parse_act("show(hut=Nest, kit=[tea, wax])")]) == [["Nest offers tea, wax."]]


@pytest.mark.parametrize(
    ("preset", "text", "reranks"),
    [
        ("nlg-lm-e2e", "{name} is a pub near {near}, usb yes.", False),
        ("nlg-lm-tv", "{name} is a {eatType} near {near}, usb yes.", False),
        ("ld-sc-lstm", "{name} is a {eatType} near {near}, usb yes.", True),
    ],
)
def test_a_preset_has_its_papers_slots_and_decoding(tmp_path, preset, text, reranks):
    example = {
        "act": "name[Uno], eatType[pub], near[Due], hasusbport[yes]",
        "text": "Uno is a pub near Due, usb yes.",
    }
    dataset, _ = prepare_corpus(corpus(tmp_path / "pubs.jsonl", 0, [example] * 3), None, None, preset, 0)
    assert "".join(dataset.train[0].tokens).strip() == text and dataset.spec.decoding.reranks == reranks


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("call 415-555 0100 now", {"phone": "4155550100"}, "call {phone} now"),
        ("it is moderately priced", {"price": "moderate"}, "it is {price} priced"),
        ("at 385 9th st", {"address": "385 9th street"}, "at {address}"),
        ("2.5 kg and 2 ports", {"ports": "2"}, "2.5 kg and {ports} ports"),
        ("a tv with a a eco rating", {"ecorating": "a"}, "a tv with a {ecorating} eco rating"),
        ("Thai House is Thai", {"food": "thai", "name": "thai house"}, "{name} is {food}"),
    ],
)
def test_values_are_found_as_writers_spell_them(text, values, expected):
    assert str(delexicalise(text, values, loosely=True)) == expected


def test_the_commands_train_transfer_generate_and_evaluate(tmp_path):
    data, out, text = corpus(tmp_path / "huts.jsonl", 12), tmp_path / "model", tmp_path / "text.txt"
    text.write_text("the hut is warm\nthe view is fine\n")
    rasa_nlg("train", data, "--out", out, "--arch", "transfer-ld-sc-lstm", "--pretrain", text)
    scores = json.loads(rasa_nlg("evaluate", data, "--model", out, "--json", "--no-meteor").stdout)
    assert scores["bleu"] > 50 and scores["slot_error"]["rate"] == 0


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Restaurace se nachází na náměstí a hodí se na oběd a večeři.", "cs"),
        ("O restaurante fica na praça e serve o almoço e o jantar.", "pt"),
    ],
)
def test_a_language_is_not_taken_for_one_that_shares_its_short_words(text, language):
    assert language_of([Example(parse_act("tell()"), Wording.plain(text))]) == language
