"""Rebuilds the tables, curves and samples of docs/results.md.

    python -m benchmarks.corpus_results CORPORA [--seeds 3] [--only PATTERN] [--device D]

Each model and its sentences are kept in --runs and not made again, so the work can be spread
over several calls.
"""

import argparse
import json
import os
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.evaluation.rnnlg_variants import variant_scores

from .corpus_runs import Run, all_runs, make_run

PAGE = Path(__file__).parent.parent / "docs" / "results.md"
COLOURS = ("#0b6e99", "#c4541c", "#3c8a3f", "#8a4fb0", "#777777")
Records = dict[tuple[str, str], list[dict[str, Any]]]


def scored(run: Run, corpora: Path, folder: Path) -> dict[str, Any]:
    path = folder / f"{run.name}.json"
    record = json.loads(path.read_text(encoding="utf-8"))
    if "scores" not in record:
        outputs = [sentences[0] if sentences else "" for sentences in record["n_best"]]
        record["scores"] = load_benchmark(corpora / run.corpus).score(
            outputs, meteor=run.corpus in ("e2e", "dstc2")
        )
        if run.corpus in ("rnnlg/tv", "rnnlg/laptop") and run.system in ("default", "nlg-lm"):
            record["variants"] = variant_scores(corpora / run.corpus, record["n_best"])
        path.write_text(json.dumps(record), encoding="utf-8")
    return record


def mean_of(records: list[dict[str, Any]], form: str, *keys: str) -> str:
    values: list[Any] = records
    for key in keys:
        values = [value.get(key) if value else None for value in values]
    return "–" if None in values else format(fmean(values), form)


def table(rows: list[list[str]]) -> str:
    head, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


def results_table(records: Records) -> str:
    columns = {
        "BLEU": (".1f", "scores", "bleu"),
        "Seen acts": (".1f", "scores", "seen", "bleu"),
        "Unseen": (".1f", "scores", "unseen", "bleu"),
        "NIST": (".2f", "scores", "nist"),
        "METEOR": (".3f", "scores", "meteor"),
        "ROUGE-L": (".3f", "scores", "rouge_l"),
        "CIDEr": (".2f", "scores", "cider"),
        "Slot error": (".2%", "scores", "slot_error", "rate"),
        "Copied only": (".2%", "scores", "copied_slot_error", "rate"),
    }
    rows = [["Corpus", "System", *columns, "BLEU by seed", "Training"]]
    for (corpus, system), runs in sorted(records.items(), key=lambda pair: pair[0][0]):
        if runs:
            seeds = ", ".join(f"{run['scores']['bleu']:.1f}" for run in runs)
            training = f"{mean_of(runs, '.0f', 'seconds')} s, {runs[0]['device']}"
            rows.append(
                [corpus, system, *(mean_of(runs, *column) for column in columns.values()), seeds, training]
            )
        else:
            rows.append([corpus, system, "not measured", *[""] * (len(columns) + 1)])
    return table(rows)


def protocols_table(records: Records) -> str:
    chosen = {key: runs for key, runs in sorted(records.items()) if runs and "variants" in runs[0]}
    names = next(iter(chosen.values()))[0]["variants"] if chosen else ()
    rows = [[name, *(mean_of(runs, ".1f", "variants", name) for runs in chosen.values())] for name in names]
    return table([["Protocol", *(f"{Path(corpus).name}, {system}" for corpus, system in chosen)], *rows])


def samples(records: Records, corpora: Path) -> str:
    rows = [["Corpus", "Act", "Sentence"]]
    for (corpus, system), runs in records.items():
        if system == "default" and runs:
            acts = load_benchmark(corpora / corpus).acts
            for row in (len(acts) * 2 // 7, len(acts) * 5 // 7):
                rows.append([corpus, f"`{acts[row]}`", "".join(runs[0]["n_best"][row][:1])])
    return table(rows)


def curves(records: Records) -> str:
    """A small chart for each corpus: validation loss by epoch, for the first seed."""
    by_corpus = defaultdict(dict)
    for (corpus, system), runs in records.items():
        if runs:
            by_corpus[corpus][system] = runs[0]["curve"]
    parts = []
    for number, (corpus, lines) in enumerate(by_corpus.items()):
        epochs, low = max(map(len, lines.values())), min(map(min, lines.values()))
        high = min(max(map(max, lines.values())), 2 * low + 0.2)
        parts.append(f'<g transform="translate({45 + 250 * (number % 4)},{25 + 190 * (number // 4)})">')
        parts.append(
            f'<text y="-8" font-weight="bold">{corpus}</text>'
            '<path d="M0 0V140H190" fill="none" stroke="#999"/>'
        )
        parts.append(
            f'<g text-anchor="end"><text x="-4" y="8">{high:.2f}</text><text x="-4" y="140">{low:.2f}</text>'
        )
        parts.append(f'<text x="190" y="154">epoch {epochs}</text></g>')
        for at, (system, losses) in enumerate(lines.items()):
            heights = [135 * (high - min(loss, high)) / (high - low) for loss in losses]
            points = " ".join(f"{190 * (epoch + 1) / epochs:.0f},{y:.0f}" for epoch, y in enumerate(heights))
            parts.append(
                f'<polyline points="{points}" fill="none" stroke="{COLOURS[at]}" stroke-width="1.5"/>'
            )
            parts.append(
                f'<text x="190" y="{12 + 13 * at}" text-anchor="end" fill="{COLOURS[at]}">{system}</text>'
            )
        parts.append("</g>")
    size = f'width="1000" height="{190 * -(-len(by_corpus) // 4) + 10}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--only", default="", help="make only the runs whose name matches, such as e2e.default.0"
    )
    parser.add_argument("--device")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--no-page", action="store_true", help="make the runs, and leave scoring for later")
    arguments = parser.parse_args()
    runs = all_runs(arguments.seeds)

    def is_made(run: Run) -> bool:
        return (arguments.runs / f"{run.name}.json").exists()

    for run in runs:
        if re.search(arguments.only, run.name) and not is_made(run):
            make_run(run, arguments.corpora, arguments.runs, arguments.device, arguments.workers)
    if arguments.no_page:
        return
    records: Records = {(run.corpus, run.system): [] for run in runs}
    for run in filter(is_made, runs):
        records[run.corpus, run.system].append(scored(run, arguments.corpora, arguments.runs))
    parts = {
        "results": results_table(records),
        "protocols": protocols_table(records),
        "samples": samples(records, arguments.corpora),
    }
    page = PAGE.read_text(encoding="utf-8")
    for name, text in parts.items():
        before, _, after = re.split(f"<!-- /?{name} -->", page)
        page = f"{before}<!-- {name} -->\n{text}\n<!-- /{name} -->{after}"
    PAGE.write_text(page, encoding="utf-8")
    (PAGE.parent / "images" / "learning-curves.svg").write_text(curves(records), encoding="utf-8")
    print(parts["results"])


if __name__ == "__main__":
    main()
