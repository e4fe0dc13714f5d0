"""What recombination may and may not write, over every path that a lattice allows."""

import json
import re
from itertools import product

import pytest

from harness import paths_of, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.routes import Router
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
        router = Router(build_lattice(response, script, language))

        def say(*copied, **values):
            routes = router.routes(script.act_for(dict.fromkeys(copied, "unseen") | values))
            return {"".join(tokens).strip() for tokens in paths_of(routes)}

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
        "{kurssi} maksaa {hinta} euroa.",
        "{kurssi} kestää {viikot} viikkoa ja maksaa {hinta} euroa.",
        "{kurssi} alkaa {pvm}. Se kestää {viikot} viikkoa.",
        language="fi",
    )
    assert "{kurssi} alkaa {pvm} ja maksaa {hinta} euroa." in say("kurssi", "pvm", "hinta")
    assert "{kurssi} kestää {viikot} viikkoa. Se alkaa {pvm}." in say("kurssi", "pvm", "viikot")


def test_twenty_optional_slots_do_not_explode(sayer, tmp_path):
    slots = [f"slot{letter}" for letter in "abcdefghijklmnopqrst"]
    sayer("{name} is here.", *(f"{{name}} has {{{slot}}} of {slot}. It is here." for slot in slots))
    response = load_bot(tmp_path).responses["utter_it"]
    (script,) = response.scripts
    router = Router(build_lattice(response, script, "en"))
    routes = router.routes(script.act_for(dict.fromkeys(["name", *slots], "x")))
    assert routes.exist
    assert len(routes._following) < 10_000  # of two million sets of slots


def everything(say, *slots, always=(), **values):
    """Every wording of every subset of the slots."""
    return {text for each in subsets(*slots) for text in say(*always, *each, **values)}


def test_a_clause_with_its_own_subject_is_no_list_item(sayer):
    say = sayer(
        "Your visit is on {day}.",
        "Your visit is at {time}. It should take about {minutes} minutes, and you'll need your {paper}.",
        "On {day}, you'll see {doctor}.",
    )
    assert say("day", "paper") == {"Your visit is on {day}. You'll need your {paper}."}
    assert not any("On {day}." in text for text in everything(say, "day", "time", "doctor"))


def test_one_subject_does_not_get_the_values_of_another(sayer):
    say = sayer(
        "The course starts on {start}.",
        "The course is at {time}. The deadline is on {deadline}.",
        "The course is on {day}. Winds will reach {wind}, and the heat will reach {heat}.",
    )
    texts = everything(say, "time", "deadline", "day", "wind", "heat")
    assert len(texts) > 31
    for text in texts:
        for slot, words in (
            ("deadline", "deadline is on"),
            ("wind", "inds will reach"),
            ("heat", "heat will reach"),
        ):
            assert (f"{words} {{{slot}}}" in text) == (f"{{{slot}}}" in text) == (words in text)


def test_a_second_verb_takes_along_the_auxiliary_that_it_shared(sayer):
    say = sayer(
        "{name} is here.",
        "{name} was written by {author} and published in {year}.",
        "{name} will rise to {high} and drop to {low}.",
        "{name} is assigned to {agent} and due {day}.",
    )
    assert say("name", "year") == {"{name} was published in {year}."}
    assert say("name", "low") == {"{name} will drop to {low}."}
    assert say("name", "day") == {"{name} is due {day}."}


def test_a_particle_or_an_infinitive_stays_with_its_verb(sayer):
    say = sayer(
        "I've booked you in for {day}.",
        "I've booked you in at {time}.",
        "I've booked you a seat. You need to pay {price} by {deadline}.",
        "You need to pay {price}.",
    )
    for text in everything(say, "day", "time", "price", "deadline"):
        assert not re.search(r"booked you(?! in| a seat)|need(?! to pay)", text)


def test_the_end_of_a_range_does_not_stand_alone_if_there_is_another_way(sayer):
    say = sayer(
        "I found a room from {start} to {end}.",
        "I found a room, arriving on {start}.",
        "I found a room, leaving on {end}.",
    )
    assert say("end") == {"I found a room, leaving on {end}."}


