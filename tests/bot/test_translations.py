import pytest

from harness import answered, check, rasa_nlg
from rasa_neural_nlg import Request, Responder, UserError


def spoken(language, text, **more):
    return {"text": text, "condition": [{"type": "slot", "name": "lang", "value": language}]} | more


def es(text, **more):
    return {"text": text, "language": "es"} | more


@pytest.mark.parametrize("value", ["es", "ES", "es-ES", "es_es", "es-QQ", "Spanish", "español"])
def test_grammar_lists_dates_and_money_follow_the_language(bot_with, value):
    say = bot_with(
        ["{n} nights in {towns} from {day}: {fee}", spoken("es", "{n} noches en {towns} desde {day}: {fee}")],
        language_slot="lang",
        slots={"day": {"format": "date"}, "fee": {"format": "money", "currency": "EUR"}},
        plurals={"es": {"noche": "noches"}},
    )
    stay = {"n": 1, "towns": ["Vigo", "Irún"], "day": "2030-03-14", "fee": 9.5}
    assert say(lang=value, **stay) == {"1 noche en Vigo e Irún desde 14 de marzo de 2030: 9,50 €"}
    for other in (None, "en", "fr", "Klingon", 3):
        assert say(lang=other, **stay) == {"1 night in Vigo and Irún from March 14, 2030: €9.50"}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "1 night from March 1, 2030: $1,234.50, a and 1 other"),
        ("en-GB", "1 night from 1 March 2030: US$1,234.50, a and 1 other"),
        ("es", "Desde el 1 de marzo de 2030: 1.234,50 US$"),
        ("es_mx", "Desde el 1 de marzo de 2030: USD1,234.50"),
        ("fr-FR", "Dès le 1er mars 2030 : 1\u202f234,50 $US"),
        ("de-CH", "1 night from March 1, 2030: $1,234.50, a and 1 other"),
    ],
)
def test_dates_and_money_are_written_as_in_the_users_region(bot_with, language, text):
    say = bot_with(
        [
            "{n} nights from {day}: {fee}, {extras}",
            spoken("es", "Desde el {day}: {fee}"),
            spoken("fr", "Dès le {day} : {fee}"),
        ],
        language_slot="lang",
        slots={
            "day": {"format": "date"},
            "fee": {"format": "money", "currency": "USD"},
            "extras": {"limit": 1, "more": "{rest} others"},
        },
    )
    assert say(lang=language, n=1, day="2030-03-01", fee=1234.5, extras=["a", "b"]) == {text}


def test_no_reply_mixes_two_languages(bot_with):
    entry = {
        "examples": [
            "Take {drug}.",
            "Keep {drug} for {days} days.",
            es("Tome {drug}."),
            es("Use {drug} con {food}."),
        ],
        "always": ["Ask us.", es("Pregunte.")],
        "otherwise": ["Which drug?", es("¿Cuál?")],
    }
    say = bot_with([], entry, language_slot="lang")
    assert say(lang="es", drug="X", days=2) == {"Tome X. Pregunte."}
    assert say(drug="X", food="pan") == {"Take X. Ask us."}
    assert say(lang="es") == {"Pregunte. ¿Cuál?"}


def test_a_gap_in_the_users_language_gives_way_to_the_bots_own_otherwise(bot_with):
    say = bot_with(
        ["Hi from {town}."],
        {"examples": [es("Hola desde {town}.")], "otherwise": "Hi."},
        language_slot="lang",
    )
    assert say(lang="es") == {"Hi."}


@pytest.mark.parametrize("otherwise", [{}, {"otherwise": ["No booking.", es("No hay reserva.")]}])
def test_a_slot_that_only_the_translation_needs_gives_way_to_a_true_reply(bot_with, otherwise):
    examples = ["You sail to {port}[[ for {fare}]].", es("Va a {port} por {fare}.")]
    say = bot_with(["You sail to {port}."], {"examples": examples} | otherwise, language_slot="lang")
    assert say(lang="es", port="Vigo") == {"You sail to Vigo."}
    assert say(lang="es", fare="$5") == {"No hay reserva." if otherwise else "Va a … por $5."}
    assert "utter_x can do without {fare}, but not in 'es'" in str(check(say.folder))


def test_an_otherwise_of_the_translation_alone_is_sent(bot_with):
    entry = {"examples": [es("Hola desde {town}.")], "otherwise": [es("Hola.")]}
    assert bot_with(["Hi."], entry, language_slot="lang")(lang="es") == {"Hola."}


def test_a_slot_of_the_domain_that_a_request_lacks_is_unset(bot_with):
    assert bot_with(["In {lang} from {town}."])(town="Vigo") == {"In … from Vigo."}


