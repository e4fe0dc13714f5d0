"""How many rewordings that pass keep the meaning, and how many of those that keep it pass.

    python -m benchmarks.screen benchmarks/rewordings/test.tsv [--mistakes]

A row's label is `same`, or the way in which the rewording differs. All labels are model-labelled.
The writer `claude` wrote rewordings of each kind on purpose. `smollm2` is SmolLM2-360M-Instruct,
sampled at temperature 0.8 with the prompt of `suggest`, without its repeats and unchanged answers.
Try changes on tuning.tsv only.
"""

import argparse
import csv
import tempfile
import time
from pathlib import Path

from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.trainer.drafts.draft import Draft
from rasa_neural_nlg.trainer.drafts.entailment import load_entailment
from rasa_neural_nlg.trainer.drafts.privacy import ProjectText
from rasa_neural_nlg.trainer.drafts.prompts import tasks_for
from rasa_neural_nlg.trainer.drafts.reference import references_of
from rasa_neural_nlg.trainer.drafts.screen import Screen
from rasa_neural_nlg.trainer.drafts.suggestions import checked
from tests.harness import write_bot

Row = dict[str, str]


def verdicts(row: Row) -> dict[str, bool]:
    """Whether it passes each stage, as a draft for a bot whose one response is the original."""
    files = {
        "config.yml": {"language": row["language"]},
        "domain.yml": {"responses": {"utter_it": [{"text": row["original"]}]}},
    }
    with tempfile.TemporaryDirectory() as folder:
        bot = load_bot(write_bot(Path(folder), files))
        (reference,) = references_of(bot, ProjectText(bot)).values()
        draft = Draft("utter_it", row["rewording"], "llm")
        form = isinstance(checked(row["rewording"], tasks_for(reference, 1)[0], reference), Draft)
        meaning = not Screen().flaw(draft, reference)
        return {
            "without the model": form and not reference.likely_flaw(draft),
            "the model alone": meaning,
            "with the model": form and meaning,
        }


def line(name: str, rows: list[tuple[Row, bool]]) -> str:
    good = [passes for row, passes in rows if row["label"] == "same"]
    passed = sum(passes for _, passes in rows)
    return (
        f"| {name} | {len(rows)} | {sum(good)} of {passed} ({sum(good) / max(passed, 1):.1%}) "
        f"| {sum(good)} of {len(good)} ({sum(good) / max(len(good), 1):.1%}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rewordings", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="list the bad ones that pass")
    arguments = parser.parse_args()
    with arguments.rewordings.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    load_entailment()
    start = time.process_time()
    judged = [(row, verdicts(row)) for row in rows]
    print(f"{(time.process_time() - start) / len(rows):.2f} CPU seconds a rewording\n")
    print(
        "| | Rewordings | Of those that pass, keep the meaning | Of the good ones, pass |\n|---|---|---|---|"
    )
    for stage in judged[0][1]:
        print(line(stage, [(row, passes[stage]) for row, passes in judged]))
    for key in ("writer", "language"):
        for value in sorted({row[key] for row in rows}):
            print(line(value, [(row, each["with the model"]) for row, each in judged if row[key] == value]))
    for row, passes in judged if arguments.mistakes else ():
        if passes["with the model"] and row["label"] != "same":
            print(f"{row['original']} -> {row['rewording']}")


if __name__ == "__main__":
    main()
