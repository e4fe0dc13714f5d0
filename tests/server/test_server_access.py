"""Tokens, listening addresses, and what the log may hold."""

import base64
import json
import re
import socket
from urllib.parse import urlencode

import pytest
import yaml

from harness import ROOT, rasa_nlg, run, serve, write_bot
from serving import eventually, nlg_request, send, small_bot

TOKEN = "s3cret +/=é"
HELLO = nlg_request("utter_hello", {"name": "Ada"})
RASAS_CLIENT = """
import asyncio, json, sys
from rasa.utils.endpoints import read_endpoint_config
for file in sys.argv[3:]:
    endpoint = read_endpoint_config(file, "nlg")
    endpoint.url = sys.argv[1]
    reply = asyncio.run(endpoint.request(json=json.loads(sys.argv[2])))
    print(reply["text"], list(endpoint.combine_parameters()))
"""
GUARDED = [
    ("/nlg", HELLO),
    ("/playground/try", HELLO),
    ("/playground", None),
    ("/playground/state", None),
    ("/metrics", None),
    ("/openapi.json", None),
]


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return small_bot(tmp_path_factory.mktemp("guarded"))


@pytest.fixture(scope="module")
def server(bot):
    with serve(bot, env={"RASA_NLG_TOKEN": TOKEN}) as server:
        yield server


def forms(token):
    basic = base64.b64encode(f"rasa:{token}".encode()).decode()
    return [
        ("?" + urlencode({"token": token}), {}),
        ("?" + urlencode({"team": "a", "other_name": token}), {}),
        ("", {"Authorization": f"Bearer {token}".encode()}),
        ("", {"Authorization": f"Basic {basic}"}),
    ]


@pytest.mark.parametrize(("path", "body"), GUARDED)
def test_the_token_is_accepted_in_each_form_that_rasa_sends(server, path, body):
    assert [send(server.port, path + query, body, headers).status for query, headers in forms(TOKEN)] == [
        200
    ] * 4


def test_real_rasa_sends_the_token_as_the_docs_and_compose_show_and_not_in_the_query(
    server, rasa_python, tmp_path
):
    manual = (ROOT / "docs" / "deploying.md").read_text().partition("## The token")[2]
    composed = yaml.safe_load((ROOT / "compose.yml").read_text())["configs"]["endpoints"]["content"]
    endpoints = {
        "docs.yml": re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0],
        "compose.yml": composed.replace("$$", "$"),
        "basic.yml": "nlg:\n  basic_auth:\n    username: rasa\n    password: ${RASA_NLG_TOKEN}",
        "query.yml": "nlg:\n  token: ${RASA_NLG_TOKEN}",
    }
    command = [rasa_python, "-c", RASAS_CLIENT, f"{server.url}/nlg", json.dumps(HELLO), *endpoints]
    done = run(command, cwd=write_bot(tmp_path, endpoints), env={"RASA_NLG_TOKEN": TOKEN})
    assert done.stdout.splitlines() == ["Your name is Ada. []"] * 3 + ["Your name is Ada. ['token']"]


@pytest.mark.parametrize(("path", "body"), GUARDED)
def test_all_but_health_needs_the_token(server, path, body):
    attempts = [
        ("", {}),
        ("", {"Authorization": "Basic !"}),
        *forms(""),
        *forms(TOKEN[:-1]),
        *forms(TOKEN + "x"),
    ]
    assert {send(server.port, path + query, body, headers).status for query, headers in attempts} == {401}


def test_health_is_open_but_quotes_files_only_to_the_token(server, bot):
    (bot / "nlg.yml").write_text("unreleased_product: 1")
    eventually(lambda: send(server.port, "/health").json["status"] == "stale")
    assert b"unreleased_product" not in send(server.port, "/health").body
    assert b"unreleased_product" in send(server.port, "/health" + forms(TOKEN)[0][0]).body


def test_the_log_holds_neither_tokens_nor_values(tmp_path):
    with serve(small_bot(tmp_path), "--token", "s3cret") as server:
        for path in ("/nlg", "/missing", "/metrics"):
            for response in ("utter_hello", "utter_unknown", "private words\nforged line"):
                send(
                    server.port,
                    f"{path}?token=s3cret",
                    nlg_request(response, {"name": None, "card": "private"}),
                )
            send(server.port, f"{path}?token=s3cret", b'{"private')
        for cut_short in (
            b"POST /nlg?token=s3cret HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\nprivate",
            b"s3cret\r\n\r\n",
        ):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.sendall(cut_short)
        send(server.port, "/health")
        server.process.terminate()
        server.process.wait()
        assert "utter_hello: a required slot is unset: name." in server.log
        assert "utter_unknown: it is not in the domain" in server.log
        assert not any(word in server.log for word in ("s3cret", "private", "forged", "Traceback", "ERROR"))


@pytest.mark.parametrize("flags", [["--host", "0.0.0.0"], ["--host", ""], ["--host", "::", "--token", ""]])
def test_listening_beyond_loopback_needs_a_token(tmp_path, flags):
    done = rasa_nlg("serve", small_bot(tmp_path), "--port", 0, *flags, check=False)
    assert done.returncode == 1 and "--allow-no-token" in done.stderr


def test_without_a_token_a_web_page_under_another_name_is_refused(tmp_path):
    foreign = {"Host": "rebound.example"}
    page = foreign | {"Origin": "http://rebound.example"}
    with serve(small_bot(tmp_path)) as server:
        assert send(server.port, "/playground", None, foreign).status == 403
        assert send(server.port, "/nlg", HELLO, page).status == 403
        assert send(server.port, "/nlg", HELLO, foreign).status == 200  # Rasa, through a proxy
        for name in ("localhost:5056", "[::1]:5056"):
            assert send(server.port, "/playground", None, {"Host": name}).status == 200
    with serve(tmp_path / "bot", "--allow-no-token") as server:
        assert send(server.port, "/playground", None, foreign).status == 200
