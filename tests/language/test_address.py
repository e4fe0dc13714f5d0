"""A slot that only addresses the user may be left out. Any other may not."""

import pytest

from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.language.address import without_address


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("Hello {name}, how are you?", "Hello, how are you?"),
        ("Hi, {name}, welcome.", "Hi, welcome."),
        ("Hi {name} how can I help?", "Hi how can I help?"),
        ("👋 Hey **{name}** 😊", "👋 Hey 😊"),
        ("Hoi {name}!", "Hoi!"),
        ("Bonjour {name} !", "Bonjour !"),
        ("Hello {name} {last_name}!", "Hello {last_name}!"),
        ("Nice to meet you {name}!", "Nice to meet you!"),
        ("Your table is booked, {name}.", "Your table is booked."),
        ("Welcome aboard {operator}, {name}.", "Welcome aboard {operator}."),
        ("{name}, your order is here.", "Your order is here."),
        ("Dear {name}, the shop is closed.", "The shop is closed."),
    ],
)
def test_an_address_is_taken_out(template, expected):
    assert str(without_address(parse_template(template), "name")) == expected


@pytest.mark.parametrize(
    "template",
    [
        "{name} serves pizza.",
        "{name}, a small cafe, is open.",
        "Sorry, {name} is closed.",
        "I will call you {name}.",
        "Say hello to {name}.",
        "Meet your driver, {name}.",
        "Hello {name}'s friend.",
        "Hello {name}! Is {name} right?",
        "Dag {number}: rust.",
        "OK {city}, and when?",
        "Thanks, {city}, and when?",
        "You chose Paris, {country}.",
        "Passenger: Smith, {name}.",
    ],
)
def test_a_slot_that_states_something_stays(template):
    wording = parse_template(template)
    assert without_address(wording, wording.slots[0]) is None
