"""The grammar around values: what must change, and the look-alikes that must not."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.sounds import article_for
from rasa_neural_nlg.language.style import SlotStyle, Style
from rasa_neural_nlg.language.wording import Wording

ENGLISH = Style()


def say(template, value, style=ENGLISH):
    """One value goes into every gap, unless it is a dict of values by slot."""
    wording = parse_template(template)
    return fill(wording, value if isinstance(value, dict) else dict.fromkeys(wording.slots, value), style)


CHANGED = [
    ("It has <b>{n}</b> passengers.", 1, "It has <b>1</b> passenger."),
    ("<p>{n} seats are left.</p>", 1, "<p>1 seat is left.</p>"),
    ("I found <b>{n} seats</b>.", 1, "I found <b>1 seat</b>."),
    ("There are <emphasis>{n}</emphasis> refills.", 1, "There is <emphasis>1</emphasis> refill."),
    ('It is a <span class="k">{x}</span> claim.', "auto", 'It is an <span class="k">auto</span> claim.'),
    ("I found {n} transactions.", 1, "I found 1 transaction."),
    ("I found {n} transactions.", "1", "I found 1 transaction."),
    ("I found {n} transactions.", "one", "I found one transaction."),
    ("I found {n} transactions.", 2.0, "I found 2 transactions."),
    ("I found {n} payments{to}.", {"n": 1, "to": " to Ann"}, "I found 1 payment to Ann."),
    ("I found {n} {food} places that match.", {"n": 1, "food": "Thai"}, "I found 1 Thai place that matches."),
    ("There are {n} seats left.", 1, "There is 1 seat left."),
    ("There are only {n} people ahead.", 1.0, "There is only 1 person ahead."),
    ("There have been {n} failed login attempts.", 1, "There has been 1 failed login attempt."),
    ("There aren’t {n} seats free.", 1, "There isn’t 1 seat free."),
    ("There is {count} seat left.", 3, "There are 3 seats left."),
    ("Are there {n} children?", 1, "Is there 1 child?"),
    ("Where are my {n} parcels?", 1, "Where is my 1 parcel?"),
    ("Have {n} minutes?", 1, "Have 1 minute?"),
    ("{n} days of leave have been approved.", 1, "1 day of leave has been approved."),
    ("Only {n} spots left!", 1, "Only 1 spot left!"),
    ("Here are the top {n} results.", 1, "Here is the top 1 result."),
    ("{n} items in your cart are out of stock.", 1, "1 item in your cart is out of stock."),
    ("Only {n} rooms remain!", 1, "Only 1 room remains!"),
    ("The tickets for {n} adults are attached.", 1, "The tickets for 1 adult are attached."),
    ("{a} adults and {b} children are booked.", 1, "1 adult and 1 child are booked."),
    ("It looks like {n} payments are overdue.", 1, "It looks like 1 payment is overdue."),
    ("{n} days ago you were here.", 1, "1 day ago you were here."),
    ("Your stay is {n} night(s).", 3, "Your stay is 3 nights."),
    ("Your stay is {n} night(s).", 1, "Your stay is 1 night."),
    ("Your stay is {n} night(s).", 0, "Your stay is 0 nights."),
    ("I see {n} reply(s) and {m} child(ren).", 2, "I see 2 replies and 2 children."),
    ("There is/are {n} box(es).", 2, "There are 2 boxes."),
    ("{n} file(s) were deleted.", 1, "1 file was deleted."),
    ("We need {n} hours' notice.", 1, "We need 1 hour's notice."),
    ("You have {n} savings accounts.", 1, "You have 1 savings account."),
    ("It arrives in {n} business days.", 1, "It arrives in 1 business day."),
    ("You rented {n} kayaks.", 1, "You rented 1 kayak."),
    ("I found {n} movies and {m} buses.", 1, "I found 1 movie and 1 bus."),
    ("You have **{n}** ITEMS.", 1, "You have **1** ITEM."),
    ("Order {order_id} has {n} items.", 1, "Order 1 has 1 item."),
    ("Booked: {passengers} to Skye.", 2.0, "Booked: 2 to Skye."),
    ("A table for {n}.", 2.0, "A table for 2."),
    ("You filed a {x} claim.", "auto", "You filed an auto claim."),
    ("You filed an {x} claim.", "home", "You filed a home claim."),
    ("A {x} is ready.", "SUV", "An SUV is ready."),
    ("I booked a {x} table.", "8 pm", "I booked an 8 pm table."),
    ("Pick a(n) {x}.", "hour", "Pick an hour."),
    ('It is a "{x}" order.', "urgent", 'It is an "urgent" order.'),
    ("It is a **{x}** order.", "urgent", "It is an **urgent** order."),
    ("There is a ${x} fee.", 80, "There is an $80 fee."),
    ("There is a {sign}{x} fee.", {"sign": "€", "x": 11}, "There is an €11 fee."),
    ("Please type a {x}.", "address", "Please type an address."),
    ("You chose {x}.", ["a", "b", "c"], "You chose a, b and c."),
    ("You chose {x}.", ["a", None, "b"], "You chose a and b."),
    ("You chose {x}.", ["a"], "You chose a."),
    ("{n} users are affected and need a reset.", 1, "1 user is affected and needs a reset."),
    ("{n} users are locked out, and still need help.", 1, "1 user is locked out, and still needs help."),
    ("{n} users are unable to pay and need help.", 1, "1 user is unable to pay and needs help."),
    ("{n} orders have shipped but are late.", 1, "1 order has shipped but is late."),
    ("{n} guests qualify and receive a gift.", 1, "1 guest qualifies and receives a gift."),
    ("I found {n} hotels that match and have a pool.", 1, "I found 1 hotel that matches and has a pool."),
    ("{count} file is new and needs a name.", 2, "2 files are new and need a name."),
    ("{n} users are affected and support is on it.", 1, "1 user is affected and support is on it."),
    ("{n} seats are left, but do hurry.", 1, "1 seat is left, but do hurry."),
    ("It is on {x}.", "Mill Rd.", "It is on Mill Rd."),
    ("Ask {x}. They know.", "Yahoo!", "Ask Yahoo! They know."),
    ("Did you ask {x}?", "why?", "Did you ask why?"),
    ("It is in the {x}.", "the docks", "It is in the docks."),
    ("It is in the {x}.", "in the docks", "It is in the docks."),
    ("It is near the {x} stop.", "The Mill", "It is near The Mill stop."),
    ("The {x} is shut.", "the pier", "The pier is shut."),
    ("Come at {x}.", "at noon", "Come at noon."),
    ("It is a {x}.", "an apple", "It is an apple."),
    ("It serves {x} food.", "fast food", "It serves fast food."),
    ("A table for {x} people.", "4 people", "A table for 4 people."),
    ("It costs ${x}.", "$20", "It costs $20."),
    ("Save {x}% now.", "20%", "Save 20% now."),
    ("A table for {n} people.", None, "A table for … people."),
]

UNCHANGED = [
    (template, 1)
    for template in (
        "Room {n} has views.",
        "We stock size {size} shoes.",
        "See the version {n} notes.",
        "Order {n} ships today.",
        "Bus {n} stops here.",
        "We sell iPhone {n} cases.",
        "The Formula {n} drivers are here.",
        "PlayStation {n} games are on sale.",
        "Your {year} tax returns are ready.",
        "The {line} trains run late.",
        "It is at {n} Kings Road.",
        "On {d} June flights resume.",
        "At {h} pm doors open.",
        "Here are {n} bedroom apartments.",
        "We offer {n} percent discounts.",
        "We have {n} million users.",
        "Your table for {n} awaits.",
        "A score of {n} places you third.",
        "A rating of {n} means poor.",
        "A party of {n} books faster online.",
        "Pressing {n} returns you to the menu.",
        "Choosing {n} opens orders.",
        "Since {n} orders have doubled.",
        "{n} works for me.",
        "{player} wins!",
        "The {n} guests each get a drink.",
        "In your cart are {n} items.",
        "Rated {age} films need ID.",
        "{n} votes separate the teams.",
        "How do {n} nights sound?",
        "There are {n} rooms, and they are all booked.",
        "Delivery takes {a} to {b} days.",
        "Delivery takes {a}-{b} days.",
        "Showing {a} of {b} results.",
        "Pick one of the {n} options.",
        "All {n} items have shipped.",
        "Those are {n} separate charges.",
        "It is {n} times faster.",
        "We have {n} questions and answers.",
        "I found {n} series.",
        "You bought {n} jeans.",
        "You have {n} item{s}.",
        "{n} invoices, all from May, are overdue.",
        "{n} users have to log in and accept the terms.",
        "{n} users do not qualify or apply.",
        "{n} rooms are kept for rest and work.",
        "{n} items you ordered are late.",
        "{n} items are gifts.",
        "Your {n} pizzas are on their way.",
        "It costs ${n} dollars.",
        "See #{n} comments.",
        "Run `show {n} items` now.",
        "```\nfound {n} items\n```",
        "See [{n} items](https://shop.example/cart).",
        '/inform{{"text": "I want {n} items"}}',
    )
] + [
    ("I found $<b>{n}</b> tickets.", 1),
    ("I found <b>{n}</b>-day passes.", 1),
    ("<td>{n}</td><td>seats</td>", 1),
    ('I found <say-as interpret-as="ordinal">{n}</say-as> places.', 1),
    ('I found <span title="{n} seats">seats</span>.', 1),
    ("I found {n} transactions.", 0),
    ("I found {n} transactions.", 21),
    ("I found {n} transactions.", 1.5),
    ("I found {n} transactions.", "1.0"),
    ("I found {n} transactions.", "several"),
    ("Your stay is {n} night(s).", "several"),
    ("It is a {n} night stay.", 3),
    ("Take the {n} train.", 3),
    ("Get {n} day free trial.", 3),
    ("We have {n} hour parking.", 24),
    ("This is version {n} of the app.", 2.0),
    ("Choose plan A {name}.", "Ines"),
    ("Take vitamin A {when}.", "each day"),
    ("You chose option a {when}.", "earlier"),
    ("The Q&A {verb} at noon.", "ends"),
    ("The area {verb} at noon.", "opens"),
    ("It is a {x} ticket.", "one-way"),
    ("It is a {x} trip.", "European"),
    ("Switch it on {x}.", "on Monday"),
    ("Check in {x}.", "in two days"),
    ("Listen to {x}.", "To Build a Home"),
    ("You are a {x} fan.", "The Cure"),
    ("See the {x} menu.", "a la carte"),
    ("Does the {x} ship today?", "toy ship"),
    ("Is the {x} open?", "US Open"),
    ("Open {x}.csv now.", "v2."),
    ("Is it on {x}?", "Mill Rd."),
    ("Wait for {x}...", "Acme Inc."),
    ("It is an {x} site.", "historic"),
    ("It is a {x}.", "Эхо"),
    ("Type `a {x}`.", "apple"),
    ("See https://shop.example/{x}", ["a", "b"]),
    ("See [here](/rooms/{guests}).", 2.0),
    ("There are 1 items, a apple and 2 night(s).", 1),
]


@pytest.mark.parametrize(("template", "value", "expected"), CHANGED)
def test_a_word_that_the_value_governs_is_changed(template, value, expected):
    assert say(template, value) == expected


@pytest.mark.parametrize(("template", "value"), UNCHANGED)
def test_a_look_alike_stays_as_written(template, value):
    wording = parse_template(template)
    assert say(template, value) == wording.interleave(str(value) for _ in wording.slots)


def test_there_are_at_least_as_many_look_alikes_as_changes():
    assert len(UNCHANGED) >= len(CHANGED)


@pytest.mark.parametrize(
    ("article", "texts"),
    [
        (
            "an",
            "auto hour honest heir 8 80 11 18 11:30 11,000 SUV MRI sms X-ray M3 EU umbrella uninsured Uber",
        ),
        ("an", "urgent URGENT éclair iPhone Xbox onion onerous F LED"),
        ("a", "home 1 110 180 1,100 European one-way user unique university USB UK U-turn SIM NASA yellow"),
        ("a", "euro Ukrainian utility McFlurry STANDARD PDF"),
        (None, "1800 08:00 herb FAQ Nvidia 寿司 …"),
    ],
)
def test_the_article_follows_the_sound(article, texts):
    assert {text: article_for(text) for text in texts.split()} == dict.fromkeys(texts.split(), article)


@pytest.mark.parametrize("language", ["nl", "de", "es", "fr", "xx"])
def test_english_rules_touch_no_other_language(language):
    template = "There are {n} seats, {n} night(s), voy a {x}."
    assert say(template, {"n": 1, "x": "Italia"}, Style(language)) == template.format(n=1, x="Italia")


@pytest.mark.parametrize(
    ("language", "template", "value", "expected"),
    [
        ("fr", "Le départ de {x} est à midi.", "Amiens", "Le départ d'Amiens est à midi."),
        ("fr", "La {x} n’est pas loin.", "école", "L’école n’est pas loin."),
        ("it", "Il prezzo della {x} è alto.", "auto", "Il prezzo dell'auto è alto."),
        *(("fr", "Le départ de {x}.", x, f"Le départ de {x}.") for x in ("Lyon", "Hambourg", "onze", "A")),
        ("fr", "Prenez-le {x} pour nous.", "avant", "Prenez-le avant pour nous."),
        ("es", "La salida de {x} es hoy.", "Ávila", "La salida de Ávila es hoy."),
    ],
)
def test_a_word_elides_before_a_vowel(language, template, value, expected):
    assert say(template, value, Style(language)) == expected


RUSSIAN = {"день": {"few": "дня", "many": "дней", "other": "дня"}}


@pytest.mark.parametrize(
    ("language", "plurals", "template", "value", "expected"),
    [
        ("nl", {"dag": "dagen"}, "Nog {n} dagen.", 1, "Nog 1 dag."),
        ("nl", {"dag": "dagen"}, "Nog {n} dag.", 2.0, "Nog 2 dagen."),
        ("nl", {"dag": "dagen"}, "Nog {n} dag(en).", 0, "Nog 0 dagen."),
        ("nl", {"dag": "dagen"}, "Nog {n} dagelijkse taken.", 2, "Nog 2 dagelijkse taken."),
        ("nl", {"dag": "dagen"}, "Week {n} dag 3.", 2, "Week 2 dag 3."),
        ("nl", {"nieuw bericht": "nieuwe berichten"}, "{n} nieuwe berichten", 1, "1 nieuw bericht"),
        ("fr", {"jour": "jours"}, "Encore {n} jours.", 0, "Encore 0 jour."),
        ("fr", {"jour": "jours"}, "Encore {n} jour.", 1000000, "Encore 1000000 jours."),
        ("ru", RUSSIAN, "Ещё {n} дней.", 21, "Ещё 21 день."),
        ("ru", RUSSIAN, "Ещё {n} дней.", 3, "Ещё 3 дня."),
        ("ru", RUSSIAN, "Ещё {n} день.", 11, "Ещё 11 дней."),
        ("en", {"cactus": "cacti"}, "There are {n} cacti.", 1, "There is 1 cactus."),
        ("en", {"day": "days"}, "Buy a {n} day pass.", 3, "Buy a 3 day pass."),
    ],
)
def test_listed_plurals_follow_the_categories_of_the_language(language, plurals, template, value, expected):
    assert say(template, value, Style(language, plurals=plurals)) == expected


def test_a_bot_with_no_formats_does_not_import_babel():
    code = (
        "import sys; from rasa_neural_nlg.language.fill import *;"
        "from rasa_neural_nlg.language.style import Style;"
        "from rasa_neural_nlg.language.wording import Wording;"
        "fill(Wording(('', ' days, ', ''), ('a', 'b')), {'a': 1, 'b': [1, 2]}, Style());"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


STYLES = [
    Style(language, {"n": SlotStyle(kind, "EUR", {"1": "one"})}, {"day": "days"})
    for language in ("en", "ru", "xx")
    for kind in (None, "number", "money", "date", "time")
]
PIECES = st.sampled_from(
    [
        "a ",
        "An ",
        "There are ",
        " days",
        " item(s)",
        " are",
        "'",
        "**",
        "`",
        " and ",
        ".",
        "\n",
        "\ue000",
        " ",
    ]
)
LITERALS = st.lists(st.lists(PIECES | st.text(max_size=3), max_size=4).map("".join), min_size=2, max_size=4)
WORDINGS = LITERALS.map(lambda literals: Wording(tuple(literals), ("n",) * (len(literals) - 1)))
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
MOMENTS = st.datetimes().map(lambda moment: moment.isoformat())
JSON = st.recursive(
    SCALARS | MOMENTS, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["from", "to"]), inner)
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(WORDINGS, JSON, st.sampled_from(STYLES))
def test_any_value_in_any_wording_gives_text(wording, value, style):
    assert isinstance(fill(wording, {"n": value}, style), str)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(WORDINGS, st.text(min_size=1))
def test_text_is_copied_as_given(wording, value):
    assert fill(wording, {"n": value}, ENGLISH).count(value) >= len(wording.slots)


def test_extreme_values_give_text():
    nested = []
    for _ in range(5000):
        nested = [nested]
    for value in (10**5000, nested, "\ud83d", "9" * 10_000, ["x"] * 10_000, 1e308, float("nan"), 5e-324):
        for style in STYLES:
            assert say("There are {n} days and a {n}.", [value], style).startswith("There are ")
            assert say("There are {n} days and a {n}.", value, style).endswith(".")
