"""Requests that are slow, in pieces or not HTTP, on the newest Sanic and on the oldest."""

import json
import socket
import sys

import pytest

from harness import PATIENCE, free_port, running
from serving import nlg_request, scrape, send, small_bot

IMPATIENT_SERVER = """
from rasa_neural_nlg.server import app
app.TIMEOUT_SECONDS = 1
import rasa_neural_nlg.__main__
"""
BODY = json.dumps(nlg_request("utter_hello", {"name": "Ada"})).encode()
POST = b"POST /nlg HTTP/1.1\r\nHost: localhost\r\n"
REST = b"Content-Length: %d\r\nConnection: close\r\n\r\n%b" % (len(BODY), BODY)


@pytest.fixture(scope="module", params=["newest", "oldest"])
def server(request, tmp_path_factory):
    python = sys.executable if request.param == "newest" else request.getfixturevalue("lowest_python")
    port, bot = free_port(), small_bot(tmp_path_factory.mktemp("http"))
    with running([python, "-c", IMPATIENT_SERVER, "serve", bot, "--port", port], port, cwd=bot) as server:
        yield server


def until_closed(server, *pieces):
    """All that the server sends before it closes the connection."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE / 10) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            connection.sendall(piece)
            send(server.port, "/health")  # by its answer, the server has read the piece
        return connection.makefile("rb").read()


@pytest.mark.parametrize(
    "sent",
    [
        POST,
        POST + b"Content-Length: 99\r\n\r\n{",
        POST + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n",
        POST.replace(b"/nlg", b"/playground/try") + b"Content-Length: 99\r\n\r\n",
    ],
    ids=["head", "body", "chunks", "playground"],
)
def test_a_stalled_request_gets_408_and_is_closed(server, sent):
    before = scrape(server)["rasa_nlg_refusals_total", "408"]
    answer = until_closed(server, sent)
    assert answer.startswith(b"HTTP/1.1 408") and b"too long to arrive" in answer
    assert scrape(server)["rasa_nlg_refusals_total", "408"] == before + 1


def test_a_refused_request_whose_body_stalls_is_closed(server):
    answer = until_closed(server, POST.replace(b"/nlg", b"/missing") + b"Content-Length: 99\r\n\r\n{")
    assert answer.startswith(b"HTTP/1.1 404") and answer.count(b"HTTP/1.1") == 1


@pytest.mark.parametrize("line", [b"POST /nlg", b"GET /health", b"GET /playground"])
@pytest.mark.parametrize("hosts", [b"", b"Host: localhost\r\nHost: other\r\n"], ids=["none", "two"])
def test_http_1_1_needs_one_host(server, line, hosts):
    answer = until_closed(server, line + b" HTTP/1.1\r\n" + hosts + REST)
    assert answer.startswith(b"HTTP/1.1 400") and b"one Host header" in answer


def test_http_1_0_needs_no_host(server):
    assert b"Your name is Ada." in until_closed(server, b"POST /nlg HTTP/1.0\r\n" + REST)


def test_a_request_may_come_in_pieces_in_chunks_or_behind_another(server):
    whole = POST + REST
    for cut in (5, len(POST), len(whole) - len(BODY), len(whole) - 1):
        assert b"Your name is Ada." in until_closed(server, whole[:cut], whole[cut:])
    chunks = b"Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"
    assert b"Your name is Ada." in until_closed(server, POST + chunks % (len(BODY), BODY))
    assert until_closed(server, whole.replace(b"close", b"keep-alive") + whole).count(b"name is Ada.") == 2


def test_broken_json_gets_400(server):
    assert "not JSON" in send(server.port, "/nlg", BODY[:-1]).json["error"]
