"""The runs behind the results table: what is trained, and how each run is made and stored."""

import json
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus
from rasa_neural_nlg.trainer.training.dataset import Dataset
from rasa_neural_nlg.trainer.training.recipes import TRANSFER, Recipe

N_BEST = 10
_RECORD = "run.json"


class Run(NamedTuple):
    corpus: str
    arch: str | None = None
    preset: str | None = None
    seed: int = 0

    @property
    def system(self) -> str:
        return self.arch or "default"

    @property
    def name(self) -> str:
        return f"{self.corpus.replace('/', '-')}.{self.system}.{self.seed}"


def all_runs(seeds: int) -> list[Run]:
    nlg_lm_corpora = ("e2e", "rnnlg/restaurant", "rnnlg/hotel", "rnnlg/tv", "rnnlg/laptop")
    systems = [Run(corpus) for corpus in (*nlg_lm_corpora, "dstc2", "czech-restaurants")]
    for corpus in nlg_lm_corpora:
        systems += [Run(corpus, arch, f"nlg-lm-{Path(corpus).name}") for arch in ("nlg-lm", "nlg-without-lm")]
    for corpus in ("dstc2", "fewshotwoz/restaurant"):
        systems += [Run(corpus, arch, "ld-sc-lstm") for arch in ("lstm", "sc-lstm", "ld-sc-lstm", TRANSFER)]
    runs = [run._replace(seed=seed) for seed in range(seeds) for run in systems]
    return sorted(runs, key=lambda run: run.preset is not None)


def trained(run: Run, corpora: Path, folder: Path, device: str | None = None) -> Path:
    """The run's model, which is trained unless `folder` has it."""
    from rasa_neural_nlg.trainer.training.build import build_model

    model = folder / run.name
    if not (model / _RECORD).exists():
        dataset, recipe = _prepared(corpora, run._replace(seed=0))
        reviews = corpora / "restaurant-reviews" / "sentences.txt"
        sentences = reviews.read_text(encoding="utf-8").splitlines() if run.arch == TRANSFER else ()
        epochs, started = list[tuple[str, float]](), time.perf_counter()
        build_model(
            dataset,
            recipe,
            model,
            run.seed,
            device,
            sentences,
            lambda label, epoch: epochs.append((label, epoch.valid_loss)),
        )
        record = {
            "seconds": time.perf_counter() - started,
            "device": Generator.load(model).spec.training["device"],
            "curve": [loss for label, loss in epochs if label == epochs[-1][0]],
        }
        (model / _RECORD).write_text(json.dumps(record), encoding="utf-8")
        print(f"{run.name}: {record['seconds']:.0f} s, {len(record['curve'])} epochs", file=sys.stderr)
    return model


@cache
def _prepared(corpora: Path, run: Run) -> tuple[Dataset, Recipe]:
    """Once for each system: seeds differ in the network's start and its batches."""
    return prepare_corpus(corpora / run.corpus, None, run.arch, run.preset, 0)


def make_run(run: Run, corpora: Path, folder: Path, device: str | None, workers: int) -> None:
    model = trained(run, corpora, folder, device)
    written = Generator.load(model).sentences(load_benchmark(corpora / run.corpus).acts, N_BEST, workers)
    record = json.loads((model / _RECORD).read_text(encoding="utf-8")) | {"n_best": written}
    (folder / f"{run.name}.json").write_text(json.dumps(record), encoding="utf-8")
