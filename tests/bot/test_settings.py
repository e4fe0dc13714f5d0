"""nlg.yml's `slots`, `when` and `plurals`, as a request meets them."""

from pathlib import Path

import pytest

from harness import write_bot
from rasa_neural_nlg.bot.yaml_file import parse_yaml
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.responder import Request, Responder


@pytest.fixture
def load(tmp_path):
    def load(nlg, text="Hi.", language="en", **fields):
        domain = {"responses": {"utter_it": [{"text": text, **fields}]}}
        files = {"domain.yml": domain, "nlg.yml": nlg, "config.yml": {"language": language}}
        return Responder.load(write_bot(tmp_path, files))

    return load


def say(responder, slots=None, **arguments):
    return responder.respond(Request("utter_it", slots or {}, arguments)).message["text"]


def test_formats_and_labels_reach_text_and_titles_but_no_payload(load):
    buttons = [{"title": "Pay {total}", "payload": '/pay{{"total": {total}, "tier": "{tier}"}}'}]
    nlg = "slots: {total: {format: money, currency: eur}, tier: {labels: {T1: Elite}}}"
    responder = load(nlg, "A {tier} card is {total}.", buttons=buttons)
    message = responder.respond(Request("utter_it", {"total": 1200.5, "tier": "t1"})).message
    assert message["text"] == "An Elite card is €1,200.50."
    assert message["buttons"] == [
        {"title": "Pay €1,200.50", "payload": '/pay{"total": 1200.5, "tier": "t1"}'}
    ]


def test_a_listed_value_counts_as_unset(load):
    responder = load("slots: {name: {unset: [NAMENOTSET]}}", "Hello {name}!")
    assert [say(responder, {"name": name}) for name in ("NAMENOTSET", "Ann")] == ["Hello!", "Hello Ann!"]


def test_a_slot_from_arguments_ignores_the_tracker(load):
    responder = load("slots: {area: {from: arguments}}", "It is in the {area}.")
    assert say(responder, {"area": "north"}) == "It is in the …."
    assert say(responder, {"area": "north"}, area="south") == "It is in the south."


def test_the_first_condition_that_holds_wins(load):
    examples = [
        {"text": "No steps yet.", "when": "steps == 0"},
        {"text": "You beat your goal with {steps} steps!", "when": "steps >= goal"},
    ]
    responder = load({"nlg": {"utter_it": {"examples": examples}}}, "You took {steps} steps.")
    assert [say(responder, {"goal": 100}, steps=steps) for steps in (0, 1, 100)] == [
        "No steps yet.",
        "You took 1 step.",
        "You beat your goal with 100 steps!",
    ]
    assert say(responder, steps=100) == "You took 100 steps."


def test_plurals_use_the_language_of_the_config(load):
    responder = load("plurals: {dag: dagen}", "Nog {n} dagen.", "nl")
    assert [say(responder, n=n) for n in (1, 2)] == ["Nog 1 dag.", "Nog 2 dagen."]


def test_verbatim_keeps_the_faults_of_the_template(load):
    responder = load("nlg: {utter_it: {verbatim: true}}", "I found {n} items for {who}.")
    assert say(responder, n=1, who=None) == "I found 1 items for None."


def test_both_kinds_of_entity_markup_give_a_value(load):
    examples = ["[pizza](food) it is.", '[Thai]{"entity": "food"} then.']
    (script,) = (
        load({"nlg": {"utter_it": {"examples": examples}}}, "{food}.").bot.responses["utter_it"].scripts
    )
    assert {each.act.named()["food"].value for each in script.examples} == {"*", "pizza", "thai"}


def test_an_unknown_language_is_no_fault_until_its_rules_are_needed(load):
    assert say(load("slots: {x: {labels: {a: b}}}", "{x}", "xx"), x=["a", "c"]) == "b, c"


@pytest.mark.parametrize(
    ("language", "nlg", "message"),
    [
        ("en", "slots:\n  x: {format: money, currency: EURO}", "three-letter code"),
        ("en", "slots:\n  x: {format: money}", "go together"),
        ("en", "slots:\n  x: {format: percent}", "number, money, date, time"),
        ("en", "slots:\n  x: {lables: {a: b}}", "Did you mean 'labels'"),
        ("en", "slots:\n  x: {labels: {a: }}", "give 'a' a label"),
        ("en", "slots:\n  x: {labels: {m: metre, M: medium}}", "has a label already"),
        ("en", "slots:\n  x: {from: tracker}", "from: arguments"),
        ("xx", "slots:\n  x: {format: date}", "'xx' is unknown"),
        ("xx", "plurals:\n  dag: dagen", "'xx' is unknown"),
        ("nl", "plurals:\n  dag: [dagen]", "give the plural"),
        ("nl", "plurals:\n  dag: {few: dagen}", "one, other"),
        ("pl", "plurals:\n  dzień: dni", "lacks its form for 'few'"),
    ],
)
def test_a_fault_names_its_line_and_its_fix(load, language, nlg, message):
    with pytest.raises(UserError, match=rf"nlg\.yml:2: .*{message}"):
        load(nlg, language=language)


def test_yaml_is_read_as_rasa_reads_it(monkeypatch):
    monkeypatch.setenv("PLACE", "Rome")
    text = """
base: &base {a: yes, b: 14:20, c: 010}
other: &other {a: 2, d: ~}
merged:
  c: !!str 1
  <<: [*base, *other]
texts: [to $PLACE, "${PLACE}", '1.5', 1.5, TRUE]
bare: to ${PLACE}
"""
    document = parse_yaml(text, Path("file.yml"))
    assert document["base"] == {"a": "yes", "b": "14:20", "c": 10}
    assert document["merged"] == {"a": "yes", "b": "14:20", "c": "1", "d": None}
    assert document["merged"].lines == {"a": 2, "b": 2, "c": 5, "d": 3}
    assert (document["texts"], document["bare"]) == (["to $PLACE", "${PLACE}", "1.5", 1.5, True], "to Rome")


@pytest.mark.parametrize(
    "mistake", ["b: *missing", "b: &own [*own]", "b: {<<: 1}", "b: !odd [1]", "---", "a: 2"]
)
def test_broken_yaml_is_named_with_its_line(mistake):
    with pytest.raises(UserError, match=r"^file\.yml:2: "):
        parse_yaml(f"a: 1\n{mistake}\n", Path("file.yml"))
