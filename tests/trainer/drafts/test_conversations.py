"""Exports as people save them, and the pairing of each message with its request."""

import gzip
import json
from itertools import groupby

import pytest
from data.exports.logs import action, from_action, lines, predicted, said, slot, user, write_log

from harness import DATA, EXAMPLE_BOT, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.sources import timeline
from rasa_neural_nlg.trainer.sources.conversations import read_turns
from rasa_neural_nlg.trainer.sources.stores import json_document

BOT = load_bot(EXAMPLE_BOT)
RECORDING = EXAMPLE_BOT / "conversations.jsonl.gz"
TEXT = gzip.decompress(RECORDING.read_bytes()).decode()
LINES = TEXT.splitlines(keepends=True)
EVENTS = [json.loads(line) for line in LINES]
TRACKERS = [
    {"sender_id": sender, "slots": {}, "events": [{**event, "sender_id": None} for event in own], "age": 12.5}
    for sender, own in groupby(sorted(EVENTS, key=lambda e: e["sender_id"]), lambda e: e["sender_id"])
]


def turns(*sources, bot=BOT):
    return [(turn.sender, turn.request, turn.text) for turn in read_turns(bot, list(map(str, sources)))]


EXPECTED = turns(RECORDING)
FORMS = {
    "lines": {"log": TEXT},
    "Windows line ends, a byte-order mark and empty rows": {
        "a.JSONL": "\ufeff" + TEXT.replace("\n", "\r\n \r\n")
    },
    "PowerShell's UTF-16": {"a.json": TEXT.encode("utf-16")},
    "exported twice into one file": {"a.jsonl": TEXT * 2},
    "two files with byte-order marks, joined": {"a.jsonl": f"\ufeff{TEXT}\ufeff{TEXT}"},
    "rotated and overlapping": {"a.log": "".join(LINES[700:]), "a.log.1": "".join(LINES[:900])},
    "a list of trackers": {"a.json": json.dumps(TRACKERS)},
    "an indented list, keys sorted": {"a.json": "\ufeff" + json.dumps(TRACKERS, indent=2, sort_keys=True)},
    "a gzipped list": {"a.json.gz": gzip.compress(json.dumps(TRACKERS).encode())},
    "a tracker a line": {"a.jsonl": "\n".join(map(json.dumps, TRACKERS))},
    "indented trackers, one after another": {"a.json": "\n".join(json.dumps(t, indent=1) for t in TRACKERS)},
    "a list of events": {"a.json": json.dumps(EVENTS)},
    "a folder": {
        f"{n % 2}/{n}.JSON": json.dumps(each, indent=n % 3 or None) for n, each in enumerate(TRACKERS)
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_an_export_gives_the_same_turns(form, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(json_document, "_CHUNK", 997)  # so that values straddle the window's edge
    monkeypatch.setattr(timeline, "_BATCH", 301)
    files = FORMS[form]
    write_bot(tmp_path, files)
    assert turns(tmp_path if len(files) > 1 else tmp_path / next(iter(files))) == EXPECTED
    assert len(EXPECTED) > 200
    assert capsys.readouterr().err == ""


def test_an_endpoints_file_may_name_the_file_broker(tmp_path):
    write_bot(tmp_path, {"e.yml": {"event_broker": {"type": "file"}}, "rasa_event.log": TEXT})
    assert turns(tmp_path / "e.yml") == EXPECTED


def test_damaged_lines_are_skipped_and_counted_with_their_place(tmp_path, capsys):
    damaged = [LINES[0][40:], *LINES[:9], '{"event": 5}\n', "\xe9\n", *LINES[9:], LINES[0][:50]]
    (tmp_path / "a.jsonl").write_bytes("".join(damaged).encode("latin-1"))
    assert turns(tmp_path / "a.jsonl") == EXPECTED
    report = capsys.readouterr().err
    for part in (
        "Skipped 4",
        ":1: broken",
        ":11: not a Rasa event",
        ":12: not UTF-8",
        f":{len(damaged)}: broken",
    ):
        assert part in report


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECORDING.read_bytes()[:-3000], "gzip data is cut off"),
        (json.dumps(TRACKERS, indent=1)[:-9000], "read only up to here"),
    ],
    ids=["gzip", "list"],
)
def test_a_cut_off_file_keeps_what_precedes_the_cut(content, cause, tmp_path, capsys):
    kept = turns(write_bot(tmp_path, {"a": content}) / "a")
    assert len(EXPECTED) / 2 < len(kept) < len(EXPECTED)
    assert all(turn in EXPECTED for turn in kept)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", "\n", "this file is empty"),
        ("a.csv", "sender_id,text\n1,hello\n", "this file is not JSON"),
        ("a.xlsx", b"PK\3\4....", "zip archive"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "this file is not JSON"),
        ("a.json", '{"name": "package", "version": 1}', "no Rasa events"),
        ("a.json", "[]", "no Rasa events"),
        ("a.jsonl", '{"event": "bot", "text": "Hi"}\n', "an event with no sender_id"),
        ("a.db", b"SQLite format 3\0" + bytes(200), "cannot read Rasa's events"),
        ("a.jsonl", "".join(lines([[user("hi")]])), "no bot message"),
        ("stories.yml", {"stories": []}, "stories hold no wording"),
        ("endpoints.yml", {"tracker_store": {"type": "dynamo"}}, "no tracker_store of type"),
        (
            "endpoints.yml",
            "tracker_store:\n  type: redis\n  password: ${NO_SUCH_ONE}",
            "yml:3: 'password' names",
        ),
        ("endpoints.yml", {"tracker_store": {"type": "sql", "db": "gone.db"}}, "gone.db: no such file"),
    ],
)
def test_a_source_that_cannot_be_used_says_why(name, content, cause, tmp_path):
    with pytest.raises(UserError, match=cause):
        turns(write_bot(tmp_path, {name: content}) / name)


