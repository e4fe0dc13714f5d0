"""With no set-up, no value reaches a user as Python prints it."""

import pytest

from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.style import SlotStyle, Style
from rasa_neural_nlg.language.values import as_boolean, is_unset


def say(template, value, language="en", **others):
    return fill(parse_template(template), {"x": value, **others}, Style(language))


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (float("nan"), "…"),
        (float("-inf"), "…"),
        ("__other__", "…"),
        (["tea", float("nan"), "__other__", "milk"], "tea and milk"),
        (False, "no"),
        (1e21, "1000000000000000000000"),
        (1e-7, "0.0000001"),
        (0.1 + 0.2, "0.3"),
        (100.3 - 100.1, "0.2"),
        (51.5073509, "51.5073509"),
        ({"depot": "Leeds", "is_late": True, "note": None}, "depot: Leeds, is late: yes"),
        ([{"name": "tea", "cups": 2}, {"name": "milk"}], "name: tea, cups: 2; name: milk"),
        ({}, "…"),
        ({"to": 20, "from": None}, "20 or less"),
        ({"to": 20.0, "from": 10.0}, "10 – 20"),
        ({"value": 5, "unit": "mile", "type": "value"}, "5 mile"),
        ({"type": "interval", "from": {"value": 10, "unit": "$"}}, "10 $ or more"),
        ("2027-03-05T20:00:00.000-08:00", "March 5, 2027, 8:00 PM"),
        ("2027-03-05T00:00:00.000-08:00", "March 5, 2027"),
        ("nan", "nan"),
    ],
)
def test_a_value_is_put_into_words(value, expected):
    assert say("{x}", value) == expected


@pytest.mark.parametrize(("language", "expected"), [("de", "nein"), ("pt-BR", "não"), ("ja", "✗")])
def test_a_boolean_takes_the_word_of_its_language(language, expected):
    assert say("{x}", False, language) == expected


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("${x}", 100.5, "$100.50"),
        ("${x}", "100.5", "$100.50"),
        ("${x}", 500.0, "$500"),
        ("${x}", 500, "$500"),
        ("${x}", "500.00", "$500.00"),
        ("${x}", 19.99 * 1.21, "$24.19"),
        ("${x}", 1.125, "$1.13"),
        ("${x}", 0.3 - 0.1 - 0.2, "$0"),
        ("${x} a minute", 0.015, "$0.015 a minute"),
        ("${x} a gallon", "3.599", "$3.599 a gallon"),
        ("£ **{x}**", 4.5, "£ **4.50**"),
        ("{x} €", 4.5, "4.50 €"),
        ("{x} EUR", 4.5, "4.50 EUR"),
        ("It is {x} dollars.", 4.5, "It is 4.50 dollars."),
        ("{sign}{x}", 4.5, "$4.50"),
        ("${x}", {"to": 20.5, "from": None}, "$20.50 or less"),
        ("${x} million", 1.5, "$1.5 million"),
        ("${x}k", 1.5, "$1.5k"),
        ("It weighs {x} pounds.", 1.5, "It weighs 1.5 pounds."),
        ("Rated {x} $5 meals", 4.5, "Rated 4.5 $5 meals"),
    ],
)
def test_a_number_beside_a_currency_is_an_amount(template, value, expected):
    assert say(template, value, sign="$") == expected


def test_a_format_does_not_double_the_templates_sign():
    style = Style("en", {"x": SlotStyle("money", "USD")})
    assert fill(parse_template("Pay ${x}."), {"x": 3}, style) == "Pay $3.00."


@pytest.mark.parametrize(
    ("expected", "values"),
    [
        (True, [True, 1, 1.0, "1", "1.0", "yes", " YES ", "True"]),
        (False, [False, 0, 0.0, "0", "0.0", "No", "false"]),
        (None, [None, 2, -1, 0.5, "", "maybe", "none", [1], float("nan")]),
    ],
)
def test_what_reads_as_a_boolean(expected, values):
    assert [value for value in values if as_boolean(value) is not expected] == []


def test_what_counts_as_unset():
    assert all(map(is_unset, [None, float("nan"), float("inf"), "__other__", {}, {"to": None, "from": None}]))
    assert not any(map(is_unset, [0, 0.0, False, "nan", "None", [], {"to": 0}]))
