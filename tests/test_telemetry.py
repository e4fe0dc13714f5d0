"""No library stores an id or events in the home folder, as ONNX Runtime does before it reports them."""

import os
import sys

import pytest

from harness import rasa_nlg, run, serve, write_bot
from serving import OFFER, ask, copy_with_model

IN_PROCESS = f"""
import asyncio, sys
from types import SimpleNamespace
from rasa_neural_nlg import NeuralNLG
tracker = SimpleNamespace(events=[], current_slot_values=dict,
                          latest_message=None, get_latest_input_channel=str)
reply = asyncio.run(NeuralNLG().generate("utter_offer", tracker, "rest", **{OFFER}))
print(reply["neural_nlg"]["source"], "onnxruntime" in sys.modules)
"""


@pytest.fixture(scope="module")
def bot(example_bot, tmp_path_factory):
    return copy_with_model(example_bot, tmp_path_factory.mktemp("telemetry"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """With a bare environment, since a library may also keep quiet where it sees that it runs in CI."""
    for name in os.environ.keys() - {"PATH", "LD_LIBRARY_PATH", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    home.mkdir()
    return home


def test_training_leaves_nothing(home, tmp_path):
    examples = ["Try {name}.", "Try {name}, which is in {town}."]
    files = {
        "domain.yml": {"responses": {"utter_offer": [{"text": "{name} is in {town}."}]}},
        "nlg.yml": {"nlg": {"utter_offer": {"examples": examples}}},
    }
    done = rasa_nlg("train", write_bot(tmp_path / "bot", files), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert " onnx\n" in done.stderr
    assert list(home.rglob("*")) == []


@pytest.mark.parametrize("workers", [1, 2])
def test_serving_leaves_nothing(bot, home, workers):
    with serve(bot, "--workers", workers, env={"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        assert ask(server, "utter_offer", {}, OFFER)["neural_nlg"] == {"source": "model"}
        assert " onnxruntime\n" in server.log
    assert list(home.rglob("*")) == []


def test_the_in_process_class_leaves_nothing(bot, home):
    assert run([sys.executable, "-c", IN_PROCESS], cwd=bot).stdout == "model True\n"
    assert list(home.rglob("*")) == []
