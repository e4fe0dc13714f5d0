"""Values in the parts of a message beside its text, and placeholders that look inside a value."""

from pathlib import Path

import pytest

from rasa_neural_nlg.bot.fields import with_fields
from rasa_neural_nlg.bot.messages import build_message
from rasa_neural_nlg.bot.templates import fillable, parse_template, render_like_rasa
from rasa_neural_nlg.bot.variations import Variation
from rasa_neural_nlg.errors import Place
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.style import Style

PLACE = Place(Path("domain.yml"))
VALUES = {
    "name": None,
    "paid": False,
    "stops": ["Ayr", "Oban"],
    "parcel": {"depot": "Leeds", "size": {"kg": 2}},
}


def custom(part, style):
    return build_message(Variation({"custom": part}, PLACE), None, VALUES, style)["custom"]


def test_custom_text_is_worded_and_custom_data_is_not():
    part = {
        "blocks": [{"text": "Hi {name}! Stops: {stops}."}],
        "to": "{name}",
        "note": "For {name}",
        "paid": "{paid}",
    }
    assert custom(part, Style()) == {
        "blocks": [{"text": "Hi! Stops: Ayr and Oban."}],
        "to": "None",
        "note": "For …",
        "paid": "False",
    }


def test_a_verbatim_message_is_rasas():
    assert custom({"text": "Hi {name}, {stops][1}"}, None) == {"text": "Hi None, Oban"}


@pytest.mark.parametrize(
    ("template", "rasas", "ours"),
    [
        ("At {parcel][depot}.", "At Leeds.", "At Leeds."),
        ("First {stops][0}.", "First Ayr.", "First Ayr."),
        ("It is {parcel][size][kg} kilos.", "It is 2 kilos.", "It is 2 kilos."),
        ("In an {parcel][depot} van.", "In an Leeds van.", "In a Leeds van."),
        ("At {parcel][town}.", "At {parcel][town}.", "At …."),
        ("At {box][depot}.", "At {box][depot}.", "At {box][depot}."),
        # Rasa raises an error on these two.
        ("Then {stops][5}.", "Then {stops][5}.", "Then …."),
        ("To {name][first}.", "To {name][first}.", "To …."),
    ],
)
def test_a_placeholder_looks_inside_a_value(template, rasas, ours):
    values = with_fields(VALUES, parse_template(template).slots)
    assert render_like_rasa(template, VALUES) == rasas
    assert fill(fillable(template, values), values, Style()) == ours
    assert custom({"text": template}, Style()) == {"text": ours}


def test_a_variation_names_the_slot_that_it_looks_inside():
    assert Variation({"text": "{parcel][depot}, {parcel][size}"}, PLACE).slots == ("parcel",)
