import random
import re

import pytest

from harness import check, rasa_nlg
from rasa_neural_nlg import UserError

SHOES = [{"name": "Strider", "price": 89.9}, {"name": "Comet"}, {"name": "Dune", "price": 60}]
PRICE = {"products.price": {"format": "money", "currency": "EUR"}}


@pytest.fixture
def lister(bot_with):
    def make(text="I found {products.count} pairs: {products}.", entry=None, **listing):
        listing = {"each": "{name}[[ for {price}]]"} | listing
        return bot_with([text], entry, slots={"products": listing} | PRICE)

    return make


def test_a_field_takes_formats_labels_unset_and_conditions(bot_with):
    say = bot_with(
        ["It goes to {order.address.town}."],
        {
            "examples": [
                "It goes to {order.address.town}, by {order.way}[[, for {order.fee}]].",
                {"text": "It is lost.", "when": "order.state == 'lost'"},
            ],
            "join": False,
        },
        slots={
            "order.way": {"labels": {"a1": "air"}},
            "order.fee": {"format": "money", "currency": "GBP", "unset": [-1]},
        },
    )
    order = {"address": {"town": "Leeds"}, "way": "A1", "fee": 4}
    assert say(order=order) == {"It goes to Leeds, by air, for £4.00."}
    assert say(order=order | {"fee": -1}) == {"It goes to Leeds, by air."}
    assert say(order=order | {"state": "lost"}) == {"It is lost."}
    assert say(order={"address": None, "id": 1}) == say(order="A7") == say() == {"It goes to …."}


def test_a_slot_or_field_of_the_same_name_wins(bot_with):
    say = bot_with(["{box.count} and {a.b}"])
    assert say(**{"box": {"count": 7}, "a.b": "own", "a": {"b": "field"}}) == {"7 and own"}
    assert say(box=["x", None, "y"], a=[{"b": 1}, {}, {"b": 2}]) == {"2 and 1 and 2"}


@pytest.mark.parametrize(
    ("listing", "text"),
    [
        ({}, "I found 3 pairs: Strider for €89.90, Comet and Dune for €60.00."),
        ({"limit": 1}, "I found 3 pairs: Strider for €89.90 and 2 more."),
        (
            {"limit": 2, "more": "and {rest} others"},
            "I found 3 pairs: Strider for €89.90, Comet and 1 other.",
        ),
        ({"limit": 2, "layout": "bullets"}, "I found 3 pairs:\n- Strider for €89.90\n- Comet\n- 1 more"),
        ({"limit": 2, "layout": "numbers"}, "I found 3 pairs:\n1. Strider for €89.90\n2. Comet\nand 1 more"),
        ({"each": "{name}[[, {price}]]"}, "I found 3 pairs: Strider, €89.90; Comet; and Dune, €60.00."),
    ],
)
def test_a_list_is_laid_out(lister, listing, text):
    assert lister(**listing)(products=SHOES) == {text}


def test_the_sentence_after_bullets_stands_apart(lister):
    say = lister("For {who} {products}. Which one, {who}?", layout="bullets", each="{name}")
    assert say(products=SHOES[:2], who="Al") == {"For Al\n- Strider\n- Comet\n\nWhich one, Al?"}


def test_an_item_that_cannot_be_said_is_counted_and_shows_no_other_field(lister):
    mixed = [{"secret": "x"}, None, "Plain", {"name": "", "price": 1}, {"name": "Dune", "price": None}]
    assert lister()(products=mixed) == {"I found 4 pairs: Plain, Dune and 2 more."}
    assert lister(entry={"otherwise": "No luck."})(products=[{"secret": "x"}]) == {"No luck."}


def test_an_empty_list_has_count_0(lister):
    assert lister()(products=[]) == {"I found 0 pairs."}
    assert lister(entry={"otherwise": "No luck."})(products=[]) == {"No luck."}


def test_a_field_stays_text(lister):
    odd = [{"name": "{price} [[a|b]] <b>&"}]
    assert lister("{products}")(products=odd) == {"{price} [[a|b]] <b>&"}
    escaped = "{price} [[a|b]] &lt;b&gt;&amp;"
    assert lister("<p>{products}</p>")(products=odd) == {f"<p>{escaped}</p>"}
    assert lister("{who}: {products}", each="<i>{name}</i>")(products=odd, who="<") == {
        f"&lt;: <i>{escaped}</i>"
    }


def test_a_long_list_names_its_limit_and_counts_the_rest(lister):
    say = lister(limit=2)
    many = [{"name": f"N{at}"} for at in range(10_000)]
    assert say(products=many) == {"I found 10000 pairs: N0, N1 and 9998 more."}


