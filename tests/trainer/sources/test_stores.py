"""Real Rasa writes one set of conversations into every store, on real servers."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg
import pymongo
import pytest
import redis

from harness import DATA, EXAMPLE_BOT, ROOT, copy_bot, free_port, rasa_nlg, run, running, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.drafts.ledger import UNREAD_FILE
from rasa_neural_nlg.trainer.drafts.logged import learn_from_conversations
from rasa_neural_nlg.trainer.sources.conversations import read_turns

PASSWORD = "tr0ut@quay/9"
STORES = ["sqlite", "postgresql", "redis", "mongodb"]


def program(name):
    folders = [os.environ["PATH"], *Path("/usr/lib/postgresql").glob("*/bin"), ROOT / ".venv-mongodb" / "bin"]
    return shutil.which(name, path=os.pathsep.join(map(str, folders))) or pytest.fail(f"{name} is missing.")


@contextmanager
def postgresql(port):
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        initdb = [program("initdb"), "-N", "-D", "data", "-U", "rasa", "-A", "md5", "--pwfile", "password"]
        subprocess.run([*initdb, "-E", "UTF8"], cwd=folder, user=user, check=True, capture_output=True)
        command = [program("postgres"), "-D", "data", "-F", "-h", "127.0.0.1", "-p", port, "-k", folder]
        with running(command, port, cwd=folder, user=user) as server:
            while "ready to accept" not in server.log and server.process.poll() is None:
                time.sleep(0.05)
            yield


@pytest.fixture(scope="module")
def recorded(rasa_python, rasa_model, action_server, tmp_path_factory):
    """The folder that Rasa wrote into, with an endpoints file for each store, and each store's URL."""
    folder = tmp_path_factory.mktemp("stores")
    sql, cache, mongo = free_port(), free_port(), free_port()
    login = {"url": "127.0.0.1", "password": PASSWORD}
    sections = {
        "sqlite": {"type": "SQL", "db": "rasa.db"},
        "postgresql": {"type": "SQL", "dialect": "postgresql", "port": sql, "db": "postgres"}
        | {"username": "rasa", **login},
        "redis": {"type": "redis", "port": cache, "db": 2, "key_prefix": "shop", **login},
        "mongodb": {"type": "mongod", "url": f"mongodb://127.0.0.1:{mongo}", "collection": "chats"},
    }
    write_bot(folder, {f"{name}.yml": {"tracker_store": section} for name, section in sections.items()})
    secret = quote(PASSWORD, safe="")
    urls = {
        "sqlite": f"sqlite:///{folder}/rasa.db",
        "postgresql": f"postgresql://rasa:{secret}@127.0.0.1:{sql}/postgres",
        "redis": f"redis://:{secret}@127.0.0.1:{cache}/2?key_prefix=shop",
        "mongodb": f"mongodb://127.0.0.1:{mongo}/rasa?collection=chats",
    }
    with ExitStack() as servers:
        servers.enter_context(postgresql(sql))
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", cache, "--save", ""]
        servers.enter_context(running([*command, "--requirepass", PASSWORD], cache, cwd=folder))
        (folder / "mongo").mkdir()
        command = [program("mongod"), "--dbpath", "mongo", "--port", mongo, "--nounixsocket"]
        servers.enter_context(running([*command, "--bind_ip", "127.0.0.1"], mongo, cwd=folder))
        script = [rasa_python, DATA / "exports" / "record.py", rasa_model, action_server, folder]
        run([*script, *(f"{name}.yml" for name in STORES)], cwd=folder)
        yield folder, urls


def learned_from(sources, folder):
    bot = copy_bot(EXAMPLE_BOT, folder)
    usage, report = learn_from_conversations(load_bot(bot), list(map(str, sources)), approve_all=False)
    return (usage, (bot / UNREAD_FILE).read_text()), report


@pytest.fixture(scope="module")
def from_broker(recorded, tmp_path_factory):
    result, _ = learned_from([recorded[0] / "broker.jsonl"], tmp_path_factory.mktemp("broker") / "bot")
    usage, proposals = result
    assert usage["utter_offer"]
    assert "A meal at {name} comes to roughly {bill} per person." in proposals
    return result


@pytest.mark.parametrize("store", STORES)
def test_each_store_gives_the_file_brokers_examples(recorded, from_broker, store, tmp_path):
    folder, urls = recorded
    for number, source in enumerate([folder / f"{store}.yml", urls[store]]):
        result, report = learned_from([source], tmp_path / str(number))
        assert result == from_broker
        assert "tr0ut" not in report


def test_the_same_conversations_in_five_places_count_once(recorded, from_broker, tmp_path):
    folder, urls = recorded
    assert learned_from([*urls.values(), folder / "broker.jsonl"], tmp_path / "bot")[0] == from_broker


