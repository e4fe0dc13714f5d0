"""Training learns from Rasa Pro's flows which slots are set together."""

from harness import write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.trainer.sources.project import read_evidence


def test_a_flow_shows_the_slots_that_a_response_gets(tmp_path):
    steps = [{"collect": "city"}, {"collect": "day"}, {"action": "utter_trip"}]
    files = {
        "domain.yml": {
            "responses": {"utter_trip": [{"text": "To {city}."}]},
            "slots": {slot: {"type": "text"} for slot in ("city", "day", "seat")},
        },
        "nlg.yml": {"nlg": {"utter_trip": {"examples": ["To {city}[[ on {day}]][[ in {seat}]]."]}}},
        "data/flows.yml": {"flows": {"trip": {"steps": steps}, "seat": {"steps": [{"collect": "seat"}]}}},
    }
    (acts,) = read_evidence(load_bot(write_bot(tmp_path, files))).usage.values()
    assert [set(act.named()) for act in acts] == [{"city", "day"}]
