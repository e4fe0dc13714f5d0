"""The screen, with its real model. The first run downloads that, as the command's notice says to."""

import os
import sys
from pathlib import Path

import pytest
from data.exports.logs import predicted, write_log

from harness import run, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.trainer import hub
from rasa_neural_nlg.trainer.drafts.draft import Draft, Flaw
from rasa_neural_nlg.trainer.drafts.entailment import DEFAULT_MODEL, MODEL_VARIABLE, Entailment
from rasa_neural_nlg.trainer.drafts.ledger import Ledger
from rasa_neural_nlg.trainer.drafts.logged import import_conversations
from rasa_neural_nlg.trainer.drafts.privacy import ProjectText
from rasa_neural_nlg.trainer.drafts.reference import references_of
from rasa_neural_nlg.trainer.drafts.screen import Screen
from rasa_neural_nlg.trainer.drafts.suggestions import suggest

SECRET = "quillfeather"
DOMAIN = """
slots: {door: {type: text}}
responses:
  utter_cancel:
    - text: You can cancel for free if you tell us before noon.
  utter_urgent:
    - text: Da es dringend ist, wird Ticket {ticket} bevorzugt bearbeitet.
  utter_offer:
    - text: "{name} is a restaurant."
  utter_door:
    - text: The code for {door} is ${STAFF_CODE}.
    - text: Door {door} is open.
"""
OFFER = {"text": "{name} is near {landmark} and has a terrace.", "slots": {"terrace": True}}
GOOD, DROPPED = "You can cancel for free if you notify us before noon.", "You can cancel free of charge."


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFF_CODE", SECRET)
    files = {"domain.yml": DOMAIN, "nlg.yml": {"nlg": {"utter_offer": {"examples": [OFFER]}}}}
    return load_bot(write_bot(tmp_path / "bot", files))


@pytest.fixture(scope="module")
def downloaded():
    from huggingface_hub import hf_hub_download

    return [hf_hub_download(DEFAULT_MODEL, name) for name in hub.FILES]


@pytest.fixture
def shown(downloaded, monkeypatch):
    """Turns the model on, and collects the texts that it is shown."""
    texts, least = [], Entailment.least
    monkeypatch.delenv(MODEL_VARIABLE)
    monkeypatch.setattr(Entailment, "least", lambda self, *pairs: texts.extend(pairs) or least(self, *pairs))
    return texts


class Llm:
    def __init__(self, *answers):
        self.answers = iter(answers)

    def complete(self, messages):
        return next(self.answers)


def waiting(bot):
    return [each.fields["text"] for each in Ledger(bot.folder).waiting()]


@pytest.mark.parametrize(
    ("response", "text", "values", "passes"),
    [
        ("utter_cancel", "You can cancel for free if you tell us before noon, and get a voucher.", (), False),
        ("utter_cancel", "Cancelling is free. " * 200, (), False),
        ("utter_urgent", "Wegen der Dringlichkeit bearbeiten wir Ticket {ticket} bevorzugt.", (), True),
        (
            "utter_urgent",
            "Obwohl es dringend ist, wird Ticket {ticket} nicht bevorzugt bearbeitet.",
            (),
            False,
        ),
        ("utter_offer", "It is close to {landmark}.", (), True),
        ("utter_offer", "It is far from {landmark}.", (), False),
        ("utter_offer", "It has no terrace.", (("terrace", "false"),), True),
        ("utter_offer", "It has a terrace.", (("terrace", "false"),), False),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_draft_passes_only_if_it_means_the_same(bot, shown, response, text, values, passes):
    reference = references_of(bot, ProjectText(bot))[response]
    flaw = Screen().flaw(Draft(response, text, "llm", values), reference)
    assert flaw is (None if passes else Flaw.MEANING)


def test_an_llms_drafts_are_screened(bot, shown):
    report = suggest(bot, Llm(DROPPED, GOOD), ["utter_cancel"], 2, again=False)
    assert waiting(bot) == [GOOD]
    assert f"1  {Flaw.MEANING.value} (utter_cancel)" in report and "not screened" not in report


def test_logged_wording_is_screened_but_not_once_it_waits(bot, shown, tmp_path):
    log = write_log(
        tmp_path / "log", [predicted("utter_cancel", GOOD) + predicted("utter_cancel", DROPPED)] * 3
    )
    assert f"3  {Flaw.MEANING.value}" in import_conversations(bot, [log], 3)
    assert waiting(bot) == [GOOD]
    shown.clear()
    import_conversations(bot, [log], 3)
    assert DROPPED in str(shown) and GOOD not in str(shown)


def test_the_model_sees_no_value_of_a_variable_or_a_slot(bot, shown, tmp_path):
    texts = [f"Door B7 is open with {SECRET}.", "Door B7 is unlocked."]
    events = [event for text in texts for event in predicted("utter_door", text, door="B7")]
    events += predicted("utter_cancel", f"Say {SECRET} before noon to cancel for free.")
    report = import_conversations(bot, [write_log(tmp_path / "log", [events] * 3)], 3)
    suggest(bot, Llm("For {door}, the code is $⟦STAFF_CODE⟧."), ["utter_door"], 1, again=False)
    assert Flaw.VARIABLE.value in report
    assert "unlocked" in str(shown) and "STAFF_CODE" in str(shown)
    assert SECRET not in str(shown) and "B7" not in str(shown)


@pytest.mark.parametrize("lacking", ["extra", "model", "weights"])
def test_without_the_model_one_line_says_what_to_do(bot, monkeypatch, tmp_path, lacking):
    name = str(write_bot(tmp_path / "model", {"config.json": "{"})) if lacking == "weights" else "our/model"
    monkeypatch.setenv(MODEL_VARIABLE, name)
    if lacking == "extra":
        monkeypatch.setattr(hub, "find_spec", lambda name: None)
    report = suggest(bot, Llm(DROPPED, GOOD), ["utter_cancel"], 2, again=False)
    (line,) = [each for each in report.splitlines() if "not screened" in each]
    fix = {
        "extra": "pip install '.[screen]'",
        "model": "Run: hf download our/model ",
        "weights": "Cannot load",
    }
    assert fix[lacking] in line and len(waiting(bot)) == 2


WATCHED = """
import sys
connections = []
watched = ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in watched and connections.append(event))
from rasa_neural_nlg.trainer.drafts.entailment import load_entailment
print(load_entailment().least(("It is open.", "It is open.")) > 0.5, connections)
print(sys.modules["huggingface_hub.constants"].HF_HUB_DISABLE_TELEMETRY)
"""


def test_the_model_makes_no_connection_and_leaves_nothing_in_the_home_folder(
    downloaded, tmp_path, monkeypatch
):
    for name in os.environ.keys() - {"PATH", "LD_LIBRARY_PATH", "PYTEST_CURRENT_TEST", "OMP_NUM_THREADS"}:
        monkeypatch.delenv(name)
    env = {"HOME": str(tmp_path), "HF_HUB_CACHE": str(Path(downloaded[0]).parents[3])}
    assert run([sys.executable, "-c", WATCHED], env=env).stdout == "True []\nTrue\n"
    assert list(tmp_path.rglob("*")) == []
