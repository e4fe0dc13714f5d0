"""`suggest` against a scripted server that speaks the OpenAI chat API on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from harness import EXAMPLE_BOT, free_port, rasa_nlg, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.trainer.drafts.draft import Flaw
from rasa_neural_nlg.trainer.drafts.ledger import Ledger
from rasa_neural_nlg.trainer.drafts.privacy import ProjectText
from rasa_neural_nlg.trainer.drafts.prompts import opening, tasks_for
from rasa_neural_nlg.trainer.drafts.reference import references_of
from rasa_neural_nlg.trainer.drafts.suggestions import checked

TEXTS = {
    "utter_fare": "A ticket to {port} costs £12 at https://ferry.example/buy.",
    "utter_ask_port": "Where are you sailing to?",
    "utter_full": "There is no room on that boat.",
}


class Chat(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200, {"data": [{"id": "small"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], body))
        if len(self.server.seen) == self.server.fails_at:
            return self.answer(500, {"error": "out of memory"})
        text = body["messages"][-1]["content"].splitlines()[1]
        return self.answer(200, {"choices": [{"message": {"content": f"Well, {text[0].lower()}{text[1:]}"}}]})

    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def llm():
    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        server.seen, server.fails_at, server.url = [], None, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(tmp_path):
    return write_bot(tmp_path, {"domain.yml": {"responses": {k: [{"text": v}] for k, v in TEXTS.items()}}})


def reference_for(folder, name):
    bot = load_bot(folder)
    return references_of(bot, ProjectText(bot))[name]


@pytest.mark.parametrize(
    ("response", "answer", "flaw"),
    [
        ("utter_fare", '"Sail to {port} for £12: https://ferry.example/buy"', None),
        ("utter_ask_port", "<think>Hm.</think>\nWhich port do you need?", None),
        ("utter_full", "Sorry, that boat doesn't have room.", None),
        ("utter_fare", "Sail to {harbour} for £12: https://ferry.example/buy", Flaw.PLACEHOLDER),
        ("utter_fare", "Sail there for £12: https://ferry.example/buy", Flaw.PLACEHOLDER),
        ("utter_full", "There is no room, {name}.", Flaw.PLACEHOLDER),
        ("utter_fare", "Sail to {port} for £15: https://ferry.example/buy", Flaw.FACT),
        ("utter_fare", "Sail to {port} for £12: https://ferry.example/pay", Flaw.FACT),
        ("utter_fare", "Sail to {port} for £12.", Flaw.FACT),
        ("utter_full", "There is room on that boat.", Flaw.NEGATION),
        ("utter_ask_port", "Where are you not sailing to?", Flaw.NEGATION),
        ("utter_ask_port", "You are sailing somewhere.", Flaw.QUESTION),
        ("utter_full", "Is there no room on that boat?", Flaw.QUESTION),
        ("utter_full", "There is no room on the Titanic.", Flaw.NAME),
        ("utter_full", "Here you go:\nThat boat has no room.", Flaw.NOT_A_REPLY),
        ("utter_full", "there is no room on that boat", Flaw.UNCHANGED),
    ],
)
def test_a_draft_is_kept_only_if_it_changes_nothing_that_matters(folder, response, answer, flaw):
    reference = reference_for(folder, response)
    result = checked(answer, tasks_for(reference, 1)[0], reference)
    assert (result if isinstance(result, Flaw) else None) is flaw


def test_placeholders_that_touch_stay_together(tmp_path):
    write_bot(tmp_path, {"domain.yml": {"responses": {"utter_owed": [{"text": "You owe {sign}{sum}."}]}}})
    reference = reference_for(tmp_path, "utter_owed")
    (task,) = tasks_for(reference, 1)
    assert checked("Please pay {sign}{sum}.", task, reference).response == "utter_owed"
    assert checked("Please pay {sign} in {sum}.", task, reference) is Flaw.PLACEHOLDER


def test_combinations_that_no_example_covers_are_asked_for():
    reference = reference_for(EXAMPLE_BOT, "utter_offer")
    tasks = {task.copied.union(dict(task.values)): task for task in tasks_for(reference, 99)[99:]}
    assert tasks.keys().isdisjoint(example.slots for example in reference.examples)
    task = tasks[frozenset({"name", "area", "terrace"})]
    assert task.values == (("terrace", "true"),)
    assert checked("{name} has a terrace and lies in the {area}.", task, reference).values == task.values
    assert checked("{name} has no terrace and lies in the {area}.", task, reference) is Flaw.CONTRADICTS_SLOT


def test_the_prompt_names_the_bots_language(folder):
    write_bot(folder, {"config.yml": {"language": "nl"}})
    ((_, system),) = opening(load_bot(folder))
    assert "in Dutch" in system and TEXTS["utter_full"] in system


def test_it_sends_only_the_authors_text_and_writes_waiting_proposals(folder, llm):
    logged = {"text": "That boat has no berth.", "origin": "conversations", "status": "approved"}
    write_bot(folder, {"nlg.proposals.yml": {"proposals": {"utter_full": [logged]}}})
    done = rasa_nlg("suggest", folder, "--llm", llm.url, env={"RASA_NLG_LLM_KEY": "sesame"})
    assert "Proposed 3 wordings for 3 of 3 responses." in done.stdout
    assert "Well, where are you sailing to?" in [each.fields["text"] for each in Ledger(folder).waiting()]
    assert {(path, key, body["model"]) for path, key, body in llm.seen} == {
        ("/v1/chat/completions", "Bearer sesame", "small")
    }
    assert "berth" not in str(llm.seen)


def test_it_goes_on_after_an_interruption_and_asks_again_after_an_edit(folder, llm):
    command = ["suggest", folder, "--llm", f"{llm.url}/v1/", "--count", 1]
    llm.fails_at = 3
    assert "answered 500" in rasa_nlg(*command, check=False).stderr
    assert len(Ledger(folder).waiting()) == 2
    assert "Skipped 2" in rasa_nlg(*command).stdout
    assert (len(Ledger(folder).waiting()), len(llm.seen)) == (3, 4)
    domain = folder / "domain.yml"
    domain.write_bytes(domain.read_bytes().replace(b"12", b"14"))
    rasa_nlg(*command)
    assert len(llm.seen) == 5 and "£14" in llm.seen[-1][2]["messages"][-1]["content"]


@pytest.mark.parametrize(("url", "cause"), [("http://127.0.0.1:{}", "cannot reach"), ("{}", "takes a URL")])
def test_a_wrong_url_is_named(folder, url, cause):
    assert cause in rasa_nlg("suggest", folder, "--llm", url.format(free_port()), check=False).stderr
    assert not (folder / "nlg.proposals.yml").exists()
