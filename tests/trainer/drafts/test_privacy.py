"""What is learned from conversations, what waits, and what never gets in."""

import random

import pytest
import yaml
from data.exports.logs import from_action, literal, predicted, slot, user, write_log

from harness import EXAMPLE_BOT, answered, copy_bot, rasa_nlg, request_json, run, serve, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.responder import Request, Responder
from rasa_neural_nlg.trainer.drafts.draft import Flaw
from rasa_neural_nlg.trainer.drafts.findings import sift
from rasa_neural_nlg.trainer.drafts.ledger import UNREAD_FILE
from rasa_neural_nlg.trainer.drafts.logged import import_conversations, learn_from_conversations

RESPONSES = {
    "utter_booked": "Your boat from {start} to {port} is booked. Please come early.",
    "utter_fare": "A ticket to {port} costs £12.",
    "utter_hours": "We are open on Monday and closed on Sunday.",
    "utter_cabin": "Cabin {cabin} is yours.",
    "utter_ask_port": "Where are you sailing to?",
    "utter_gate": "Go to gate {gate}.",
    "utter_late": "The boat to {port} is late.",
}
SLOTS = ["start", "port", "cabin", "view", "card"]
FILES = {
    "domain.yml": {
        "slots": {name: {"type": "any"} for name in SLOTS}
        | {"port": {"type": "categorical", "values": ["otter bay", "skerry"]}},
        "actions": ["action_serve", "action_balance"],
        "responses": {name: [{"text": text}] for name, text in RESPONSES.items()},
    },
    "nlg.yml": {
        "nlg": {
            "utter_cabin": {
                "examples": [
                    {"text": "Cabin {cabin} is yours and has a window.", "slots": {"view": True}},
                    {"text": "Cabin {cabin} is yours. It has no window.", "slots": {"view": False}},
                ]
            }
        },
        "never": ["cheapest"],
    },
    "actions/actions.py": 'def run(out):\n    out.utter_message(response="utter_late", text=excuse())\n'
    '    out.utter_message(response="utter_gate", gate=4)\n'
    '    out.utter_message(text="Lines close at 17:30.")\n',
}
TRIP = {"start": "Holm", "port": "Skerry"}


@pytest.fixture
def folder(tmp_path):
    return write_bot(tmp_path / "bot", FILES)


def fate(folder, events, senders=5):
    findings = sift(load_bot(folder), [write_log(folder.parent / "log", [events] * senders)])
    if findings.drafts:
        return "waits"
    ((flaw, _),) = findings.omissions
    return flaw


def booked(text, **slots):
    return predicted("utter_booked", text, **TRIP | slots)


def fare(text, metadata=None, **slots):
    return predicted("utter_fare", text, metadata, **{"port": "Skerry"} | slots)


def cabin(text, **slots):
    return predicted("utter_cabin", text, cabin="B7", **slots)


CASES = [
    (booked("Please come early. Your boat from Holm to Skerry is booked."), "waits"),
    (booked("Your boat to Skerry from Holm is booked, please come early."), "waits"),
    (booked("Your boat from Holm to Skerry is booked."), "waits"),
    (booked("Great, your crossing from Holm to Skerry is confirmed."), "waits"),
    (booked("Your boat from Holm to Skerry is early. Please come."), "waits"),
    (booked("Your boat from Holm to Skerry is booked? Please come early."), "waits"),
    (predicted("utter_hours", "We are closed on Monday and open on Sunday."), "waits"),
    (predicted("utter_hours", "We are closed on Sunday and open on Monday."), "waits"),
    (cabin("Cabin B7 has a window and is yours.", view=True), "waits"),
    (cabin("Enjoy cabin B7, which has no window.", view=False), "waits"),
    (from_action("utter_gate", "Please head for gate 4.", gate=4), "waits"),
    (
        from_action("utter_late", "Alas, the Skerry boat is late.", port="Skerry", domain_ground_truth="."),
        "waits",
    ),
    (fare("A ticket to Skerry costs £12."), Flaw.UNCHANGED),
    (fare("Sailing to Skerry is £12.", {"neural_nlg": {"source": "model"}}), Flaw.OWN_REPLY),
    (fare("Sailing to None is £12.", port=None), Flaw.UNFILLED),
    (fare("Sailing to Skerry is £12, None."), Flaw.UNFILLED),
    (fare("Sailing there is £12."), Flaw.DROPS_SLOT),
    (fare("Sailing to Holm is £12."), Flaw.DROPS_SLOT),
    (fare("Sailing to Skerry or otter bay is £12."), Flaw.CONTRADICTS_SLOT),
    (booked("Your boat from Skerry to Holm is booked. Please come early."), Flaw.CONTRADICTS_SLOT),
    (booked("Your trip from Holm to Holm is booked.", port="Holm"), Flaw.AMBIGUOUS),
    (fare("One ticket to ticket is £12.", port="ticket"), Flaw.AMBIGUOUS),
    (cabin("Enjoy cabin B7, which has a window.", view=False), Flaw.CONTRADICTS_SLOT),
    (cabin("Enjoy cabin B7, which has no window.", view=True), Flaw.CONTRADICTS_SLOT),
    (cabin("Enjoy cabin B7, which has a window."), Flaw.CONTRADICTS_SLOT),
    (cabin("Enjoy cabin B7.", view=True), Flaw.DROPS_SLOT),
    (booked("Your boat from Holm to Skerry is not booked. Please come early."), Flaw.NEGATION),
    (predicted("utter_ask_port", "You are sailing."), Flaw.QUESTION),
    (fare("Sailing to Skerry is £9."), Flaw.FACT),
    (fare("Sailing to Skerry is $12."), Flaw.FACT),
    (fare("Sailing to Skerry is £12, or nine for locals."), Flaw.FACT),
    (fare("Sailing to Skerry is cheap."), Flaw.FACT),
    (fare("Sailing to Skerry is £12 at tickets.example/pay."), Flaw.FACT),
    (fare("Sailing to Skerry is £12, Morwenna."), Flaw.NAME),
    (fare("Morwenna, sailing to Skerry is £12."), Flaw.NAME),
    (fare("Sailing to Skerry is £12, Mr. Early."), Flaw.NAME),
    (fare("The cheapest way to Skerry is £12."), Flaw.NEVER),
    (fare("Sailing to Skerry is £12, quillfeather.", card="quillfeather"), Flaw.PRIVATE),
    ([*fare("Sailing to Skerry is £12, quillfeather."), slot("card", {"a": ["Quillfeather"]})], Flaw.PRIVATE),
    ([user("I have gout"), *fare("Sailing to Skerry with gout is £12.")], Flaw.PRIVATE),
    (from_action("utter_late", "The boat to Skerry is rather late.", port="Skerry"), Flaw.OVERRIDDEN),
    (from_action("utter_ask_port", "Which way?"), Flaw.OVERRIDDEN),
    (predicted("utter_ask_port", "Where to?", {"condition": []}), Flaw.KEEPS_WORDING),
]