def test_nan_and_half_an_emoji_are_no_damage(tmp_path, capsys):
    log = write_log(tmp_path / "a", [predicted("utter_cost", "\ud83d", name="\ud83d", bill=float("inf"))])
    ((_, request, text),) = turns(log)
    assert (request.slots["name"], request.slots["bill"], text) == ("\ud83d", float("inf"), "\ud83d")
    assert capsys.readouterr().err == ""


def test_events_with_one_timestamp_keep_their_order_and_their_repeats(tmp_path):
    events = [each for name in "ABA" for each in predicted("utter_enjoy", "Enjoy!", name=name)]
    log = write_log(tmp_path / "a", [[{**each, "timestamp": 2e9} for each in events]])
    assert [request.slots["name"] for _, request, _ in turns(log, log)] == ["A", "B", "A"]


def test_a_slot_set_after_a_message_is_not_in_its_request(tmp_path):
    events = [slot("name", "Old"), *from_action("utter_enjoy", "Enjoy!"), slot("name", "New")]
    (turn,) = read_turns(BOT, [write_log(tmp_path / "a", [events])])
    assert (turn.request.slots["name"], turn.set_afterwards) == ("Old", {"name": "New"})


def test_an_argument_of_zero_is_read_off_the_text(tmp_path):
    events = [slot("count", 7), *from_action("utter_found", "I found 0 places.")]
    assert turns(write_log(tmp_path / "a", [events]))[0][1].arguments == {"count": 0}


def test_a_message_meets_its_variation(tmp_path):
    ferry = load_bot(DATA / "ferry-bot")
    events = [
        *predicted("utter_greet", "Welcome aboard Gull Line, Ines.", name="Ines"),
        action("utter_fare"),
        said("utter_fare", "Reworded.", id="fare_islander_b"),
        *predicted("utter_bye", "Reworded."),
    ]
    logged = read_turns(ferry, [write_log(tmp_path / "a", [events])])
    found = [turn.variation(ferry.responses[turn.request.response]) for turn in logged]
    assert [each and each.text for each in found] == [
        "Welcome aboard {operator}, {name}.",
        "As an islander you pay half.",
        None,
    ]
