"""Replays a whole training step as one CUDA graph.

These networks are so small that launching their thousands of kernels takes far longer than running them.
"""

import gc
from collections.abc import Callable

import torch
from torch import Tensor

from .batches import Batch


class Graphed:
    """Wraps a function of a batch that leaves its results in tensors which outlive it."""

    def __init__(self, function: Callable[[Batch], None]) -> None:
        # An earlier one sits in a cycle with its owner, and freeing its graphs would break a capture.
        gc.collect()
        self._function = function
        self._graphs: dict[tuple[int, ...], tuple[torch.cuda.CUDAGraph, Tensor]] = {}
        self._stream = torch.cuda.Stream()
        self._pool = torch.cuda.graph_pool_handle()

    def __call__(self, batch: Batch) -> None:
        key = (len(batch.rows), *batch.shape)
        if known := self._graphs.get(key):
            graph, rows = known
            rows.copy_(batch.rows)
            graph.replay()
            return
        # The first batch of a shape runs eagerly, which sets up what a capture cannot.
        graph, rows = torch.cuda.CUDAGraph(), batch.rows.clone()
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            self._function(batch)
            self._stream.synchronize()
            graph.capture_begin(pool=self._pool)
            self._function(Batch(rows, batch.shape))
            graph.capture_end()
        torch.cuda.current_stream().wait_stream(self._stream)
        self._graphs[key] = graph, rows
