"""A slow search holds up no other request. The example bot's model stands in for one that searches."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from harness import PATIENCE, free_port, running
from rasa_neural_nlg import NeuralNLG
from rasa_neural_nlg.generator.generator import Generator, NotReady
from rasa_neural_nlg.server import searches
from serving import OFFER, ask, eventually, nlg_request, scrape, send

SLOW = OFFER | {"name": "Slow Food", "cuisine": "sushi"}
MODEL, TEMPLATE = {"source": "model"}, {"source": "template"}
HOLDING_SERVER = """
import pathlib, sys, time
from rasa_neural_nlg.cli.main import main
from rasa_neural_nlg.generator.generator import Generator, NotReady

gate, candidates = pathlib.Path(sys.argv.pop()), Generator.candidates

def held(self, act, script, *, wait):
    if "sushi" in str(act):
        if not wait:
            raise NotReady
        gate.touch()
        while gate.exists():
            time.sleep(0.01)
    return candidates(self, act, script, wait=wait)

Generator.candidates, Generator.has_material = held, lambda self, script: False
main()
"""


@pytest.mark.parametrize("path", ["/nlg", "/playground/try"])
def test_the_server_answers_while_a_search_is_held(example_bot, tmp_path, path):
    port, gate = free_port(), tmp_path / "held"
    command = [sys.executable, "-c", HOLDING_SERVER, "serve", example_bot, "--port", port, gate]
    with ThreadPoolExecutor() as client, running(command, port) as server:
        ask(server, "utter_offer", {}, OFFER)
        slow = client.submit(send, port, path, nlg_request("utter_offer", {}, SLOW))
        eventually(gate.exists)
        assert ask(server, "utter_offer", {}, OFFER)["neural_nlg"] == MODEL
        assert not slow.done()
        while not slow.done():  # the playground asks for the act twice
            gate.unlink(missing_ok=True)
        assert slow.result().status == 200 and b"Slow Food" in slow.result().body
        metrics = scrape(server)
    assert metrics["rasa_nlg_replies_total", "model"] == (3 if path == "/nlg" else 2)
    assert metrics["rasa_nlg_replies_total", "template"] == 0


def test_in_rasas_process_others_pass_a_held_search_and_too_many_get_the_template(
    example_bot, monkeypatch, caplog
):
    release, candidates = threading.Event(), Generator.candidates

    def held(self, act, script, *, wait):
        if "sushi" in str(act):
            if not wait:
                raise NotReady
            assert release.wait(PATIENCE / 10)
        return candidates(self, act, script, wait=wait)

    monkeypatch.setattr(Generator, "candidates", held)
    monkeypatch.setattr(Generator, "has_material", lambda self, script: False)
    monkeypatch.setattr(searches, "MAX_WAITING", 3)
    plugin = NeuralNLG(SimpleNamespace(kwargs={"bot": example_bot}))
    tracker = SimpleNamespace(
        events=[], current_slot_values=dict, latest_message=None, get_latest_input_channel=str
    )

    async def source(arguments):
        return (await plugin.generate("utter_offer", tracker, "rest", **arguments))["neural_nlg"]

    async def converse():
        await source(OFFER)
        waiting = [asyncio.create_task(source(SLOW)) for _ in range(3)]
        await asyncio.sleep(0)
        assert (await source(OFFER), await source(SLOW)) == (MODEL, TEMPLATE)
        assert not any(each.done() for each in waiting)
        release.set()
        assert await asyncio.gather(*waiting) == [MODEL] * 3
        assert await source(SLOW) == MODEL

    asyncio.run(converse())
    assert caplog.text.count("too many searches") == 1
