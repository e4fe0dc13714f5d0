"""What is joined, what is kept, and what is sent where nothing fits."""

import pytest

from rasa_neural_nlg import Reason

RISK = "Your capital is at risk."


def worded(text, **slots):
    return {"text": text, "slots": slots}


def test_a_sentence_for_one_value_never_comes_with_another(sayer):
    say = sayer(
        worded("Order {n} is pending. We will write to {email}.", status="pending"),
        worded("Order {n} is done.", status="done"),
    )
    assert say(n=1, status="done", email="a@b.c") == {"Order 1 is done."}
    assert say.message["neural_nlg"] == {"source": "template", "unsaid": ["email"]}


def test_a_later_sentence_never_loses_the_one_before_it(sayer):
    say = sayer(
        "That order is cancelled. We are writing to {email}.", "You get {refund} back.", variations=["OK."]
    )
    assert all(
        "That order is cancelled. We are writing to x." in each for each in say(email="x", refund="£5")
    )
    assert say() == {"OK."}


def test_two_pieces_do_not_copy_one_optional_slot(sayer):
    say = sayer(
        "Take {dose} {often}.", worded("Take {dose} on an empty stomach.", food=False), variations=["Noted."]
    )
    assert say(dose="5 mg", often="daily", food=False) == {"Take 5 mg on an empty stomach."}
    assert say.plan.unsaid == ("often",)


@pytest.mark.parametrize(
    ("variation", "end"),
    [(f"{{fund}} is open. {RISK}", ""), ("{fund} is open.", f" {RISK}")],
    ids=["domain", "examples"],
)
def test_a_disclaimer_closes_every_reply_once(sayer, variation, end):
    say = sayer(f"{{fund}} costs {{fee}}.{end}", f"{{fund}} returned {{gain}}.{end}", variations=[variation])
    for slots in ({}, {"fee": "1%"}, {"fee": "1%", "gain": "4%"}, {"fund": None}):
        assert all(text.endswith(RISK) and text.count(RISK) == 1 for text in say(**{"fund": "Atlas"} | slots))


def test_the_order_is_body_then_always_then_one_question(sayer):
    say = sayer("Send {a}. Shall I?", "The fee is {b}. OK?", variations=["Hello."], always=["No refunds."])
    assert say(a=1, b=2) <= {
        "Send 1. The fee is 2. No refunds. Shall I?",
        "The fee is 2. Send 1. No refunds. OK?",
    }


def test_always_reaches_otherwise_and_a_channels_own_wording(sayer):
    variations = ["Take {d}.", {"text": "{d}: 1 a day. OK?", "channel": "sms"}]
    say = sayer(variations=variations, always=["Ask a nurse."], otherwise="Not found.")
    assert say() | say("sms", d="Iron") == {"Not found. Ask a nurse.", "Iron: 1 a day. Ask a nurse. OK?"}


def test_ssml_examples_give_one_element(sayer):
    say = sayer(
        "<speak>Fly to {a}. <break/></speak>", "<speak>It costs {b}.</speak>", "Plain {c}.", always=["Bye."]
    )
    for text in say(a="Rome", b="€9", c="x"):
        assert text.startswith("<speak>") and text.endswith("Bye.</speak>") and text.count("speak>") == 2
        assert "Rome" in text and "€9" in text and "Plain" not in text


@pytest.mark.parametrize(
    "text",
    [
        "Ask for {a} at St. {b} hospital.",
        "{a} takes approx. {b} days.",
        "{a} said <b>Go now. Bring {b}.</b>",
        "See [{a}. Then {b}](https://x.example).",
        '{a} wrote "Hello. I am {b}."',
        "For {a}, bring this.\n- A pen.\n- {b}",
        "**{a} is due. Pay {b}.**",
    ],
)
def test_an_example_is_not_cut_at_an_abbreviation_or_inside_mark_up(sayer, text):
    assert sayer(text, variations=["None of it."])(a="x") == {"None of it."}


def test_what_follows_a_list_starts_a_paragraph(sayer):
    say = sayer("Bring:\n- {a}\n- a pen", "We start at {b}.")
    assert say(a="tea", b=9) <= {
        "Bring:\n- tea\n- a pen\n\nWe start at 9.",
        "We start at 9. Bring:\n- tea\n- a pen",
    }


def test_when_leads_and_other_slots_follow_but_the_variation_does_not(sayer):
    say = sayer(
        {"text": "That is not paid yet.", "when": "paid == false"},
        "It is due on {day}.",
        variations=["Invoice {n} is paid."],
    )
    assert say(paid=0, n=7, day="Friday") == {"That is not paid yet. It is due on Friday."}


def test_join_false_keeps_a_reply_to_one_example(sayer):
    assert sayer("It is {a}.", "It has {b}.", join=False)(a=1, b=2) == {"It is 1."}


def test_must_say_outranks_other_slots_and_else_gives_otherwise(sayer):
    say = sayer(
        "Take {a} and {b}.",
        "For {t}, take {a}.",
        variations=["Take it."],
        must_say=["t"],
        otherwise="Call us.",
    )
    assert say(a=1, b=2, t="a week") == {"For a week, take 1."}
    assert say(t="a week") == {"Call us."} and say.plan.reason is Reason.NO_CANDIDATE


