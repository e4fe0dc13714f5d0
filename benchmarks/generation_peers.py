"""What the product's search is timed against. Each runs on one thread, with a beam of 10."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from rasa_neural_nlg.generator.arrays import to_arrays
from rasa_neural_nlg.generator.encoding import END, START, EncodedAct
from rasa_neural_nlg.generator.folder import Spec
from rasa_neural_nlg.trainer.models.network import Acts, Network
from rasa_neural_nlg.trainer.training.recipes import Recipe
from rasa_neural_nlg.trainer.training.train import build_network

WIDTH = 10
T5_SMALL = "google-t5/t5-small"


def torch_network(model: Path, spec: Spec) -> Network:
    recipe = Recipe(
        **{name: value for name, value in spec.training.items() if name not in ("seed", "device")}
    )
    network = build_network(spec.codec, recipe).eval()
    network.load_state_dict(load_file(next(model.glob("weights-*"))))
    return network


@torch.inference_mode()
def eager_search(network: Network, act: EncodedAct) -> list[list[int]]:
    """A plain tensor beam search. It has no constraints, no reranker and no values to fill in."""
    memory, state = network.encode(Acts(*map(torch.from_numpy, to_arrays([act]).values())))
    sentences, scores = torch.tensor([[START]]), torch.zeros(1)
    finished: list[list[int]] = []
    while len(finished) < WIDTH and sentences.shape[1] < 80:
        shared = tuple(array.expand(len(scores), *array.shape[1:]) for array in memory)
        logits, state = network.step(sentences[:, -1:], shared, state)
        scores, best = (logits[:, 0].log_softmax(-1) + scores[:, None]).flatten().topk(WIDTH - len(finished))
        rows, tokens = best // logits.shape[-1], best % logits.shape[-1]
        sentences, goes_on = torch.cat([sentences[rows], tokens[:, None]], dim=1), tokens != END
        finished += sentences[~goes_on].tolist()
        sentences, scores = sentences[goes_on], scores[goes_on]
        state = tuple(array[rows[goes_on]] for array in state)
    return finished


class T5:
    """T5-small in int8 on CTranslate2. It is not tuned for the task, so it is told how long to write."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from transformers import AutoTokenizer

        if not folder.exists():
            ctranslate2.converters.TransformersConverter(T5_SMALL).convert(str(folder), quantization="int8")
        self._translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = AutoTokenizer.from_pretrained(T5_SMALL)

    def write(self, act: str, as_long_as: str) -> None:
        length = len(self._tokenizer.tokenize(as_long_as))
        self._translator.translate_batch(
            [self._tokenizer.tokenize(act, add_special_tokens=True)],
            beam_size=WIDTH,
            min_decoding_length=length,
            max_decoding_length=length,
        )
