"""Generated input: the parsers raise nothing but their own errors, and the server keeps to its document."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import run, serve
from rasa_neural_nlg import DialogueAct, Item, Responder, UserError, parse_act
from rasa_neural_nlg.bot.domain import merge_domain
from rasa_neural_nlg.bot.predicates import predicate_holds
from rasa_neural_nlg.bot.project import assemble_bot
from rasa_neural_nlg.bot.templates import parse_template, render_like_rasa
from rasa_neural_nlg.bot.variations import FILLED_KEYS
from rasa_neural_nlg.bot.yaml_file import parse_yaml
from rasa_neural_nlg.plan import Request
from rasa_neural_nlg.server.wire import Malformed, read_request, write_json
from serving import OFFER, nlg_request, scrape

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
ANY_TEXT = st.text(st.characters(codec=None), max_size=12)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT


def nested(leaves, keys):
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
        max_leaves=8,
    )


def made_of(pieces):
    """Text from the pieces, which are separated by |, and from any other characters."""
    return st.lists(st.sampled_from(pieces.split("|")) | st.characters(), max_size=25).map("".join)


@pytest.fixture(scope="module")
def responder(example_bot):
    return Responder.load(example_bot, seed=0)


@seeded
@given(made_of("inform(|name|=|, |;|)|(|[|]|\"|'|\\| |?a(|x[y]"))
def test_the_act_parser_reads_or_refuses(text):
    with suppress(UserError):
        assert parse_act(text).items


@seeded
@given(
    st.lists(
        st.text(min_size=1) | st.lists(st.text(min_size=1), min_size=1).map(tuple), min_size=1, max_size=3
    )
)
def test_a_written_act_reads_back_the_same(values):
    act = DialogueAct(tuple(Item("inform", f"slot{number}", value) for number, value in enumerate(values)))
    assert parse_act(str(act)) == act


@seeded
@given(made_of('{|}|{{|}}|{a}|{b}|\n| |0[|"'), SCALARS)
def test_the_template_parser_takes_any_text(text, value):
    wording = parse_template(text)
    assert len(wording.literals) == len(wording.slots) + 1
    rendered = render_like_rasa(text, {"a": value})
    if set(wording.slots) == {"a"}:
        assert str(value) in rendered
    elif wording.slots:
        assert rendered == text


@seeded
@given(
    made_of("slots.a| and |not |(|)|{|}| = | > |'|1| matches | contains |{{ slots.a }}"),
    nested(SCALARS, ANY_TEXT),
)
def test_a_string_condition_is_true_or_false(text, value):
    assert predicate_holds(text, {"a": value}) in (True, False)


@seeded
@given(made_of("a: |- |\n|  |[|]|{|}|'|&x |*x|<<: |!!int |!!map |!!seq |!!bool |!!timestamp |!!set |? |${X}"))
def test_the_yaml_reader_reads_or_refuses(text):
    with suppress(UserError):
        assert isinstance(parse_yaml(text, Path("fuzz.yml")), dict)


VARIATION_KEYS = st.sampled_from([*FILLED_KEYS, "text", "title", "payload", "channel"]) | st.sampled_from(
    ["condition", "name", "value", "translation", "es", "metadata"]
)


@seeded
@given(
    st.dictionaries(
        VARIATION_KEYS,
        nested(st.sampled_from(["{a}", "/x{{{a}}}", "{{ a }}", "es", "", 1, None]), VARIATION_KEYS),
        max_size=4,
    ),
    st.booleans(),
)
def test_a_variation_that_loads_can_be_said(fields, is_jinja):
    fields = fields | ({"metadata": {"template": "jinja"}} if is_jinja else {})
    document = parse_yaml(json.dumps({"responses": {"utter_x": [fields]}}), Path("domain.yml"))
    with suppress(UserError):
        bot = assemble_bot(Path("no-such-folder"), merge_domain([document]), "en")
        message = Responder(bot).respond(Request("utter_x", {"a": 1, "language": "es"})).message
        assert isinstance(message.get("text", ""), str) and isinstance(message.get("custom", {}), dict)


@seeded
@given(made_of('{|}|[|]|,|"response":"a"|"tracker":{|"slots":|"events":[|NaN|"\\ud83d":|1e999'))
def test_the_request_reader_reads_or_refuses(text):
    with suppress(Malformed):
        assert isinstance(read_request(text.encode()).response, str)


@seeded
@given(made_of('{|}|[|]|,|:|"|"a"|"a":|\\|\\u00e9|\\ud83d|1|0|-|.|e|true|null|NaN| |\n'))
def test_an_event_that_is_never_decoded_must_still_be_json(text):
    body = f'{{"response": "a", "tracker": {{"events": [{text}{", {}" * 300}]}}}}'.encode(errors="replace")
    try:
        json.loads(body)
    except ValueError:
        with pytest.raises(Malformed):
            read_request(body)
    else:
        assert read_request(body).response == "a"


@seeded
@given(
    st.sampled_from(["utter_offer", "utter_found", "utter_cost", "utter_searching"]),
    st.dictionaries(st.sampled_from([*OFFER, "count", "bill"]), nested(SCALARS, ANY_TEXT), max_size=3),
)
def test_any_values_that_rasa_can_send_get_a_text(responder, response, values):
    body = json.dumps(nlg_request(response, values, OFFER | {"count": 2, "bill": 9} | values)).encode()
    assert json.loads(write_json(responder.respond(read_request(body)).message))["text"]


def test_schemathesis_finds_nothing_against_the_openapi_document(example_bot, tmp_path):
    with serve(example_bot) as server:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
        done = run(
            [*command, "--checks", "all", "--seed", 1, "--max-examples", 40], cwd=tmp_path, check=False
        )
        assert done.returncode == 0, done.stdout
        metrics = scrape(server)
    assert (
        metrics["rasa_nlg_replies_total", "template"] > 40 and metrics["rasa_nlg_refusals_total", "400"] > 0
    )
    assert (
        metrics["rasa_nlg_fallbacks_total", "internal_error"]
        == metrics["rasa_nlg_refusals_total", "500"]
        == 0
    )
