"""Prints the scorers' results beside those of the official scorers, on the same public data.

python benchmarks/scorer_fixtures.py DATA, where DATA/corpora has e2e, rnnlg and fewshotwoz.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rasa_neural_nlg.trainer.evaluation.benchmark import Benchmark, load_benchmark, references_of
from rasa_neural_nlg.trainer.evaluation.bleu import corpus_bleu, sacrebleu
from rasa_neural_nlg.trainer.evaluation.ngrams import Pair
from rasa_neural_nlg.trainer.evaluation.nist import nist
from rasa_neural_nlg.trainer.evaluation.outputs import read_outputs
from rasa_neural_nlg.trainer.evaluation.rnnlg_text import delexicalise, normalise, relexicalise
from rasa_neural_nlg.trainer.evaluation.signature import Signature, signature
from rasa_neural_nlg.trainer.evaluation.slot_errors import SlotErrors
from rasa_neural_nlg.trainer.sources.corpora import read_rows

DOMAINS = ("restaurant", "hotel", "laptop", "tv")
RNNLG_OFFICIAL = {
    "test signatures": ("158", "96", "1698", "905"),
    "references an item": ("47.1", "58.7", "1.9", "2.0"),
    "signature in train, %": ("98.2", "98.6", "93.4", "92.3"),
    "HDC BLEU": ("42.60", "54.06", "37.61", "39.19"),
    "HDC BLEU, own sentence": ("21.98", "27.60", "29.66", "30.83"),
    "T.ERR of references, %": ("0.25", "1.45", "0.17", "3.26"),
    "A.ERR of references, %": ("0.22", "0.00", "0.05", "1.87"),
    "look-up BLEU, top 1": ("76.60", "85.73", "41.70", "42.76"),
    "look-up BLEU, top 5": ("72.86", "84.55", "40.90", "42.55"),
}
FEWSHOTWOZ_OFFICIAL = {
    "signatures in train": ("36", "43", "24", "28"),
    "T.ERR of references, %": ("0.60", "0.55", "0.28", "3.05"),
}
E2E_OFFICIAL = {
    "BLEU": ("65.927", "66.188"),
    "BLEU, first reference": ("32.953", "33.008"),
    "BLEU, row by row": ("31.653", "31.968"),
    "NIST": ("8.6094", "8.6130"),
    "NIST, Python option": ("8.5923", "8.5824"),
    "slot error, %": ("3.56", "1.26"),
}


class Fixture(NamedTuple):
    name: str
    official: str
    measured: float

    def __str__(self) -> str:
        measured = f"{self.measured:.{len(self.official.partition('.')[2])}f}"
        remark = "" if measured == self.official else "  differs"
        return f"{self.name:<50}{self.official:>9}{measured:>9}{remark}"


def beside(
    title: str, official: dict[str, Sequence[str]], column: int, measured: Sequence[float]
) -> Iterator[Fixture]:
    for (name, figures), value in zip(official.items(), measured, strict=True):
        yield Fixture(f"{title}: {name}", figures[column], value)


def reference_error(benchmark: Benchmark, measure: str = "slot_error") -> float:
    protocol, counts = benchmark.protocol, []
    for case, times in Counter(protocol.cases).items():
        counts += [protocol.slot_errors(case, text)[measure] for text in case.references] * times
    return 100 * (SlotErrors.total(counts).rate or 0)


def seen(benchmark: Benchmark) -> list[bool]:
    known = set(map(signature, benchmark.protocol.training_acts))
    return [signature(act) in known for act in benchmark.acts]


def look_up(folder: Path, benchmark: Benchmark) -> list[list[Pair]]:
    """The five commonest training sentences of the signature, or of the one that shares most with it."""
    wordings: defaultdict[Signature, Counter[str]] = defaultdict(Counter)
    for example in references_of(read_rows(folder / "train.json")):
        wordings[signature(example.act)][delexicalise(example.act, normalise(example.text))] += 1
    ranked = []
    for act, references in benchmark.protocol.cases:
        if (key := signature(act)) not in wordings:
            own = set(key)
            key = max(wordings, key=lambda other: len(own.intersection(other)) / len(own.union(other)))
        texts = (relexicalise(act, text) for text, _ in wordings[key].most_common(5))
        ranked.append([Pair(text.replace("SLOT_TYPE", folder.name), references) for text in texts])
    return ranked


def measure_rnnlg(folder: Path) -> list[float]:
    benchmark, rows = load_benchmark(folder), read_rows(folder / "test.json")
    first_of_group: dict[Signature, str] = {}
    handcrafted, against_own = [], []
    for (act, references), row in zip(benchmark.protocol.cases, rows, strict=True):
        wording = first_of_group.setdefault(
            signature(act), delexicalise(act, normalise(row.handcrafted or ""))
        )
        own = relexicalise(act, delexicalise(act, normalise(row.text)))
        handcrafted.append(Pair(relexicalise(act, wording), references))
        against_own.append(Pair(relexicalise(act, wording), (own,)))
    ranked = look_up(folder, benchmark)
    return [
        len(first_of_group),
        fmean(len(case.references) for case in benchmark.protocol.cases),
        100 * fmean(seen(benchmark)),
        corpus_bleu(handcrafted),
        corpus_bleu(against_own),
        reference_error(benchmark),
        reference_error(benchmark, "copied_slot_error"),
        corpus_bleu([pairs[0] for pairs in ranked]),
        corpus_bleu([pair for pairs in ranked for pair in pairs]),
    ]


def measure_e2e(benchmark: Benchmark, path: Path) -> list[float]:
    outputs = read_outputs(path, benchmark.acts)
    scores, pairs = benchmark.score(outputs, meteor=False), benchmark.pairs(outputs)
    return [
        scores["bleu"],
        sacrebleu([Pair(output, references[:1]) for output, references in pairs])[0],
        sacrebleu([Pair(output, (text,)) for output, references in pairs for text in references])[0],
        scores["nist"],
        nist(benchmark.protocol.nist_pairs(pairs), length_by_item=True)(range(len(pairs))),
        100 * scores["slot_error"]["rate"],
    ]


def fixtures(corpora: Path) -> Iterator[Fixture]:
    e2e = load_benchmark(corpora / "e2e")
    for column, system in enumerate(("tgen", "slug")):
        measured = measure_e2e(e2e, corpora / "e2e" / "system-outputs" / f"{system}.tsv")
        yield from beside(f"E2E {system}", E2E_OFFICIAL, column, measured)
    yield Fixture("E2E: slot error of references, %", "11.49", reference_error(e2e))
    for column, domain in enumerate(DOMAINS):
        yield from beside(
            f"RNNLG {domain}", RNNLG_OFFICIAL, column, measure_rnnlg(corpora / "rnnlg" / domain)
        )
    for column, domain in enumerate(DOMAINS):
        benchmark = load_benchmark(corpora / "fewshotwoz" / domain)
        measured = [sum(seen(benchmark)), reference_error(benchmark)]
        yield from beside(f"FewShotWOZ {domain}", FEWSHOTWOZ_OFFICIAL, column, measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    corpora = parser.parse_args().data / "corpora"
    print(f"{'':<50}{'official':>9}{'measured':>9}")
    for fixture in fixtures(corpora):
        print(fixture, flush=True)
