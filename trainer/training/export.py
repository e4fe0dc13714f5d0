"""Turns a trained network into the two ONNX graphs that serving runs."""

import io
import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from safetensors.torch import save
from torch import Tensor, nn

from rasa_neural_nlg.disk import naming
from rasa_neural_nlg.generator.encoding import VALUE_WORDS
from rasa_neural_nlg.generator.folder import ENCODER, STEP, WEIGHTS

from ..models.checklist import ChecklistLstm
from ..models.network import Acts, Network, Tensors
from .folded_checklist import FoldedChecklist
from .step_loop import looped

_WORTH_QUANTIZING = 2**20
"""In a smaller graph, converting the inputs costs what the 8-bit products save."""


class _Encoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pairs: Tensor, values: Tensor, sequence: Tensor) -> Tensors:
        memory, state = self.network.encode(Acts(pairs, values, sequence))
        return (*memory, *state)


class _Step(nn.Module):
    def __init__(self, network: Network, memories: int) -> None:
        super().__init__()
        self.network, self._memories = network, memories

    def forward(self, tokens: Tensor, *arrays: Tensor) -> Tensors:
        memory, state = arrays[: self._memories], arrays[self._memories :]
        logits, state = self.network.step(tokens.unsqueeze(1), memory, state)
        return (logits.flatten(1).log_softmax(dim=-1), *state)


def _probe(batch: int, length: int) -> Acts:
    return Acts(*(torch.ones(batch, length, *rest, dtype=torch.long) for rest in ((), (VALUE_WORDS,), ())))


def _graph(
    module: nn.Module, inputs: dict[str, Tensor], outputs: Sequence[str], axes: dict[str, dict[int, str]]
) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # The tracing exporter is deprecated, hence the upper bound on torch. The newer one fixes the act's
        # length or the batch in most of these networks, and takes seconds where this takes a tenth of one.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: axes.get(name, {0: "batch"}) for name in [*inputs, *outputs]},
            opset_version=17,
            dynamo=False,
        )
    return buffer.getvalue()


def _in_8_bits(graph: bytes) -> bytes:
    from onnxruntime.quantization import quantize_dynamic

    logging.disable(logging.WARNING)  # it advises a preparation that these graphs do not need
    try:
        with naming(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
            quantize_dynamic(
                onnx.load_from_string(graph),
                file := Path(folder, STEP),
                op_types_to_quantize=["MatMul", "LSTM"],
                per_channel=True,
                reduce_range=True,  # or sums overflow on processors without VNNI
            )
            return file.read_bytes()
    finally:
        logging.disable(logging.NOTSET)


@torch.no_grad()
def export(
    network: Network, quantize_from: float = _WORTH_QUANTIZING, whole_sentences: bool = True
) -> dict[str, bytes]:
    """A step graph of `quantize_from` bytes gets 8 bits a weight. The weights file keeps them in full.

    Scoring allowed replies needs `whole_sentences`. A model that only searches is faster without.
    """
    weights = {name: tensor.clone() for name, tensor in network.cpu().eval().state_dict().items()}
    if isinstance(network, ChecklistLstm) and not whole_sentences:
        network = FoldedChecklist(network)
    encoder, acts = _Encoder(network), _probe(1, 3)
    memory, state = network.encode(acts)
    names = [f"memory{at}" for at in range(len(memory))] + [f"state{at}" for at in range(len(state))]
    arrays = dict(zip(names, [*memory, *state], strict=True))
    # An axis that changes with the act's size is dynamic.
    axes = {
        name: {axis: f"{name}_{axis}" for axis, size in enumerate(array.shape) if size != other.shape[axis]}
        for (name, array), other in zip(
            [*acts._asdict().items(), *arrays.items()], [*_probe(4, 5), *encoder(*_probe(4, 5))], strict=True
        )
    }
    following = {f"next_{name}": axes[name] for name in names[len(memory) :]}
    step_inputs = {"tokens": torch.ones(1, dtype=torch.long), **arrays}
    step = _graph(_Step(network, len(memory)), step_inputs, ["scores", *following], axes | following)
    step = _in_8_bits(step) if len(step) >= quantize_from else step
    return {
        ENCODER: _graph(encoder, acts._asdict(), names, axes),
        STEP: looped(step) if whole_sentences else step,
        WEIGHTS: save(weights),
    }
