"""Milliseconds for a new sentence: the product beside an eager PyTorch beam search on the same weights.

    python benchmarks/generation_speed.py MODEL ACTS

ACTS has one act a line. The peer is a plain tensor beam search of width 10 on one thread. It has no
constraints and no reranker, so it does less than the product.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

import torch
from safetensors.torch import load_file

from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.generator.encoding import END, START, EncodedAct, to_arrays
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.models.network import Acts, Network
from rasa_neural_nlg.trainer.training.recipes import Recipe
from rasa_neural_nlg.trainer.training.train import build_network

WIDTH = 10


@torch.inference_mode()
def eager_search(network: Network, act: EncodedAct) -> list[list[int]]:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("acts", type=Path)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    loaded = Generator.load(arguments.model)
    spec, codec = loaded.spec, loaded.spec.codec
    recipe = Recipe(**{field.name: spec.training[field.name] for field in fields(Recipe)})
    network = build_network(codec, recipe).eval()
    network.load_state_dict(load_file(next(arguments.model.glob("weights-*"))))
    lines = arguments.acts.read_text(encoding="utf-8").splitlines()
    acts = list({codec.encode(act): act for act in map(parse_act, lines)}.values())[:200]

    def milliseconds(work: Callable[[], object]) -> float:
        started = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - started) / len(acts)

    peer = milliseconds(lambda: [eager_search(network, codec.encode(act)) for act in acts])
    rows = {
        "eager PyTorch": peer,
        "product, one act at a time": milliseconds(lambda: [loaded.sentences([act]) for act in acts]),
        "product, as one batch": milliseconds(lambda: Generator(spec, loaded.network).sentences(acts)),
        "product, acts seen before": milliseconds(lambda: [loaded.sentences([act]) for act in acts]),
    }
    print(f"{len(acts)} distinct acts\n| | ms an act | Gain |\n|---|---|---|")
    for name, value in rows.items():
        print(f"| {name} | {value:.2f} | {peer / value:.1f}x |")


if __name__ == "__main__":
    main()
