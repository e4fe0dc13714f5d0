"""rasa-nlg demo"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ..errors import UserError

if TYPE_CHECKING:
    from rich.table import Table

_HOST = "127.0.0.1"
_RASA_NLG = [sys.executable, "-m", "rasa_neural_nlg"]
_MAX_WIDTH = 110


def command() -> None:
    """Train the example bot, serve it, and show its replies beside the templates'."""
    with tempfile.TemporaryDirectory() as scratch:
        bot = Path(scratch, "example_bot")
        shutil.copytree(_example_bot(), bot, ignore=shutil.ignore_patterns("models", ".rasa"))
        # Training's summary is progress here; the conversation is the result.
        if failed := subprocess.call([*_RASA_NLG, "train", bot, "--seed", "1"], stdout=sys.stderr):
            raise typer.Exit(failed)
        with _serving(bot) as port:
            _show_conversation(bot, port)


def _example_bot() -> Path:
    """It is inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "example_bot" if (package / "example_bot").is_dir() else package.parent / "example_bot"


@contextmanager
def _serving(bot: Path) -> Iterator[int]:
    with socket.create_server((_HOST, 0)) as placeholder:
        port = placeholder.getsockname()[1]
    serve = [*_RASA_NLG, "serve", str(bot), "--port", str(port)]
    log = bot / "server.log"  # on the terminal it would cut into the conversation
    with log.open("w") as output, subprocess.Popen(serve, stdout=output, stderr=output) as server:
        try:
            while not _listens(port):
                if server.poll() is not None:
                    raise UserError(f"the server did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0


def _ask(port: int, response: str, values: Mapping[str, object]) -> dict[str, Any]:
    """The request has the form that Rasa sends."""
    from http.client import HTTPConnection

    request = {
        "response": response,
        "arguments": values,
        "channel": {"name": "cmdline"},
        "tracker": {"sender_id": "demo", "slots": {}, "events": []},
    }
    with closing(HTTPConnection(_HOST, port)) as connection:
        connection.request("POST", "/nlg", json.dumps(request), {"Content-Type": "application/json"})
        answer = connection.getresponse()
        if answer.status != 200:
            raise UserError(f"the server answered {answer.status}: {answer.read().decode()}")
        return json.load(answer)


def _show_conversation(bot: Path, port: int) -> None:
    from rich.console import Console

    from ..bot.domain import read_domain
    from ..bot.templates import render_like_rasa
    from ..bot.yaml_file import read_yaml

    responses = read_domain(bot).responses
    console = Console(markup=False, highlight=False, width=min(Console().width, _MAX_WIDTH))
    console.print()
    console.print(_row("Rasa's template", "This server", "Source"), style="bold")
    for turn in read_yaml(bot / "demo.yml")["turns"]:
        console.print(f"\n> {turn['user']}", style="cyan")
        for response, values in turn["bot"].items():
            reply = _ask(port, response, values)
            template = render_like_rasa(responses[response][0].text, values)
            console.print(_row(template, reply["text"], reply["neural_nlg"]["source"]))


def _row(template: str, reply: str, source: str) -> "Table":
    from rich.table import Table

    row = Table.grid(padding=(0, 3), expand=True)
    row.add_column(ratio=1, style="dim")
    row.add_column(ratio=1)
    row.add_column(width=len("template"), style="dim")
    row.add_row(template, reply, source)
    return row
