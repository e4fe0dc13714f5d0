"""Formats, labels and lists."""

import pytest

from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.style import SlotStyle, Style

EVENING = "2027-03-05T20:00:00.000-08:00"
"""As Rasa stores Duckling's time."""


def say(value, own, language="en", template="{x}"):
    return fill(parse_template(template), {"x": value}, Style(language, {"x": own})).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("kind", "language", "value", "expected"),
    [
        ("number", "en", 1234567, "1,234,567"),
        ("number", "de", "1234.5", "1.234,5"),
        ("number", "en", 2.0, "2"),
        ("number", "en", 0.1 + 0.2, "0.3"),
        ("number", "en", 0.00025, "0.00025"),
        ("number", "en", [1000, 2000], "1,000 and 2,000"),
        ("money", "en", 1234.5, "€1,234.50"),
        ("money", "nl", "12", "€ 12,00"),
        ("money", "pt-br", -3, "-€ 3,00"),
        ("money", "en", 0.004, "€0.004"),
        ("money", "en", 0.3 - 0.1 - 0.2, "€0.00"),
        ("money", "en", 100.3 - 100.1 - 0.2, "€0.00"),
        ("money", "en", 0.125, "€0.13"),
        ("money", "en", 2.675, "€2.68"),
        ("money", "en", "-0.125", "-€0.13"),
        ("money", "en", {"to": 20, "from": None}, "€20.00 or less"),
        ("money", "nl", {"to": None, "from": 20}, "€ 20,00 of meer"),
        ("money", "en", {"to": 20, "from": 10}, "€10.00 – €20.00"),
        ("number", "en", 0.3 - 0.1 - 0.2, "0"),
        ("date", "en", EVENING, "March 5, 2027"),
        ("date", "en-GB", "2027-03-05", "5 March 2027"),
        ("date", "nl", "2027-03-05T23:30:00Z", "5 maart 2027"),
        ("date", "en", {"from": EVENING, "to": "2027-03-06T00:00:00.000-08:00"}, "March 5, 2027"),
        (
            "date",
            "nl",
            {"from": EVENING, "to": "2027-03-08T00:00:00.000-08:00"},
            "5 maart 2027 – 7 maart 2027",
        ),
        ("time", "en", EVENING, "8:00 PM"),
        ("time", "de", EVENING, "20:00"),
        ("time", "en", "9:05", "9:05 AM"),
        ("time", "de", {"from": EVENING, "to": None}, "20:00 oder später"),
    ],
)
def test_a_value_is_written_as_its_language_writes_it(kind, language, value, expected):
    assert say(value, SlotStyle(kind, "EUR"), language) == expected


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("number", "007"),
        ("number", "1,500"),
        ("money", "free"),
        ("money", 10**30),
        ("date", "tomorrow"),
        ("date", "2027-02-30"),
        ("date", "05/03/2027"),
        ("time", "2027-03-05"),
        ("time", "25:00"),
    ],
)
def test_a_value_of_another_kind_is_copied(kind, value):
    assert say(value, SlotStyle(kind, "EUR")) == str(value)


def stamp(day_and_time):
    return f"2027-03-{day_and_time}:00.000-08:00"


@pytest.mark.parametrize(
    ("kind", "start", "end", "expected"),
    [
        ("time", "05T15:00", "05T18:00", "3:00 PM – 5:00 PM"),
        ("time", "05T16:00", "05T16:31", "4:00 PM – 4:30 PM"),
        ("time", "05T09:30", "05T11:01", "9:30 AM – 11:00 AM"),
        ("time", "05T19:00", "06T00:00", "7:00 PM – 11:00 PM"),
        ("time", "05T14:30", "05T16:30", "2:30 PM – 4:30 PM"),
        ("time", "05T00:00", "08T00:00", "March 5, 2027 – March 7, 2027"),
        ("time", "05T18:00", "08T00:00", "March 5, 2027, 6:00 PM – March 7, 2027, 11:00 PM"),
        ("time", None, "05T18:00", "6:00 PM or earlier"),
        (None, "05T15:00", "05T18:00", "March 5, 2027, 3:00 PM – 5:00 PM"),
        (None, "05T00:00", None, "March 5, 2027 or later"),
    ],
)
def test_ducklings_range_ends_where_the_user_said(kind, start, end, expected):
    value = {"to": end and stamp(end), "from": start and stamp(start)}
    assert say(value, SlotStyle(kind)) == expected


def test_a_range_from_elsewhere_keeps_its_end():
    assert (
        say({"from": "2027-03-05T15:00", "to": "2027-03-05T18:00"}, SlotStyle("time")) == "3:00 PM – 6:00 PM"
    )


def test_ducklings_day_has_no_time():
    assert say(stamp("05T00:00"), SlotStyle("time")) == "March 5, 2027"
    assert say("00:00", SlotStyle("time")) == "12:00 AM"


@pytest.mark.parametrize(
    ("value", "expected"), [(0, "open"), ("1", "paid"), (1.0, "paid"), ("No", "open"), (2, "2")]
)
def test_a_label_for_true_or_false_takes_any_boolean(value, expected):
    assert say(value, SlotStyle(labels={"true": "paid", "false": "open"})) == expected


def test_grammar_follows_the_text_that_the_user_reads():
    assert say("t1", SlotStyle(labels={"t1": "Elite"}), template="a {x} card") == "an Elite card"
    assert say(EVENING, SlotStyle("time"), template="a {x} table") == "an 8:00 PM table"
    assert say(1200, SlotStyle("number"), template="{x} step(s)") == "1,200 steps"
    assert say(1, SlotStyle("money", "USD"), template="You have {x} credits.") == "You have $1.00 credits."


def test_a_label_matches_any_spelling_and_wins_over_the_format():
    own = SlotStyle("money", "EUR", {"0": "free", "t1": "Gold", "true": "on"})
    assert say([0.0, "T1", True, 3], own) == "free, Gold, on and €3.00"


def test_a_link_takes_the_raw_value():
    own = SlotStyle("number")
    assert say(1200, own, template="[{x}](https://a.example/{x})") == "[1,200](https://a.example/1200)"


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", "a, b and i"), ("nl", "a, b en i"), ("es", "a, b e i"), ("zh", "a、b和i"), ("xx", "a, b, i")],
)
def test_a_list_takes_the_and_of_its_language(language, expected):
    assert say(["a", "b", "i"], SlotStyle(), language) == expected
