"""Random acts and awkward values, through the example bot's trained model."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import rasa_nlg
from rasa_neural_nlg.responder import Request, Responder

COPIED = ("cuisine", "area", "price", "landmark")
WORDS = {
    "kids_welcome": {True: "welcomes children", False: "adults only"},
    "terrace": {True: "a terrace", False: "no terrace"},
}
AWKWARD = [
    "{name}",
    "{",
    "}}",
    "{0[x]}",
    "row 10[b]",
    '"it\'s"',
    "🍜",
    "\ud83d",
    "<s>",
    "a\nb",
    "%s",
    "\\1",
    "x" * 10_000,
]
values = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Z", "C"]), min_size=1, max_size=8
)


@pytest.fixture(scope="module")
def responder(example_bot):
    return Responder.load(example_bot, seed=0)


def offer(responder, recent=(), **arguments):
    return responder.respond(Request("utter_offer", {}, arguments, recent=recent)).message


def assert_worded_slots(text, arguments):
    for slot, phrases in WORDS.items():
        said = [value for value, phrase in phrases.items() if phrase in text]
        assert said == ([] if arguments.get(slot) is None else [arguments[slot]]), text


def test_all_64_combinations_come_from_the_model_and_say_exactly_their_slots(responder):
    for bits in product((False, True), repeat=6):
        given_ = dict(zip([*COPIED, *WORDS], [*(f"<{slot}>" for slot in COPIED), True, False], strict=True))
        arguments = {
            slot: value for (slot, value), is_set in zip(given_.items(), bits, strict=True) if is_set
        }
        message = offer(responder, name="Nido", **arguments)
        text = message["text"]
        assert message["neural_nlg"] == {"source": "model"}
        assert [text.count(f"<{slot}>") for slot in COPIED] == list(bits[:4])
        assert text[0].isupper() and text.endswith(".") and "Nido" in text
        assert_worded_slots(text, arguments)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.fixed_dictionaries(
        {"name": values},
        optional={**dict.fromkeys(COPIED, values), **dict.fromkeys(WORDS, st.booleans())},
    )
)
def test_any_value_is_copied_as_given_and_changes_nothing_else(responder, arguments):
    plan = responder.plan(Request("utter_offer", {}, arguments))
    assert plan.reason is None
    for option in plan.options:
        wording = option.wording
        assert set(wording.slots) == arguments.keys() - WORDS.keys()
        assert responder.text(plan, wording) == wording.interleave(arguments[slot] for slot in wording.slots)
        assert_worded_slots(str(wording), arguments)


def test_equal_values_are_each_said(responder):
    assert offer(responder, name="Kew", area="Kew", landmark="Kew")["text"].count("Kew") == 3


def test_every_word_is_the_authors_own_for_that_response(responder):
    (script,) = responder.bot.responses["utter_offer"].scripts
    own = {word.strip(".,") for example in script.examples for word in example.text.split()}
    plan = responder.plan(
        Request("utter_offer", {}, dict.fromkeys(["name", *COPIED], "x") | {"terrace": True})
    )
    assert len(plan.options) > 1
    assert {word.strip(".,") for option in plan.options for word in str(option.wording).split()} <= own


def test_wording_suits_the_value(responder):
    for _ in range(10):
        assert "pizza food" not in offer(responder, name="Nido", cuisine="pizza", price="low")["text"]
        assert "Basque food" in offer(responder, name="Nido", cuisine="Basque", price="low")["text"]


def test_a_wording_is_not_used_twice_in_a_row_even_with_other_values(responder):
    arguments = {"cuisine": "Basque", "area": "north", "price": "low"}
    last = offer(responder, name="Place 0", **arguments)["text"]
    for number in range(1, 20):
        text = offer(responder, [last], name=f"Place {number}", **arguments)["text"]
        assert text.replace(str(number), "") != last.replace(str(number - 1), "")
        last = text


def test_generate_finds_the_script_by_its_act(example_bot, tmp_path):
    acts = tmp_path / "acts.txt"
    acts.write_bytes(
        "\ufeffoffer(name=Super Ramen) inform(cuisine=pizza)\r\n\r\noffer(name=Nido)\r\n".encode()
    )
    first, blank, last = rasa_nlg(
        "generate", acts, "--model", example_bot / "models" / "nlg"
    ).stdout.splitlines()
    assert "Super Ramen" in first and "serves pizza." in first and not blank and "Nido" in last


def test_generate_names_the_line_of_an_act_that_it_cannot_say(example_bot, tmp_path):
    acts = tmp_path / "acts.txt"
    acts.write_text("offer(name=Nido)\nlaunch(rocket=big)\n")
    result = rasa_nlg("generate", acts, "--model", example_bot / "models" / "nlg", check=False)
    assert result.returncode == 1 and "acts.txt:2" in result.stderr and "Nido" in result.stdout
