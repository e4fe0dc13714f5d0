"""Times `rasa-nlg import` on a large file-broker log, beside a loop that only parses each line.

    python benchmarks/read_events.py 1000000 10000000 [--reworded]

The log is the example bot's recording, repeated with new senders, times and restaurant names. With
--reworded every bot message also differs from all others, as an LLM rephraser's may.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

BOT = Path(__file__).parent.parent / "example_bot"
PARSE_ONLY = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"


def _word(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "bakedlions"))


def _lines(reworded: bool) -> Iterator[str]:
    with gzip.open(BOT / "conversations.jsonl.gz", "rt") as recording:
        events = [json.loads(line) for line in recording]
    names = {event["value"] for event in events if event.get("name") == "name" and event["value"]}
    patterns = []
    for event in events:
        if reworded and event["event"] == "bot":
            event["text"] += " Enjoy, @UNIQUE@."
        line = json.dumps({**event, "sender_id": event["sender_id"] + "@COPY@", "timestamp": "@TIME@"})
        for name in names:
            line = line.replace(name, name + " @COPY@")
        patterns.append(line.replace('"@TIME@"', "@TIME@") + "\n")
    clock = count()
    for copy in map(_word, count()):
        for pattern, tick in zip(patterns, clock, strict=False):
            line = pattern.replace("@COPY@", copy).replace("@TIME@", f"{1.8e9 + tick / 100:.2f}")
            yield line.replace("@UNIQUE@", _word(tick)) if "@UNIQUE@" in line else line


def _measure(label: str, command: list[str]) -> None:
    start = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{label} failed")
    wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    print(f"  {label:<16}{wall:7.1f} s{cpu:7.1f} s CPU{used.ru_maxrss / 1024:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("events", type=int, nargs="+")
    parser.add_argument("--reworded", action="store_true")
    options = parser.parse_args()
    for events in options.events:
        with tempfile.TemporaryDirectory() as folder:
            bot = shutil.copytree(BOT, f"{folder}/bot", ignore=shutil.ignore_patterns("models", ".rasa"))
            log = Path(folder) / "events.jsonl"
            with log.open("w") as out:
                out.writelines(islice(_lines(options.reworded), events))
            print(f"{events:,} events, {log.stat().st_size / 1e6:,.0f} MB")
            _measure("json.loads only", [sys.executable, "-c", PARSE_ONLY, str(log)])
            command = [sys.executable, "-m", "rasa_neural_nlg", "import", bot, "--conversations", str(log)]
            _measure("rasa-nlg import", command)


if __name__ == "__main__":
    main()
