"""Times each command on the example bot and on a generated one a hundred times its size.

    python -m benchmarks.commands [--size 100] [--folder DIR] [--only NAME...] [--cpu]

A time is that of the whole process, from its launch, with the package compiled as pip leaves it. Quick
commands run five times, and the median is shown. Training the large bot takes minutes: --folder keeps both
bots, and a later run with the same folder uses their models and leaves out `train`.
"""

import argparse
import compileall
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from rasa_neural_nlg.bot.project import default_model_folder
from rasa_neural_nlg.bot.proposals import PROPOSALS_FILE
from rasa_neural_nlg.bot.settings import SETTINGS_FILE
from tests.harness import RASA_NLG, ROOT, free_port, running

from .comparison import Row, judged, print_table
from .large_bot import ACTS_PER_COPY, CONVERSATIONS, CORPUS, OUTPUTS, copies_of_example, write_large_bot
from .server_load import events_of_size, neural_request

PROMPT_SECONDS = 0.5
PROMPT = ("--help", "say")
_REPEATS, _REPEAT_SECONDS = 5, 4
_ACTS = "acts.txt"
_PROGRAMS, _LLM_PORT = Path(__file__).with_name("programs.py"), free_port()
_EDITED = "train, after an edit to the widest response"
_WARM_REPLY = "in-process reply"


def commands_for(bot: Path, size: int) -> dict[str, list[object]]:
    """`say` asks for the last copy's offer."""
    names = copies_of_example(size)[-1].names
    values = {"name": "Zizzi", "cuisine": "Thai", "area": "docklands", "terrace": "true"}
    say = [*RASA_NLG, "say", bot, names["utter_offer"], *(f"{names[s]}={v}" for s, v in values.items())]
    in_process = [sys.executable, _PROGRAMS, "in_process", bot]
    return {
        "train": [*RASA_NLG, "train", bot, "--device", "cpu", "--fresh"],
        _EDITED: [*RASA_NLG, "train", bot, "--device", "cpu"],
        "--help": [*RASA_NLG, "--help"],
        "say": say,
        "check": [*RASA_NLG, "check", bot],
        "review": [*RASA_NLG, "review", bot, "--out", bot / "review.html"],
        "import": [*RASA_NLG, "import", bot, "--conversations", bot / CONVERSATIONS],
        "import --actions": [*RASA_NLG, "import", bot, "--actions"],
        "suggest": [*RASA_NLG, "suggest", bot, "--llm", f"http://127.0.0.1:{_LLM_PORT}", "--model", "any"],
        "approve --all": [*RASA_NLG, "approve", bot, "--all"],
        "generate": [*RASA_NLG, "generate", bot / _ACTS, "--model", default_model_folder(bot)],
        "evaluate": [*RASA_NLG, "evaluate", bot / CORPUS, "--outputs", bot / OUTPUTS, "--no-meteor"],
        "in-process start": [*in_process, 1],
        _WARM_REPLY: [*in_process, 5000],
    }


def write_bot_of_size(folder: Path, size: int) -> Path:
    if folder.exists():
        return folder
    write_large_bot(folder, size)
    rng, copies, calls = random.Random(0), copies_of_example(size), []
    for _ in range(200):
        request, copy = neural_request(rng, []), rng.choice(copies)
        calls.append((copy.names[request["response"]], copy.data(request["arguments"])))
    slots = {slot: None for copy in copies for slot in copy.data(request["tracker"]["slots"])}
    case = {"calls": calls, "slots": slots, "events": events_of_size(9000)}
    (folder / "in_process.json").write_text(json.dumps(case))
    offer = "offer({name}=Place {at}) inform({cuisine}=Thai, {area}=docks)\n"
    acts = (offer.format(at=at, **copy.names) for copy in copies for at in range(ACTS_PER_COPY))
    (folder / _ACTS).write_text("".join(acts))
    return folder


def _edit(settings: Path) -> None:
    text = settings.read_text(encoding="utf-8")
    settings.write_text(text.replace(" can suggest", " really can suggest", 1), encoding="utf-8")


def _children_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds_for(name: str, command: Sequence[object], bot: Path, by_cpu: bool) -> float:
    clock = _children_cpu_seconds if by_cpu else time.perf_counter
    taken, spent, approved = [], 0.0, (bot / PROPOSALS_FILE).read_bytes()
    while len(taken) < _REPEATS and spent < _REPEAT_SECONDS:
        if name == _EDITED:
            _edit(bot / SETTINGS_FILE)
        start = clock()
        done = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True)
        seconds = clock() - start
        (bot / PROPOSALS_FILE).write_bytes(approved)
        shutil.rmtree(bot / ".rasa-nlg", ignore_errors=True)
        if done.returncode or (name.startswith("say") and "source: model" not in done.stderr):
            raise SystemExit(f"{name} failed on {bot}:\n{done.stdout}\n{done.stderr}")
        taken.append(float(done.stdout) if name == _WARM_REPLY else seconds)
        spent += seconds
    return statistics.median(taken)


def _shown(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms" if seconds < 0.01 else f"{seconds:.{2 if seconds < 10 else 0}f} s"


def rows(folder: Path, size: int, only: Sequence[str], by_cpu: bool) -> Iterator[Row]:
    bots = {each: write_bot_of_size(folder / f"bot-{each}", each) for each in (1, size)}
    commands = {each: commands_for(bot, each) for each, bot in bots.items()}
    is_trained = all(default_model_folder(bot).exists() for bot in bots.values())
    for name in commands[1]:
        if not (name in only or (not is_trained if name.startswith("train") else not only)):
            continue
        small, large = (seconds_for(name, commands[each][name], bots[each], by_cpu) for each in (1, size))
        if name in PROMPT:
            target = judged(f"both within {PROMPT_SECONDS} s", max(small, large) <= PROMPT_SECONDS)
        else:
            target = judged(f"at most {size}x", large / small <= size)
        label = name if " " in name else f"`{name}`"
        yield Row(
            f"{label}, {size}x bot beside 1x", _shown(large), _shown(small), f"{large / small:.1f}x", target
        )


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--folder", type=Path, help="Where to keep the bots and their models.")
    parser.add_argument("--only", nargs="+", default=(), metavar="NAME", help="Such as: say check")
    parser.add_argument("--cpu", action="store_true", help="Show CPU time, for a busy machine.")
    options = parser.parse_args(argv)
    os.environ["RASA_NLG_SCREEN_MODEL"] = "none"
    for package in ("rasa_neural_nlg", "trainer"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with ExitStack() as stack:
        folder = options.folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        with redirect_stdout(sys.stderr), running([sys.executable, _PROGRAMS, "llm", _LLM_PORT], _LLM_PORT):
            timed = [*rows(folder.absolute(), options.size, options.only, options.cpu)]
    print_table(timed)


if __name__ == "__main__":
    main()
