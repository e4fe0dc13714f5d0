"""A language's rules touch only text in that language."""

import pytest

from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.identify import UNKNOWN, language_of_text, usual_language
from rasa_neural_nlg.language.style import Style

NAMES = ["Ana", "Rui"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The train to Oviedo leaves at nine.", "en"),
        ("We have a table at El Toro de la Luna.", "en"),
        ("El tren a Oviedo sale a las nueve.", "es"),
        ("O seu pedido já saiu para entrega.", "pt"),
        ("Je hebt nog drie dagen om te betalen.", "nl"),
        ("Ich habe einen Tisch für Sie gefunden.", "de"),
        ("Restaurace se nachází na náměstí a je vhodná pro děti.", "cs"),
        ("Zajděte do podniku na oběd a na večeři.", "cs"),
        ("A vonat kilenckor indul a pályaudvarról.", None),
        ("Oviedo", None),
        ("", None),
    ],
)
def test_the_language_is_named_only_where_it_is_plain(text, expected):
    assert language_of_text(text) == expected


@pytest.mark.parametrize(
    ("language", "template", "value", "expected"),
    [
        ("en", "El tren a {x}", "Oviedo", "El tren a Oviedo"),
        ("en", "Billete a {x}", "Oviedo", "Billete a Oviedo"),
        ("en", "El hotel a {x}", "11 km", "El hotel a 11 km"),
        ("en", "Ez a {x} foglalt.", "asztal", "Ez a asztal foglalt."),
        ("en", "Hay {count} habitaciones para ti.", 1, "Hay 1 habitaciones para ti."),
        ("en", "El tren para en {x}.", ["León", "Oviedo"], "El tren para en León y Oviedo."),
        ("en", "Está en la {x}.", "la plaza", "Está en la plaza."),
        ("en", "你选择了{x}", NAMES, "你选择了Ana, Rui"),
        ("en", "Chili con carne for {x}.", NAMES, "Chili con carne for Ana and Rui."),
        ("en", "Todo: {x}", NAMES, "Todo: Ana and Rui"),
        ("en", "Crème brûlée: {x}", NAMES, "Crème brûlée: Ana and Rui"),
        ("br", "A sua reserva é para {x}.", NAMES, "A sua reserva é para Ana e Rui."),
        ("br", "Demat {x}!", NAMES, "Demat Ana ha Rui!"),
        ("ca", "La taula de la sala és per a {x}.", NAMES, "La taula de la sala és per a Ana i Rui."),
        ("nl", "Sorry, check je account met {x}.", NAMES, "Sorry, check je account met Ana en Rui."),
        ("nl", "I have found a {x} for you.", "apple", "I have found a apple for you."),
    ],
)
def test_a_text_gets_no_other_languages_words(language, template, value, expected):
    wording = parse_template(template)
    assert fill(wording, dict.fromkeys(wording.slots, value), Style(language)) == expected


ENGLISH = ["How can I help you?", "Your table is booked.", "Guests: …"]
PORTUGUESE = ["Como posso ajudar você?", "A sua mesa está reservada.", "Convidados: …"]


@pytest.mark.parametrize(
    ("declared", "texts", "usual", "expected"),
    [
        ("br", PORTUGUESE, "pt", "Ana e Rui"),
        ("pt-BR", PORTUGUESE, "pt-BR", "Ana e Rui"),
        ("en", ENGLISH + PORTUGUESE, UNKNOWN, "Ana, Rui"),
        ("en", ENGLISH * 10 + PORTUGUESE, "en", "Ana and Rui"),
        ("en", [], "en", "Ana and Rui"),
    ],
)
def test_a_short_text_is_taken_to_be_like_the_bots_others(declared, texts, usual, expected):
    assert usual_language(texts, declared) == usual
    assert fill(parse_template("{x}"), {"x": NAMES}, Style(declared, usual_language=usual)) == expected


def test_in_a_bot_of_two_languages_a_borrowed_noun_does_not_show_english():
    style, values = Style("en", usual_language=UNKNOWN), {"x": "Oviedo"}
    assert fill(parse_template("Taxi a {x}"), values, style) == "Taxi a Oviedo"
    assert fill(parse_template("It is a {x} taxi"), values, style) == "It is an Oviedo taxi"
