"""Drafting from a real parse, and an author's way through `approve` and `train`."""

import random
import sys
from itertools import product

import pytest
import yaml

from harness import answered, check, rasa_nlg, write_bot
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.bot.proposals import Status
from rasa_neural_nlg.trainer.drafts import parser
from rasa_neural_nlg.trainer.drafts.ledger import updating
from rasa_neural_nlg.trainer.drafts.questions import drafts_for
from rasa_neural_nlg.trainer.drafts.session import Session
from rasa_neural_nlg.trainer.sources.project import read_evidence

VISIT = [
    "{doctor} will see you at {clinic} on {day}. The visit costs {fee}.",
    {"text": "You are booked with {doctor}. You do not need to fast.", "slots": {"fasting": False}},
]


def bot_with(folder, *examples, language="en", variation="{doctor} will see you.", **files):
    domain = {"responses": {"utter_x": [{"text": variation}]}, "slots": {"day": {"initial_value": "Friday"}}}
    nlg = {"nlg": {"utter_x": {"examples": list(examples)}}}
    return write_bot(
        folder, {"config.yml": {"language": language}, "domain.yml": domain, "nlg.yml": nlg, **files}
    )


@pytest.fixture
def drafted(parsers, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, parsers["PYTHONPATH"]])
    if parser.parser_for("en") is None:  # as remembered from a test that had no models in reach
        parser.parser_for.cache_clear()

    def draft(*examples, **options):
        response = load_bot(bot_with(tmp_path, *examples, variation="Done.", **options)).responses["utter_x"]
        return {each.text for each in drafts_for(response)}

    return draft


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "We sent {item}[[ to {town}]] on {day}."),
        ("en", "We sent **{item}**[[ to **{town}**]]."),
        ("en", "[[On {day}, ]]we ship {item}."),
        ("en", "It costs {price}[[, and it should arrive by {day}]]."),
        ("en", "It[[ costs {price} and]] should arrive by {day}."),
        ("en", "Take[[ {dose} of]] {drug} today."),
        ("en", "We have reserved your[[ {colour}]] jacket at {shop}."),
        ("de", "Ihr Paket {nummer} wurde[[ am {tag}]] zugestellt."),
    ],
)
def test_a_slots_phrase_is_drafted_as_a_mark(drafted, language, expected):
    assert expected in drafted(expected.replace("[[", "").replace("]]", ""), language=language)


@pytest.mark.parametrize(
    ("language", "unwanted"),
    [
        ("en", "Bus {line} won't leave[[ until {time}]]."),
        ("en", "We ship {item}[[ unless you cancel by {day}]]."),
        ("en", "Your visit to {clinic} is[[ on {day}]]."),
        ("en", "Send {sum}? The fee is {fee}[[, and the money should arrive by {day}]]. It will repeat."),
        ("en", "{name} will celebrate her[[ {age}]] years at {place}."),
        ("de", "[[Am {tag} ]]kommt Ihr Paket {nummer}."),
    ],
)
def test_a_cut_that_would_change_the_meaning_or_break_the_sentence_is_not(drafted, language, unwanted):
    assert unwanted not in drafted(unwanted.replace("[[", "").replace("]]", ""), language=language)


@pytest.mark.parametrize(("end", "is_cut"), [(".", True), (" 🐶", False), ("! 🐶", False)])
def test_the_words_for_a_value_are_not_cut_from_under_their_emoji(drafted, end, is_cut):
    example = {
        "text": "The flat in {area} has {rooms} rooms and welcomes pets" + end,
        "slots": {"pets": True},
    }
    assert any("pets=true:" in each for each in drafted(example)) is is_cut


def test_a_values_wording_is_swapped_into_other_sentences(drafted):
    special = {"text": "I am looking for any kind of food near {place}.", "slots": {"cuisine": "dontcare"}}
    drafts = drafted("I am looking for {cuisine} food near {place}.", "We have {cuisine} food.", special)
    assert "We have [[cuisine=dontcare: any kind of food|{cuisine} food]]." in drafts


def unsaid_in(bot):
    responder = Responder.load(bot)
    choices = {
        "clinic": ["Elm", None],
        "day": ["May 2", None],
        "fee": ["£9", None],
        "fasting": [True, False, None],
    }
    combinations = (dict(zip(choices, each, strict=True)) for each in product(*choices.values()))
    return {
        slot
        for each in combinations
        for slot in responder.plan(Request("utter_x", each | {"doctor": "Al"})).unsaid
    }


def test_an_author_completes_a_response_with_yes_and_one_typed_sentence(parsers, tmp_path):
    bot = bot_with(tmp_path, *VISIT)
    assert unsaid_in(bot) == {"clinic", "day", "fee", "fasting"}
    # "y" is no sentence, and a sentence is no answer to a draft, so each prompt takes the line that suits it.
    shown = answered(["approve", bot], "y\nPlease fast first.\n" * 20, parsers)
    assert "Write a sentence that says in words that fasting = true" in shown
    assert "before    " in shown and "after     " in shown and "on Friday" in shown
    assert (
        "The remaining drafts add little" in shown and "utter_x says 24 of 24 combinations in full" in shown
    )
    assert not unsaid_in(bot) and not [each for each in check(bot).findings if "unsaid" in each.message]
    assert "No draft would add much" in answered(["approve", bot], "", parsers)