@pytest.mark.parametrize(("events", "expected"), CASES)
def test_the_fate_of_a_wording(folder, events, expected):
    assert fate(folder, events) == expected


def test_senders_count_and_not_messages(folder):
    assert fate(folder, fare("Sailing to Skerry is £12.") * 50, senders=2) == Flaw.RARE


def test_usage_holds_only_the_projects_values(folder):
    log = write_log(folder.parent / "log", [booked("x"), booked("x"), booked("x", port="Secret Cove")])
    usage = learn_from_conversations(load_bot(folder), [log], False)[0]["utter_booked"]
    assert {str(act): count for act, count in usage.items()} == {
        "booked(start=*, port=skerry)": 2,
        "booked(start=*, port=*)": 1,
    }


def test_wording_seen_only_with_a_special_value_stays_tied_to_it(tmp_path):
    events = from_action("utter_offer", "Try Luna, which bakes pizza.", name="Luna", cuisine="pizza")
    (draft,) = sift(load_bot(EXAMPLE_BOT), [write_log(tmp_path / "log", [events] * 3)]).drafts
    assert (draft.text, draft.values) == (
        "Try {name}, which bakes {cuisine}.",
        (("cuisine", "pizza"),),
    )


def test_another_bots_log_is_refused(folder):
    with pytest.raises(UserError, match="no bot message names a response of this project"):
        fate(folder, predicted("utter_other", "Hello."))


def test_literal_texts_become_responses_with_gaps_for_what_is_private(folder):
    conversations = [
        [
            slot("port", port),
            *literal("action_balance", f"Dear Morwenna Quill, {port} trips cost you £{n},50.25 so far."),
            *literal("action_balance", "Lines close at 17:30."),
            *literal("action_listen", "A human agent wrote this."),
        ]
        for n, port in enumerate(["Holm", "Skerry", "Rock"])
    ]
    log = write_log(folder.parent / "log", conversations)
    for _ in range(2):
        import_conversations(load_bot(folder), [log], 3)
    written = yaml.safe_load((folder / UNREAD_FILE).read_text())["new_responses"]
    assert {name: [each["text"] for each in own] for name, own in written.items()} == {
        "utter_balance": ["Dear {value}, {port} trips cost you £{value_2} so far."],
        "utter_balance_2": ["Lines close at 17:30."],
    }


SECRETS = ["zanzibarite", "quillfeather", "4929117755", "morwenna", "vault.example", "xylocarp", "marzipanic"]


