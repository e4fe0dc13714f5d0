"""Training on E2E, beside an eager loop. The CUDA rows need a GPU.

python -m benchmarks.training_speed CORPORA
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from rasa_neural_nlg.trainer.training.batches import Batch, Table
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus
from rasa_neural_nlg.trainer.training.dataset import Dataset
from rasa_neural_nlg.trainer.training.loop import Trainer
from rasa_neural_nlg.trainer.training.recipes import Recipe
from rasa_neural_nlg.trainer.training.train import build_network, build_table, set_up
from tests.harness import RASA_NLG

from .comparison import Row, judged, print_table

_STEPS = 30
_PAPERS_BLEU, _SECONDS = 68.4, 20
Loop = Callable[[Dataset, Table, Recipe], tuple[Callable[[Batch], None], list[Batch]]]


def product_loop(
    dataset: Dataset, table: Table, recipe: Recipe
) -> tuple[Callable[[Batch], None], list[Batch]]:
    trainer = Trainer(build_network(dataset.spec.codec, recipe).to(table.device), table, recipe)
    return trainer.update, table.batches(recipe.batch, random.Random(0), recipe.jitter)[:_STEPS]


def eager_loop(dataset: Dataset, table: Table, recipe: Recipe) -> tuple[Callable[[Batch], None], list[Batch]]:
    """The same network, with batches drawn at random and padded to their longest sentence."""
    network = build_network(dataset.spec.codec, recipe).to(table.device)
    optimizer = getattr(torch.optim, recipe.optimizer)(network.parameters(), lr=recipe.learning_rate)

    def update(batch: Batch) -> None:
        optimizer.zero_grad()
        network.losses(*table.take(batch))[0].mean().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()

    rng = random.Random(0)
    return update, [table.batch_of(rng.sample(range(len(table)), recipe.batch)) for _ in range(_STEPS)]


def examples_a_second(loop: Loop, dataset: Dataset, recipe: Recipe, device: torch.device) -> float:
    with set_up(device, recipe):
        update, batches = loop(dataset, build_table(dataset.spec.codec, dataset.train, device), recipe)
        # On a GPU the first pass captures the graphs.
        for part in (batches if device.type == "cuda" else batches[:3], batches):
            started = time.perf_counter()
            for batch in part:
                update(batch)
            if device.type == "cuda":
                torch.cuda.synchronize()
    return len(batches) * recipe.batch / (time.perf_counter() - started)


def compared(name: str, own: float, peer: float, target: float) -> Row:
    verdict = judged(f"{target:g}x", own / peer >= target)
    return Row(name, f"{own:,.0f} a second", f"{peer:,.0f} a second", f"{own / peer:.1f}x", verdict)


def from_nothing(corpus: Path) -> Row:
    with tempfile.TemporaryDirectory() as model:
        started = time.perf_counter()
        subprocess.run([*RASA_NLG, "train", corpus, "--out", model], check=True, capture_output=True)
        seconds = time.perf_counter() - started
        evaluate = [*RASA_NLG, "evaluate", corpus, "--model", model, "--json", "--no-meteor"]
        bleu = json.loads(subprocess.run(evaluate, check=True, capture_output=True).stdout)["bleu"]
    verdict = judged(f"{_PAPERS_BLEU} in {_SECONDS} s", bleu >= _PAPERS_BLEU and seconds <= _SECONDS)
    name = f"E2E from nothing, {torch.cuda.get_device_name()}"
    return Row(name, f"{bleu:.1f} BLEU in {seconds:.0f} s", "619 s on a V100, by the paper", "", verdict)


def rows(corpus: Path) -> Iterator[Row]:
    cpu, cuda = torch.device("cpu"), torch.device("cuda")
    data, preset = prepare_corpus(corpus, None, None, "nlg-lm-e2e", 0)
    peer, own = (examples_a_second(loop, data, preset, cpu) for loop in (eager_loop, product_loop))
    yield compared("CPU, examples: the paper's preset; an eager loop with it", own, peer, 2)
    own = examples_a_second(product_loop, *prepare_corpus(corpus, None, None, None, 0), cpu)
    yield compared("CPU, examples: the default; the same peer", own, peer, 2)
    if not torch.cuda.is_available():
        yield Row("CUDA training, and E2E from nothing", "not measured: no GPU")
        return
    for batch in (preset.batch, 128):
        recipe = replace(preset, batch=batch)
        peer, own = (examples_a_second(loop, data, recipe, cuda) for loop in (eager_loop, product_loop))
        yield compared(f"CUDA, examples: NLG-LM at batch {batch}; an eager loop", own, peer, 8)
    yield from_nothing(corpus)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    print_table(rows(parser.parse_args(argv).corpora / "e2e"))


if __name__ == "__main__":
    main()
