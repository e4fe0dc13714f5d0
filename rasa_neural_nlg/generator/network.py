"""Runs the two exported graphs. Every architecture looks the same from here."""

from typing import Any, Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .arrays import to_arrays
from .encoding import EncodedAct

# For builds that do not read ORT_DISABLE_TELEMETRY, and for a program that imported it before this package.
onnxruntime.disable_telemetry_events()

Arrays = list[NDArray[np.float32]]
"""Opaque, but for the first axis, which is the batch."""
Encoded = tuple[Arrays, Arrays]
"""The memory, whose one row all hypotheses share, and the first state."""


class Network(Protocol):
    def encode(self, act: EncodedAct) -> Encoded: ...

    def step(
        self, tokens: NDArray[np.int64], memory: Arrays, state: Arrays
    ) -> tuple[NDArray[np.float32], Arrays]:
        """From the last tokens (B,): the log probabilities of the next (B, V), and the new state.

        A graph that was exported for whole sentences also takes T * B tokens, position by position.
        """


class OnnxNetwork:
    def __init__(self, encoder: bytes, step: bytes) -> None:
        options = onnxruntime.SessionOptions()
        # The matrices are too small to gain from threads, and a session without them survives a fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._encoder, self._step = (
            onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            for graph in (encoder, step)
        )
        self._encoder_inputs = [each.name for each in self._encoder.get_inputs()]
        self._step_inputs = [each.name for each in self._step.get_inputs()]
        self._step_outputs = [each.name for each in self._step.get_outputs()]
        self._memories = sum(each.name.startswith("memory") for each in self._encoder.get_outputs())

    def encode(self, act: EncodedAct) -> Encoded:
        arrays = to_arrays([act])
        outputs: Any = self._encoder.run(None, {name: arrays[name] for name in self._encoder_inputs})
        return outputs[: self._memories], outputs[self._memories :]

    def step(
        self, tokens: NDArray[np.int64], memory: Arrays, state: Arrays
    ) -> tuple[NDArray[np.float32], Arrays]:
        # The graphs broadcast the large arrays, which are those with a row for each input token.
        memory = [array if array.ndim > 2 else array.repeat(len(tokens), 0) for array in memory]
        feed = dict(zip(self._step_inputs, [tokens, *memory, *state], strict=True))
        outputs: Any = self._step.run(self._step_outputs, feed)
        return outputs[0], outputs[1:]
