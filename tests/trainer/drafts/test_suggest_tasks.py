"""What `suggest` asks for beside rewordings, and the order of what it keeps. The LLM is scripted."""

import pytest
from data.exports.logs import predicted, write_log

from harness import write_bot
from rasa_neural_nlg import Request, Responder, Turn
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.bot.proposals import Status
from rasa_neural_nlg.compose.edits import with_edits
from rasa_neural_nlg.compose.material import Passage
from rasa_neural_nlg.trainer.drafts import questions
from rasa_neural_nlg.trainer.drafts.logged import import_conversations
from rasa_neural_nlg.trainer.drafts.session import Session
from rasa_neural_nlg.trainer.drafts.suggestions import suggest
from rasa_neural_nlg.trainer.sources.project import read_evidence

BOOKING = {
    "domain.yml": {"responses": {"utter_booked": [{"text": "Your table is booked for {day}."}]}},
    "nlg.yml": {
        "nlg": {
            "utter_booked": {
                "examples": [
                    "Your table is booked for {day} at {time}.",
                    {
                        "text": "We have a table outside for you on {day} at {time}.",
                        "slots": {"outside": True},
                    },
                ]
            }
        }
    },
}


@pytest.fixture(autouse=True)
def no_parser(monkeypatch):
    monkeypatch.setattr(questions, "parser_for", lambda language: None)


class Llm:
    """Gives the next of the answers that are listed under some words of the prompt."""

    def __init__(self, answers):
        self.answers, self.prompts = {words: iter(texts) for words, texts in answers.items()}, []

    def complete(self, messages):
        self.prompts.append(prompt := messages[-1][1])
        return next((next(texts, None) for words, texts in self.answers.items() if words in prompt), None)


def session_after(folder, llm, count=1):
    suggest(bot := load_bot(folder), llm, (), count, again=False)
    return Session(bot, read_evidence(bot))


def approve_all_but_typing(session):
    """Returns what the author was asked to type."""
    missing = []
    for question in session.all_questions():
        if question.missing:
            missing.append(question.missing)
            session.skip(question.draft)
        else:
            assert session.decide(question.draft, Status.APPROVED)
    return missing


def test_a_sentence_that_the_author_would_have_to_type_is_drafted_and_asked_about_first(tmp_path):
    llm = Llm({"is true, and": ["Your table is outside."], "is false, and": ["You will sit indoors."]})
    write_bot(tmp_path, BOOKING)
    before = Session(bot := load_bot(tmp_path), read_evidence(bot))
    assert before.next_edit().missing[0] == "outside"
    assert approve_all_but_typing(session_after(tmp_path, llm)) == []

    def said(**slots):
        request = Request("utter_booked", {"day": "Friday", **slots})
        return {Responder.load(tmp_path, seed=seed).respond(request).message["text"] for seed in range(5)}

    assert said(outside=True) == {"Your table is booked for Friday. Your table is outside."}
    assert said(outside=False) == {"Your table is booked for Friday. You will sit indoors."}
    assert said() == {"Your table is booked for Friday."}


@pytest.mark.parametrize(
    "answer",
    ["It is outside at {time}.", "It is outside, for £5.", "Is outside all right?", "It is not outside."],
)
def test_such_a_sentence_says_its_slot_and_nothing_else(tmp_path, answer):
    session = session_after(write_bot(tmp_path, BOOKING), Llm({"is true, and": [answer]}))
    assert ("outside", "true") in approve_all_but_typing(session)


def test_a_question_with_one_wording_gets_a_second_which_is_said_when_it_is_repeated(tmp_path):
    responses = {
        "utter_ask_port": [{"text": "Please name your port."}],
        "utter_ask_day": [{"text": "Which day?"}, {"text": "On what day?"}],
        "utter_bye": [{"text": "Have a calm crossing."}],
    }
    llm = Llm(
        {
            "Ask for the same thing": ["Tell me where you are sailing to."],
            "Reword": ["Kindly name your port."],
        }
    )
    approve_all_but_typing(session_after(write_bot(tmp_path, {"domain.yml": {"responses": responses}}), llm))
    assert [each.splitlines()[1] for each in llm.prompts if "same thing" in each] == [
        "Please name your port."
    ]
    responder = Responder.load(tmp_path)
    first, second = (responder.plan(Request("utter_ask_port", turn=Turn(attempt))) for attempt in (1, 2))
    assert {str(each.wording) for each in first.options} == {
        "Please name your port.",
        "Kindly name your port.",
    }
    assert [str(each.wording) for each in second.options] == ["Tell me where you are sailing to."]


def test_the_most_different_draft_comes_first_and_its_near_copy_last(tmp_path):
    write_bot(
        tmp_path, {"domain.yml": {"responses": {"utter_go": [{"text": "Collect your ticket at the kiosk."}]}}}
    )
    slight, far = "Please get your ticket at the kiosk.", "The kiosk is where your tickets are handed out."
    copy = "The kiosk is where tickets are handed out."
    session = session_after(tmp_path, Llm({"Reword": [slight, copy, far]}), count=3)
    assert [each.text for each in session.wordings] == [far, slight, copy]


def test_an_added_sentence_never_opens_a_reply_though_it_begins_as_its_example_does():
    added = Passage("We have it outside.", leads=False)
    _, kept = with_edits(Passage("We have a table outside for you."), [added])
    assert (kept.text, kept.leads) == (added.text, False)


def test_equally_used_logged_wording_comes_most_different_first(tmp_path):
    write_bot(
        tmp_path, {"domain.yml": {"responses": {"utter_go": [{"text": "Collect your ticket at the kiosk."}]}}}
    )
    texts = ["Collect your ticket at our kiosk.", "The kiosk is where tickets are handed out."]
    log = write_log(tmp_path / "log", [[each for text in texts for each in predicted("utter_go", text)]] * 3)
    import_conversations(bot := load_bot(tmp_path), [log], 3)
    assert [each.text for each in Session(bot, read_evidence(bot)).wordings] == texts[::-1]
