"""Builds a model folder from a bot or a corpus. The `train` command is a thin shell over this."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from rasa_neural_nlg.generator.folder import write_folder

from .checkpoint import Checkpoint, checkpoint_in
from .dataset import Dataset
from .export import export
from .loop import Epoch
from .recipes import Recipe
from .train import Report, choose_device, set_up, train_network


def print_progress(label: str, epoch: Epoch) -> None:
    losses = f"loss {epoch.train_loss:.3f}, validation {epoch.valid_loss:.3f}"
    print(f"{label}: epoch {epoch.number}/{epoch.of}, {losses}", file=sys.stderr)


def build_model(
    dataset: Dataset,
    recipe: Recipe,
    out: Path,
    seed: int = 0,
    device: str | None = None,
    sentences: Sequence[str] = (),
    report: Report = print_progress,
    resume: bool = False,
) -> None:
    """A corpus's run keeps its state in `out` until it ends. `resume` takes up any that is there."""
    settings, parts = train_model(dataset, recipe, seed, device, sentences, report, out, resume)
    write_folder(out, replace(dataset.spec, training=settings), parts)


def train_model(
    dataset: Dataset,
    recipe: Recipe,
    seed: int,
    device: str | None,
    sentences: Sequence[str],
    report: Report = print_progress,
    out: Path | None = None,
    resume: bool = False,
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The settings that it took, and the network's parts."""
    chosen = choose_device(device)
    if dataset.spec.scripts and dataset.train:
        recipe = recipe.for_length(fmean(len(pair.tokens) for pair in dataset.train))
    settings = {name: value for name, value in asdict(recipe).items() if not isinstance(value, tuple)}
    settings |= {"seed": seed, "device": chosen.type}
    checkpoint = Checkpoint(out, dataset, sentences, settings) if out and dataset.spec.rules else None
    if out and checkpoint and resume and checkpoint_in(out).exists():
        checkpoint.load()
    network = None
    if dataset.train:
        with set_up(chosen, recipe):
            network = train_network(dataset, recipe, seed, chosen, report, sentences, checkpoint)
    return settings, export(network, whole_sentences=bool(dataset.spec.scripts)) if network else {}
