"""The real server, over HTTP: Rasa's requests, bad ones, limits, metrics and stopping."""

import json
import multiprocessing
import os
import signal
import socket
import sys

import pytest

from harness import DATA, rasa_nlg, run, serve, write_bot
from rasa_neural_nlg import UserError
from rasa_neural_nlg.server import launch
from rasa_neural_nlg.server.wire import MAX_BODY_BYTES, MAX_DEPTH
from serving import OFFER, ask, eventually, health, nlg_request, scrape, send, small_bot, workers_of

POST = b"POST /nlg HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(small_bot(tmp_path_factory.mktemp("small"))) as server:
        yield server


@pytest.fixture(scope="module")
def neural(example_bot):
    with serve(example_bot) as server:
        yield server


def bot_event(response, text):
    return {"event": "bot", "text": text, "metadata": {"utter_action": response}}


def refuses_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_requests_captured_from_rasa_get_their_replies():
    with serve(DATA / "ferry-bot") as server:
        answers = {
            file.stem: send(server.port, "/nlg", file.read_bytes()) for file in DATA.glob("requests/*")
        }
    assert {answer.status for answer in answers.values()} == {200}
    replies = {name: answer.json for name, answer in answers.items()}
    assert (
        replies["custom_action_kwargs"]["text"] == "The next boat to Otter Bay leaves at 14:20 from pier 3."
    )
    assert replies["channel_callback"]["id"] == "ticket_callback"
    assert replies["channel_rest"]["id"] == "ticket_any"
    assert replies["retrieval_intent"]["text"] == "Dogs on a lead travel free."
    assert replies["form_ask"]["buttons"][1]["payload"] == '/inform{"port": "Otter Bay"}'
    assert replies["rich_response"]["custom"] == {"card": "deck", "route": {"to": "Otter Bay"}}
    assert replies["back_undeclared"] == replies["custom_action_undeclared"] == {}


def test_with_no_model_it_says_so_and_serves_templates(server):
    assert ask(server, "utter_hello", {"name": "Ada"})["neural_nlg"] == {"source": "template"}
    assert health(server) == {"status": "ok", "responses": 2, "model": False, "problems": {}}
    assert "there is no model" in server.log


def test_rasa_2_names_the_response_under_template(server):
    request = {"template": "utter_hello", "arguments": {}, "tracker": {"slots": {"name": "Ada"}}}
    assert send(server.port, "/nlg", request).json["text"] == "Your name is Ada."


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (float("nan"), "…"),
        (float("inf"), "…"),
        ({"a": [1]}, "a: 1"),
        *((each, each) for each in ("half \ud83d", 10**400, "\0")),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_whatever_python_can_write_gets_a_reply(server, value, said):
    events = [{"event": "slot", "value": value}, bot_event("utter_bye", "Goodbye.")]
    assert ask(server, "utter_hello", {"name": value}, events=events)["text"] == f"Your name is {said}."
    assert ask(server, "utter_bye", {"name": value}, events=events)["text"] == "See you."


