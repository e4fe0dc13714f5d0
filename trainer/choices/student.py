"""Fits a ValueReader to the teacher's labels."""

import zlib
from collections.abc import Callable, Sequence
from itertools import chain

import msgspec
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn import functional

from rasa_neural_nlg.generator.value_reader import ValueReader

from .labels import Items, Scores

_DECAY = 0.1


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


def fitted(
    reader: ValueReader, values: Sequence[Items], scores: Scores, weights: Sequence[float]
) -> ValueReader:
    """Minimises the weighted cross entropy from the teacher's distribution, with weight decay."""
    rows = list(map(reader.subwords, values))
    ids = {each: at for at, each in enumerate(dict.fromkeys(chain(*rows)))}
    flat = torch.tensor([ids[each] for each in chain(*rows)])
    owners = torch.arange(len(rows)).repeat_interleave(torch.tensor(list(map(len, rows))))
    vectors = torch.zeros(len(ids), reader.classes, requires_grad=True)
    wanted, weight = torch.tensor(scores).float().softmax(1), torch.tensor(weights).float()

    def loss() -> Tensor:
        logits = torch.zeros_like(wanted).index_add(0, owners, vectors.index_select(0, flat))
        return (
            functional.cross_entropy(logits, wanted, reduction="none") @ weight
            + _DECAY * vectors.square().sum()
        )

    _minimise(loss, [vectors])
    tenths = (10 * vectors.detach()).round().int().tolist()
    kept = {subword: row for subword, row in zip(ids, tenths, strict=True) if any(row)}
    return replace(reader, packed_vectors=zlib.compress(msgspec.json.encode(kept)))


def _minimise(loss: Callable[[], Tensor], weights: list[Tensor]) -> None:
    optimizer = torch.optim.LBFGS(weights, max_iter=150, history_size=10, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        (found := loss()).backward()
        return found

    optimizer.step(step)
