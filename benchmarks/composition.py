"""Trains each bot in benchmarks/bots, and checks its reply to every combination of slots.

    python benchmarks/composition.py [BOT]... [--samples FILE]

A bot's probe.yml gives values that no example has, and for each value that is said in words a pattern
that finds it. That check shares nothing with the product's own. Grammar needs a reader: --samples
writes 200 replies of each system for labelling. Never adjust a held-out bot (docs/results.md names
them), or the method, to its replies.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from ablations import seeded_sample, systems

from rasa_neural_nlg.responder import Request, Responder


def requests_for(probe: dict[str, Any]) -> list[Request]:
    optional = {slot: [*values, None] for slot, values in probe["optional"].items()}
    return [
        Request(probe["response"], {**probe.get("always", {}), **dict(zip(optional, values, strict=True))})
        for values in product(*optional.values())
    ]


def has_right_facts(text: str, slots: Any, probe: dict[str, Any]) -> bool:
    for slot, values in probe["optional"].items():
        for value in values:
            pattern = (
                probe.get("words", {}).get(slot, {}).get(value, rf"(?<!\w){re.escape(str(value))}(?!\w)")
            )
            if bool(re.search(pattern, text)) != (slots[slot] == value):
                return False
    return all(fact in text for fact in probe.get("facts", ())) and not re.search(r"[{}…]|None", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bots", nargs="*", type=Path, default=sorted((Path(__file__).parent / "bots").iterdir())
    )
    parser.add_argument("--samples", type=Path)
    arguments = parser.parse_args()
    replies: dict[str, list[list[str]]] = {}
    print("| Bot | Training | System | Combinations | From the model | Wrong facts |")
    print("|---|---|---|---|---|---|")
    for bot in arguments.bots:
        probe = yaml.safe_load((bot / "probe.yml").read_text(encoding="utf-8"))
        with tempfile.TemporaryDirectory() as model:
            started = time.perf_counter()
            command = [
                sys.executable,
                "-m",
                "rasa_neural_nlg",
                "train",
                bot,
                "--out",
                model,
                "--device",
                "cpu",
            ]
            subprocess.run(command, check=True, capture_output=True)
            seconds = time.perf_counter() - started
            trained = Responder.load(bot, Path(model))
        assert trained.generator
        requests = requests_for(probe)
        for name, generator in systems(trained.generator).items():
            responder = Responder(trained.bot, generator, seed=0)
            answers = [responder.respond(request) for request in requests]
            texts = [answer.message["text"] for answer in answers]
            wrong = [
                text
                for text, each in zip(texts, requests, strict=True)
                if not has_right_facts(text, each.slots, probe)
            ]
            from_model = sum(answer.reason is None for answer in answers) / len(answers)
            cells = (bot.name, f"{seconds:.0f} s", name, len(requests), f"{from_model:.1%}", len(wrong))
            print("|", " | ".join(map(str, cells)), "|")
            for text in wrong[:5]:
                print(f"wrong: {text}", file=sys.stderr)
            replies.setdefault(name, []).append(texts)
    if arguments.samples:
        lines = []
        for name, by_bot in replies.items():
            shares = [len(range(at, 200, len(by_bot))) for at in range(len(by_bot))]
            lines += [
                f"{name}\t{text}"
                for texts, share in zip(by_bot, shares, strict=True)
                for text in seeded_sample(texts, share)
            ]
        arguments.samples.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
