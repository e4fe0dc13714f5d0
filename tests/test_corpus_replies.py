"""`model:` on a response, with a small made-up corpus."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from harness import check, serve, write_bot
from rasa_neural_nlg import Reason, Request, Responder, UserError
from rasa_neural_nlg.server.live import LiveResponder
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus
from serving import ask

HEATING = {"yes": ["is heated", "has heating"], "no": ["is not heated", "has no heating"]}
ACT = "show(hut={name}, warm={heated}, fee)"


def row(rng):
    hut, fee, warm = f"Hut {rng.randrange(999)}", f"{rng.randrange(999)} francs", rng.choice(list(HEATING))
    clauses = {f"warm={warm}": rng.choice(HEATING[warm]), f"fee={fee}": f"costs {fee}"}
    slots = rng.sample(list(clauses), rng.randint(1, 2))
    text = f"{hut} {' and '.join(map(clauses.get, slots))}."
    return json.dumps({"act": f"show(hut={hut}, {', '.join(slots)})", "text": text})


@pytest.fixture(
    scope="module", params=[("ld-sc-lstm", None), (None, "nlg-lm-tv")], ids=["ld-sc-lstm", "preset"]
)
def model(request, tmp_path_factory):
    rng, folder = random.Random(0), tmp_path_factory.mktemp("huts")
    write_bot(folder, {"huts.jsonl": "\n".join(row(rng) for _ in range(300))})
    dataset, recipe = prepare_corpus(folder / "huts.jsonl", None, *request.param, 0)
    small = replace(recipe, embedding=24, hidden=32, learning_rate=0.02, fewest_steps=150, most_steps=150)
    build_model(dataset, small, folder / "model", device="cpu", report=lambda *_: None)
    return folder / "model"


def bot(folder, model, **entry):
    variation = {"text": "Try {name}.", "buttons": [{"title": "Book", "payload": "/book"}]}
    slots = {name: {"type": "any"} for name in ("name", "heated", "fee")}
    settings = {
        "nlg": {"utter_hut": {"act": ACT, "model": str(model)} | entry},
        "slots": {"fee": {"format": "money", "currency": "EUR"}},
    }
    return write_bot(
        folder, {"domain.yml": {"responses": {"utter_hut": [variation]}, "slots": slots}, "nlg.yml": settings}
    )


def said(folder, **slots):
    responder = Responder.load(folder)
    plan = responder.plan(Request("utter_hut", slots))
    return plan, [responder.text(plan, each.wording) for each in plan.options]


def test_the_server_sends_the_models_sentence_with_the_bots_formats_and_buttons(model, tmp_path):
    with serve(bot(tmp_path, model, always="Book early.")) as server:
        reply = ask(server, "utter_hut", {"name": "Le {Nid}", "heated": False, "fee": 12})
    assert reply["neural_nlg"] == {"source": "model"} and reply["buttons"][0]["title"] == "Book"
    assert reply["text"].startswith("Le {Nid} ") and reply["text"].endswith(". Book early.")
    assert "costs €12.00" in reply["text"] and any(each in reply["text"] for each in HEATING["no"])
    assert check(tmp_path).findings == []


def test_no_sentence_says_an_unset_slot_or_the_opposite(model, tmp_path):
    plan, texts = said(bot(tmp_path, model), name="Nid", heated=True)
    assert plan.reason is None
    assert all(any(each in text for each in HEATING["yes"]) and "costs" not in text for text in texts)


def test_what_the_model_cannot_say_gets_the_responses_own_wording(model, tmp_path):
    plan, texts = said(bot(tmp_path, model), name="Nid", heated="dontcare", fee=3)
    assert (texts, plan.reason, plan.unsaid) == (["Try Nid."], Reason.NO_CANDIDATE, ("heated", "fee"))
    assert said(tmp_path, name="Nid", heated="sometimes")[1] == ["Try Nid."]
    assert said(bot(tmp_path, model, otherwise="Which hut?"), fee=3)[1] == ["Which hut?"]
    assert said(bot(tmp_path, model, never=["costs"]), name="Nid", fee=3)[1] == ["Try Nid."]
    assert said(bot(tmp_path, model), name="x" * 10_001, fee=3)[0].reason is Reason.LONG_VALUE
    deposit = {"examples": ["{name} asks a deposit of {deposit}."]}
    assert said(bot(tmp_path, model, **deposit), name="Nid", fee=3, deposit=9)[0].unsaid == ("deposit",)
    insisting = bot(tmp_path, model, **deposit, must_say=["deposit"])
    assert said(insisting, name="Nid", fee=3, deposit=9)[1] == ["Nid asks a deposit of 9."]
    free = {"text": "{name} is free.", "when": "fee == 0"}
    assert said(bot(tmp_path, model, examples=[free]), name="Nid", fee=0)[1] == ["Nid is free."]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"model": "nowhere"}, "there is no model in"),
        ({"act": "show(hut={name}, price={fee})"}, r"never saw show\(price\). It knows show\(fee\)"),
        ({"act": "show(hut=name)"}, "Write hut={name}"),
    ],
)
def test_a_mistake_names_its_line(model, tmp_path, entry, message):
    with pytest.raises(UserError, match=rf"nlg.yml:\d+: .*{message}"):
        Responder.load(bot(tmp_path, **{"model": model} | entry))


def test_a_model_that_arrives_after_its_entry_is_picked_up(model, tmp_path, monkeypatch):
    monkeypatch.setattr("rasa_neural_nlg.server.live.SETTLE_SECONDS", 0)
    live = LiveResponder(bot(tmp_path, model))
    for change, has_problem in (
        (lambda: bot(tmp_path, "later"), True),
        (lambda: shutil.copytree(model, tmp_path / "later"), False),
    ):
        change()
        for _ in range(4):
            live.poll(lambda: None)
        assert bool(live.problems) == has_problem
