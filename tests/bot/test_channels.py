import random
from xml.etree import ElementTree

import pytest

from harness import check
from rasa_neural_nlg.turn import Turn

SMS = {"sms": {"plain": True}}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("**Done**, _{x}_ is `in`. ~~No~~", "Done, a_b*c* is in. No"),
        ("See [the map](https://e.org/a_b?q={x}).", "See the map (https://e.org/a_b?q=a_b*c*)."),
        (
            "[{x}]({x}/y) <https://e.org> [me@e.org](mailto:me@e.org)",
            "a_b*c* (a_b*c*/y) https://e.org me@e.org",
        ),
        (
            "# Title\n\n- one\n- two\n\n1. first\n2. second\n> quote",
            "Title\n\none\ntwo\n\n1. first\n2. second\nquote",
        ),
        ("🎉 Yes 👍🏽, done ✅ now 🇩🇪👨‍👩‍👧! Press 1️⃣ ™", "Yes, done now! Press 1 ™"),
        (
            '<b>Hi</b> &amp; <a href="https://e.org">go</a><br>STOP <number>',
            "Hi & go (https://e.org)\nSTOP <number>",
        ),
        ("<p>Hi</p><ul><li>{x}</li></ul>Bye<p>now</p>", "Hi\na_b*c*\nBye\nnow"),
        ("Dial *123*1# for 2 * 3 in my_file_name", "Dial *123*1# for 2 * 3 in my_file_name"),
        ("<speak>**Tom** &amp; {x}<break/></speak>", "<speak>Tom &amp; a_b*c*<break/></speak>"),
    ],
)
def test_a_plain_channel_gets_no_mark_up(bot_with, written, said):
    say = bot_with([written], channels=SMS)
    assert say("sms", x="a_b*c*") == {said}
    assert say("web", x="v") == {written.replace("{x}", "v")}


def test_a_value_loses_its_emoji_unless_they_are_all_of_it(bot_with):
    say = bot_with(
        [{"text": "{a}: {b}", "buttons": [{"title": "👍 **Yes**", "payload": "/_y_"}]}], channels=SMS
    )
    assert say("sms", a="Pizza 🍕 Hut", b="⭐⭐") == {"Pizza Hut: ⭐⭐"}
    assert say.message["buttons"] == [{"title": "Yes", "payload": "/_y_"}]


def test_a_list_in_html_is_not_escaped_once_its_tags_are_gone(bot_with):
    say = bot_with(["<ul>{tests}</ul>"], channels=SMS, slots={"tests": {"each": "<li>{item}</li>"}})
    assert say("sms", tests=["R&D", "<5"]) == {"R&D and <5"}


def test_a_channel_built_on_rest_goes_by_its_input_name(bot_with):
    say = bot_with(["**Try** {shoes}"], channels=SMS, slots={"shoes": {"layout": "bullets"}})
    assert say("collector", Turn(input_channel="sms"), shoes=["x", "y"]) == {"Try x and y."}
    assert say("slack", Turn(input_channel="sms"), shoes=["x"]) == {"**Try**\n- x"}


@pytest.mark.parametrize(
    ("after", "said"), [(".", "."), (" Which?", ". Which?"), (" or none.", " or none."), ("\nOK?", ".\nOK?")]
)
def test_bullets_that_become_a_sentence_get_one_stop(bot_with, after, said):
    say = bot_with(["Try {shoes}" + after], channels=SMS, slots={"shoes": {"layout": "bullets"}})
    assert say("sms", shoes=["x", "y"]) == {"Try x and y" + said}


def test_max_length_picks_a_reply_that_fits_and_cuts_no_fact(bot_with):
    examples = [
        "We are delighted to tell you that your order of {item} will be with you on {day}.",
        "{item} is sent.",
        "{item} comes {day}.",
    ]
    say = bot_with([], {"examples": examples}, channels={"sms": {"max_length": 20}})
    assert len(say("web", item="Tea", day="Monday")) == 2
    assert say("sms", item="Tea", day="Monday") == {"Tea comes Monday."} and not say.plan.is_too_long
    assert (
        say("sms", item="Tea", day="next Wednesday") == {"Tea comes next Wednesday."} and say.plan.is_too_long
    )


def test_max_length_takes_a_joined_reply_where_the_whole_example_is_too_long(bot_with):
    examples = [
        "We are delighted to say that {a} is here, and even more so that {b} is.",
        "{a} is in.",
        "{b} is up.",
    ]
    say = bot_with([], {"examples": examples}, channels={"sms": {"max_length": 20}})
    assert say("sms", a="A", b="B") == {"A is in. B is up."}


def test_check_says_where_no_reply_fits(bot_with):
    say = bot_with(["This is far too long.", "So is this one."], channels={"sms": {"max_length": 10}})
    (finding,) = check(say.folder).findings
    assert (
        "utter_x has no reply of at most 10 characters for sms" in finding.message and "15" in finding.message
    )


def test_any_value_leaves_ssml_well_formed_and_is_read_back(bot_with):
    rng, text = random.Random(0), '<speak>To <sub alias="{a}">{b}</sub> now</speak>'
    jinja = {"text": text.replace("{", "{{").replace("}", "}}"), "metadata": {"template": "jinja"}}
    for variation in ({"text": text, "custom": {"ssml": text}}, jinja):
        say = bot_with([variation])
        for _ in range(100):
            a, b = ("".join(rng.choices([*"<>&\"'x{}", "</sub>", "&amp;"], k=5)) for _ in "ab")
            for ssml in (*say(a=a, b=b), *say.message.get("custom", {}).values()):
                (element,) = ElementTree.fromstring(ssml)
                assert (element.get("alias"), element.text) == (a, b)


@pytest.mark.parametrize("text", ["Send <your name> to {x}", "{x} < 3 > 2", "<a number> {x}"])
def test_a_text_with_no_tag_escapes_nothing(bot_with, text):
    assert bot_with([text])(x="R&D") == {text.replace("{x}", "R&D")}
