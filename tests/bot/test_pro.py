"""Rasa Pro's responses, written after its source: Jinja, context, translations, conditions, archives."""

import io
import json
import tarfile

import pytest

from harness import serve, write_bot
from rasa_neural_nlg import Reason, Request, Responder, UserError
from rasa_neural_nlg.bot.predicates import predicate_holds
from serving import OFFER, ask, copy_with_model, eventually, health

JINJA = {"metadata": {"template": "jinja"}}
SLOTS = {
    "n": 2,
    "tier": "gold",
    "blank": "",
    "tags": ["a", "b"],
    "yes": True,
    "unset": None,
    "user": {"age": 30},
}


@pytest.fixture
def reply_of(tmp_path):
    def reply(variations, slots=None, *, others=None, **request):
        bot = write_bot(tmp_path, {"domain.yml": {"responses": {"utter_x": variations, **(others or {})}}})
        return Responder.load(bot, seed=0).respond(Request("utter_x", slots or {}, **request))

    return reply


def write_archive(path, responses, name="metadata.json"):
    content = json.dumps({"domain": {"responses": responses}, "language": "en"}).encode()
    member = tarfile.TarInfo(name)
    member.size = len(content)
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return path


def test_jinja_sees_context_slots_and_arguments_and_the_later_wins(reply_of):
    text = "{{ context.flow_id }}: {% for tag in tags %}{{ tag | upper }}{% endfor %} {{ value }} {name}"
    reply = reply_of(
        [{"text": text, **JINJA}],
        SLOTS | {"value": "slot"},
        arguments={"value": 7},
        stack=[{"flow_id": "pay"}],
    )
    assert reply.message["text"] == "pay: AB 7 {name}"


def test_a_collecting_frame_is_overlaid_with_the_frame_beneath_it(reply_of):
    stack = [
        {"type": "flow", "flow_id": "outer", "far": "hidden"},
        {"type": "flow", "flow_id": "pay"},
        {"type": "pattern_collect_information", "flow_id": "pattern_collect_information", "collect": "sum"},
    ]
    variation = {"text": "{{ context.flow_id }}/{{ context.collect }}/{{ context.far }}", **JINJA}
    assert reply_of([variation], stack=stack).message["text"] == "pay/sum/"


def test_a_value_stays_text_in_jinja_and_in_its_payloads(reply_of):
    value = '{{ 7 * 7 }}", "admin": "<b>'
    payloads = ['/inform{"v": "{{ v }}"}', '/inform{"v": {{ v | tojson }} }', '/inform{"v": {{ v }} }']
    variation = {
        "text": "{{ v }}",
        "buttons": [{"title": "{{ v }}", "payload": each} for each in payloads],
        **JINJA,
    }
    message = reply_of([variation], {"v": value}).message
    assert message["text"] == message["buttons"][0]["title"] == value
    assert [json.loads(each["payload"].removeprefix("/inform")) for each in message["buttons"]] == [
        {"v": value}
    ] * 3


@pytest.mark.parametrize(
    "expression",
    [
        "tags.__class__.__mro__",
        "tags.append(1)",
        "missing.deeper",
        "'ab' * huge",
        "n ** huge",
        "range(huge) | list",
    ],
)
def test_the_sandbox_turns_a_failure_into_a_gap(reply_of, expression):
    reply = reply_of([{"text": f"It is {{{{ {expression} }}}}.", **JINJA}], SLOTS | {"huge": 10**9})
    assert (reply.message["text"], reply.reason) == ("It is ….", Reason.JINJA_ERROR)


def test_broken_jinja_is_named_with_its_line_at_load(reply_of):
    with pytest.raises(UserError, match=r"domain.yml:3: broken Jinja"):
        reply_of([{"text": "{% if a %} open", **JINJA}])


