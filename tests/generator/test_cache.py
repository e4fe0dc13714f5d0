"""Stored, cached and shared-out candidates are those that a fresh search gives."""

import random
import sys

import pytest

from harness import run
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.generator import cache
from rasa_neural_nlg.generator.folder import graphs_in, read_folder
from rasa_neural_nlg.generator.generator import Generator, NotReady

VALUES = {
    "cuisine": ["pizza", "sushi", "Thai"],
    "area": ["old town"],
    "price": ["low"],
    "landmark": ["the pier"],
    "kids_welcome": ["true", "false"],
    "terrace": ["true", "false"],
}


@pytest.fixture
def model(example_bot):
    return example_bot / "models" / "nlg"


def offers(count):
    rng = random.Random(0)
    slots = (
        [f"{slot}={rng.choice(values)}" for slot, values in VALUES.items() if rng.random() < 0.6]
        for _ in range(count)
    )
    return [parse_act(f"offer(name=Secret Place) inform({', '.join(each)})") for each in slots if each]


def without_store(model):
    spec, parts = read_folder(model)
    return Generator(spec, graphs_in(parts))


def test_stored_and_cached_candidates_equal_a_fresh_search_whatever_came_before(model):
    stored, reloaded, busy = Generator.load(model), Generator.load(model), without_store(model)
    for act in offers(40):
        fresh = without_store(model).candidates(act)
        assert fresh
        assert stored.candidates(act, wait=False) == reloaded.candidates(act, wait=False) == fresh
        assert busy.candidates(act) == busy.candidates(act, wait=False) == fresh


def test_worker_processes_write_the_same_sentences(model):
    acts = offers(150)
    assert without_store(model).sentences(acts, 3, workers=2) == Generator.load(model).sentences(acts, 3)


def test_what_is_kept_is_bounded_and_holds_no_value(model, monkeypatch):
    monkeypatch.setattr(cache, "_LATEST", 5)
    generator, acts = without_store(model), offers(60)
    assert generator.sentences(acts) == Generator.load(model).sentences(acts)
    with pytest.raises(NotReady):
        generator.candidates(acts[0], wait=False)
    assert len(generator._cache._latest) == 5
    kept = repr(generator._cache._latest).casefold()
    assert "'name'" in kept and "secret" not in kept and "pier" not in kept


def test_a_stored_reply_needs_neither_numpy_nor_onnx_runtime(example_bot):
    program = (
        "import sys, pathlib; from rasa_neural_nlg.responder import *;"
        "request = Request('utter_offer', {}, {'name': 'Nido', 'cuisine': 'Thai'});"
        "print(Responder.load(pathlib.Path(sys.argv[1])).respond(request).message[TAG]['source'],"
        "      *sys.modules.keys() & {'numpy', 'onnxruntime'})"
    )
    assert run([sys.executable, "-c", program, example_bot]).stdout.split() == ["model"]