def test_a_list_in_an_item_and_a_list_of_texts(bot_with):
    slots = {"shoes": {"each": "{name} (sizes {sizes})"}, "shoes.sizes": {"each": "EU {item}", "limit": 1}}
    say = bot_with(["{shoes}"], slots=slots)
    assert say(shoes=[{"name": "Dune", "sizes": [40, 41]}]) == {"Dune (sizes EU 40 and 1 more)"}


def test_a_response_words_the_items_and_loses_its_full_stop_in_a_sentence(bot_with):
    item = {"examples": ["{name} at {price}.", {"text": "{name} for free.", "when": "price == 0"}]}
    slots = {"products": {"each": "utter_item"}} | PRICE
    say = bot_with(["We have {products}."], others={"utter_item": item}, slots=slots)
    assert say(products=[SHOES[0], {"name": "Lace", "price": 0}]) == {
        "We have Strider at €89.90 and Lace for free."
    }


def test_an_item_is_one_example_even_where_another_would_say_more(bot_with):
    item = {"examples": ["{name}[[ for {price}]]", {"text": "{name}, sold out", "when": "left == 0"}]}
    say = bot_with(["{products}"], others={"utter_item": item}, slots={"products": {"each": "utter_item"}})
    assert say(products=[SHOES[0] | {"left": 0}]) == {"Strider, sold out"}


def test_a_record_whose_fields_have_wording_is_not_also_said_whole(bot_with):
    say = bot_with(["Holds: {books}."], {"examples": ["Ready: {books.title}."]})
    assert say(books=[{"title": "Emma", "id": 7}]) == {"Ready: Emma."}


@pytest.mark.parametrize(
    ("text", "listing", "products", "said"),
    [
        ("{products}", {}, ["A", "B"], "A and B"),
        ("{products.count} pair: {products}", {}, {"name": " A "}, "1 pair: A"),
        ("{products}", {}, [{"name": "A and B"}, {"name": "C"}], "A and B, and C"),
        ("{products}", {}, [{"name": "A", "price": "1,204.50"}], "A for €1,204.50"),
        ("<speak>{products}</speak>", {"layout": "numbers"}, ["A", "B"], "<speak>A and B.</speak>"),
        (
            "<ul>{products}</ul>",
            {"each": "<li>{item}</li>", "limit": 1},
            ["<", "B"],
            "<ul><li>&lt;</li><li>1 more</li></ul>",
        ),
    ],
)
def test_lists_as_services_and_channels_have_them(lister, text, listing, products, said):
    assert lister(text, **listing)(products=products) == {said}


def test_named_items_and_the_rest_always_add_up_to_the_count(lister):
    rng = random.Random(0)
    for limit in (1, 3, 50):
        say = lister(limit=limit)
        for _ in range(50):
            shapes = [{"name": "Xx"}, {"name": "Xx", "price": 2}, {"price": 2}, {}, None, "", "Xx"]
            (text,) = say(products=[{"name": "Xx"}, *rng.choices(shapes, k=rng.randrange(9))])
            rest = sum(map(int, re.findall(r"(\d+) more", text)))
            assert text.count("Xx") + rest == int(text.split()[2]) and text.count("Xx") <= limit


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ({"layout": "table"}, "'layout' is one of"),
        ({"limit": 0}, "'limit' is a whole number"),
        ({"more": "{n} more"}, "'more' can say only how many"),
        ({"each": "utter_itme"}, "there is no response utter_itme"),
        ({"each": {"name": None}}, "expected a sentence in quotes"),
    ],
)
def test_a_mistake_in_a_list_names_its_line(lister, listing, message):
    with pytest.raises(UserError, match=rf"nlg.yml:\d+: {message}"):
        lister(**listing)


def test_check_knows_fields_and_finds_a_misspelt_one(bot_with):
    slots = {"lang": {"each": "{name} for {price}"}, "lang.prize": {"format": "number"}}
    when = {"examples": [{"text": "Again: {lang}", "when": "turn.atempt > 1"}]}
    findings = [each.message for each in check(bot_with(["{lang}"], when, slots=slots).folder).findings]
    for message in ("Did you mean 'turn.attempt'?", "Did you mean 'lang.price'?", "when lang is empty"):
        assert any(message in each for each in findings)
    assert len(findings) == 3


def test_the_review_page_shows_a_list_that_agrees_with_its_count(lister):
    entry = {"examples": [{"text": "Nothing matches.", "when": "products.count == 0"}]}
    folder = lister(entry=entry, limit=2).folder
    rasa_nlg("review", folder, "--out", folder / "page.html")
    page = re.sub(r"<[^>]*>", "", (folder / "page.html").read_text())
    assert "I found 1 pair: ‹name 1› for €12.50." in page and "Nothing matches." in page
    assert "for each of products" in page
