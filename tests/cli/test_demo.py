"""`rasa-nlg demo`, and the example bot that it shows."""

import csv
import re

import pytest

from harness import CONVERSATION, EXAMPLE_BOT, rasa_nlg, write_bot
from rasa_neural_nlg.responder import Request, Responder


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    return rasa_nlg("demo", cwd=tmp_path_factory.mktemp("demo"), env={"COLUMNS": "110"}).stdout


@pytest.fixture(scope="module")
def columns(shown):
    """The running text of each column: the templates', the server's and the sources."""
    header, *rows = (line for line in shown.splitlines() if line and not line.startswith(">"))
    starts = [header.index(title) for title in ("Rasa's template", "This server", "Source")]
    bounds = zip(starts, [*starts[1:], None], strict=True)
    return [" ".join(word for row in rows for word in row[start:end].split()) for start, end in bounds]


def test_the_whole_conversation_is_shown(shown):
    assert re.findall(r"^> (.*)", shown, re.MULTILINE) == CONVERSATION


@pytest.mark.parametrize(
    ("clumsy", "fluent"),
    [
        ("serves pizza food", "serves pizza"),
        ("dontcare food", "any kind of food"),
        ("in the dontcare", "anywhere in town"),
        ("1 places", "1 (place|restaurant)"),
        ("0 places", "I found nothing"),
        ("about 14.5 a head", "about €14.50 a head"),
    ],
)
def test_the_servers_reply_stands_beside_the_templates(columns, clumsy, fluent):
    templates, replies, _ = columns
    assert clumsy in templates and clumsy not in replies
    assert re.search(rf"{fluent}\b", replies)


def test_the_model_words_the_searches_and_the_offers(columns):
    _, replies, sources = columns
    assert "serves Thai food" in replies
    assert sources.split().count("model") >= 5


def test_without_the_train_extra_the_demo_says_what_to_install(tmp_path):
    write_bot(tmp_path, {"sitecustomize.py": "import sys\nsys.modules['torch'] = None\n"})
    done = rasa_nlg("demo", env={"PYTHONPATH": str(tmp_path)}, check=False)
    assert done.returncode == 1
    assert "Install the train extra" in done.stderr and "Traceback" not in done.stderr


def test_check_finds_nothing_in_the_example_bot():
    done = rasa_nlg("check", EXAMPLE_BOT)
    assert "0 errors, 0 warnings" in done.stdout + done.stderr


@pytest.fixture(scope="module")
def responder(example_bot):
    return Responder.load(example_bot)


def wordings(responder, response, **values):
    """All that the model may say. A conversation shows only one of them."""
    plan = responder.plan(Request(response, arguments=values))
    assert plan.options and plan.reason is None
    return [responder.text(plan, option.wording) for option in plan.options]


@pytest.mark.parametrize("cuisine", ["pizza", "sushi", "Thai", "dontcare"])
@pytest.mark.parametrize("area", ["old town", "dontcare"])
@pytest.mark.parametrize("price", ["low", "dontcare"])
def test_every_wording_of_a_search_suits_its_values(responder, cuisine, area, price):
    food = {"Thai": "Thai food", "dontcare": "any kind of food"}.get(cuisine, cuisine)
    where = "anywhere in town" if area == "dontcare" else "in the old town"
    cost = "at any price" if price == "dontcare" else "in the low price range"
    for text in wordings(responder, "utter_searching", cuisine=cuisine, area=area, price=price):
        assert re.search(f"for {food}(?! food)", text) and where in text and cost in text, text


def test_every_wording_of_every_restaurant_in_the_table_suits_its_food(responder):
    with (EXAMPLE_BOT / "actions" / "restaurants.csv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    assert rows
    for row in rows:
        facts = {slot: {"yes": True, "no": False, "": None}.get(cell, cell) for slot, cell in row.items()}
        food = row["cuisine"] if row["cuisine"] in ("pizza", "sushi") else f"{row['cuisine']} food"
        for text in wordings(responder, "utter_offer", **facts):
            assert re.search(f"serves {food}(?! food)", text), text
