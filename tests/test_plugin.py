"""The plain install beside real Rasa 3.6: its pins, the in-process class, and the server on Rasa's Sanic."""

import asyncio
import json
import sys
from types import SimpleNamespace

import pytest

from harness import CONVERSATION, TURNS, chat, free_port, run, running, start_rasa, tracker, write_bot
from installing import copy_source
from rasa_neural_nlg import NeuralNLG, Request, Responder, UserError
from serving import OFFER, ask, copy_with_model, eventually, nlg_request, scrape, send, small_bot


@pytest.fixture(scope="module")
def beside_rasa(rasa_python, tmp_path_factory):
    """What pip would add to Rasa's environment. It goes into a folder of its own, for PYTHONPATH."""
    folder = tmp_path_factory.mktemp("beside")
    source = copy_source(folder / "source")
    pip = [sys.executable, "-m", "pip", "--python", rasa_python, "--quiet"]
    run([*pip, "install", "--dry-run", "--report", folder / "report.json", source])
    planned = [each["metadata"] for each in json.loads((folder / "report.json").read_text())["install"]]
    pins = [f"{each['name']}=={each['version']}" for each in planned if each["name"] != "rasa-neural-nlg"]
    run([*pip, "install", "--no-deps", "--no-compile", "--target", folder / "packages", source, *pins])
    return SimpleNamespace(
        added={canonical(each["name"]) for each in planned},
        present={
            canonical(each["name"]) for each in json.loads(run([*pip[:-1], "list", "--format=json"]).stdout)
        },
        env={"PYTHONPATH": str(folder / "packages")},
    )


@pytest.fixture(scope="module")
def bot(example_bot, tmp_path_factory):
    return copy_with_model(example_bot, tmp_path_factory.mktemp("plugin"))


@pytest.fixture(scope="module")
def rasa(rasa_python, rasa_model, action_server, bot, beside_rasa):
    endpoints = {"nlg": {"type": "rasa_neural_nlg.NeuralNLG"}, "action_endpoint": {"url": action_server}}
    with start_rasa(rasa_python, rasa_model, endpoints, cwd=bot, env=beside_rasa.env) as rasa:
        yield rasa


def canonical(name):
    return name.lower().replace("_", "-").replace(".", "-")


def test_the_plain_install_changes_none_of_rasas_packages(beside_rasa):
    assert {"rasa", "sanic", "numpy"} <= beside_rasa.present
    assert "onnxruntime" in beside_rasa.added and "torch" not in beside_rasa.added
    assert sorted(beside_rasa.added & beside_rasa.present) == [], (
        "pip would replace these: bound what needs them"
    )


def test_real_rasa_holds_the_example_conversation_in_process(rasa, bot):
    delivered = [message["text"] for text in CONVERSATION for message in chat(rasa.url, "diner", text)]
    scripted = [pair for turn in TURNS for pair in turn["bot"].items()]
    logged = [event["metadata"] for event in tracker(rasa.url, "diner")["events"] if event["event"] == "bot"]
    responder = Responder.load(bot)
    for text, (response, values), metadata in zip(delivered, scripted, logged, strict=True):
        plan = responder.plan(Request(response, {}, values))
        assert text in [responder.text(plan, option.wording) for option in plan.options]
        assert metadata["neural_nlg"] == {"source": "template" if plan.reason else "model"}
    assert "model" in [metadata["neural_nlg"]["source"] for metadata in logged]


def test_in_process_replies_do_not_repeat(rasa):
    heard = [chat(rasa.url, "polite", "thanks")[0]["text"] for _ in range(8)]
    assert heard == heard[:2] * 4 and heard[0] != heard[1]


def test_an_edit_reaches_rasa_with_no_retraining(rasa, bot):
    assert chat(rasa.url, "leaver", "bye")
    domain = (bot / "domain.yml").read_text()
    write_bot(bot, {"domain.yml": domain.replace("Goodbye!", "Farewell!")})
    eventually(lambda: chat(rasa.url, "leaver", "bye")[0]["text"] == "Farewell!")


@pytest.mark.parametrize("workers", [1, 2])
def test_the_server_runs_on_the_sanic_that_rasa_pins(
    rasa_python, beside_rasa, example_bot, tmp_path, workers
):
    port = free_port()
    command = [
        rasa_python,
        "-m",
        "rasa_neural_nlg",
        "serve",
        example_bot,
        "--port",
        port,
        "--workers",
        workers,
    ]
    with running(command, port, cwd=tmp_path, env=beside_rasa.env) as server:
        assert ask(server, "utter_offer", {"x": float("nan")}, OFFER)["neural_nlg"] == {"source": "model"}
        assert send(port, "/nlg", b"{").status == 400
        assert send(port, "/nlg", b"{", {"Content-Length": str(2**30)}).status == 413
        assert [send(port, path).status for path in ("/playground", "/health", "/nlg", "/")] == [
            200,
            200,
            405,
            404,
        ]
        assert send(port, "/playground", None, {"Host": "rebound.example"}).status == 403
        assert b"Zizzi" in send(port, "/playground/try", nlg_request("utter_offer", {}, OFFER)).body
        assert scrape(server)["rasa_nlg_replies_total", "model"] == 1
        server.process.terminate()
        assert server.process.wait() == 0 and "Traceback" not in server.log


def test_pros_channel_object_and_stack_are_understood(tmp_path):
    """Pro needs a licence to run, so its two objects are stand-ins with the methods that its source has."""
    variation = {"text": "{{ context.flow_id }}", "channel": "sms", "metadata": {"template": "jinja"}}
    write_bot(tmp_path, {"domain.yml": {"responses": {"utter_x": [variation]}}})
    nlg = NeuralNLG(endpoint_config=SimpleNamespace(kwargs={"bot": str(tmp_path)}), domain=None)
    stack = SimpleNamespace(as_dict=lambda: [{"flow_id": "pay"}])
    state, sms = (
        SimpleNamespace(
            events=[],
            current_slot_values=dict,
            stack=stack,
            latest_message=None,
            get_latest_input_channel=str,
        ),
        SimpleNamespace(name=lambda: "sms"),
    )
    first = asyncio.run(nlg.generate("utter_x", state, sms, domain_responses={}))
    first["metadata"].clear()  # Rasa may change a reply, and that must not reach the next one
    assert asyncio.run(nlg.generate("utter_x", state, sms)) == variation | {
        "text": "pay",
        "neural_nlg": {"source": "template"},
    }
    assert asyncio.run(nlg.generate("utter_restart", state, sms)) is None


def test_an_unknown_setting_is_refused(tmp_path):
    with pytest.raises(UserError, match="unknown key 'modle'"):
        NeuralNLG(SimpleNamespace(kwargs={"bot": str(small_bot(tmp_path)), "modle": "x"}))
