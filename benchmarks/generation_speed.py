"""A new sentence beside eager PyTorch and T5-small, and `generate` beside one act at a time.

    python -m benchmarks.generation_speed CORPORA [--runs runs]

The models are trained on the first run, which takes minutes, and kept in --runs.
T5 needs: pip install ctranslate2 transformers sentencepiece
"""

import argparse
import gc
import math
import random
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

import torch
from msgspec import structs

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.folder import graphs_in
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.language.fill import _analyse
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.sources.project import read_evidence
from rasa_neural_nlg.trainer.training import recipes
from rasa_neural_nlg.trainer.training.bot_data import prepare_bot
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus
from rasa_neural_nlg.trainer.training.export import export
from tests.harness import EXAMPLE_BOT, RASA_NLG

from .comparison import Row, judged, print_table
from .corpus_runs import Run, trained
from .generation_peers import T5, WIDTH, eager_search, torch_network

_HERE = Path(__file__).parent
BOTS = [EXAMPLE_BOT, *sorted((_HERE / "bots").iterdir()), _HERE / "wide_bot"]
_ACTS, _T5_ACTS = 100, 15
_PRESET_STEPS = 600
"""Enough for the preset's network to write sentences of the right length."""


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def compared(name: str, own: float, peer: float, target: float | None = None, unit: str = "ms") -> Row:
    verdict = judged(f"{target:g}x", peer / own >= target) if target else ""
    return Row(name, f"{own:.3g} {unit}", f"{peer:.3g} {unit}", f"{peer / own:.1f}x", verdict)


def new_sentences(name: str, model: Path, acts: Sequence[DialogueAct], t5: T5 | None) -> Iterator[Row]:
    """The product and its peers take turns, act by act, so that both meet the same noise."""
    loaded = Generator.load(model)
    spec, network = loaded.spec, torch_network(model, loaded.spec)
    distinct = list({spec.codec.encode(act): act for act in acts}.values())
    first, *acts = random.Random(0).sample(distinct, min(_ACTS + 1, len(distinct)))
    like_peer = structs.replace(spec, decoding=structs.replace(spec.decoding, beam=WIDTH, samples=0))
    narrow, default = Generator(like_peer, loaded.network), Generator(spec, loaded.network)

    def uncached(generator: Generator, act: DialogueAct) -> float:
        _analyse.cache_clear()
        return milliseconds(generator.sentences, [act])

    def measure(act: DialogueAct) -> list[float]:
        peer = milliseconds(eager_search, network, spec.codec.encode(act))
        return [peer, uncached(narrow, act), uncached(default, act), milliseconds(default.sentences, [act])]

    measure(first)
    gc.freeze()  # or the collector goes through all of torch, which a server never loads
    peer, beam, as_shipped, cached = map(fmean, zip(*map(measure, acts), strict=True))
    yield compared(f"{name}: nothing cached; eager PyTorch", beam, peer, 8)
    if spec.decoding != like_peer.decoding:
        yield compared(f"{name}: with its own beam and reranker; the same peer", as_shipped, peer)
    yield compared(f"{name}: cached; the same peer", cached, peer)
    if t5:
        jobs = [(str(act), narrow.sentences([act])[0][0]) for act in acts[:_T5_ACTS]]
        t5.write(*jobs[0])
        narrow = Generator(like_peer, loaded.network)
        uncached(narrow, first)
        own = fmean(uncached(narrow, act) for act in acts[:_T5_ACTS])
        peer = fmean(milliseconds(t5.write, *job) for job in jobs)
        yield compared(f"{name}: nothing cached; T5-small", own, peer, 100)


def whole_test_set(corpus: Path, model: Path, scratch: Path) -> Iterator[Row]:
    benchmark, file = load_benchmark(corpus), scratch / "acts.txt"
    file.write_text("\n".join(map(str, benchmark.acts)), encoding="utf-8")
    started = time.perf_counter()
    written = subprocess.run(
        [*RASA_NLG, "generate", file, "--model", model], check=True, capture_output=True, text=True
    ).stdout.splitlines()
    together, started = time.perf_counter() - started, time.perf_counter()
    generator = Generator.load(model)
    alone = [generator.sentences([act])[0][0] for act in benchmark.acts]
    seconds = time.perf_counter() - started
    if alone != written:
        raise SystemExit("`generate` wrote other sentences than one act at a time gives.")
    yield compared(f"`generate` on {len(alone):,} acts; one at a time", together, seconds, 3, "s")
    in_floats = Generator(generator.spec, graphs_in(export(torch_network(model, generator.spec), math.inf)))
    own = benchmark.bleu(written)
    peer = benchmark.bleu([best for (best,) in in_floats.sentences(benchmark.acts, workers=2)])
    verdict = judged("at most 0.3 lower", own >= peer - 0.3)
    yield Row("Their BLEU; with float weights", f"{own:.2f}", f"{peer:.2f}", f"{own - peer:+.2f}", verdict)


def rows(corpora: Path, runs: Path) -> Iterator[Row]:
    preset_model = runs / "speed-preset"
    restaurant, tv = corpora / "rnnlg/restaurant", corpora / "rnnlg/tv"
    if not preset_model.exists():
        data, recipe = prepare_corpus(restaurant, None, None, "nlg-lm-restaurant", 0)
        build_model(data, replace(recipe, epochs=4, most_steps=_PRESET_STEPS), preset_model)
    tv_model = trained(Run("rnnlg/tv"), corpora, runs)
    t5 = T5(runs / "t5-small") if find_spec("ctranslate2") else None
    torch.set_num_threads(1)
    for bot in map(load_bot, BOTS):
        dataset, model = prepare_bot(bot, read_evidence(bot), 0), runs / f"speed-{bot.folder.name}"
        build_model(dataset, recipes.for_bot(None), model, report=lambda *_: None)
        yield from new_sentences(bot.folder.name, model, [act for act, _ in dataset.expected], t5)
    yield from new_sentences("The corpus default", tv_model, load_benchmark(tv).acts, t5)
    yield from new_sentences("NLG-LM, hidden 512", preset_model, load_benchmark(restaurant).acts, t5)
    if not t5:
        yield Row("T5-small", "not measured: CTranslate2 is not installed")
    yield from whole_test_set(tv, tv_model, runs)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    options = parser.parse_args(argv)
    print_table(rows(options.corpora, options.runs))


if __name__ == "__main__":
    main()
