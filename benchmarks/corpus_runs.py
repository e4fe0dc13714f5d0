"""The runs behind the results table: what is trained, and how each run is made and stored."""

import json
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.prepare.corpus_data import prepare_corpus
from rasa_neural_nlg.trainer.training.recipes import TRANSFER

N_BEST = 10
_SHARD = 96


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


@lru_cache(maxsize=2)
def _generator(model: Path) -> Generator:
    return Generator.load(model)


def _write(model: Path, acts: Sequence[DialogueAct]) -> list[list[str]]:
    return _generator(model).sentences(acts, N_BEST)


def _store(
    path: Path, record: dict[str, Any], shards: list[tuple[list[int], "Future[list[list[str]]]"]]
) -> None:
    written = {
        row: sentences for rows, shard in shards for row, sentences in zip(rows, shard.result(), strict=True)
    }
    path.write_text(
        json.dumps(record | {"n_best": [written[row] for row in sorted(written)]}), encoding="utf-8"
    )


def make_runs(runs: Sequence[Run], corpora: Path, folder: Path, device: str | None, workers: int) -> None:
    """Trains one model after another, while other processes prepare data and write the test sentences."""
    from rasa_neural_nlg.trainer.training.build import build_model

    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as models,
        ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool,
        ThreadPoolExecutor(max(len(runs), 1)) as storing,
    ):
        # The data is prepared once for each system: seeds differ in the network's start and its batches.
        prepared = {
            key: pool.submit(prepare_corpus, corpora / key.corpus, None, key.arch, key.preset, 0)
            for key in dict.fromkeys(run._replace(seed=0) for run in runs)
        }
        stored = []
        for run in runs:
            dataset, recipe = prepared[run._replace(seed=0)].result()
            reviews = corpora / "restaurant-reviews" / "sentences.txt"
            sentences = reviews.read_text(encoding="utf-8").splitlines() if run.arch == TRANSFER else ()
            epochs: list[tuple[str, float]] = []
            model, started = Path(models, run.name), time.perf_counter()
            build_model(
                dataset,
                recipe,
                model,
                run.seed,
                device,
                sentences,
                lambda label, epoch, log=epochs: log.append((label, epoch.valid_loss)),
            )
            record = {
                "seconds": time.perf_counter() - started,
                "device": Generator.load(model).spec.training["device"],
                "curve": [loss for label, loss in epochs if label == epochs[-1][0]],
            }
            print(f"{run.name}: {record['seconds']:.0f} s, {len(record['curve'])} epochs", file=sys.stderr)
            acts = load_benchmark(corpora / run.corpus).acts
            # Acts that encode alike share a search, so they go to the same process.
            alike: dict[object, list[int]] = {}
            for row, act in enumerate(acts):
                alike.setdefault(dataset.spec.codec.encode(act), []).append(row)
            groups = list(alike.values())
            parts = [
                [row for group in groups[at : at + _SHARD] for row in group]
                for at in range(0, len(groups), _SHARD)
            ]
            shards = [(rows, pool.submit(_write, model, [acts[row] for row in rows])) for rows in parts]
            stored.append(storing.submit(_store, folder / f"{run.name}.json", record, shards))
        for future in stored:
            future.result()
