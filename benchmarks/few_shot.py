"""FewShotWOZ, from its 50 examples a domain, with the network and without it.

python benchmarks/few_shot.py CORPORA [--seeds 3]
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from ablations import systems

from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus

DOMAINS = ("restaurant", "hotel", "tv", "laptop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--domains", nargs="+", default=DOMAINS)
    arguments = parser.parse_args()
    print("| Domain | System | BLEU | Each seed | Slot error |\n|---|---|---|---|---|")
    for domain in arguments.domains:
        corpus = arguments.corpora / "fewshotwoz" / domain
        benchmark = load_benchmark(corpus)
        scores: dict[str, list[tuple[float, float]]] = {}
        for seed in range(arguments.seeds):
            with tempfile.TemporaryDirectory() as model:
                build_model(
                    *prepare_corpus(corpus, None, None, None, seed), Path(model), seed, report=lambda *_: None
                )
                trained = Generator.load(Path(model))
            for name, generator in systems(trained, seed).items():
                outputs = [
                    sentences[0] if sentences else "" for sentences in generator.sentences(benchmark.acts)
                ]
                score = benchmark.score(outputs, meteor=False)
                scores.setdefault(name, []).append((score["bleu"], score["slot_error"]["rate"]))
        for name, runs in scores.items():
            bleus, errors = zip(*runs, strict=True)
            each = ", ".join(f"{bleu:.1f}" for bleu in bleus)
            print(f"| {domain} | {name} | {fmean(bleus):.1f} | {each} | {fmean(errors):.2%} |", flush=True)


if __name__ == "__main__":
    main()
