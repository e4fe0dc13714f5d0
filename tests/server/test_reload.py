"""Edits and new models reach a running server, and broken ones do not."""

import asyncio
import gc
import os
import shutil
import signal
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import serve, write_bot
from rasa_neural_nlg.plan import Reason, Request
from rasa_neural_nlg.responder import Responder
from rasa_neural_nlg.server import live
from rasa_neural_nlg.server.live import LiveResponder
from serving import DOMAIN, OFFER, ask, copy_with_model, eventually, health, scrape, small_bot, workers_of

LABELS = "slots: {name: {labels: {t1: Ada}}}"


def hello(server):
    return ask(server, "utter_hello", {"name": "t1"})["text"]


def offer_source(server):
    return ask(server, "utter_offer", {}, OFFER)["neural_nlg"]["source"]


@pytest.fixture
def bot(tmp_path):
    return small_bot(tmp_path)


def test_edits_to_each_kind_of_file_are_served(bot):
    with serve(bot) as server:
        assert hello(server) == "Your name is t1."
        write_bot(bot, {"domain.yml": DOMAIN.replace("Your name is", "You are")})
        eventually(lambda: hello(server) == "You are t1.")
        write_bot(bot, {"nlg.yml": LABELS})
        eventually(lambda: hello(server) == "You are Ada.")
        write_bot(bot, {"data/new/responses.yml": "responses: {utter_hello: [text: 'It is {name}.']}"})
        eventually(lambda: hello(server) == "It is Ada.")
        (bot / "nlg.yml").unlink()
        eventually(lambda: "nlg.yml: this file was deleted" in health(server)["problems"].get("project", ""))
        assert (hello(server), health(server)["status"]) == ("It is Ada.", "stale")
        write_bot(bot, {"nlg.yml": "{}"})
        eventually(lambda: hello(server) == "It is t1.")


def test_a_swapped_link_counts_as_an_edit(tmp_path):
    """Kubernetes updates a mounted ConfigMap in this way."""
    write_bot(tmp_path, {"one/domain.yml": DOMAIN, "two/domain.yml": DOMAIN.replace("Your", "That")})
    (tmp_path / "current").symlink_to("one")
    (tmp_path / "next").symlink_to("two")
    with serve(tmp_path / "current") as server:
        assert hello(server) == "Your name is t1."
        (tmp_path / "next").replace(tmp_path / "current")
        eventually(lambda: hello(server) == "That name is t1.")


def test_a_broken_file_leaves_the_last_good_state_and_shows(bot):
    with serve(bot) as server:
        for broken, cause in (
            ("responses:\n  a: 'open", "domain.yml:2"),
            ("", "no responses"),
            (b"\xff", "UTF-8"),
        ):
            write_bot(bot, {"domain.yml": broken})
            eventually(lambda cause=cause: cause in health(server)["problems"].get("project", ""))
            eventually(lambda cause=cause: cause in server.log)
            assert (hello(server), health(server)["status"]) == ("Your name is t1.", "stale")
        assert scrape(server)[("rasa_nlg_stale",)] == 1
        write_bot(bot, {"domain.yml": DOMAIN})
        eventually(lambda: health(server)["status"] == "ok" and scrape(server)[("rasa_nlg_stale",)] == 0)


def test_a_response_that_vanished_is_served_until_restart(bot):
    renamed = DOMAIN.replace("utter_hello", "utter_hi").partition("    - text: Goodbye.")[0]
    with serve(bot) as server:
        health(server)
        write_bot(bot, {"domain.yml": renamed})
        eventually(lambda: ask(server, "utter_hi"))
        assert hello(server) == "Your name is t1."
        assert ask(server, "utter_bye")["text"] in ("Goodbye.", "See you.")
    with serve(bot) as server:
        assert ask(server, "utter_hello") == {}


def test_no_request_is_dropped_while_workers_reload(bot):
    def ask_until_edited(_):
        heard = []
        eventually(lambda: heard.extend(hello(server) for _ in range(50)) or set(heard[-50:]) == {"New t1."})
        return set(heard)

    with serve(bot, "--workers", 2) as server, ThreadPoolExecutor(3) as pool:
        health(server)
        clients = pool.map(ask_until_edited, range(3))
        write_bot(bot, {"domain.yml": DOMAIN.replace("Your name is", "New")})
        assert set().union(*clients) == {"Your name is t1.", "New t1."}


def test_a_replaced_worker_serves_the_last_good_wording_while_a_file_is_broken(bot):
    with serve(bot, "--workers", 2) as server:
        health(server)
        write_bot(bot, {"domain.yml": DOMAIN.replace("Your name is", "New")})
        eventually(lambda: server.log.count("Reloaded the project") >= 3)  # each worker, and their supervisor
        write_bot(bot, {"domain.yml": "responses: ["})
        eventually(lambda: server.log.count("stays in service") >= 3)
        killed = set(workers_of(server))
        for worker in killed:
            os.kill(worker, signal.SIGKILL)
        eventually(lambda: len(set(workers_of(server)) - killed) == 2)
        assert {hello(server) for _ in range(10)} == {"New t1."}
        assert health(server)["status"] == "stale" and scrape(server)[("rasa_nlg_stale",)] == 1
        write_bot(bot, {"domain.yml": DOMAIN})
        eventually(lambda: hello(server) == "Your name is t1.")


