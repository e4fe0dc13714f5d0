"""The Python API."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rasa_neural_nlg
from harness import run
from rasa_neural_nlg import DialogueAct, Item, Model, UserError


@pytest.fixture(scope="module")
def model(example_bot):
    return Model(str(example_bot / "models" / "nlg"))


def test_an_act_gives_distinct_sentences_with_its_values(model):
    sentences = model.generate("offer(name=Zizzi) inform(cuisine=Thai, area=old town, price=low)", top=2)
    assert len(set(sentences)) == 2
    assert all(value in sentence for sentence in sentences for value in ("Zizzi", "Thai", "old town", "low"))


def test_a_built_act_carries_any_text_as_a_value(model):
    name = 'A), inform(area="x" {area}'
    assert name in model.generate(DialogueAct((Item("offer", "name", name),)))[0]


def test_batches_and_threads_agree_with_single_calls(model):
    acts = [
        f"offer(name=N{n}) inform({slot}=v{n})" for n in range(8) for slot in ("area", "price", "landmark")
    ]
    with ThreadPoolExecutor(4) as pool:
        single = list(pool.map(model.generate, acts))
    assert model.generate_batch(iter(acts)) == single
    assert all(len(sentences) == 1 for sentences in single)


def test_an_act_that_the_model_cannot_say_gives_no_sentence(model):
    assert model.generate("cancel(order=12)") == []


def test_mistakes_are_named(model, tmp_path):
    with pytest.raises(UserError, match="missing"):
        Model(tmp_path / "missing")
    with pytest.raises(UserError, match="cannot read the act"):
        model.generate("offer(")
    with pytest.raises(ValueError, match="top"):
        model.generate("offer(name=A)", top=0)
    with pytest.raises(TypeError, match="several acts"):
        model.generate_batch("offer(name=A)")


def test_exports_load_only_when_used():
    assert [
        getattr(rasa_neural_nlg, name).__name__ for name in rasa_neural_nlg.__all__
    ] == rasa_neural_nlg.__all__
    assert not hasattr(rasa_neural_nlg, "missing")
    modules = run([sys.executable, "-c", "import sys, rasa_neural_nlg; print(*sys.modules)"]).stdout.split()
    assert not {"numpy", "onnxruntime", "sanic"} & set(modules)