def test_a_phrase_does_not_move_to_a_verb_that_changes_its_sense(sayer):
    say = sayer(
        "Your refund was issued on {day}.",
        "Your refund was issued by {clerk}.",
        "Your refund should reach your {account} in {days} days.",
    )
    assert not any(
        re.search(r"issued[^.]*?(?<!\{account\}) in \{days", each) for each in everything(say, "day", "days")
    )


def test_an_interjection_stays_with_the_value_that_it_suits(sayer):
    say = sayer(
        "{name} costs {price}.",
        ("Good news! {name} is in stock.", {"stock": True}),
        ("Unfortunately, {name} is out of stock.", {"stock": False}),
    )
    for stock, misfit in ((True, "Unfortunately"), (False, "Good news"), (None, "Unfortunately|Good news")):
        texts = say("name", "price", stock=stock)
        assert texts and not any(re.search(misfit, text) for text in texts)


def test_a_reply_asks_one_question_if_one_will_do(sayer):
    say = sayer(
        "Shall I pay {payee} on {day}?",
        "Shall I send {amount} to {payee} on {day}?",
        "Shall I send {amount} to {payee} with the note {note}?",
        "The fee is {fee}. Do you still want to send {amount} to {payee}?",
    )
    texts = everything(say, "day", "amount", "note", "fee", always=["payee"])
    assert len(texts) > 8 and all(text.count("?") == 1 for text in texts)


def test_a_pronoun_for_something_else_is_not_taken_for_the_topic(sayer):
    say = sayer(
        "Your taxi is a {car}.",
        "Your taxi goes to {goal}. It costs {fare}.",
        "Your driver is {driver}. He'll be there in {minutes} minutes.",
    )
    texts = everything(say, "car", "fare", "driver", "minutes")
    assert "Your taxi is a {car}. Your driver will be there in {minutes} minutes." in texts
    assert not any(re.search(r"(taxi|It) is \{driver|(He|driver) (costs|is a )", text) for text in texts)


def test_a_subject_that_presents_the_topic_is_not_the_topic(sayer):
    say = sayer(
        "The nearest shop is {name}. It closes at {time}.", "{name} is on {street}. It sells {goods}."
    )
    texts = everything(say, "time", "street", "goods", always=["name"])
    assert len(texts) > 8 and not any(re.search(r"(It|and|,) is \{name", text) for text in texts)


def test_an_emoji_does_not_end_up_inside_a_sentence(sayer):
    say = sayer("{name} is on {day} 🙌", "{name} burns {kcal} calories 🔥", "{name} lasts {minutes} minutes.")
    texts = say("name", "day", "kcal", "minutes")
    assert texts and not any(re.search("[🙌🔥]([,.]| and)", text) for text in texts)


def test_german_inversion_ordinals_and_the_polite_you(sayer):
    say = sayer(
        "Ihr Paket wiegt {kg} kg. Sie bekommen {punkte} Punkte.",
        "Aktuell liegt Ihr Paket im {etage}. Stock. Es kostet {preis} Euro.",
        "Ihr Paket kostet {preis} Euro.",
        language="de",
    )
    texts = everything(say, "kg", "punkte", "etage", "preis")
    assert say("kg", "punkte", "etage", "preis")
    for text in texts:
        assert not re.search(
            r"Sie (?!bekommen)|Aktuell (?!liegt Ihr Paket im)|(Es|Paket|und) liegt Ihr", text
        )
        assert ("{etage}" in text) == ("{etage}. Stock" in text)


def test_a_spanish_verb_of_another_person_does_not_join_the_topics(sayer):
    say = sayer(
        "Su cita es el {dia}.",
        "Su cita es a las {hora} y puedes pagar {precio} euros.",
        "Su cita dura {minutos} minutos.",
        language="es",
    )
    assert say("minutos", "precio") == {"Su cita dura {minutos} minutos. Puedes pagar {precio} euros."}


def test_without_a_word_list_a_doubtful_clause_becomes_a_sentence(sayer):
    say = sayer(
        "{hotel} stojí {cena} Kč.",
        "{hotel} má {pokoje} pokojů.",
        ("{hotel} stojí {cena} Kč, ale nenabízí snídani.", {"snidane": False}),
        language="cs",
    )
    assert say("hotel", "pokoje", snidane=False) == {"{hotel} má {pokoje} pokojů. Nenabízí snídani."}


