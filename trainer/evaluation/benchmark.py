"""A corpus's held-out split with its protocol: acts go out, sentences come back, scores come out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.wording import Wording

from ..sources.corpora import examples_of, is_corpus, open_corpus, read_corpus, read_rows
from ..sources.corpus_table import Row
from . import meteor as java_meteor
from .coco import cider, rouge_l
from .ngrams import Pair
from .nist import nist
from .protocols import Protocol, detect
from .slot_errors import SlotErrors
from .variety import pattern_of, variety


class Benchmark:
    def __init__(self, protocol: Protocol) -> None:
        self.protocol = protocol
        self.acts = [case.act for case in protocol.cases]

    def pairs(self, outputs: Sequence[str]) -> list[Pair]:
        if len(outputs) != len(self.acts):
            raise UserError(
                f"the {self.protocol.name} protocol expects {len(self.acts):,} outputs here, not "
                f"{len(outputs):,}. Give one for each act that `rasa-nlg evaluate CORPUS --acts` prints."
            )
        return [
            Pair(self.protocol.clean(case.act, " ".join(output.split())), case.references)
            for case, output in zip(self.protocol.cases, outputs, strict=True)
        ]

    def bleu(self, outputs: Sequence[str]) -> float:
        """BLEU alone, for choosing among many runs."""
        return self.protocol.bleu(self.pairs(outputs))[0]

    def slot_errors(self, outputs: Sequence[str]) -> list[SlotErrors]:
        """One count for each output, to find the sentences behind a rate."""
        return [errors["slot_error"] for errors in self._slot_errors(self.pairs(outputs))]

    def score(self, outputs: Sequence[str], meteor: bool = True) -> dict[str, Any]:
        """Every measure, and again under "seen" and "unseen", each None where it has no acts."""
        pairs, parts = self.pairs(outputs), self._parts()
        captions = self.protocol.caption_pairs(pairs)
        scorers = {
            "nist": nist(self.protocol.nist_pairs(pairs)),
            "rouge_l": rouge_l(captions),
            "cider": cider(captions),
        }
        errors = self._slot_errors(pairs)
        patterns = list(map(pattern_of, self.acts, outputs))
        # A set, because "unseen" is often everything.
        distinct = list({part for part in parts.values() if part})
        jar = java_meteor.find_jar() if meteor else None
        meteors = dict(zip(distinct, java_meteor.meteor(jar, captions, distinct), strict=True)) if jar else {}

        def measure(part: tuple[int, ...]) -> dict[str, Any]:
            bleu, signature = self.protocol.bleu([pairs[at] for at in part])
            return {
                "outputs": len(part),
                "empty_outputs": sum(not outputs[at].strip() for at in part),
                "bleu": bleu,
                "sacrebleu_signature": signature,
                **{name: scorer(part) for name, scorer in scorers.items()},
                "meteor": meteors.get(part),
                **{name: SlotErrors.total(errors[at][name] for at in part).as_dict() for name in errors[0]},
                "variety": variety([patterns[at] for at in part]),
            }

        results = {part: measure(part) for part in distinct}
        apart = {name: results.get(parts[name]) for name in ("seen", "unseen")}
        return {"protocol": self.protocol.name, **results[parts["all"]], **apart}

    def _slot_errors(self, pairs: list[Pair]) -> list[dict[str, SlotErrors]]:
        items = [(case, pair.output) for case, pair in zip(self.protocol.cases, pairs, strict=True)]
        errors = {item: self.protocol.slot_errors(*item) for item in set(items)}
        return [errors[item] for item in items]

    def _parts(self) -> dict[str, tuple[int, ...]]:
        """Without training data, no act is known to be either seen or unseen."""
        key, everything = self.protocol.novelty_key, tuple(range(len(self.acts)))
        known = set(map(key, self.protocol.training_acts))
        is_seen = [key(act) in known for act in self.acts]
        return {
            "all": everything,
            "seen": tuple(at for at in everything if is_seen[at]),
            "unseen": tuple(at for at in everything if known and not is_seen[at]),
        }


def split_files(corpus: Path, split: str = "test") -> tuple[Path, Path | None]:
    """The file to score against, and the training file if there is one."""
    if split not in ("test", "valid"):
        raise UserError(f"there is no split {split!r}. Choose test or valid.")
    if corpus.is_file():
        around = open_corpus(corpus.parent) if is_corpus(corpus.parent) else None
        return corpus, around.train if around and corpus in (around.valid, around.test) else None
    files = open_corpus(corpus)
    if held_out := files.test if split == "test" else files.valid:
        return held_out, files.train
    raise UserError(f"found no {split} file, such as {split}.jsonl. Give the file to score against.", corpus)


def references_of(rows: list[Row]) -> list[Example]:
    """Spaces stay as published: RNNLG's normaliser keeps a final full stop that has a space after it."""
    both = zip(examples_of(rows), rows, strict=True)
    return [Example(example.act, Wording.plain(row.text)) for example, row in both]


def load_benchmark(corpus: Path, split: str = "test") -> Benchmark:
    held_out, train = split_files(corpus, split)
    rows = read_rows(held_out)
    examples = references_of(rows)
    training_acts = [example.act for example in read_corpus(train)] if train else []
    return Benchmark(detect(rows, examples)(examples, training_acts))
