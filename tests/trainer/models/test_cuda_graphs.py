"""The life of a CUDA graph, with stand-ins for CUDA so that it needs no GPU."""

import gc
from unittest.mock import MagicMock

import torch

from rasa_neural_nlg.trainer.training.batches import Batch
from rasa_neural_nlg.trainer.training.cuda_graphs import Graphed


def test_no_earlier_graph_is_freed_during_a_capture(monkeypatch):
    """The transfer model trains two networks, one after the other."""
    happened = []

    class Graph:
        def capture_begin(self, pool):
            happened.append("begin")

        def capture_end(self):
            gc.collect()  # as Python may at any allocation
            happened.append("end")

        def __del__(self):
            happened.append("freed")

    class Trainer:
        def __init__(self):
            self.update = Graphed(self._update)

        def _update(self, batch):
            pass

    for name in ("Stream", "stream", "current_stream", "graph_pool_handle"):
        monkeypatch.setattr(torch.cuda, name, MagicMock())
    monkeypatch.setattr(torch.cuda, "CUDAGraph", Graph)
    for _ in range(2):
        Trainer().update(Batch(torch.arange(3), (1, 1, 1)))
    assert happened == ["begin", "end", "freed", "begin", "end"]