def test_each_message_meets_the_request_that_rasa_really_made(recorded):
    asked = [json.loads(line) for line in (recorded[0] / "requests.jsonl").read_text().splitlines()]
    asked.sort(key=lambda request: request["sender"])
    turns = list(read_turns(load_bot(EXAMPLE_BOT), [str(recorded[0] / "broker.jsonl")]))
    assert len(turns) == len(asked) > 200
    for turn, real in zip(turns, asked, strict=True):
        request = turn.request
        assert (turn.sender, request.response) == (real["sender"], real["response"])
        assert request.channel == real["channel"]
        # A form asks its question before Rasa applies `requested_slot`, but logs it after.
        slots = {name: value for name, value in real["slots"].items() if name != "requested_slot"}
        assert {name: request.slots.get(name) for name in slots} == slots
        passed = {name: value for name, value in real["arguments"].items() if value or name == "count"}
        passed.pop("template", None)
        assert request.arguments == passed


def test_rewinds_leave_the_slots_that_they_leave_in_rasas_tracker(recorded):
    turns = list(read_turns(load_bot(EXAMPLE_BOT), [str(recorded[0] / "rewinds.jsonl")]))
    assert len(turns) == 150 * 50
    for turn in turns:
        assert [turn.request.slots["cuisine"], turn.request.slots["area"]] == json.loads(turn.text)


def test_reading_needs_no_right_to_write(recorded, from_broker, tmp_path):
    folder, urls = recorded
    with psycopg.connect(urls["postgresql"]) as connection:
        connection.execute("CREATE USER reader PASSWORD 'r'; GRANT SELECT ON events TO reader")
    cache = urls["redis"].partition("?")[0]
    with redis.Redis.from_url(cache) as client:
        client.execute_command("ACL", "SETUSER", "reader", "on", ">r", "~*", "+@read", "+@connection")
    before = (folder / "rasa.db").read_bytes()
    for store in ("postgresql", "redis"):
        url = f"{store}://reader:r@{urls[store].partition('@')[2]}"
        assert learned_from([url, urls["sqlite"]], tmp_path / store)[0] == from_broker
    assert (folder / "rasa.db").read_bytes() == before


def test_damaged_records_are_named_by_their_place(recorded, from_broker, tmp_path):
    folder, urls = recorded
    copy = shutil.copy(folder / "rasa.db", tmp_path / "copy.db")
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute(
            """INSERT INTO events (id, sender_id, type_name, data) VALUES (9999, 'x', '', '{"ev')"""
        )
    cache = urls["redis"].partition("?")[0]
    with redis.Redis.from_url(cache) as client:
        client.set("worn:tracker:a", client.get("shop:tracker:guest-01"))
        client.set("worn:tracker:b", b"\x80\x04 a pickle")
    with pymongo.MongoClient(urls["mongodb"].partition("?")[0]) as client:
        client.rasa.worn.insert_many(
            [client.rasa.chats.find_one(), {"_id": 7, "sender_id": "x", "events": 1}]
        )
    sources = [copy, f"{cache}?key_prefix=worn", urls["mongodb"].replace("chats", "worn")]
    result, report = learned_from(sources, tmp_path / "bot")
    assert result == from_broker
    for part in ("Skipped 3 damaged records", "copy.db, row 9999", "key worn:tracker:b", "document 7"):
        assert part in report


@pytest.mark.parametrize(
    ("store", "old", "new", "cause"),
    [
        ("postgresql", "tr0ut", "tr0ut-wrong", "password authentication failed"),
        ("postgresql", "/postgres", "/template1", 'relation "events" does not exist'),
        ("redis", "tr0ut", "tr0ut-wrong", "invalid username-password"),
        ("redis", "?key_prefix=shop", "", "add ?key_prefix="),
        ("mongodb", "?collection=chats", "", "'rasa.conversations' is empty or missing"),
        ("mongodb", "//", "//rasa:tr0ut@", "Authentication failed"),
    ],
)
def test_a_wrong_setting_is_named_without_the_password(recorded, store, old, new, cause):
    with pytest.raises(UserError) as error:
        list(read_turns(load_bot(EXAMPLE_BOT), [recorded[1][store].replace(old, new)]))
    assert cause in str(error.value)
    assert "tr0ut" not in str(error.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://rasa:tr0ut@127.0.0.1:{port}/rasa", "Connection refused"),
        ("postgresql+psycopg2://rasa@127.0.0.1:{port}/rasa?password=tr0ut", "Connection refused"),
        ("redis://:tr0ut@127.0.0.1:{port}", "Connection refused"),
        ("mongodb://rasa:tr0ut@127.0.0.1:{port}/?serverSelectionTimeoutMS=200", "Connection refused"),
        ("postgresql://rasa:tr0ut/@x@127.0.0.1:{port}/rasa", "write @ as %40"),
        ("postgresql:/rasa:tr0ut@127.0.0.1:{port}/rasa", "no such file or folder"),
        ("mysql://rasa:tr0ut@127.0.0.1:{port}/rasa", "only sqlite, postgresql, redis and mongodb"),
    ],
)
def test_an_unreachable_store_is_named_without_the_password(url, cause, tmp_path):
    bot = copy_bot(EXAMPLE_BOT, tmp_path / "bot")
    done = rasa_nlg("import", bot, "--conversations", url.format(port=free_port()), check=False)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "tr0ut" not in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