def test_the_tail_of_a_long_conversation_keeps_replies_from_repeating(server):
    filler = [{"event": "user", "text": "utter_bye " * 150, "metadata": None}] * 10_000
    for said, other in (("Goodbye.", "See you."), ("See you.", "Goodbye.")):
        events = [*filler, bot_event("utter_bye", said), bot_event("utter_hello", other), *filler[:20]]
        assert {ask(server, "utter_bye", events=events)["text"] for _ in range(4)} == {other}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b'{"response": "SECRET', "not JSON"),
        (b'{"response": "\xff"}', "UTF-8"),
        (b'["SECRET"]', "Expected `object`"),
        (b'{"response": "SECRET"}', "`tracker`"),
        (b'{"tracker": {}}', "`response`"),
        (b'{"response": 1, "tracker": {}}', "$.response"),
        (b'{"response": "a", "tracker": {"slots": "SECRET"}}', "$.tracker.slots"),
        (b'{"response": "a", "tracker": {"events": [' + b"[" * 10**6, "nested"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_request_gets_400_and_the_cause_but_no_echo(server, body, cause):
    answer = send(server.port, "/nlg", body)
    assert answer.status == 400
    assert cause in answer.json["error"] and b"SECRET" not in answer.body


@pytest.mark.parametrize(("depth", "status"), [(MAX_DEPTH, 200), (MAX_DEPTH + 1, 400)])
def test_nesting_is_limited_as_stated(server, depth, status):
    value = json.loads("[" * depth + "1" + "]" * depth)
    assert send(server.port, "/nlg", nlg_request("utter_hello", {"name": value})).status == status


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    answer = send(server.port, "/nlg", b"{", {"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert (answer.status, "32 MiB" in answer.json["error"]) == (413, True)


def test_a_chunked_body_meets_the_same_limit(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(POST + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n" % (MAX_BODY_BYTES + 1))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_at_the_limit_is_answered(server):
    body = json.dumps(nlg_request("utter_hello", {"name": "Ada"})).encode().ljust(MAX_BODY_BYTES)
    assert send(server.port, "/nlg", body).json["text"] == "Your name is Ada."


def test_a_very_long_value_is_said_whole(neural):
    reply = ask(neural, "utter_offer", {}, OFFER | {"name": "x" * 2_000_000})
    assert reply["neural_nlg"] == {"source": "model"} and "x" * 2_000_000 in reply["text"]


def test_a_slot_that_goes_unsaid_is_named_and_counted(tmp_path):
    nlg = {"nlg": {"utter_hello": {"examples": ["{name} is {age} and in {town}."]}}}
    with serve(write_bot(small_bot(tmp_path), {"nlg.yml": nlg})) as server:
        assert "unsaid" not in ask(server, "utter_hello", {"name": "Ada"})["neural_nlg"]
        assert ask(server, "utter_hello", {"name": "Ada", "age": 9})["neural_nlg"]["unsaid"] == ["age"]
        assert scrape(server)[("rasa_nlg_unsaid_total",)] == 1


def test_a_wrong_path_or_method_names_the_right_one(server):
    for path, status in (("/", 404), ("/nlg", 405)):
        answer = send(server.port, path)
        assert (answer.status, "POST /nlg" in answer.json["error"]) == (status, True)


def test_metrics_add_up_over_workers_and_outlive_one(example_bot):
    with serve(example_bot, "--workers", 2) as server:
        health(server)
        eventually(lambda: len(workers_of(server)) == 2)
        first, second = workers_of(server)
        for paused in (first, second):  # so that each worker must answer a share
            os.kill(paused, signal.SIGSTOP)
            for _ in range(5):
                ask(server, "utter_offer", {}, OFFER)
            ask(server, "utter_missing")
            send(server.port, "/nlg", b"{")
            os.kill(paused, signal.SIGCONT)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: len(set(workers_of(server)) - {first}) == 2)
        metrics = scrape(server)
    assert metrics["rasa_nlg_replies_total", "model"] == 10
    assert metrics["rasa_nlg_replies_total", "template"] == 2
    assert metrics["rasa_nlg_fallbacks_total", "unknown_response"] == 2
    assert metrics["rasa_nlg_refusals_total", "400"] == 2
    assert (
        metrics["rasa_nlg_reply_seconds_bucket", "+Inf"] == metrics[("rasa_nlg_reply_seconds_count",)] == 12
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_a_request_under_way_finish(tmp_path, workers):
    body = json.dumps(nlg_request("utter_hello", {"name": "Ada"})).encode()
    with serve(small_bot(tmp_path), "--workers", workers) as server:
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body))
            assert b"100 Continue" in connection.recv(100)
            server.process.terminate()
            eventually(lambda: refuses_connections(server.port))
            connection.sendall(body)
            assert b"Your name is Ada." in connection.makefile("rb").read()
        assert server.process.wait() == 0
        assert "Traceback" not in server.log


def test_workers_do_not_outlive_a_killed_supervisor(tmp_path):
    with serve(small_bot(tmp_path), "--workers", 2) as server:
        assert health(server)["status"] == "ok"
        server.process.kill()
        eventually(lambda: refuses_connections(server.port))


def test_more_workers_than_one_are_refused_where_there_is_no_fork(tmp_path, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["spawn"])
    monkeypatch.delattr(multiprocessing, "get_context")
    with pytest.raises(UserError, match="--workers 2 needs fork"):
        launch.serve(small_bot(tmp_path), port=0, workers=2)


def test_an_empty_model_folder_is_no_model_unless_it_is_named(tmp_path):
    model = small_bot(tmp_path) / "models" / "nlg"
    model.mkdir(parents=True)
    with serve(tmp_path / "bot") as server:
        assert health(server) == {"status": "ok", "responses": 2, "model": False, "problems": {}}
    done = rasa_nlg("serve", tmp_path / "bot", "--model", model, "--port", 0, check=False)
    assert done.returncode == 1 and "not a model folder" in done.stderr


def test_a_busy_port_gets_a_short_message(server, tmp_path):
    done = rasa_nlg("serve", small_bot(tmp_path), "--port", server.port, check=False)
    assert done.returncode == 1
    assert (
        done.stderr
        == f"error: port {server.port} is in use. Stop what listens there, or give another --port.\n"
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"domain.yml": "intents: [greet]"}, "no responses"),
        ({"domain.yml": "responses:\n  utter_a:\n  - text: 'open\n"}, "domain.yml:3: broken YAML"),
        ({"domain.yml": "responses: {utter_a: [text: A]}", "models/nlg/stray": ""}, "models/nlg"),
    ],
)
def test_it_refuses_to_start_on_a_broken_project(tmp_path, files, message):
    done = rasa_nlg("serve", write_bot(tmp_path, files), "--port", 0, check=False)
    assert done.returncode == 1
    assert message in done.stderr and done.stderr.count("\n") == 1


def test_serving_imports_neither_torch_nor_the_trainer():
    modules = run([sys.executable, "-c", "import sys, rasa_neural_nlg.server.launch; print(*sys.modules)"])
    assert not {"torch", "rasa", "rasa_neural_nlg.trainer", "jinja2"} & set(modules.stdout.split())
