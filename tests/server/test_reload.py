"""Edits and new models reach a running server, and broken ones do not."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import serve, write_bot
from rasa_neural_nlg.plan import Reason, Request
from rasa_neural_nlg.responder import Responder
from rasa_neural_nlg.server import live
from rasa_neural_nlg.server.live import LiveResponder
from serving import DOMAIN, OFFER, ask, copy_with_model, eventually, health, scrape, small_bot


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
        write_bot(bot, {"nlg.yml": "slots: {name: {labels: {t1: Ada}}}"})
        eventually(lambda: hello(server) == "You are Ada.")
        write_bot(bot, {"data/new/responses.yml": "responses: {utter_hello: [text: 'It is {name}.']}"})
        eventually(lambda: hello(server) == "It is Ada.")
        (bot / "nlg.yml").unlink()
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
        assert ask(server, "utter_offer", {}, OFFER)["text"] == "Zizzi now serves Thai food in the old town."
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


def test_a_fault_in_the_responder_still_gives_the_template(bot, monkeypatch, caplog):
    def fail(self, request):
        raise KeyError(request.slots["name"])

    monkeypatch.setattr(Responder, "plan", fail)
    reply = asyncio.run(LiveResponder(bot).respond(Request("utter_hello", {"name": "Ada"})))
    assert (reply.message["text"], reply.reason) == ("Your name is Ada.", Reason.INTERNAL_ERROR)
    assert "KeyError" in caplog.text and "Ada" not in caplog.text
