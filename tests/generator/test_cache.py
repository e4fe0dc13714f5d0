"""Cached and shared-out candidates are those that a fresh search gives, and hold no value."""

import gc
from itertools import product

import pytest

from harness import DATA
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.generator import cache, writer
from rasa_neural_nlg.generator.generator import Generator, NotReady

MODEL = DATA / "format-1" / "corpus-model"
CLAUSES = (["", ", view=the pier"], ["", ", warm=yes", ", warm=no"], ["", ", grade=g1", ", grade=g2"])
ACTS = [parse_act(f"show(hut=Secret Hut{''.join(each)})") for each in product(*CLAUSES) if any(each)]


def test_cached_candidates_equal_a_fresh_search_whatever_came_before():
    busy = Generator.load(MODEL)
    for act in ACTS:
        fresh = Generator.load(MODEL).candidates(act)
        assert busy.candidates(act) == busy.candidates(act, wait=False) == fresh
    assert any(map(busy.candidates, ACTS))


def test_worker_processes_write_the_same_sentences(monkeypatch):
    monkeypatch.setattr(writer, "_SHARE", 1)
    assert Generator.load(MODEL).sentences(ACTS, 3, workers=2) == Generator.load(MODEL).sentences(ACTS, 3)


def test_what_is_kept_is_bounded_and_holds_no_value(monkeypatch):
    expected = Generator.load(MODEL).sentences(ACTS)
    monkeypatch.setattr(cache, "_LATEST", 3)
    generator = Generator.load(MODEL)
    assert generator.sentences(ACTS) == expected
    with pytest.raises(NotReady):
        generator.candidates(ACTS[0], wait=False)
    assert len(generator._cache._latest) == 3
    kept = repr(generator._cache._latest).casefold()
    assert "'hut'" in kept and "secret" not in kept and "pier" not in kept


def test_a_bots_reply_waits_for_no_search_and_leaves_no_value_behind(example_bot):
    responder, name = Responder.load(example_bot), "".join(["Secret", " Place"])
    request = Request("utter_offer", {}, {"name": name, "cuisine": "Thai", "area": "docks"}, waits=False)
    assert responder.respond(request).reason is None
    del request
    gc.collect()
    assert not [each for each in gc.get_referrers(name) if isinstance(each, tuple | dict | list)]
