"""Combinations, marks and the replay of logs."""

import json
from types import SimpleNamespace

import pytest

from harness import rasa_nlg, write_bot
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.review.combinations import count_combinations, sample_requests
from rasa_neural_nlg.review.pages import review_page
from rasa_neural_nlg.review.replay import MIN_SENDERS, replay
from rasa_neural_nlg.review.sections import review_sections, review_tasks
from rasa_neural_nlg.review.sentences import lines_of
from rasa_neural_nlg.review.texts import text_of

DOMAIN = """
responses:
  utter_place:
    - text: "{name} serves {food} food."
  utter_found:
    - text: "I found {count} places for {user}."
  utter_fare:
    - {text: Standard., translation: {nl: Standaard.}}
    - {text: Gold., condition: [{type: slot, name: tier, value: gold}]}
    - {text: Group., condition: "slots.size > 8"}
    - {text: Short., channel: sms}
  utter_hello:
    - text: "Hello {user}!"
"""
SETTINGS = """
nlg:
  utter_place:
    examples:
      - "{name} is good."
      - "{name} serves [pizza](food)."
      - {text: "{name} has a garden.", slots: {garden: true}}
      - {text: "{name} has no garden.", slots: {garden: false}}
  utter_found:
    examples:
      - {text: "Nothing.", when: "count == 0"}
      - {text: "Too many.", when: "count > 50"}
"""
VALUES = {"name": ["Io"], "food": ["Thai"]}


@pytest.fixture
def responder(tmp_path):
    return Responder.load(write_bot(tmp_path, {"domain.yml": DOMAIN, "nlg.yml": SETTINGS}))


def requests(responder, name, limit=100):
    return list(sample_requests(responder.bot, responder.bot.responses[name], VALUES, limit))


def turn(response, text, sender="one", **slots):
    return SimpleNamespace(request=Request(response, slots), text=text, sender=sender)


def test_each_combination_of_optional_and_worded_slots_comes_once(responder):
    found = [
        tuple(each.slots[slot] for slot in ("name", "food", "garden"))
        for each in requests(responder, "utter_place")
    ]
    combined = [("Io", food, garden) for food in ("Thai", "pizza", None) for garden in (True, False, None)]
    assert sorted(found, key=str) == sorted(combined, key=str)
    assert count_combinations(responder.bot, responder.bot.responses["utter_place"], VALUES) == 9


def test_past_the_limit_the_sample_is_seeded_and_has_no_repeats(responder):
    sample = requests(responder, "utter_place", 4)
    assert sample == requests(responder, "utter_place", 4)
    assert len({str(each.slots) for each in sample}) == len(sample) == 4


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("utter_fare", {"Standard.", "Gold.", "Group.", "Short."}),
        ("utter_fare@nl", {"Standaard."}),
        (
            "utter_found",
            {"I found 2 places for ‹user›.", "I found 1 place for ‹user›.", "Nothing.", "Too many."},
        ),
        ("utter_hello", {"Hello ‹user›!", "Hello!"}),
    ],
)
def test_every_condition_channel_and_language_is_reached(responder, name, texts):
    assert {responder.respond(each).message["text"] for each in requests(responder, name)} == texts


def test_marks_cover_only_what_the_closest_template_lacks():
    text = "Let me look for any kind of food,\n\nnow. "
    spans = text_of(text, (), ["Something else.", "Let me look for dontcare food,\n\nnow."]).spans
    assert "".join(span.text for span in spans) == text
    assert [span.text for span in spans if span.is_new] == ["any kind of"]


def test_a_replay_lists_changes_most_frequent_first(responder):
    logged = [turn("utter_hello", "Hello None!", user=None), turn("utter_hello", "Hello Ada!", user="Ada")]
    logged += [turn("utter_found", f"I found 1 places for {user}.", count=1, user=user) for user in "ABC"]
    logs = replay(responder, logged, {})
    assert [(each.total, each.changed) for each in logs.values()] == [(3, 3), (2, 1)]
    changes = [(c.count, c.outcome) for each in logs.values() for c in each.changes]
    assert [(count, each.templates[0].plain, each.sayings[0].text.plain) for count, each in changes] == [
        (3, "I found 1 places for ‹user›.", "I found 1 place for ‹user›."),
        (1, "Hello None!", "Hello!"),
    ]


def test_the_page_keeps_users_values_and_rare_texts_out(responder):
    logged = [
        turn(
            "utter_found", "I found 48213 places for Wilhelmina.", count=48213, user="Wilhelmina", card="4111"
        ),
        *(turn("utter_hello", "Your code is 9X7Q.", user="Ada") for _ in range(20)),
        *(
            turn("utter_hello", f"Greetings, Name{n}.", f"sender{n}", user=f"Name{n}")
            for n in range(MIN_SENDERS)
        ),
    ]
    logged.append(turn("utter_place", "Io is good.", name="Io", garden="Wilhelmina's"))
    sections, logs = review_sections(responder, {}, 10), replay(responder, logged, {})
    page = review_page(responder.bot, sections, review_tasks(responder.bot, sections, logs), logs)
    assert "Greetings, ‹user›." in page and "garden is “‹garden›”" in page
    assert not any(secret in page for secret in ("48213", "Wilhelmina", "4111", "9X7Q", "Name1", "sender1"))


def test_the_command_replays_an_exported_conversation(responder, tmp_path):
    events = [
        {"event": "action", "name": "utter_hello", "timestamp": 1},
        {"event": "bot", "text": "Hello None!", "metadata": {"utter_action": "utter_hello"}, "timestamp": 2},
    ]
    domain = DOMAIN + "slots: {user: {type: text}}"
    write_bot(tmp_path, {"domain.yml": domain, "log.json": json.dumps({"sender_id": "a", "events": events})})
    done = rasa_nlg("review", "--conversations", "log.json", cwd=tmp_path)
    assert "could have changed: 1 of 1" in done.stdout and "no model" in done.stderr
    assert "In your conversations" in (tmp_path / "nlg-review.html").read_text()


def test_an_approved_edit_stands_under_its_example_with_only_the_sentence_that_it_changes(tmp_path):
    example = "Hello. It is at {time}."
    proposals = [
        {"text": text, "of": example, "origin": "parse", "status": "approved"}
        for text in ("Hello. It is[[ at {time}]].", example)
    ]
    files = {
        "domain.yml": {"responses": {"utter_time": [{"text": example}]}},
        "nlg.yml": {"nlg": {"utter_time": {"always": ["Bye."]}}},
        "nlg.proposals.yml": {"proposals": {"utter_time": proposals}},
    }
    written, always = lines_of(Responder.load(write_bot(tmp_path, files)).bot.responses["utter_time"])
    assert (written.is_approved, always.notes) == (False, ["in every reply"])
    assert [(each.is_approved, str(each.parts[0])) for each in written.edits] == [
        (True, "It is"),
        (True, example),
    ]