def test_an_adverb_or_a_lone_worded_verb_starts_a_predicate(sayer):
    say = sayer(
        "Build {build} has {tests} tests and usually takes {minutes} minutes.",
        ("Build {build} passed and was sent to {server}.", {"ok": True}),
        ("Build {build} failed.", {"ok": False}),
    )
    assert say("build", "minutes") == {"Build {build} usually takes {minutes} minutes."}
    assert "Build {build} failed and has {tests} tests." in say("build", "tests", ok=False)


def test_a_phrase_does_not_move_to_another_subjects_count_of_the_same_noun(sayer):
    say = sayer(
        "{stock} opened at {open}. Volume is {volume} shares.",
        "You own {count} shares of {stock}, worth {value}.",
        "Here is {stock}.",
    )
    texts = everything(say, "volume", "count", "value", always=["stock"])
    assert len(texts) > 4 and not any("{volume} shares, worth" in text for text in texts)


def test_a_fronted_clause_and_a_light_verb_keep_their_phrases(sayer):
    say = sayer(
        "I'll call you on {day}.",
        "When you get to {place}, I'll call you on {day}.",
        "I'll call you at {time}. The ferry gets into {port} at {arrival}.",
    )
    texts = everything(say, "day", "place", "time", "port", "arrival")
    assert len(texts) > 16
    assert not any(re.search(r"(?<!When you get) to \{place|gets at", text) for text in texts)


def test_a_feature_joins_the_subject_and_a_cut_predicate_makes_no_new_claim(sayer):
    say = sayer(
        "{name} is on {street}.",
        "{name} is open until {time}.",
        "{name} is open from {start}.",
        "{name} costs {price}, including {extra}.",
    )
    assert say("name", "extra", "street") == {"{name}, including {extra}, is on {street}."}
    assert not any(text.endswith("is open.") for text in everything(say, "extra", always=["name"]))


def test_an_unknown_verb_does_not_run_into_the_one_before(sayer):
    say = sayer(
        "{sorte} kostet {preis} Euro.",
        ("{sorte} wächst im {ort}, verträgt aber keinen Frost.", {"winterhart": False}),
        language="de",
    )
    assert say("sorte", winterhart=False) == {"{sorte} verträgt keinen Frost."}


def test_a_noun_is_not_parted_from_the_word_that_denies_it(sayer):
    say = sayer(
        "{kurs} dauert {tage} Tage.",
        ("{kurs} kostet {preis} Euro, ein Zertifikat gibt es aber nicht.", {"zertifikat": False}),
        language="de",
    )
    assert say("kurs", "preis") == {"{kurs} kostet {preis} Euro."}
    assert say("kurs", "tage", zertifikat=False) == {
        "{kurs} dauert {tage} Tage. Ein Zertifikat gibt es nicht."
    }


def test_a_digit_that_says_a_value_goes_with_it_and_an_old_price_does_not(sayer):
    say = sayer(
        "{plan} runs for {months} months.",
        ("{plan} includes 5G and costs {price}.", {"fast": True}),
        ("{plan} has roaming. Setting up is 20 euros.", {"roaming": True}),
    )
    texts = say("plan", "months", fast=True)
    assert texts and all("includes 5G" in text for text in texts)
    assert not any("5" in text for text in everything(say, "months", "price", always=["plan"]))
    assert not any("20" in text for text in say("plan", roaming=True))


def test_a_slot_only_seen_beside_another_can_be_said_alone(sayer):
    say = sayer(
        "Your car is ready.",
        "I have reserved a {colour} {car}.",
        "For {price} you can add {extra}.",
        ("Your car costs {price}, insurance included.", {"insured": True}),
    )
    assert "I have reserved a {colour} car." in say("colour")
    assert say("car") == {"I have reserved a {car}."}
    assert say("extra") == {"You can add {extra}."}
    assert say(insured=True) == {"Your car is ready. Insurance is included."}


def test_the_subject_comes_first_once_a_german_opening_is_gone(sayer):
    say = sayer("{name} ist neu.", "Für {preis} Euro bekommen Sie {name} in {farbe}.", language="de")
    assert say("name", "farbe") == {"Sie bekommen {name} in {farbe}."}


