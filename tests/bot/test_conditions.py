"""`when:` on an example."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_neural_nlg.bot.conditions import parse_condition
from rasa_neural_nlg.errors import Place, UserError

PLACE = Place(Path("nlg.yml"), 7)


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("n == 0", {"n": 0.0}, True),
        ("n == 0", {"n": "0"}, True),
        ("n == 0", {"n": False}, False),
        ("n == 0", {}, False),
        ("n != 0", {}, False),
        ("n == null", {}, True),
        ("n == None", {"n": None}, True),
        ("n != null", {"n": 0}, True),
        ("1 < n <= 5", {"n": 5}, True),
        ("1 < n <= 5", {"n": 1}, False),
        ("n > -1.5", {"n": -1}, True),
        ("n > 0", {"n": float("nan")}, False),
        ("n > 0", {"n": 10**400}, True),
        ("n > 0", {"n": [1]}, False),
        ("n == 9007199254740993", {"n": 9007199254740992}, False),
        ("steps >= goal", {"steps": "900", "goal": "8000"}, False),
        ("steps >= goal", {"steps": 900}, False),
        ("amount-of-money > 10", {"amount-of-money": 11}, True),
        ("tier == 'Gold'", {"tier": "gold"}, True),
        ("paid == true", {"paid": "yes"}, True),
        ("paid == false", {"paid": 0}, True),
        ("paid == false", {"paid": "0"}, True),
        ("paid == false", {"paid": "FALSE"}, True),
        ("paid != true", {"paid": 1.0}, False),
        ("paid == true", {"paid": 2}, False),
        ("paid == 'no'", {"paid": 0}, True),
        ("paid == due", {"paid": 1, "due": True}, True),
        ("a == 1 or a == 2 and b == 3", {"a": 1}, True),
        ("a == 1 or a == 2 and b == 3", {"a": 2}, False),
    ],
)
def test_a_condition_holds_or_not(text, values, expected):
    assert parse_condition(text, PLACE).holds(values) is expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "n",
        "n = 0",
        "n == 1 and",
        "n == 1 and m",
        "1 == 1",
        "n > 'a'",
        "n < null",
        "n == 1e3",
        "len(n) > 0",
    ],
)
def test_a_condition_that_cannot_work_names_its_line(text):
    with pytest.raises(UserError, match=r"nlg\.yml:7: "):
        parse_condition(text, PLACE)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(-9, 9), st.integers(-9, 9), st.integers(-9, 9))
def test_a_range_means_what_it_does_in_arithmetic(low, high, value):
    assert parse_condition(f"{low} <= n < {high}", PLACE).holds({"n": value}) is (low <= value < high)
