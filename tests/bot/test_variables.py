"""A value from the environment is in the reply, and nowhere else."""

import pytest
from data.exports.logs import predicted, write_log

from harness import rasa_nlg, write_bot
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.folder import read_folder
from rasa_neural_nlg.review.pages import playground_result
from rasa_neural_nlg.trainer.drafts.suggestions import suggest

SECRET = "quillfeather"
DOMAIN = """
slots: {door: {type: text}, tier: {type: text}}
responses:
  utter_code:
    - text: The code for {door} is ${STAFF_CODE}. Keep it safe.
      buttons:
        - title: Copy ${STAFF_CODE}
          payload: /copy
  utter_raw:
    - text: Raw ${STAFF_CODE} for {door}
    - text: Staff only
      condition:
        - type: slot
          name: tier
          value: ${STAFF_CODE}
  utter_other:
    - text: You said {door}.
"""
NLG = {"nlg": {"utter_code": {"examples": ["Use {door} before {time}."]}, "utter_raw": {"verbatim": True}}}


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFF_CODE", SECRET)
    return write_bot(tmp_path / "bot", {"domain.yml": DOMAIN, "nlg.yml": NLG})


def test_a_reply_has_the_value_as_in_rasa_and_a_users_text_cannot_ask_for_it(bot):
    def message(name, **slots):
        return Responder.load(bot).respond(Request(name, slots)).message

    assert message("utter_code", door="B")["text"] == f"The code for B is {SECRET}. Keep it safe."
    assert message("utter_code", door="B")["buttons"][0]["title"] == f"Copy {SECRET}"
    assert message("utter_raw", door="B")["text"] == f"Raw {SECRET} for B"
    assert message("utter_raw", tier=SECRET)["text"] == "Staff only"
    assert SECRET not in message("utter_other", door="$⟦STAFF_CODE⟧ ${STAFF_CODE}")["text"]


def test_no_model_page_proposal_or_prompt_has_it(bot, tmp_path):
    class Llm:
        def complete(self, messages):
            seen.extend(text for _, text in messages)
            return "Your code for {door} is $⟦STAFF_CODE⟧. Keep it safe."

    logged = predicted("utter_code", f"For B7 the code is {SECRET}. Keep it safe.", door="B7")
    log = write_log(tmp_path / "log", [logged] * 6)
    seen = [playground_result(Responder.load(bot), Request("utter_code", {"door": "B"}))]
    seen.append(suggest(load_bot(bot), Llm(), ["utter_code"], 1, again=False))
    seen.append(rasa_nlg("train", bot, "--conversations", log, "--approve-all").stdout)
    rasa_nlg("review", bot, "--conversations", log, "--out", bot / "page.html")
    spec, _ = read_folder(bot / "models" / "nlg")
    seen += [repr(spec), *(repr(each.composer.material) for each in spec.scripts.values())]
    seen += [path.read_text(errors="replace") for path in bot.rglob("*") if path.is_file()]
    assert "STAFF_CODE" in (bot / "nlg.proposals.yml").read_text() and SECRET not in "".join(seen)
    texts = {
        Responder.load(bot, seed=seed).respond(Request("utter_code", {"door": "B"})).message["text"]
        for seed in range(9)
    }
    assert all(SECRET in text for text in texts)