def test_the_language_slot_picks_the_translation_of_text_and_buttons(reply_of):
    button = {"title": "Yes", "payload": "/yes", "translation": {"es": {"title": "Sí"}}}
    variations = [
        {"text": "Send a {thing}?", "translation": {"es": "¿Enviar a {thing}?"}, "buttons": [button]}
    ]
    spanish = reply_of(
        [*variations, {"text": "Untranslated {thing}"}], {"language": "es", "thing": "Ana"}
    ).message
    assert spanish["text"] == "¿Enviar a Ana?"  # English grammar would have made that "an"
    assert spanish["buttons"] == [{"title": "Sí", "payload": "/yes"}]
    for language in ("en", "fr", None, ["es"]):
        assert reply_of(variations, {"language": language, "thing": "apple"}).message == {
            "text": "Send an apple?",
            "buttons": [{"title": "Yes", "payload": "/yes"}],
            "neural_nlg": {"source": "template"},
        }


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("slots.n > 1 and slots.tier = 'gold'", True),
        ('slots.tier == "GOLD"', False),
        ("slots.n >= 3 OR slots.yes", True),
        ("slots.unset is null", True),
        ("slots.unset is not null", False),
        ("slots.missing is undefined and slots.blank is empty", True),
        ("slots.missing is null", False),
        ("not slots.n = 3", True),
        ("false and false or true", False),
        ("(false and false) or true", True),
        ("slots.tags contains 'a'", True),
        ("{'gold' 'silver'} contains slots.tier", True),
        ("slots.tier matches '^g.ld$'", True),
        ("slots.user.age < 31", True),
        ("{{ slots.tags | length }} = 2", True),
        ("'{{ slots.tier }}' = 'gold'", True),
        ("not slots.unset > 1", False),
        ("slots.n >", False),
        ("slots.n = 2)", False),
    ],
)
def test_string_conditions_follow_pypred(condition, holds):
    assert predicate_holds(condition, SLOTS) is holds


def test_a_value_cannot_rewrite_a_condition():
    assert not predicate_holds("'{{ slots.v }}' = 'admin'", {"v": "a' = 'a' or 'a"})
    assert not predicate_holds("'admin' matches '{{ slots.v }}'", {"v": ".*"})
    assert predicate_holds("'{{ slots.v }}' = slots.v", {"v": "it's"})


def test_with_no_eligible_variation_pros_apology_is_sent(reply_of):
    variations = [{"text": "Many.", "condition": "slots.n > 5"}]
    apology = {"utter_internal_error_rasa": [{"text": "Sorry."}]}
    assert reply_of(variations, {"n": 6}, others=apology).message["text"] == "Many."
    assert reply_of(variations, {"n": 1}, others=apology).message["text"] == "Sorry."
    assert reply_of(variations, {"n": 1}).message == {}


def test_serve_takes_an_archive_and_follows_it(tmp_path):
    path = tmp_path / "models" / "pro.tar.gz"
    write_archive(path, {"utter_cancelled": [{"text": "Stopping {{ context.canceled_name }}.", **JINJA}]})
    with serve(path) as server:
        stack = [{"type": "pattern_cancel_flow", "canceled_name": "the transfer"}]
        assert ask(server, "utter_cancelled", stack=stack)["text"] == "Stopping the transfer."
        path.write_bytes(path.read_bytes()[:40])
        eventually(lambda: "damaged" in health(server)["problems"].get("project", ""))
        write_archive(path, {"utter_cancelled": [{"text": "Stopped."}]})
        eventually(lambda: ask(server, "utter_cancelled")["text"] == "Stopped.")


def test_a_real_archive_gets_the_nlg_yml_and_model_of_its_project(example_bot, rasa_model, tmp_path):
    bot = copy_with_model(example_bot, tmp_path)
    (bot / "domain.yml").unlink()
    (bot / "models" / "rasa.tar.gz").write_bytes(rasa_model.read_bytes())
    responder = Responder.load(bot / "models" / "rasa.tar.gz")
    assert responder.bot.responses.keys() == Responder.load(example_bot).bot.responses.keys()
    assert responder.respond(Request("utter_offer", {}, OFFER)).message["neural_nlg"] == {"source": "model"}


def test_an_archive_that_is_missing_or_from_rasa_2_is_explained(tmp_path):
    with pytest.raises(UserError, match="no such file"):
        Responder.load(tmp_path / "model.tar.gz")
    with pytest.raises(UserError, match="holds no domain"):
        Responder.load(write_archive(tmp_path / "model.tar.gz", {}, name="core/metadata.json"))