def test_models_come_and_go_apart_from_the_project(example_bot, tmp_path):
    bot = copy_with_model(example_bot, tmp_path)
    model = bot / "models" / "nlg"
    shutil.rmtree(bot / "models")
    with serve(bot) as server:
        assert offer_source(server) == "template"
        shutil.copytree(example_bot / "models", bot / "models")
        eventually(lambda: offer_source(server) == "model")
        for file in model.iterdir():
            file.write_bytes(file.read_bytes()[:-9])
        eventually(lambda: "model" in health(server)["problems"])
        assert offer_source(server) == "model"
        domain = (bot / "domain.yml").read_text()
        write_bot(bot, {"domain.yml": domain.replace("{name} serves", "{name} now serves")})
        eventually(lambda: offer_source(server) == "template")
        assert "children" in ask(server, "utter_offer", {}, OFFER)["text"]
        assert "utter_offer: it was edited after training" in server.log


class Polls:
    """Stands in for the stop event and the clock: each poll moves the time on, and takes one step."""

    def __init__(self, *steps):
        self.steps, self.now = list(steps), 0.0

    def monotonic(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds
        if self.steps:
            self.steps.pop(0)()
            return False
        return True


def test_a_file_is_read_only_once_it_has_settled(bot, monkeypatch):
    def write(words):
        return lambda: write_bot(bot, {"domain.yml": f"responses: {{utter_a: [text: {words}]}}"})

    def rest():
        pass

    polls = Polls(write("One"), rest, write("One two"), rest, write("One two three"), rest, rest, rest)
    monkeypatch.setattr(live, "time", polls)
    responder, served = LiveResponder(bot), []
    responder._follow(
        polls, lambda: served.append(responder.responder.respond(Request("utter_a")).message["text"])
    )
    assert served == ["One two three"]


@pytest.fixture
def after_writing(bot, monkeypatch):
    """Writes files, or deletes those given as None, and has a responder read the change."""
    monkeypatch.setattr(live, "SETTLE_SECONDS", 0)

    def change(responder, files):
        write_bot(bot, {name: content or "" for name, content in files.items()})
        for name in [name for name, content in files.items() if content is None]:
            (bot / name).unlink()
        for _ in range(2):
            responder.poll(lambda: None)
        return responder

    return change


@pytest.mark.parametrize("nothing", [None, "", "# A comment.\n", "---\n"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("nlg.yml", LABELS), ("nlg.proposals.yml", "proposals: {}"), ("config.yml", "language: de")],
)
def test_a_lost_settings_file_is_not_served_until_it_is_dropped_on_purpose(
    bot, after_writing, name, content, nothing
):
    responder = after_writing(LiveResponder(bot), {name: content})
    last_good = responder.responder
    problem = after_writing(responder, {name: nothing}).problems["project"]
    assert problem.startswith(f"{bot / name}: this file was {'deleted' if nothing is None else 'emptied'}.")
    assert "write {} in it, or restart" in problem
    assert after_writing(responder, {"domain.yml": DOMAIN + "\n"}).responder is last_good
    assert LiveResponder(bot).problems == {}
    assert after_writing(responder, {name: "{}"}).problems == {} and responder.responder is not last_good
    assert after_writing(responder, {name: nothing}).problems == {}


def test_a_file_that_only_rasas_yaml_reads_is_guarded_too(bot, after_writing):
    responder = LiveResponder(write_bot(bot, {"nlg.yml": r'{"never": ["\ud83d\ude00"]}'}))
    assert "emptied" in after_writing(responder, {"nlg.yml": ""}).problems["project"]


def test_a_model_folder_that_holds_no_model_yet_is_no_problem(bot, after_writing):
    assert after_writing(LiveResponder(bot), {"models/nlg/.gitkeep": ""}).problems == {}


def test_a_model_that_is_removed_stays_in_service(example_bot, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "SETTLE_SECONDS", 0)
    responder = LiveResponder(bot := copy_with_model(example_bot, tmp_path))
    shutil.rmtree(bot / "models")
    for _ in range(2):
        responder.poll(lambda: None)
    assert responder.responder.generator and "no such model folder" in responder.problems["model"]


def test_an_edit_of_the_same_length_is_seen_on_windows(bot, after_writing, monkeypatch):
    def as_on_windows(path, **options):
        status = os.stat(path, **options)  # noqa: PTH116
        fields = {name: getattr(status, name) for name in dir(status) if name.startswith("st_")}
        return SimpleNamespace(**fields | {"st_ctime_ns": 1})  # there, the time of its creation

    os.utime(bot / "domain.yml", (0, 0))
    monkeypatch.setattr(Path, "stat", as_on_windows)
    responder = after_writing(LiveResponder(bot), {"domain.yml": DOMAIN.replace("Your", "That")}).responder
    assert responder.respond(Request("utter_hello", {"name": "Ada"})).message["text"] == "That name is Ada."


def test_a_fault_in_the_responder_still_gives_the_template(bot, monkeypatch, caplog):
    def fail(self, request):
        raise KeyError(request.slots["name"])

    monkeypatch.setattr(Responder, "plan", fail)
    reply = asyncio.run(LiveResponder(bot).respond(Request("utter_hello", {"name": "Ada"})))
    assert (reply.message["text"], reply.reason) == ("Your name is Ada.", Reason.INTERNAL_ERROR)
    assert "KeyError" in caplog.text and "Ada" not in caplog.text


def test_nothing_keeps_a_replaced_bot_alive(example_bot):
    responder = Responder.load(example_bot)
    generator, offer = responder.generator, responder.bot.responses["utter_offer"]
    responder.respond(Request("utter_offer", {}, OFFER))
    replaced = [weakref.ref(each) for each in (responder.bot, offer.scripts[0].composer, offer.writing.style)]
    del responder, offer
    gc.collect()
    assert generator and [each() for each in replaced] == [None] * 3
