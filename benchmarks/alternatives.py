"""How often the alternative suits the value, and whether those that suit any value still take turns.

    python -m benchmarks.alternatives benchmarks/alternative_values/test.yml --runs DIR [--mistakes]

Each sentence gets a bot whose NLU data lists the listed values, without their answers. The first bot of a
language also has that language's free sentences. A score is the share of replies, by their weights, that
have the right alternative. Try changes on development.yml only.
"""

import argparse
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median

import yaml

from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.compose.marks import Mark, parse_marks
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.trainer.choices.labels import in_stable_order
from rasa_neural_nlg.trainer.choices.learn import LABELS
from rasa_neural_nlg.trainer.choices.readers import vocabulary_for
from rasa_neural_nlg.trainer.choices.teacher import Teacher
from tests.harness import RASA_NLG, write_bot


def answers(by_alternative: dict[str, list[str]]) -> dict[str, str]:
    return {value: alternative for alternative, values in by_alternative.items() for value in values}


def make_bot(folder: Path, case: dict, free: list[str]) -> Path:
    texts = {"utter_it": case["text"], **{f"utter_free_{at}": text for at, text in enumerate(free)}}
    slot, examples = case["slot"], sorted(answers(case["listed"]))
    files = {
        "config.yml": {"language": case["language"]},
        "domain.yml": {
            "slots": {slot: {"type": "text", "mappings": [{"type": "from_entity", "entity": slot}]}},
            "responses": {name: [] for name in texts},
        },
        "data/nlu.yml": {
            "nlu": [{"intent": "inform", "examples": "".join(f"- [{each}]({slot})\n" for each in examples)}]
        },
        "nlg.yml": {"nlg": {name: {"examples": [text]} for name, text in texts.items()}},
    }
    return write_bot(folder, files)


def cpu_seconds_to_train(bot: Path, *options: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*RASA_NLG, "train", bot, *options], check=True, stdout=sys.stderr)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def request(responder: Responder, response: str, **given: str) -> Request:
    return Request(response, dict.fromkeys(responder.bot.responses[response].slots, "Luna") | given)


def share_right(responder: Responder, case: dict, value: str, answer: str) -> float:
    parts = parse_marks(case["text"])
    right = Wording.join(Wording.plain(answer) if isinstance(part, Mark) else part for part in parts)
    options = responder.plan(request(responder, "utter_it", **{case["slot"]: value})).options
    return sum(each.weight for each in options if each.wording == right) / sum(
        each.weight for each in options
    )


def microseconds_a_reply(responder: Responder, case: dict) -> float:
    """Each value is new to it."""
    times = []
    for number, value in enumerate([*answers(case["unlisted"])] * 10):
        asked, start = (
            request(responder, "utter_it", **{case["slot"]: f"{number}{value}"}),
            time.thread_time(),
        )
        responder.respond(asked)
        times.append(time.thread_time() - start)
    return 1e6 * median(times)


def report(bot: Path, case: dict, free: list[str], mistakes: bool) -> None:
    is_first = not (bot / LABELS).exists()
    seconds = [cpu_seconds_to_train(bot) for _ in range(1 + is_first)]
    cpu_seconds_to_train(bot, "--arch", "sc-lstm", "--out", bot / "models" / "baseline")
    own, baseline = Responder.load(bot), Responder.load(bot, bot / "models" / "baseline")
    print(
        f"{case['text']}\n  CPU seconds to train: {', then '.join(f'{each:.0f}' for each in seconds)}", end=""
    )
    print(f"{' (cached)' * (not is_first)}; {microseconds_a_reply(own, case):.0f} µs a reply")
    examples = in_stable_order(answers(case["listed"]))
    wide = {word.casefold() for word in vocabulary_for(Teacher(bot / LABELS), case["language"], examples)}
    commonest = max(case["listed"], key=lambda alternative: len(case["listed"][alternative]))
    for split in ("listed", "unlisted"):
        right = answers(case[split])
        shares, blind = (
            {v: share_right(each, case, v, a) for v, a in right.items()} for each in (own, baseline)
        )
        outside = [share for value, share in shares.items() if value.casefold() not in wide]
        print(
            f"  {split}: {sum(shares.values()):.0f} of {len(right)} ({fmean(shares.values()):.0%}), "
            f"commonest {len(case[split][commonest]) / len(right):.0%}, sc-LSTM {fmean(blind.values()):.0%}; "
            f"outside the wide vocabulary {sum(outside):.0f} of {len(outside)}"
        )
        if mistakes:
            print("    wrong:", ", ".join(value for value, share in shares.items() if share < 1))
    for at, text in enumerate(free):
        counts = {
            len(each.plan(request(each, f"utter_free_{at}")).options) for each in (own, Responder(own.bot))
        }
        print(f"  {'takes turns' if len(counts) == 1 else 'NARROWED'}: {text}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path)
    parser.add_argument("--runs", type=Path, required=True, help="A folder for the bots and their labels.")
    parser.add_argument("--mistakes", action="store_true")
    arguments = parser.parse_args()
    lists, seen = yaml.safe_load(arguments.lists.read_text(encoding="utf-8")), set()
    for case in lists["by_value"]:
        free = [each["text"] for each in lists["free"] if each["language"] == case["language"] not in seen]
        seen.add(case["language"])
        report(
            make_bot(arguments.runs / f"{case['language']}-{case['slot']}", case, free),
            case,
            free,
            arguments.mistakes,
        )


if __name__ == "__main__":
    main()