@pytest.mark.parametrize("flags", [[], ["--approve-all"]])
def test_secrets_under_twenty_sender_ids_reach_neither_the_model_nor_a_reply(folder, flags):
    events = [
        user("my password is xylocarp"),
        *booked("Your crossing from Zanzibarite to Skerry is confirmed.", start="Zanzibarite"),
        *fare("A ticket to Zanzibarite costs £12.", port="Zanzibarite"),
        *from_action("utter_gate", "Please head for gate quillfeather.", gate="quillfeather"),
        *from_action("utter_gate", "Head for gate 4 with quillfeather.", gate=4, code="quillfeather"),
        *cabin("Cabin B7 is yours, xylocarp."),
        *cabin("Cabin B7 is yours, on card 4929117755."),
        *cabin("Cabin B7 is yours, Morwenna."),
        *cabin("Cabin B7 is yours, see https://vault.example/key."),
        *cabin("Cabin B7 is all yours."),
    ]
    if not flags:  # Nothing marks this word as a secret, so only approval stands in its way.
        events += cabin("Cabin B7 is yours, marzipanic.")
    log = write_log(folder.parent / "log", [events] * 20)
    done = rasa_nlg("train", folder, "--conversations", log, *flags)
    files = [path.read_bytes().lower() for path in (folder / "models").rglob("*") if path.is_file()]
    responder, rng = Responder.load(folder, seed=1), random.Random(1)
    replies = []
    for _ in range(10_000):
        slots = {name: rng.choice(["Fen", "Skerry", "12", None]) for name in [*SLOTS, "gate"]}
        request = Request(rng.choice(list(RESPONSES)), slots | {"view": rng.choice([True, False, None])})
        replies.append(responder.respond(request).message)
    assert files and sum(each["neural_nlg"]["source"] == "model" for each in replies) > 500
    assert any("all yours" in each["text"] for each in replies) == bool(flags)
    for secret in SECRETS:
        assert secret not in (str(replies) + done.stdout + done.stderr).lower()
        assert not any(secret.encode() in content for content in files)
    assert not any(secret in committed(folder) for secret in SECRETS)
    if not flags:
        assert "marzipanic" in (folder / UNREAD_FILE).read_text()
        answered(["approve", folder], "n\n" * 9)
        assert "marzipanic" not in committed(folder) + (folder / UNREAD_FILE).read_text()
        assert "Proposed 0 new wordings" in rasa_nlg("import", folder, "--conversations", log).stdout


def committed(folder):
    """The text of all that git would track, but for the model."""
    run(["git", "init"], cwd=folder)
    names = run(["git", "ls-files", "--others", "--exclude-standard", "--exclude=models"], cwd=folder).stdout
    return "".join((folder / name).read_text() for name in names.split()).lower()


def test_approved_wording_is_served_with_new_values_and_an_old_price_is_not(folder):
    def price(amount):
        domain = folder / "domain.yml"
        domain.write_text(yaml.safe_dump(FILES["domain.yml"], allow_unicode=True).replace("£12", amount))

    old = fare("Sailing to Skerry is just £9.") + fare("To Skerry, a ticket costs £9.")
    new = fare("The fare to Skerry comes to £12.")
    log = write_log(folder.parent / "log", [old + new] * 5)
    price("£9")
    rasa_nlg("import", folder, "--conversations", log)
    assert "Approved 2 " in rasa_nlg("approve", folder, "--all").stdout
    price("£12")
    waiting = rasa_nlg("import", folder, "--conversations", log).stdout
    assert f"1 proposal. Run: rasa-nlg approve {folder}" in waiting
    rasa_nlg("approve", folder, "--all")
    rasa_nlg("train", folder, "--conversations", log)
    tracker = {"sender_id": "new", "slots": {"port": "Fen End"}, "events": []}
    body = {"response": "utter_fare", "arguments": {}, "channel": {"name": "rest"}, "tracker": tracker}
    with serve(folder) as server:
        texts = {request_json(f"{server.url}/nlg", body)["text"] for _ in range(200)}
    assert texts == {"A ticket to Fen End costs £12.", "The fare to Fen End comes to £12."}


def test_the_example_bots_recording(tmp_path):
    bot = load_bot(copy_bot(EXAMPLE_BOT, tmp_path / "bot"))
    learn_from_conversations(bot, [str(bot.folder / "conversations.jsonl.gz")], False)
    proposals = (bot.folder / UNREAD_FILE).read_text()
    assert "Enjoy your meal at {name}! Good choice." in proposals
    assert "Head for {address} to get to {name}." in proposals
    assert "20%" not in proposals and "Rosalind" not in proposals and "lovely place" not in proposals


ODD_VALUES = [
    1e300,
    float("nan"),
    10**400,
    -0.0,
    "",
    " ",
    "\ud83d",
    "{x}",
    "\\",
    [],
    [None, [1]],
    {"a": {}},
    True,
]


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
def test_odd_values_stop_no_import(folder, value):
    events = [
        *fare(f"Sailing to {value} is £12.", port=value),
        *from_action("utter_gate", f"Please head for gate {value}.", gate=value),
        *literal("action_balance", f"You hold {value} now."),
        {**slot("card", 1), "timestamp": value},
    ]
    log = write_log(folder.parent / "log", [events] * 3)
    assert "9 bot messages to 3 senders" in import_conversations(load_bot(folder), [log], 3)
    assert load_bot(folder).responses.keys() == RESPONSES.keys()
