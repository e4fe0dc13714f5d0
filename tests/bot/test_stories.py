"""Reading stories, rules and NLU data."""

import pytest

from harness import write_bot
from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.domain import read_domain
from rasa_neural_nlg.bot.stories import read_training_data

DOMAIN = """
slots:
  city:
    values: [Oslo]
    mappings: [{type: from_entity, entity: place}, {type: from_intent, intent: any, value: dontcare}]
  day: {type: text}
"""
DATA = """stories:
- story: whole
  steps:
  - or: [{intent: go, entities: [{place: Rome}, day]}, {intent: faq/dogs}]
  - action: utter_go
  - slot_was_set: [{city: null}]
- story: continued
  steps: [{checkpoint: here}, {intent: go}]
rules:
- rule: anywhere
  steps: [{intent: go}]
- rule: in a form
  condition: [{active_loop: form}]
  steps: [{action: form}]
nlu:
- intent: go
  examples: |
    - to [NYC](place:New York) on [Monday](day)
    - to [Bonn]{"entity": "place"}
    - away
"""


@pytest.fixture
def data(tmp_path):
    write_bot(tmp_path, {"domain.yml": DOMAIN, "data/all.yml": DATA, "data/cities.yml": "- Oslo"})
    return read_training_data(tmp_path, read_domain(tmp_path))


def test_steps_hold_turns_actions_and_slots_with_their_lines(data):
    assert [(step.place.line, step.intents, step.action, step.slots) for step in data.stories[0].steps] == [
        (4, ("go", "faq"), None, (("city", "Rome"), ("day", ANY))),
        (5, (), "utter_go", ()),
        (6, (), None, (("city", None),)),
    ]


def test_only_a_whole_story_surely_starts_a_conversation(data):
    assert [story.starts_conversation for story in data.stories] == [True, False, False, False]
    assert [story.may_start_conversation for story in data.stories] == [True, False, True, False]


def test_values_come_from_the_domain_the_examples_and_the_stories(data):
    assert data.values == {"city": ["Oslo", "dontcare", "New York", "Bonn", "Rome"], "day": ["Monday"]}
    assert data.entities == {"go": {frozenset({"place", "day"}), frozenset({"place"}), frozenset()}}
