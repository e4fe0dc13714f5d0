"""A new act, for a corpus's model as it ships and for a bot, beside the same network in eager PyTorch.

    python -m benchmarks.generation_speed CORPORA [--runs runs]

Both sides run on one thread, and are timed by CPU time. The corpora's models are trained on the first run,
which takes minutes, and kept in --runs.
"""

import argparse
import gc
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.arrays import to_arrays
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.encoding import END, START, EncodedAct
from rasa_neural_nlg.generator.folder import Spec
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.generator.search import log_probabilities
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.review.combinations import combinations_of
from rasa_neural_nlg.trainer.evaluation.benchmark import load_benchmark
from rasa_neural_nlg.trainer.models.network import Acts, Network, Tensors, cross_entropy
from rasa_neural_nlg.trainer.sources.project import read_evidence
from rasa_neural_nlg.trainer.training import recipes
from rasa_neural_nlg.trainer.training.bot_data import prepare_bot
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.train import build_network
from tests.harness import EXAMPLE_BOT

from .comparison import Row, judged, print_table
from .corpus_results import Run, trained

_HERE = Path(__file__).parent
BOTS = [EXAMPLE_BOT, *sorted((_HERE / "new_bots").iterdir()), _HERE / "wide_bot"]
CORPORA = ["rnnlg/tv", "rnnlg/restaurant", "rnnlg/hotel", "rnnlg/laptop", "e2e"]
_ACTS, _TARGET = 100, 5
Sentence = Sequence[int]


