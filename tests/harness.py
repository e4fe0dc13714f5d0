"""Starts the real programs that tests talk to: this server, Rasa and its action server, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLE_BOT = ROOT / "example_bot"
RASA_NLG = [sys.executable, "-m", "rasa_neural_nlg"]
QUIET_RASA = {"RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "3"}
PATIENCE = 300
"""Seconds before a program counts as hung. Generous, since no test measures speed."""

TURNS = yaml.safe_load((EXAMPLE_BOT / "demo.yml").read_text(encoding="utf-8"))["turns"]
CONVERSATION = [turn["user"] for turn in TURNS]
"""The user's messages in the example conversation."""

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Running:
    process: subprocess.Popen
    port: int
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """Standard output and standard error so far."""
        return self.log_file.read_text(encoding="utf-8", errors="replace")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _environment(extra):
    return {**os.environ, **QUIET_RASA, **(extra or {})}


@contextmanager
def running(command, port, *, cwd=None, env=None, **popen):
    """Runs a program while the block lasts, once its port is open.

    `env` adds to the environment. The log is printed at the end, so pytest shows it on a failure.
    """
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as log:
        command = list(map(str, command))
        process = subprocess.Popen(
            command, cwd=cwd, env=_environment(env), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
            start_new_session=True, **popen,
        )  # fmt: skip
        program = Running(process, port, Path(log.name))
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{' '.join(command)} did not start on port {port}:\n{program.log}")
                time.sleep(0.05)
            yield program
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # workers that outlived their parent
            process.wait()
            print(f"--- log of {' '.join(command)}\n{program.log[-8000:]}")


def run(command, *, cwd=None, env=None, check=True):
    """Runs a program to its end. With `check`, a failure shows what it printed."""
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=_environment(env), stdin=subprocess.DEVNULL,
        capture_output=True, encoding="utf-8", timeout=PATIENCE,
    )  # fmt: skip
    if check and done.returncode:
        raise RuntimeError(f"{' '.join(done.args)} exited {done.returncode}:\n{done.stdout}\n{done.stderr}")
    return done


def rasa_nlg(*words, **options):
    """Runs the real command line. Takes the options of `run`."""
    return run([*RASA_NLG, *words], **options)


def answered(words, keys, env=None):
    """What the command line prints when these lines are typed into it."""
    done = subprocess.run(
        [*RASA_NLG, *words], input=keys, env=_environment(env), capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
    return done.stdout


def serve(bot, *flags, env=None):
    """`with serve(bot) as server:` runs `rasa-nlg serve` at `server.url`."""
    port = free_port()
    return running([*RASA_NLG, "serve", bot, "--port", port, *flags], port, env=env)


@contextmanager
def start_rasa(rasa_python, model, endpoints, *flags, cwd=None, env=None, channels=()):
    """`with start_rasa(...) as rasa:` runs Rasa with its REST channel and HTTP API at `rasa.url`."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        files = write_bot(
            Path(folder), {"endpoints.yml": endpoints, "credentials.yml": dict.fromkeys(["rest", *channels])}
        )
        command = [
            rasa_python, "-m", "rasa", "run", "--enable-api", "--interface", "127.0.0.1", "--port", port,
            "--model", model, "--endpoints", files / "endpoints.yml",
            "--credentials", files / "credentials.yml", *flags,
        ]  # fmt: skip
        with running(command, port, cwd=cwd or folder, env=env) as rasa:
            request_json(f"{rasa.url}/status")  # Rasa opens its port even when the model failed to load
            yield rasa


def request_json(url, body=None):
    """GET, or POST where there is a body."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    with _DIRECT.open(request, timeout=PATIENCE) as response:
        return json.load(response)


def chat(url, sender, text, channel="rest"):
    """The messages that Rasa's REST channel answers with."""
    return request_json(f"{url}/webhooks/{channel}/webhook", {"sender": sender, "message": text})


def tracker(url, sender):
    return request_json(f"{url}/conversations/{sender}/tracker?include_events=ALL")


def write_bot(folder, files):
    """Writes each file under its relative path: text and bytes as they are, anything else as YAML."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = yaml.safe_dump(content, allow_unicode=True, sort_keys=False)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def copy_bot(source, folder):
    """A copy without models or caches, for a test to train or edit."""
    return shutil.copytree(source, folder, ignore=shutil.ignore_patterns("models", ".rasa", "__pycache__"))


def with_language_slot(folder):
    """`/greet{"lang": "es"}` then sets the example bot's slot `lang`."""
    domain = yaml.safe_load((folder / "domain.yml").read_text(encoding="utf-8"))
    domain["entities"].append({"lang": {"influence_conversation": False}})
    mappings = [{"type": "from_entity", "entity": "lang"}]
    domain["slots"]["lang"] = {"type": "text", "influence_conversation": False, "mappings": mappings}
    return write_bot(folder, {"domain.yml": domain})


def check(folder, model=None):
    """What `rasa-nlg check` finds, without starting a process."""
    from rasa_neural_nlg.check.run import check_bot
    from rasa_neural_nlg.responder import Responder

    return check_bot(Responder.load(folder, model))
