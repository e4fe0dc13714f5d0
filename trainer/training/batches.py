"""Keeps a dataset on the device, and deals it into batches of a few fixed shapes."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from rasa_neural_nlg.generator.arrays import pad, to_arrays
from rasa_neural_nlg.generator.encoding import END, START, EncodedAct

from ..models.network import Acts


class Batch(NamedTuple):
    rows: Tensor
    shape: tuple[int, int, int]
    """The longest act in items and in tokens, and the longest sentence."""


class Table:
    def __init__(
        self, acts: Sequence[EncodedAct], sentences: Sequence[Sequence[int]], device: torch.device
    ) -> None:
        arrays = {**to_arrays(acts), "tokens": pad([(START, *sentence, END) for sentence in sentences])}
        self._lengths = np.stack(
            [(arrays[name] > 0).sum(axis=1) for name in ("pairs", "sequence", "tokens")], axis=1
        )
        self._tensors = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        self.device = device
        self.words = int(self._lengths[:, 2].sum()) - len(sentences)

    def __len__(self) -> int:
        return len(self._lengths)

    def take(self, batch: Batch) -> tuple[Acts, Tensor]:
        items, inputs, outputs = batch.shape
        widths = {"pairs": items, "values": items, "sequence": inputs, "tokens": outputs}
        *acts, tokens = (
            self._tensors[name][:, :width].index_select(0, batch.rows) for name, width in widths.items()
        )
        return Acts(*acts), tokens

    def batches(self, size: int, rng: random.Random | None = None, jitter: float = 1.0) -> list[Batch]:
        """Sentences of like length go together. With `rng` they are shuffled, and every batch is full."""
        order = list(range(len(self)))
        lengths = self._lengths[:, 2].tolist()
        if rng:
            order += rng.choices(order, k=-len(order) % size)
            # The jitter keeps a batch from being one response over and over.
            order.sort(key=lambda row: lengths[row] * rng.uniform(1 / jitter, jitter))
        else:
            order.sort(key=lengths.__getitem__)
        on_device = torch.tensor(order).to(self.device).split(size)
        batches = [
            Batch(rows, self._shape(order[start : start + size]))
            for start, rows in zip(range(0, len(order), size), on_device, strict=True)
        ]
        if self.device.type == "cuda":  # each shape is one CUDA graph, so keep them few
            items, inputs, longest = self._shape(order)
            batches = [
                Batch(rows, (items, inputs, min(-(-n // 8) * 8, longest))) for rows, (*_, n) in batches
            ]
        if rng:
            rng.shuffle(batches)
        return batches

    def batch_of(self, rows: list[int]) -> Batch:
        return Batch(torch.tensor(rows, device=self.device), self._shape(rows))

    def _shape(self, rows: list[int]) -> tuple[int, int, int]:
        items, inputs, outputs = self._lengths[rows].max(axis=0).tolist()
        return items, inputs, outputs
