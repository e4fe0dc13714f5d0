"""The plain install works with the lowest versions that it allows, and with today's newest."""

import json
import re
import sys

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from harness import free_port, run, running, write_bot
from installing import plain_install
from serving import OFFER, ask, copy_with_model, nlg_request, scrape, send

INSTALLED = """
import json
from importlib.metadata import distributions, requires
versions = {each.name.lower().replace("_", "-"): each.version for each in distributions()}
print(json.dumps([requires("rasa-neural-nlg"), versions]))
"""
JINJA = {"responses": {"utter_sum": [{"text": "{{ bill + 1 }}", "metadata": {"template": "jinja"}}]}}


@pytest.fixture(scope="module", params=["lowest", "newest"])
def python(request, tmp_path_factory):
    if request.param == "lowest":
        return request.getfixturevalue("lowest_python")
    return plain_install(sys.executable, "highest", tmp_path_factory.mktemp("newest"))


@pytest.fixture(scope="module")
def bot(example_bot, tmp_path_factory):
    bot = copy_with_model(example_bot, tmp_path_factory.mktemp("versions"))
    return write_bot(bot, {"data/jinja.yml": JINJA})


def test_the_lowest_environment_holds_each_lower_bound(lowest_python, tmp_path):
    required, versions = json.loads(run([lowest_python, "-c", INSTALLED], cwd=tmp_path).stdout)
    bounds = {
        each.name: Version(clause.version)
        for each in map(Requirement, required)
        if not each.marker or each.marker.evaluate({"python_version": "3.10", "extra": ""})
        for clause in each.specifier
        if clause.operator == ">="
    }
    assert "sanic" in bounds and {name: Version(versions[name]) for name in bounds} == bounds


def test_the_command_line_helps_refuses_and_reviews(python, bot, tmp_path):
    def command(*words):
        return run([python, "-m", "rasa_neural_nlg", *words], cwd=tmp_path, check=False)

    assert "review" in command("--help").stdout and "workers" in command("serve", "--help").stdout
    refused = command("serve", "--port", "x")
    assert refused.returncode == 2 and "Traceback" not in refused.stderr
    assert re.search(r"Combinations: [1-9]", command("review", bot, "--limit", 2).stdout)
    assert "train extra" in command("train", bot).stderr  # by then it has packed its data


def test_the_server_searches_formats_renders_and_counts(python, bot, tmp_path):
    port = free_port()
    command = [python, "-m", "rasa_neural_nlg", "serve", bot, "--port", port]
    with running(command, port, cwd=tmp_path) as server:
        assert ask(server, "utter_offer", {"x": float("nan")}, OFFER)["neural_nlg"] == {"source": "model"}
        assert "€14.50" in ask(server, "utter_cost", {"name": "Zizzi", "bill": 14.5})["text"]
        assert ask(server, "utter_sum", {"bill": 2})["text"] == "3"
        assert b"Zizzi" in send(port, "/playground/try", nlg_request("utter_offer", {}, OFFER)).body
        assert scrape(server)["rasa_nlg_fallbacks_total", "internal_error"] == 0
        assert "Traceback" not in server.log
