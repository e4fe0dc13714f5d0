"""Examples a second in training: CUDA graphs beside the same loop run eagerly.

python benchmarks/training_speed.py CORPUS
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import torch

from rasa_neural_nlg.trainer.prepare.corpus_data import prepare_corpus
from rasa_neural_nlg.trainer.training.loop import Trainer
from rasa_neural_nlg.trainer.training.train import build_network, build_table, choose_device

STEPS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    dataset, default = prepare_corpus(parser.parse_args().corpus, None, None, None, 0)
    device = choose_device("cuda")
    torch.set_float32_matmul_precision("high")
    table = build_table(dataset.spec.codec, dataset.train, device)
    batches = table.batches(default.batch, random.Random(0))[:STEPS]
    print(f"{torch.cuda.get_device_name()}, batch {default.batch}, hidden size {default.hidden}")
    print("| Architecture | Eager | CUDA graphs | Gain |\n|---|---|---|---|")
    for arch in ("ld-sc-lstm", "nlg-lm", "checklist-lstm"):
        recipe, rates = replace(default, arch=arch), []
        for use_graphs in (False, True):
            network = build_network(dataset.spec.codec, recipe).to(device)
            trainer = Trainer(network, table, recipe, use_graphs=use_graphs)
            for _ in ("warm-up", "timed"):
                torch.cuda.synchronize()
                started = time.perf_counter()
                for batch in batches:
                    trainer.update(batch)
                torch.cuda.synchronize()
            rates.append(len(batches) * recipe.batch / (time.perf_counter() - started))
        print(f"| {arch} | {rates[0]:,.0f} | {rates[1]:,.0f} | {rates[1] / rates[0]:.1f}x |")


if __name__ == "__main__":
    main()
