"""Fits a ValueReader to the teacher's labels."""

import zlib
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec
import torch
from torch import Tensor
from torch.nn import functional

from rasa_neural_nlg.generator.value_reader import Subwords

from .labels import Scores

_DECAY = 0.1


class Fitted(NamedTuple):
    packed_vectors: bytes
    first_share: float


def calibrated(quick: Scores, careful: Scores) -> Callable[[Scores], Scores]:
    """The scale and the biases that bring quick scores closest to the careful ones of the same values."""
    mean = quick.mean(0)
    given, wanted = torch.tensor(quick - mean), torch.tensor(careful).softmax(1)
    scale, bias = (torch.zeros(size, dtype=given.dtype, requires_grad=True) for size in (1, len(mean)))
    _minimise(
        lambda: (
            functional.cross_entropy(given * scale.exp() + bias, wanted, reduction="sum")
            + scale.square().sum()
        ),
        [scale, bias],
    )
    return lambda scores: (scores - mean) * scale.detach().exp().numpy() + bias.detach().numpy()


def fit_reader(values: Sequence[Subwords], scores: Scores, weights: Sequence[float]) -> Fitted:
    """Minimises the weighted cross entropy from the teacher's distribution, with weight decay."""
    ids = {each: at for at, each in enumerate(dict.fromkeys(chain(*chain(*values))))}
    first, last, whole = (_bags(part, ids) for part in zip(*values, strict=True))
    vectors, lean = (
        torch.zeros(len(ids), scores.shape[1], requires_grad=True),
        torch.zeros((), requires_grad=True),
    )
    wanted, weight = torch.tensor(scores).float().softmax(1), torch.tensor(weights).float()

    def loss() -> Tensor:
        logits = torch.lerp(last(vectors), first(vectors), lean.sigmoid()) + whole(vectors)
        return (
            functional.cross_entropy(logits, wanted, reduction="none") @ weight
            + _DECAY * vectors.square().sum()
        )

    _minimise(loss, [vectors, lean])
    tenths = (10 * vectors.detach()).round().int().tolist()
    kept = {subword: row for subword, row in zip(ids, tenths, strict=True) if any(row)}
    return Fitted(zlib.compress(msgspec.json.encode(kept)), round(lean.sigmoid().item(), 2))


def _bags(rows: Sequence[Sequence[str]], ids: dict[str, int]) -> Callable[[Tensor], Tensor]:
    """From all vectors (S, C) to the sum of each row's (N, C)."""
    flat = torch.tensor([ids[each] for each in chain(*rows)])
    owners = torch.arange(len(rows)).repeat_interleave(torch.tensor([len(row) for row in rows]))
    return lambda vectors: vectors.new_zeros(len(rows), vectors.shape[1]).index_add(
        0, owners, vectors.index_select(0, flat)
    )


def _minimise(loss: Callable[[], Tensor], weights: list[Tensor]) -> None:
    optimizer = torch.optim.LBFGS(weights, max_iter=150, history_size=10, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        (found := loss()).backward()
        return found

    optimizer.step(step)
