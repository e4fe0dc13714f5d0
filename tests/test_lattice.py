"""What recombination may and may not write, over every path that a lattice allows."""

import json
import re
from itertools import product

import pytest

from harness import write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE
from rasa_neural_nlg.generator.routes import Chart
from rasa_neural_nlg.trainer.prepare.recombine import build_lattice


@pytest.fixture
def sayer(tmp_path):
    """From a variation and examples, a function from slots to every wording that is allowed for them."""

    def build(variation, *examples, language="en", **entry):
        written = [
            each if isinstance(each, str) else {"text": each[0], "slots": each[1]} for each in examples
        ]
        files = {
            "domain.yml": {"responses": {"utter_it": [{"text": variation}]}},
            "nlg.yml": {"nlg": {"utter_it": {"examples": written, **entry}}},
            "config.yml": {"language": language},
        }
        write_bot(tmp_path, {name: json.dumps(content) for name, content in files.items()})
        response = load_bot(tmp_path).responses["utter_it"]
        (script,) = response.scripts
        chart = Chart(build_lattice(response, script, language))

        def say(*copied, **values):
            routes = chart.routes(script.act_for(dict.fromkeys(copied, "unseen") | values))

            def walk(node, unsaid, budget):
                if node == LAST_NODE:
                    return {""}
                return {
                    "".join(edge.tokens) + rest
                    for detour, edge, left in routes.ways(node, unsaid)
                    if detour <= budget
                    for rest in walk(edge.target, left, budget - detour)
                }

            texts = walk(FIRST_NODE, routes.everything, routes.slack) if routes.exist else ()
            return {text.strip() for text in texts}

        return say

    return build


def subsets(*slots):
    return [
        [slot for slot, is_set in zip(slots, bits, strict=True) if is_set]
        for bits in product((0, 1), repeat=len(slots))
    ]


def test_predicates_are_listed_with_commas_and_the_authors_own_style(sayer):
    examples = ("{name} costs {price}.", "{name} seats {seats}.", "{name} weighs {weight}.")
    plain = sayer("{name} is fine.", *examples)("name", "price", "seats", "weight")
    assert "{name} costs {price}, seats {seats} and weighs {weight}." in plain
    serial = sayer("{name} is red, has wheels, and runs well.", *examples)("name", "price", "seats", "weight")
    assert "{name} costs {price}, seats {seats}, and weighs {weight}." in serial


def test_a_phrase_keeps_its_preposition_and_a_time_keeps_its_verb(sayer):
    say = sayer(
        "Your train leaves from {origin} at {start}.",
        "Your train arrives in {goal} at {end}.",
        "Your train leaves on {day}.",
        "Your train arrives on {day}.",
    )
    for slots in subsets("origin", "start", "goal", "end", "day")[1:]:
        texts = say(*slots)
        assert texts, slots
        for text in texts:
            assert sorted(re.findall(r"\{(\w+)\}", text)) == sorted(slots)
            assert ("from {origin}" in text) == ("origin" in slots)
            for slot, verb in (
                ("start", "leaves"),
                ("origin", "leaves"),
                ("end", "arrives"),
                ("goal", "arrives"),
            ):
                assert (
                    slot not in slots
                    or re.findall("leaves|arrives", text.split(f"{{{slot}}}")[0])[-1] == verb
                )


def test_a_negation_stays_with_its_slot(sayer):
    say = sayer(
        "{name} is in {area}.",
        ("{name} is in {area} and allows dogs.", {"dogs": True}),
        ("{name} does not allow dogs.", {"dogs": False}),
        ("{name} has a pool and a gym.", {"pool": True, "gym": True}),
        ("{name} has no pool. It is in {area}.", {"pool": False}),
        ("{name} has no gym.", {"gym": False}),
    )
    words = {
        "dogs": {True: "allows dogs", False: "does not allow dogs"},
        "pool": {True: "a pool", False: "no pool"},
        "gym": {True: "a gym", False: "no gym"},
    }
    for values in product((True, False, None), repeat=3):
        texts = say("name", "area", **dict(zip(words, values, strict=True)))
        assert texts, values
        for text, (phrases, value) in product(texts, zip(words.values(), values, strict=True)):
            assert [each for each, phrase in phrases.items() if phrase in text] == [value] * (
                value is not None
            )


def test_a_truth_value_without_wording_is_not_guessed(sayer):
    say = sayer("{name} is open. Dogs: {dogs}.", ("{name} allows dogs.", {"dogs": True}))
    assert say("name", dogs=True) == {"{name} allows dogs."}
    assert say("name", dogs=False) == set()


def test_words_that_two_slots_may_own_stay_together(sayer):
    say = sayer("{name} is open.", ("{name} suits tots and shuns hounds.", {"a": True, "b": False}))
    assert say("name", a=True, b=False) == {"{name} suits tots and shuns hounds."}
    assert say("name", a=True) == say("name", b=False) == set()


