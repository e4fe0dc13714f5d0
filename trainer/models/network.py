"""What every architecture offers the training loop and the export."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_neural_nlg.generator.encoding import PAD

Tensors = tuple[Tensor, ...]


@dataclass(frozen=True)
class Sizes:
    vocabulary: int
    pairs: int
    embedding: int
    hidden: int
    dropout: float
    canonical: tuple[int, ...] = ()
    """For each token, the one that stands for its slot in the input; 0 if it is no placeholder."""


class Acts(NamedTuple):
    """See `arrays.to_arrays`."""

    pairs: Tensor
    values: Tensor
    sequence: Tensor


class Network(nn.Module, ABC):
    @abstractmethod
    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        """The memory, which decoding only reads, and the first state. The batch is their first axis."""

    @abstractmethod
    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        """Reads tokens (B, T), and returns the logits after each (B, T, V) and the last state.

        Training passes whole sentences; the exported graph passes one token.
        """

    def losses(self, acts: Acts, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """For sentences (B, T + 1) from START to END: what to minimise, and the cross entropy; each (B,)."""
        logits, _ = self.step(tokens[:, :-1], *self.encode(acts))
        entropy = cross_entropy(logits, tokens[:, 1:])
        return entropy, entropy


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """(B, T, V), (B, T) -> (B,), summed over each sentence."""
    flat = functional.cross_entropy(
        logits.flatten(0, 1), targets.flatten(), ignore_index=PAD, reduction="none"
    )
    return flat.view_as(targets).sum(dim=1)


def masked_mean(vectors: Tensor, mask: Tensor) -> Tensor:
    """(..., N, H), (..., N) -> (..., H)"""
    weights = mask.unsqueeze(-1).to(vectors.dtype)
    return (vectors * weights).sum(dim=-2) / weights.sum(dim=-2).clamp(min=1)


class Bidirectional(nn.Module):
    """Two RNNs whose outputs do not depend on padding. Packing would not export or fit a CUDA graph."""

    def __init__(self, cell: type[nn.LSTM] | type[nn.GRU], inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightward = cell(inputs, hidden, batch_first=True)
        self.leftward = cell(inputs, hidden, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """(B, L, E), (B, L) -> the outputs of each direction, (B, L, H)."""
        positions = torch.ones_like(mask, dtype=torch.long).cumsum(dim=1) - 1
        mirrored = torch.where(mask, mask.long().sum(dim=1, keepdim=True) - 1 - positions, positions)

        def mirror(vectors: Tensor) -> Tensor:
            return vectors.gather(1, mirrored.unsqueeze(-1).expand_as(vectors))

        return self.rightward(inputs)[0], mirror(self.leftward(mirror(inputs))[0])