@pytest.mark.parametrize(
    "change", [{"never": ["anywhere"]}, {}, {"variations": [{"text": "In the {area}.", "channel": "sms"}]}]
)
def test_nothing_brings_back_a_value_that_has_words_of_its_own(sayer, change):
    examples = [worded("I will look for {food} anywhere.", area="dontcare")]
    say = sayer(*examples, **{"variations": ["I will look for {food} in the {area}."]} | change)
    for food in ("tea", None):
        assert not any("dontcare" in text for text in say("sms", food=food, area="dontcare"))


def test_a_value_with_its_own_example_does_not_take_the_general_noun(sayer):
    say = sayer("{n} serves [pizza](cuisine).", "{n} serves {cuisine} food and has {x}.", "{n} has {x}.")
    assert (
        not any("pizza food" in text for text in say(n="Io", cuisine="pizza", x="wifi"))
        and not say.plan.unsaid
    )


LONG = "Send {a} from {b} to {c}. The fee is {d}."


def edit(old, new, of=LONG):
    return {"text": (of["text"] if isinstance(of, dict) else of).replace(old, new), "of": of}


def test_edits_to_separate_words_combine_and_reach_a_part(sayer):
    approved = [
        edit(" from {b}", "[[ from {b}]]"),
        edit(" to {c}", "[[ to {c}]]"),
        {"text": "The fee is {d}.", "of": LONG},
    ]
    say = sayer(LONG, "Move {a} on {e}.", approved=approved)
    assert say(a=1, d=4) | say(a=1, d=4, e=5) == {"Send 1. The fee is 4.", "Move 1 on 5. The fee is 4."}


def test_an_approval_lapses_with_its_example_or_its_number(sayer):
    approved = [edit(" from {b}", "[[ from {b}]]"), {"text": "Send {a} for £9.", "origin": "llm"}]
    assert sayer(LONG.replace("Send", "Wire"), variations=["Pay {a}."], approved=approved)(a=1, c=3, d=4) == {
        "Pay 1."
    }
    assert "Send 1 for £9." in sayer(variations=["Pay {a}, and £9."], approved=approved[1:])(a=1)


def test_a_cut_of_a_values_words_frees_the_rest_and_a_swap_makes_nothing_optional(sayer):
    meal = worded("Take {d} in the {t} with a meal.", food=True)
    approved = [
        edit(" with a meal", "[[food=true: with a meal]]", meal),
        edit("in the {t}", "[[t=any: whenever|in the {t}]]", meal),
    ]
    say = sayer(meal, variations=["Take {d}."], approved=approved)
    assert say(d="it", t="any") | say(d="it", t="evening", food=True) == {
        "Take it whenever.",
        "Take it in the evening with a meal.",
    }
    assert say(d="it", food=True) == {"Take it."}


def test_a_greeting_that_needs_no_name_wins_over_one_that_lost_it(sayer):
    for examples in ([], ["Good day."]):
        say = sayer(*examples, variations=["Welcome back, {name}!", "Hello!"])
        assert "Welcome back!" not in say(name=None) and say(name="Al") == {"Welcome back, Al!"}


@pytest.mark.parametrize("empty", ["", " ", []])
def test_an_empty_value_leaves_no_hole(sayer, empty):
    assert sayer(variations=["{n} is at {a}."], otherwise="Lost.")(n="Sora", a=empty) == {"Lost."}
    assert sayer(variations=["{n} is at {a}."])(n="Sora", a=empty) == {"Sora is at …."}
    assert sayer(variations=["{n} paid{how}."], otherwise="Lost.")(n="Al", how="") == {"Al paid."}


def test_a_sentence_that_opens_with_it_stays_beside_what_it_stands_for(sayer):
    say = sayer(
        "Card {n} is blocked.",
        "Card {n} is replaced by {day}, after {cause} at {shop}.",
        approved=[
            {"text": "A new one comes by {day}.", "follows": True},
            {"text": "It was last used at {shop}.", "follows": True},
        ],
    )
    assert say(n=7, day="May", shop="Elm") == {
        "Card 7 is blocked. It was last used at Elm. A new one comes by May."
    }


def test_a_question_about_a_value_stays_behind_its_sentence(sayer):
    say = sayer(
        worded("The stain on your {item} did not come out. Shall we try again?", clean=False),
        "Your {item} is waiting in {shop}.",
    )
    assert say(item="coat", clean=False, shop="Elm") == {
        "Your coat is waiting in Elm. The stain on your coat did not come out. Shall we try again?"
    }


def test_a_value_in_words_keeps_its_place_in_the_authors_order(sayer):
    say = sayer(
        "Here is {city}.",
        worded("{city} is sunny, with a high of {high} and winds of {wind}.", sky="sunny"),
        approved=[
            {"text": "Expect {high} at most.", "follows": True},
            worded("The sun is out.", sky="sunny") | {"follows": True},
        ],
    )
    assert say(city="Leeds", sky="sunny", high="18") == {"Here is Leeds. The sun is out. Expect 18 at most."}


def test_no_greeting_follows_a_when_example(sayer):
    say = sayer(
        "Hello {name}, it is valid until {day}.", {"text": "It is blocked.", "when": "blocked == true"}
    )
    assert say(name="Al", day="May", blocked=True) == {"It is blocked."} and say.plan.unsaid == ("day",)


def test_a_when_that_lacks_its_slot_gives_way_to_a_later_one_that_holds(sayer):
    cases = (
        {"text": "Valid until {day}.", "when": "fee == 0"},
        {"text": "Blocked.", "when": "blocked == true"},
    )
    say = sayer(*cases, otherwise="Not found.")
    assert say(fee=0, blocked=True) == {"Blocked."} and say(fee=0) == {"Not found."}
