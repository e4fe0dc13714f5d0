"""Trains and scores the corpus models, and rebuilds their tables, curves and samples in docs/results.md.

    python -m benchmarks.corpus_results CORPORA [--only PATTERN] [--device D]

Each model and its scores are kept in --runs and not made again, so the work can be spread over several calls.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.evaluation.rnnlg_variants import variant_scores
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus

PAGE = Path(__file__).parent.parent / "docs" / "results.md"
COLOURS = ("#0b6e99", "#c4541c", "#3c8a3f", "#8a4fb0", "#777777")
DOMAINS = ("restaurant", "hotel", "tv", "laptop")
Records = dict[tuple[str, str], list[dict[str, Any]]]


class Run(NamedTuple):
    corpus: str
    arch: str | None = None
    preset: str | None = None
    sizes: tuple[int | None, int | None, int | None] = (None, None, None)
    """--hidden, --batch and --epochs."""
    seed: int = 0

    @property
    def system(self) -> str:
        return self.arch or "default"

    @property
    def name(self) -> str:
        return f"{self.corpus.replace('/', '-')}.{self.system}.{self.seed}"


_FULL = ("e2e", *(f"rnnlg/{domain}" for domain in DOMAINS), "dstc2", "czech-restaurants")
RUNS = [
    *(Run(corpus, seed=seed) for corpus in _FULL for seed in range(3)),
    *(Run(f"fewshotwoz/{domain}") for domain in DOMAINS),
    *(Run("e2e", arch, "nlg-lm-e2e", (None, 64, 10)) for arch in ("nlg-lm", "nlg-without-lm")),
    *(Run("dstc2", arch, "ld-sc-lstm") for arch in ("sc-lstm", "ld-sc-lstm")),
]


def trained(run: Run, corpora: Path, folder: Path, device: str | None = None) -> Path:
    """The run's model, which is trained unless `folder` has it. Seeds share the prepared data of seed 0."""
    from rasa_neural_nlg.trainer.training.build import build_model

    model = folder / run.name
    if not (record := model / "run.json").exists():
        dataset, recipe = prepare_corpus(
            corpora / run.corpus, None, run.arch, run.preset, 0, approve_all=True
        )
        curve, started = list[float](), time.process_time()
        build_model(
            dataset,
            recipe.resized(*run.sizes),
            model,
            run.seed,
            device,
            report=lambda _, epoch: curve.append(epoch.valid_loss),
        )
        record.write_text(json.dumps({"seconds": time.process_time() - started, "curve": curve}))
    return model


def scored(run: Run, corpora: Path, model: Path) -> dict[str, Any]:
    benchmark = load_benchmark(corpus := corpora / run.corpus)
    n_best = Generator.load(model).sentences(benchmark.acts, top=10)
    outputs = ["".join(sentences[:1]) for sentences in n_best]
    record = json.loads((model / "run.json").read_text())
    record |= {"outputs": outputs, "scores": benchmark.score(outputs, meteor=False)}
    shown = {item.slot for act in benchmark.protocol.training_acts for item in act}
    both = zip(benchmark.acts, benchmark.pairs(outputs), strict=True)
    record["shown"] = benchmark.protocol.bleu([pair for act, pair in both if {i.slot for i in act} <= shown])[
        0
    ]
    if run.corpus in ("rnnlg/tv", "rnnlg/laptop") and not run.seed:
        record["variants"] = variant_scores(corpus, n_best)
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
        "Known slots": (".1f", "shown"),
        "Seen": (".1f", "scores", "seen", "bleu"),
        "Unseen": (".1f", "scores", "unseen", "bleu"),
        "NIST": (".2f", "scores", "nist"),
        "ROUGE-L": (".3f", "scores", "rouge_l"),
        "CIDEr": (".2f", "scores", "cider"),
        "Slot error": (".2%", "scores", "slot_error", "rate"),
    }
    rows = [["Corpus", "System", *columns, "BLEU by seed", "Training"]]
    for (corpus, system), runs in sorted(records.items(), key=lambda pair: pair[0][0]):
        seeds = ", ".join(f"{run['scores']['bleu']:.1f}" for run in runs)
        means = (mean_of(runs, *column) for column in columns.values())
        rows.append([corpus, system, *means, seeds, f"{mean_of(runs, '.0f', 'seconds')} s"])
    return table(rows)


def protocols_table(records: Records) -> str:
    chosen = {corpus: runs[0]["variants"] for (corpus, _), runs in records.items() if "variants" in runs[0]}
    names = next(iter(chosen.values()), ())
    rows = [[name, *(f"{scores[name]:.1f}" for scores in chosen.values())] for name in names]
    return table([["Protocol", *chosen], *rows])


def samples(records: Records, corpora: Path) -> str:
    rows = [["Corpus", "Input", "Sentence"]]
    for (corpus, system), runs in records.items():
        if system == "default" and corpus in _FULL:
            acts = load_benchmark(corpora / corpus).acts
            for row in (len(acts) * 2 // 7, len(acts) * 5 // 7):
                rows.append([corpus, f"`{acts[row]}`", runs[0]["outputs"][row]])
    return table(rows)


def curves(records: Records) -> str:
    """A small chart for each corpus: validation loss by epoch, for the first seed."""
    by_corpus = defaultdict(dict)
    for (corpus, system), runs in records.items():
        if corpus in _FULL:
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
    parser.add_argument("--only", default="", help="make only the runs whose name matches, as e2e.default.0")
    parser.add_argument("--device")
    arguments = parser.parse_args()
    records: Records = {}
    for run in RUNS:
        path = arguments.runs / f"{run.name}.json"
        if re.search(arguments.only, run.name) and not path.exists():
            model = trained(run, arguments.corpora, arguments.runs, arguments.device)
            path.write_text(json.dumps(scored(run, arguments.corpora, model)))
        if path.exists():
            records.setdefault((run.corpus, run.system), []).append(json.loads(path.read_text()))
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