def test_train_drafts_but_approves_nothing_unless_told_to(parsers, tmp_path):
    bot = bot_with(tmp_path, *VISIT)
    printed = rasa_nlg("train", bot, env=parsers).stdout
    assert "of 24 combinations in full" in printed and f"rasa-nlg approve {bot}" in printed.splitlines()[-1]
    drafts = yaml.safe_load((bot / "nlg.proposals.yml").read_text())["proposals"]["utter_x"]
    assert {each["status"] for each in drafts} == {"waiting"} and len(unsaid_in(bot)) == 4
    assert "Nobody has read" in rasa_nlg("train", bot, "--approve-all", env=parsers).stdout
    assert unsaid_in(bot) == {"fasting"}
    request = Request("utter_x", {"doctor": "Al", "fee": "£9"})
    assert Responder.load(bot).respond(request).message["neural_nlg"] == {"source": "model"}


def test_a_rejected_draft_is_not_asked_again_and_is_never_said(parsers, tmp_path):
    bot = bot_with(tmp_path, VISIT[0])
    first = answered(["approve", bot], "n\n" * 30, parsers)
    assert "  draft  " in first and "  draft  " not in answered(["approve", bot], "s\n" * 30, parsers)
    assert unsaid_in(bot) == {"clinic", "day", "fee"}


def test_without_a_parser_training_succeeds_and_names_the_command(tmp_path):
    printed = rasa_nlg(
        "train",
        bot_with(
            tmp_path, "{doctor} ser dig på {clinic} {day}.", language="sv", variation="Det är {doctor}."
        ),
    ).stdout
    assert "python -m spacy download sv_core_news_md" in printed


def test_what_stories_reach_is_asked_first(tmp_path):
    examples = ["{doctor} is in room {room}. Bring {paper}.", "{doctor} is on floor {floor}. Park in {lot}."]
    for slot in ("paper", "lot"):
        steps = [{"slot_was_set": [{"doctor": "Al"}, {slot: "x"}]}, {"action": "utter_x"}]
        bot = load_bot(
            bot_with(tmp_path, *examples, **{"data/s.yml": {"stories": [{"story": "s", "steps": steps}]}})
        )
        assert f"{{{slot}}}" in Session(bot, read_evidence(bot)).next_edit().draft.text


def test_a_response_with_too_many_slots_is_refused_and_still_served(tmp_path):
    bot = bot_with(tmp_path, *(f"{{doctor}} has {{s{n}}} there." for n in range(70)))
    done = rasa_nlg("train", bot, check=False)
    assert done.returncode == 1 and "utter_x has 71 slots, and a response may have 40" in done.stderr
    reply = Responder.load(bot).respond(
        Request("utter_x", {"doctor": "Al"} | {f"s{n}": n for n in range(70)})
    )
    assert reply.message["text"].count("there.") == 70


PIECES = [
    *[
        "{a}",
        "{b}",
        "{c d}",
        "**{a}**",
        "<b>{b}</b>",
        "[x {a}](https://e.example)",
        "{{",
        "}}",
        "\\[[",
        "|",
        "]]",
    ],
    *[
        "We",
        "send",
        "it",
        "to",
        "on",
        "of",
        "the",
        "and",
        "not",
        "is",
        "Please",
        "wait",
        "有",
        "🙂",
        "\n-",
        '"',
    ],
    *[".", ".", ",", "?", ":", "—", "(", ")", "[[ for {e}]]", "[[f=1: now|later]]"],
]


@pytest.mark.parametrize("seed", range(12))
def test_any_examples_can_be_drafted_from_and_every_draft_approved(drafted, tmp_path, seed):
    rng = random.Random(seed)
    values = [{}, {}, {"w": True}, {"w": False, "v v": 'a "b": ]]'}, {"a": "val"}]
    texts = (" ".join(["So", *rng.choices(PIECES, k=rng.randint(1, 16))]) for _ in range(8))
    drafted(*({"text": text.replace(" .", "."), "slots": rng.choice(values)} for text in texts))
    bot = load_bot(tmp_path)
    with updating(tmp_path) as ledger:
        ledger.propose(drafts_for(bot.responses["utter_x"]), Status.APPROVED)
    responder = Responder.load(tmp_path)
    assert all(
        map(
            responder.bot.responses["utter_x"].writing.approved.__contains__,
            responder.bot.responses["utter_x"].writing.proposals,
        )
    )
    for _ in range(40):
        slots = {slot: rng.choice([None, "val", "dontcare", 1]) for slot in ("a", "b", "c d", "e", "f", "w")}
        text = responder.respond(Request("utter_x", slots)).message["text"]
        assert text and "…" not in text and "dontcare" not in text
