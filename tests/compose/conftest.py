import pytest

from harness import write_bot
from rasa_neural_nlg import Request, Responder


@pytest.fixture
def sayer(tmp_path):
    """`say = sayer(examples)`, and then `say(slot=value)` gives every text that may be sent."""

    def make(*examples, variations=(), language="en", approved=(), never=(), **entry):
        responses = {"utter_x": [{"text": each} if isinstance(each, str) else each for each in variations]}
        files = {
            "config.yml": {"language": language},
            "domain.yml": {"responses": responses, "slots": {"cuisine": {}}},
            "nlg.yml": {"nlg": {"utter_x": {"examples": list(examples), **entry}}, "never": list(never)},
            "nlg.proposals.yml": {
                "proposals": {"utter_x": [each | {"status": "approved"} for each in approved]}
            },
        }
        responder = Responder.load(write_bot(tmp_path, files))

        def say(channel="", **slots):
            say.plan = responder.plan(Request("utter_x", slots, channel=channel))
            say.message = responder.respond(Request("utter_x", slots, channel=channel)).message
            return {responder.text(say.plan, option.wording) for option in say.plan.options}

        return say

    return make