def test_a_copula_is_said_once(sayer):
    say = sayer("Your visit is on {day}.", "Your visit is at {time}.", "Your visit is free for {who}.")
    texts = everything(say, "day", "time", "who")
    assert "Your visit is on {day} at {time}." in texts
    assert not any(" and is " in text for text in say("day", "time") | say("day", "who"))


def test_a_confirmation_keeps_its_question_and_asks_it_once(sayer):
    say = sayer(
        "One pizza with {topping}. Is that right?",
        "You'd like a pizza for {time}, correct?",
        "Your pizza costs {price}. Is that right?",
    )
    texts = everything(say, "topping", "time", "price")
    assert len(texts) > 7 and all(text.count("?") == 1 and text.endswith("?") for text in texts)


def test_it_does_not_follow_a_sentence_about_a_part_of_the_topic(sayer):
    say = sayer(
        "{name} is in {area}. It opens at {open}.",
        "Entry to {name} costs {fee}. It closes at {close}.",
        "The shop of {name} sells {goods}.",
    )
    texts = everything(say, "area", "open", "fee", "goods", always=["name"])
    assert len(texts) > 15
    assert not any(re.search(r"Entry to \{name\} (?!costs)|\{goods\}\. It", text) for text in texts)


def test_only_a_subject_shares_the_topics_predicates(sayer):
    say = sayer(
        "{title} starts at {start}.",
        "{title} is set for {day}.",
        "I've invited {people} to {title}. They can join at {link}.",
    )
    texts = everything(say, "start", "day", "people", "link", always=["title"])
    assert len(texts) > 8
    assert not any(re.search(r"(I've|They) (is|starts)|\{title\} (invited|can)", text) for text in texts)


def test_a_fronted_german_object_is_no_subject(sayer):
    say = sayer("Der {auto} kostet {preis} Euro.", "Den {auto} gibt es in {farbe}.", language="de")
    assert say("auto", "preis", "farbe") == {"Den {auto} gibt es in {farbe}. Der {auto} kostet {preis} Euro."}


def test_a_cut_that_no_example_confirms_gives_way_to_the_authors_sentence(sayer):
    say = sayer("{site} lies {km} km from {town}.", "{site} is {km} km away.", "{site} is near {town}.")
    assert say("site", "km") == {"{site} is {km} km away."}


def test_two_amounts_do_not_share_phrases_for_sharing_a_unit(sayer):
    say = sayer(
        "Ich überweise {betrag} Euro.",
        "Sie möchten {betrag} Euro an {name} überweisen.",
        "Ich überweise {betrag} Euro. Die Gebühr beträgt {gebuehr} Euro.",
        language="de",
    )
    texts = say("betrag", "name", "gebuehr")
    assert texts and all(text.endswith(". Die Gebühr beträgt {gebuehr} Euro.") for text in texts)
    assert not any(re.search("Ich überweise[^.]*überweisen", text) for text in texts)


def test_a_word_that_recurs_far_from_the_denial_does_not_say_the_slot(sayer):
    say = sayer(
        "Invoice {id} covers {service}.",
        ("Invoice {id} is overdue. Please pay {amount} today.", {"late": True}),
        ("Invoice {id} is not late, and you have until {due} to pay.", {"late": False}),
    )
    texts = everything(say, "service", "amount", always=["id"], late=True)
    assert len(texts) > 3 and all("is overdue" in text for text in texts)


def test_like_predicates_share_their_copula(sayer):
    say = sayer("{name} is rated {stars}.", "{name} is owned by {owner}.", "{name} is new.")
    assert "{name} is rated {stars} and owned by {owner}." in say("name", "stars", "owner")


def test_a_relative_clause_about_another_thing_stays_with_it(sayer):
    say = sayer(
        "{charity} is based in {town}. It has {places} places.",
        "{charity} has a shift on {day} that starts at {start}.",
        "{charity} is a trust that helps {cause}.",
    )
    texts = everything(say, "town", "places", "day", "start", "cause", always=["charity"])
    assert "{charity} helps {cause}." in texts and say("charity", "start", "town")
    assert not any(re.search(r"(?<!that) starts|shift[^.]* that (?!starts)", text) for text in texts)