def test_glued_placeholders_move_as_one_and_a_currency_goes_with_each_amount(sayer):
    say = sayer("{name} is free.", "{name} costs {currency}{rent}.", "{name} needs {currency}{deposit} down.")
    assert say("name", "currency") == {"{name} is free."}
    texts = say("name", "currency", "rent", "deposit")
    assert texts and all("{currency}{rent}" in text and "{currency}{deposit}" in text for text in texts)


def test_wording_stays_with_the_value_that_it_was_seen_with(sayer):
    say = sayer(
        "{name} serves {food} food.",
        "[Super Ramen](name) serves [pizza](food).",
        "{name} is at {place}.",
        "{name} is [near the station](place).",
        ("{name} serves any kind of food.", {"food": "dontcare"}),
    )
    assert say("name", food="Pizza") == {"{name} serves {food}."}
    assert say("name", food="Thai") == {"{name} serves {food} food."}
    assert say("name", food="dontcare") == {"{name} serves any kind of food."}
    texts = say("name", food="pizza", place="near the station")
    assert texts and not any("food" in text.replace("{food}", "") or " at " in text for text in texts)


def test_wording_that_is_only_marked_up_serves_any_value(sayer):
    say = sayer(
        "Try {name}.", "[Zizzi](name) serves [Thai](food) food.", "[Nido](name) serves [Greek](food) food."
    )
    assert "{name} serves {food} food." in say("name", "food")


def test_a_sentence_that_every_example_has_is_in_every_reply(sayer):
    terms = "Terms apply."
    say = sayer(
        f"{{name}} costs {{price}}. {terms}",
        f"{{name}} seats {{seats}}. {terms}",
        f"{{name}} is new. {terms}",
    )
    for slots in subsets("price", "seats"):
        texts = say("name", *slots)
        assert texts and all(text.count(terms) == 1 for text in texts)


def test_numbers_and_links_are_those_of_the_variation(sayer):
    say = sayer(
        "{name} is open. Entry is 9 euros, see https://pub.example/new.",
        "{name} is in {area}. Entry is 7 euros, see https://pub.example/old.",
        "{name} seats {seats}.",
    )
    for slots in subsets("area", "seats"):
        texts = say("name", *slots)
        assert texts and all("9 euros" in text and "/new" in text for text in texts)
        assert not any("7" in text or "/old" in text for text in texts)


def test_a_forbidden_phrase_is_kept_out_of_the_search(sayer):
    say = sayer(
        "{name} costs {price}.", "{name} is cheapest at {price}.", "{name} seats {seats}.", never=["cheapest"]
    )
    texts = say("name", "price", "seats")
    assert texts and not any("cheapest" in text for text in texts)


def test_the_article_follows_the_word_that_comes_next(sayer):
    say = sayer(
        "{name} is a {style} apartment.",
        "{name} is an apartment in {area}.",
        "{name} is a {style} apartment near {spot}.",
    )
    assert "{name} is an apartment near {spot}." in say("name", "spot")


def test_a_german_particle_stays_at_the_end(sayer):
    say = sayer(
        "Ihr Zug fährt um {zeit} Uhr von Gleis {gleis} ab.",
        "Ihr Zug fährt von Gleis {gleis} ab und kostet {preis} Euro.",
        "Ihr Zug kostet {preis} Euro. Es gibt Kaffee für {kaffee} Euro.",
        language="de",
    )
    assert say("zeit") == {"Ihr Zug fährt um {zeit} Uhr ab."}
    assert all("Es gibt Kaffee" in text or "es gibt" in text for text in say("zeit", "kaffee"))


def test_a_language_without_a_word_list_is_learned_from_its_examples(sayer):
    say = sayer(
        "{bil} kostar {pris} kronor.",
        "{bil} har {platser} platser och kostar {pris} kronor.",
        "{bil} finns i {stad}. Den har {platser} platser.",
        language="sv",
    )
    assert "{bil} finns i {stad} och kostar {pris} kronor." in say("bil", "stad", "pris")
    assert "{bil} har {platser} platser. Den finns i {stad}." in say("bil", "stad", "platser")


def test_twenty_optional_slots_do_not_explode(sayer, tmp_path):
    slots = [f"slot{letter}" for letter in "abcdefghijklmnopqrst"]
    sayer("{name} is here.", *(f"{{name}} has {{{slot}}} of {slot}. It is here." for slot in slots))
    response = load_bot(tmp_path).responses["utter_it"]
    (script,) = response.scripts
    chart = Chart(build_lattice(response, script, "en"))
    routes = chart.routes(script.act_for(dict.fromkeys(["name", *slots], "x")))
    assert routes.exist
    assert len(routes._costs) < 200_000