def test_a_variation_for_the_bots_own_language_is_one_of_its_examples(bot_with):
    say = bot_with(
        [spoken("en", "In {a}."), spoken("es", "En {a}.")],
        {"examples": ["In {a}, at {b}."]},
        language_slot="lang",
    )
    assert say(lang="en", a=1, b=2) == say(a=1, b=2) == {"In 1, at 2."}
    assert say(lang="es", a=1, b=2) == {"En 1."}


def test_a_variation_with_no_condition_stays_for_the_others(bot_with):
    say = bot_with(
        ["English? ¿Español?", spoken("en", "Hello."), spoken("es", "Hola.")], language_slot="lang"
    )
    assert [say(lang=each) for each in (None, "en", "es")] == [{"English? ¿Español?"}, {"Hello."}, {"Hola."}]


def test_a_case_that_has_no_translation_is_not_answered_as_the_usual_one(bot_with):
    blocked = {"text": "Blocked.", "condition": [{"type": "slot", "name": "blocked", "value": True}]}
    say = bot_with(["Fine.", blocked], {"examples": [es("Bien.")]}, language_slot="lang")
    assert say(lang="es", blocked=True) == {"Blocked."} and say(lang="es") == {"Bien."}


def test_a_when_that_has_no_translation_is_not_answered_as_the_usual_case(bot_with):
    examples = [{"text": "It is cancelled.", "when": "state == 'off'"}, es("Está en camino.")]
    say = bot_with(["It is on its way."], {"examples": examples}, language_slot="lang")
    assert say(lang="es", state="off") == {"It is cancelled."} and say(lang="es") == {"Está en camino."}


def test_examples_alone_keep_the_buttons_and_check_says_so(bot_with):
    buttons = [{"title": "Yes", "payload": "/affirm"}]
    say = bot_with(
        [{"text": "Sure?", "buttons": buttons}], {"examples": [es("¿Seguro?")]}, language_slot="lang"
    )
    assert say(lang="es") == {"¿Seguro?"} and say.message["buttons"] == buttons
    assert ["not its buttons" in each.message for each in check(say.folder).findings] == [True]


def test_check_says_when_no_slot_holds_the_language(bot_with):
    (finding,) = check(bot_with(["Hi."], {"examples": [es("Hola.")]}).folder).findings
    assert "there is no slot 'language'" in finding.message


def test_a_list_has_its_languages_words(bot_with):
    slots = {
        "shoes": {
            "each": {"en": "{name} in {hue}", "es": "{name} en {hue}"},
            "limit": 1,
            "more": "{rest} others",
        }
    }
    say = bot_with(["{shoes}", spoken("es", "{shoes}")], language_slot="lang", slots=slots)
    shoes = [{"name": "Dune", "hue": "X"}] * 3
    assert (say(shoes=shoes), say(shoes=shoes, lang="es")) == (
        {"Dune in X and 2 others"},
        {"Dune en X y 2 más"},
    )


@pytest.mark.parametrize(
    ("entry", "settings", "message"),
    [
        ({"always": "Ask us."}, {}, "no 'always' sentence in it"),
        (None, {"slots": {"shoes": {"each": "{name} in {hue}"}}}, "its items have no words in that"),
        ({"examples": [{"text": "x", "language": "zz"}]}, {}, "unknown language 'zz'"),
        (None, {"language_slot": "langg"}, "unknown slot 'langg'. Did you mean 'lang'"),
    ],
)
def test_what_would_mix_languages_is_refused(bot_with, entry, settings, message):
    with pytest.raises(UserError, match=rf"nlg.yml:\d+: .*{message}"):
        bot_with(["{shoes}", spoken("es", "{shoes}")], entry, **{"language_slot": "lang"} | settings)


def test_approve_drafts_with_the_languages_own_parser(bot_with, parsers):
    german = {"text": "Ihr Zug fährt um {time} von Gleis {platform} ab.", "language": "de"}
    examples = [
        "Your train leaves at {time}[[ from platform {platform}]].",
        german,
        {"text": "Gute Fahrt!", "language": "de"},
    ]
    folder = bot_with([], {"examples": examples}, language_slot="lang").folder
    assert "utter_x@de says 4 of 4" in answered(["approve", folder], "y\n" * 9, parsers)
    assert "language: de" in (folder / "nlg.proposals.yml").read_text()
    reply = Responder.load(folder).respond(Request("utter_x", {"lang": "de", "time": "9:10"}))
    assert reply.message["text"] == "Ihr Zug fährt um 9:10 ab."
    assert rasa_nlg("say", folder, "utter_x", "time=9:10").stdout == "Your train leaves at 9:10.\n"
