import pytest

from harness import write_bot
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.turn import FIRST_TURN


@pytest.fixture
def bot_with(tmp_path):
    """`say = bot_with(variations, entry, **nlg_yml)`, and `say(slot=value)` gives every text of utter_x."""

    def make(variations=(), entry=None, *, others=None, language="en", **settings):
        variations = [{"text": each} if isinstance(each, str) else each for each in variations]
        files = {
            "config.yml": {"language": language},
            "domain.yml": {"responses": {"utter_x": variations}, "slots": {"lang": {"type": "text"}}},
            "nlg.yml": {"nlg": ({"utter_x": entry} if entry else {}) | (others or {}), **settings},
        }
        responder = Responder.load(write_bot(tmp_path, files))

        def say(channel="", turn=FIRST_TURN, **slots):
            request = Request("utter_x", slots, channel=channel, turn=turn)
            say.plan, say.message = responder.plan(request), responder.respond(request).message
            return {responder.text(say.plan, each.wording).replace("\xa0", " ") for each in say.plan.options}

        say.folder = tmp_path
        return say

    return make
