"""Where a run keeps its state after each epoch, so that `train --resume` can take it up."""

import hashlib
import os
import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import torch

from rasa_neural_nlg.disk import naming
from rasa_neural_nlg.errors import UserError

from .dataset import Dataset

_NAME = ".nlg-writing-checkpoint"
"""Serving ignores a file of such a name, and writing the finished model removes it."""
_START_AGAIN = "Leave out --resume to start again."


def checkpoint_in(folder: Path) -> Path:
    return folder / _NAME


class Checkpoint:
    def __init__(
        self, folder: Path, dataset: Dataset, sentences: Sequence[str], settings: Mapping[str, object]
    ) -> None:
        data = (dataset.spec, dataset.train, dataset.valid, sentences)
        self._data = hashlib.sha256(msgspec.json.encode(data, order="deterministic")).hexdigest()
        self._path, self._settings = checkpoint_in(folder), dict(settings)
        self.state: dict[str, Any] | None = None
        """What `load` found."""

    def load(self) -> None:
        """Refuses the state of another run."""
        try:
            saved = torch.load(self._path, "cpu", weights_only=True)
            settings, data, state = saved["settings"], saved["data"], saved["state"]
        except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError, TypeError):
            raise UserError(f"the interrupted run's state is damaged. {_START_AGAIN}", self._path) from None
        if others := [name for name, value in self._settings.items() if settings.get(name) != value]:
            changes = ", ".join(f"{name} {settings.get(name)}, not {self._settings[name]}" for name in others)
            problem = f"the interrupted run had other settings ({changes}). Give it the same options."
            raise UserError(f"{problem} {_START_AGAIN}", self._path.parent)
        if data != self._data:
            problem = "the interrupted run had other data. Give it the same files."
            raise UserError(f"{problem} {_START_AGAIN}", self._path.parent)
        self.state = state

    def save(self, state: Mapping[str, Any]) -> None:
        """A run that is killed meanwhile keeps the state before."""
        staged = self._path.with_suffix(".new")
        with naming(self._path.parent):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with staged.open("wb") as file:
                torch.save({"settings": self._settings, "data": self._data, "state": state}, file)
                file.flush()
                os.fsync(file.fileno())
            staged.replace(self._path)