class Eager:
    """The peer: plain tensor code, with no constraints and no values to fill in."""

    def __init__(self, model: Path, spec: Spec) -> None:
        settings = {name: value for name, value in spec.training.items() if name not in ("seed", "device")}
        self.network: Network = build_network(spec.codec, recipes.Recipe(**settings)).eval()
        self.network.load_state_dict(load_file(next(model.glob("weights-*"))))
        self.decoding: Decoding = spec.decoding

    @torch.inference_mode()
    def write(self, act: EncodedAct) -> Sentence:
        encoded = self._encode(act)
        found = self._beam(*encoded)
        gains = self._expected_bleu([sentence for _, sentence in found], self._samples(*encoded))
        ranks = [gain + self.decoding.trust * score for gain, (score, _) in zip(gains, found, strict=True)]
        return found[ranks.index(max(ranks))][1]

    @torch.inference_mode()
    def score(self, act: EncodedAct, sentences: Sequence[Sentence]) -> list[float]:
        tokens = pad_sequence([torch.tensor([START, *each, END]) for each in sentences], batch_first=True)
        memory, state = (_repeated(arrays, len(tokens)) for arrays in self._encode(act))
        return (-cross_entropy(self.network.step(tokens[:, :-1], memory, state)[0], tokens[:, 1:])).tolist()

    def _encode(self, act: EncodedAct) -> tuple[Tensors, Tensors]:
        return self.network.encode(Acts(*map(torch.from_numpy, to_arrays([act]).values())))

    def _step(self, sentences: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        logits, state = self.network.step(sentences[:, -1:], _repeated(memory, len(sentences)), state)
        return logits[:, 0], state

    def _beam(self, memory: Tensors, state: Tensors) -> list[tuple[float, Sentence]]:
        """Each sentence that ends narrows the beam by one."""
        sentences, scores = torch.tensor([[START]]), torch.zeros(1)
        found: list[tuple[float, Sentence]] = []
        while len(sentences) and sentences.shape[1] <= self.decoding.max_length:
            logits, state = self._step(sentences, memory, state)
            totals = logits.log_softmax(-1) + (scores + self.decoding.word_bonus)[:, None]
            scores, best = totals.flatten().topk(self.decoding.beam - len(found))
            rows, tokens = best // logits.shape[1], best % logits.shape[1]
            sentences, ends = torch.cat([sentences[rows], tokens[:, None]], dim=1), tokens == END
            if ends.any():
                found += zip(scores[ends].tolist(), sentences[ends, 1:-1].tolist(), strict=True)
                sentences, scores, rows = sentences[~ends], scores[~ends], rows[~ends]
            state = tuple(array[rows] for array in state)
        return found

    def _samples(self, memory: Tensors, state: Tensors) -> list[Sentence]:
        sentences, drawn = torch.full((self.decoding.samples, 1), START), list[Sentence]()
        state = _repeated(state, len(sentences))
        while len(sentences) and sentences.shape[1] <= self.decoding.max_length:
            logits, state = self._step(sentences, memory, state)
            # torch.multinomial draws a random number for every word, and is several times slower.
            mass = logits.softmax(-1).cumsum(-1)
            tokens = torch.searchsorted(mass, torch.rand(len(mass), 1) * mass[:, -1:])
            sentences, ends = torch.cat([sentences, tokens], dim=1), tokens[:, 0] == END
            if ends.any():
                drawn += sentences[ends, 1:-1].tolist()
                sentences, state = sentences[~ends], tuple(array[~ends] for array in state)
        return drawn + sentences[:, 1:].tolist()

    def _expected_bleu(self, sentences: list[Sentence], samples: list[Sentence]) -> list[float]:
        gains = [-self.decoding.word_cost * len(sentence) for sentence in sentences]
        chance = [1 - (1 - n / len(samples)) ** self.decoding.references for n in range(len(samples) + 1)]
        for order in (1, 2, 3, 4):
            holders = Counter(use for sample in samples for use in _uses(sample, order))
            uses = [_uses(sentence, order) for sentence in sentences]
            matches = [sum(chance[holders[use]] for use in each) for each in uses]
            precision = (sum(matches) + 1) / (sum(map(len, uses)) + 1)
            gains = [gain + match / precision / 4 for gain, match in zip(gains, matches, strict=True)]
        return gains


def _repeated(arrays: Tensors, rows: int) -> Tensors:
    return tuple(array.expand(rows, *array.shape[1:]) for array in arrays)


def _uses(sentence: Sentence, order: int) -> list[tuple[Sentence, int]]:
    """Each n-gram, with how often it came before."""
    counts = Counter(zip(*(sentence[at:] for at in range(order)), strict=False))
    return [(gram, use) for gram, count in counts.items() for use in range(count)]


def milliseconds(jobs: Sequence, *sides: Callable[..., object]) -> list[float]:
    """The mean of each side. They take turns at ten jobs, so that all meet the same noise."""
    first, *jobs = random.Random(0).sample(jobs, min(_ACTS + 1, len(jobs)))
    for work in sides:
        work(first)
    gc.freeze()  # or the collector goes through all of torch, which a server never loads
    spent = [0.0] * len(sides)
    for start in range(0, len(jobs), 10):
        for at, work in enumerate(sides):
            started = time.process_time()
            for job in jobs[start : start + 10]:
                work(job)
            spent[at] += time.process_time() - started
    return [1000 * seconds / len(jobs) for seconds in spent]


def compared(name: str, own: float, peer: float, target: float | None = None) -> Row:
    verdict = judged(f"{target:g}x", peer / own >= target) if target else ""
    return Row(name, f"{own:.3g} ms", f"{peer:.3g} ms", f"{peer / own:.1f}x", verdict)


def corpus_row(name: str, model: Path, acts: Sequence[DialogueAct]) -> Row:
    generator = Generator.load(model)
    encode, eager = generator.spec.codec.encode, Eager(model, generator.spec)
    distinct = list({encode(act): act for act in acts}.values())
    times = milliseconds(
        distinct, lambda act: generator.sentences([act]), lambda act: eager.write(encode(act))
    )
    return compared(f"{name}: a new act, as it ships", *times, _TARGET)


def bot_rows(folder: Path, runs: Path) -> Iterator[Row]:
    bot, model = load_bot(folder), runs / f"speed-{folder.name}"
    dataset = prepare_bot(bot, read_evidence(bot), 0)
    build_model(dataset, recipes.for_bot(None), model, report=lambda *_: None)
    spec, writer = (generator := Generator.load(model)).spec, generator.writer
    codec, network, eager = spec.codec, writer.network, Eager(model, spec)
    scripts = ((s, r) for r in bot.responses.values() for s in r.scripts if s.needs_model)
    jobs = [
        (each.act, s.key) for s, r in scripts for each in combinations_of(bot, r, {}, 600) if each.script is s
    ]
    # This comes first, as the composer remembers its results.
    (whole,) = milliseconds(jobs, lambda job: generator.candidates(*job))
    yield Row(f"{folder.name}: a new act, composed and ranked", f"{whole:.3g} ms")
    choices = [
        (codec.encode(act), [codec.token_ids(tokenize(wording)) for wording in allowed])
        for act, script in jobs
        if len(allowed := spec.scripts[script].composer.allowed(act).costs) > 1
    ]
    if len(choices) < 2:  # the first only warms up
        return
    times = milliseconds(
        choices,
        lambda job: log_probabilities(network, network.encode(job[0]), job[1]),
        lambda job: eager.score(*job),
    )
    replies = fmean(len(sentences) for _, sentences in choices)
    yield compared(f"{folder.name}: the network alone, where it has a choice ({replies:.1f} replies)", *times)


def rows(corpora: Path, runs: Path) -> Iterator[Row]:
    torch.set_num_threads(1)
    for corpus in CORPORA:
        yield corpus_row(corpus, trained(Run(corpus), corpora, runs), load_benchmark(corpora / corpus).acts)
    for folder in BOTS:
        yield from bot_rows(folder, runs)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    options = parser.parse_args(argv)
    print_table(rows(options.corpora, options.runs))


if __name__ == "__main__":
    main()
