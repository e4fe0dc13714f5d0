"""`suggest` against a scripted server that speaks the OpenAI chat API on loopback."""

import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from harness import EXAMPLE_BOT, free_port, rasa_nlg, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.drafts import llm as llm_module
from rasa_neural_nlg.trainer.drafts import suggestions
from rasa_neural_nlg.trainer.drafts.draft import Flaw
from rasa_neural_nlg.trainer.drafts.ledger import Ledger
from rasa_neural_nlg.trainer.drafts.llm import Llm
from rasa_neural_nlg.trainer.drafts.privacy import ProjectText
from rasa_neural_nlg.trainer.drafts.prompts import opening, tasks_for
from rasa_neural_nlg.trainer.drafts.reference import references_of
from rasa_neural_nlg.trainer.drafts.screen import Screen
from rasa_neural_nlg.trainer.drafts.suggestions import checked, suggest

TEXTS = {
    "utter_fare": "A ticket to {port} costs £12 at https://ferry.example/buy.",
    "utter_ask_port": "Where are you sailing to?",
    "utter_full": "There is no room on that boat.",
}


class Chat(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(str(self.headers))
        self.answer(200, {"data": [{"id": "small"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], body))
        self.server.headers.append(str(self.headers))
        if scripted := self.server.script.get(len(self.server.seen)):
            return self.answer(*scripted)
        text = body["messages"][-1]["content"].splitlines()[-1 if len(body["messages"]) == 1 else 1]
        return self.answer(200, {"choices": [{"message": {"content": f"Well, {text[0].lower()}{text[1:]}"}}]})

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())


@pytest.fixture
def llm():
    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        server.script = {}  # by the number of the request: what to answer instead
        server.seen, server.headers, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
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
def test_without_the_model_a_draft_is_kept_only_if_it_changes_nothing_that_matters(
    folder, response, answer, flaw
):
    reference = reference_for(folder, response)
    result = checked(answer, tasks_for(reference, 1)[0], reference)
    assert (result if isinstance(result, Flaw) else Screen().flaw(result, reference)) is flaw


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
    assert done.stdout.count("Drafts were not screened") == 1


def test_it_goes_on_after_an_interruption_and_asks_again_after_an_edit(folder, llm):
    command = ["suggest", folder, "--llm", f"{llm.url}/v1/", "--count", 1]
    llm.script[4] = (400, {"error": "too long"})
    assert "answered 400" in rasa_nlg(*command, check=False).stderr
    assert len(Ledger(folder).waiting()) == 2
    assert "Skipped 2" in rasa_nlg(*command).stdout
    assert (len(Ledger(folder).waiting()), len(llm.seen)) == (3, 5)
    domain = folder / "domain.yml"
    domain.write_bytes(domain.read_bytes().replace(b"12", b"14"))
    rasa_nlg(*command)
    assert len(llm.seen) == 6 and "£14" in llm.seen[-1][2]["messages"][-1]["content"]


def test_answers_that_wait_for_a_slow_save_outlast_an_error(folder, llm, monkeypatch):
    monkeypatch.setattr(suggestions, "_QUICK_SAVE", 0)
    monkeypatch.setattr(suggestions, "_WORK_PER_SAVE", 1e9)
    bot, client, llm.script[4] = load_bot(folder), Llm(llm.url, "small", None), (400, {"error": "too long"})
    with pytest.raises(UserError, match="answered 400"):
        suggest(bot, client, (), 1, False)
    assert len(Ledger(folder).waiting()) == 2
    assert "Proposed 1 wording for 1 of 3" in suggest(bot, client, (), 1, True)
    assert len(Ledger(folder).waiting()) == 3


@pytest.mark.parametrize(("url", "cause"), [("http://127.0.0.1:{}", "cannot reach"), ("{}", "takes a URL")])
def test_a_wrong_url_is_named(url, cause, monkeypatch):
    monkeypatch.setattr(llm_module, "_RETRIES", 0)
    with pytest.raises(UserError, match=cause):
        Llm(url.format(free_port()), None, None)


HELLO = [("user", "Hello.")]


def choice(finish_reason="stop", **message):
    return 200, {"choices": [{"message": {"role": "assistant", **message}, "finish_reason": finish_reason}]}


def test_nothing_but_the_model_and_the_messages_is_sent_by_default(llm):
    assert Llm(f"{llm.url}/v2/chat/completions?api-version=1", None, None).complete(HELLO) == "Well, hello."
    ((path, key, body),) = llm.seen
    assert (path, key, body.keys()) == ("/v2/chat/completions?api-version=1", None, {"model", "messages"})


def test_max_tokens_is_sent_under_the_name_that_the_server_takes(folder, llm):
    llm.script[1] = (
        400,
        {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens'."}},
    )
    assert (
        "Proposed 3" in rasa_nlg("suggest", folder, "--llm", llm.url, "--count", 1, "--max-tokens", 99).stdout
    )
    limits = [{key: body[key] for key in body if "tokens" in key} for _, _, body in llm.seen]
    assert limits == [{"max_tokens": 99}, *[{"max_completion_tokens": 99}] * 4]


def test_it_waits_as_long_as_retry_after_says(llm, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    llm.script[1] = (429, {}, {"Retry-After": "37"})
    assert Llm(llm.url, "small", None).complete(HELLO) == "Well, hello."
    assert sum(pauses) == pytest.approx(37, abs=1)


@pytest.mark.parametrize(
    "answer",
    [
        choice(),
        choice(content=None, refusal="No."),
        choice("length", content="Well, where"),
        choice("content_filter", content="Well, where"),
        (200, {"choices": [{"finish_reason": "stop"}]}),
        (200, {"choices": []}),
    ],
)
def test_a_response_is_finished_only_once_it_has_had_a_whole_answer(folder, llm, answer):
    llm.script = dict.fromkeys([1, 2, 3], answer)  # both answers for one response, and one for the next
    bot, client = load_bot(folder), Llm(llm.url, "small", None)
    report = suggest(bot, client, (), 2, again=False)
    assert "for 2 of 3 responses" in report and "cut off or empty for 1 response," in report
    report = suggest(bot, client, (), 2, again=False)
    assert "for 1 of 1 response" in report and "Skipped 2" in report


def test_an_answer_in_parts_is_read_without_its_thoughts(llm):
    llm.script[1] = choice(content=[{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hi."}])
    assert Llm(llm.url, "small", None).complete(HELLO) == "Hi."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, {"error": "sesame is wrong"}), "answered 401. Put a valid key"),
        ((404, {"error": "no model for sesame"}), "no model for ***"),
        ((200, {"error": {"message": "no credit"}}), "no credit"),
        ((200, b"<html>", {"Content-Type": "text/html"}), "does not answer as"),
        ((200, b"{"), "does not answer as"),
        ((200, {"name": "another service"}), "does not answer as"),
    ],
)
def test_a_refusal_is_named_without_the_key(llm, answer, cause):
    llm.script[1] = answer
    with pytest.raises(UserError) as error:
        Llm(llm.url, "small", "sesame").complete(HELLO)
    assert cause in str(error.value) and "sesame" not in str(error.value)


@pytest.mark.parametrize("key", [None, "sesame"])
def test_no_variable_of_openais_and_no_proxy_is_used(llm, key, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{llm.url}/elsewhere")
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, llm.url)  # a request through it would have a whole URL as its path
        monkeypatch.delenv(name.replace("http", "no").replace("HTTP", "NO"), raising=False)
    Llm(llm.url, None, key).complete(HELLO)
    assert [request[:2] for request in llm.seen] == [("/v1/chat/completions", key and f"Bearer {key}")]
    assert len(llm.headers) == 2 and "private" not in str(llm.headers)
    assert os.environ["OPENAI_API_KEY"] == "private"


def test_a_redirect_is_not_followed(llm):
    llm.script[1] = (307, {}, {"Location": f"{llm.url}/elsewhere"})
    with pytest.raises(UserError, match="answered 307"):
        Llm(llm.url, "small", None).complete(HELLO)
    assert len(llm.seen) == 1
