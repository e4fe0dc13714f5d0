"""The one training loop, for every architecture and device."""

import copy
import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from ..models.network import Network
from .batches import Batch, Table
from .checkpoint import Checkpoint
from .cuda_graphs import Graphed
from .recipes import Recipe

_CLIP = 5.0
_WARM_UP = 0.05
_AVERAGED_SHARE = 0.1
"""The weights that are kept are an average over about this share of the steps."""


class Epoch(NamedTuple):
    number: int
    of: int
    train_loss: float
    valid_loss: float
    """Cross entropy for each token, in nats."""


class Trainer:
    def __init__(self, network: Network, table: Table, recipe: Recipe, *, use_graphs: bool = True) -> None:
        self.network, self.table, self._recipe = network, table, recipe
        self._weights = list(network.parameters())
        device = self._weights[0].device
        is_cuda = device.type == "cuda"
        self.average = network if recipe.as_in_paper else copy.deepcopy(network)
        for module in self.average.modules():
            if isinstance(module, torch.nn.RNNBase):
                module.flatten_parameters()
        # Tensors, so that a captured graph sees them change.
        self._rate = torch.tensor(recipe.learning_rate, device=device)
        self._share = torch.tensor(1.0, device=device)
        self.entropy = torch.zeros((), device=device)
        kernels = {"foreach": True} if recipe.optimizer == "Adamax" else {"fused": True}
        self._optimizer = getattr(torch.optim, recipe.optimizer)(
            self._weights, lr=self._rate, weight_decay=recipe.weight_decay, capturable=is_cuda, **kernels
        )
        self.update: Callable[[Batch], None] = (
            Graphed(self._update) if is_cuda and use_graphs else self._update
        )

    def precision(self) -> torch.autocast:
        is_quicker = self.table.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        return torch.autocast("cpu", torch.bfloat16, enabled=self._recipe.bfloat16 and is_quicker)

    def _update(self, batch: Batch) -> None:
        self._optimizer.zero_grad(set_to_none=True)
        with self.precision():
            loss, entropy = self.network.losses(*self.table.take(batch))
        loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(self._weights, _CLIP, foreach=True)
        self._optimizer.step()
        with torch.no_grad():
            self.entropy += entropy.sum()
            if self.average is not self.network:
                for average, weight in zip(self.average.parameters(), self._weights, strict=True):
                    average.lerp_(weight, self._share)

    def state(self) -> dict[str, Any]:
        is_cuda = self.table.device.type == "cuda"
        return {
            "network": self.network.state_dict(),
            "average": self.average.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "dropout": (torch.cuda if is_cuda else torch).get_rng_state(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])
        self._optimizer.load_state_dict(state["optimizer"])
        self._optimizer.param_groups[0]["lr"] = self._rate  # loading puts a copy in its place
        (torch.cuda if self.table.device.type == "cuda" else torch).set_rng_state(state["dropout"])

    def schedule(self, step: int, steps: int) -> None:
        if not self._recipe.as_in_paper:
            done = (step + 1) / steps
            self._rate.fill_(self._recipe.learning_rate * min(done / _WARM_UP, 1.0, 0.05 + 1.5 * (1 - done)))
            self._share.fill_(min(1.0, 1 / (_AVERAGED_SHARE * (step + 1))))


@torch.no_grad()
def validation_loss(network: Network, table: Table) -> float:
    network.eval()
    total = sum(
        network.losses(*table.take(batch))[1].sum()
        for batch in table.batches(1024 if table.device.type == "cuda" else 128)
    )
    return float(total) / table.words


def fit(
    network: Network,
    train: Table,
    valid: Table,
    recipe: Recipe,
    seed: int,
    report: Callable[[Epoch], None],
    checkpoint: Checkpoint | None = None,
) -> None:
    """Leaves `network` with the weights that did best on `valid`."""
    rng = random.Random(seed)
    trainer = Trainer(network, train, recipe)
    size = min(recipe.batch, len(train))
    batches_in_pass = math.ceil(len(train) / size)
    steps = min(max(recipe.epochs * batches_in_pass, recipe.fewest_steps), recipe.most_steps)
    # An epoch is several passes over a small dataset, or part of one over a large one.
    epochs = min(recipe.epochs, steps)
    queue: list[Batch] = []
    epoch, best_loss, best_epoch, best_weights = 0, math.inf, 0, network.state_dict()
    if checkpoint and (state := checkpoint.state):
        trainer.restore(state)
        rng.setstate(state["shuffling"])
        queue = [Batch(rows.to(train.device), shape) for rows, shape in state["queue"]]
        epoch, best_loss, best_epoch, best_weights = state["progress"]
    while epoch < epochs and epoch - best_epoch < recipe.patience:
        epoch += 1
        network.train()
        trainer.entropy.zero_()
        span = range(steps * (epoch - 1) // epochs, steps * epoch // epochs)
        for step in span:
            queue = queue or train.batches(size, rng, recipe.jitter)
            trainer.schedule(step, steps)
            trainer.update(queue.pop())
        with trainer.precision():
            loss = validation_loss(trainer.average, valid)
        words = len(span) * size * train.words / len(train)
        if loss < best_loss:
            best_loss, best_epoch, best_weights = loss, epoch, copy.deepcopy(trainer.average.state_dict())
        if checkpoint:
            progress = (epoch, best_loss, best_epoch, best_weights)
            own = {"shuffling": rng.getstate(), "queue": [*map(tuple, queue)], "progress": progress}
            checkpoint.save(trainer.state() | own)
        report(Epoch(epoch, epochs, float(trainer.entropy) / words, loss))
    network.load_state_dict(best_weights)
    network.eval()
