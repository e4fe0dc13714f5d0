"""BLEU on RNNLG under protocols other than the official one, to trace figures that papers report."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from statistics import fmean

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.errors import UserError

from ..sources.corpora import open_corpus, read_rows
from .benchmark import references_of, split_files
from .bleu import add_one_formula, corpus_bleu, count, plain_formula, sacrebleu
from .ngrams import Pair
from .protocols import Case, rnnlg_cases
from .rnnlg_text import delexicalise, normalise, normalise_output


def variant_scores(corpus: Path, n_best: Sequence[Sequence[str]], split: str = "test") -> dict[str, float]:
    """`n_best` has each item's candidates, best first. Only "top 1" and "top 5" are official."""
    held_out, _ = split_files(corpus, split)
    examples = references_of(read_rows(held_out))
    if len(n_best) != len(examples):
        raise UserError(f"expected candidates for {len(examples):,} items, not {len(n_best):,}.", held_out)
    files = open_corpus(corpus)
    others = [path for path in (files.train, files.valid) if path and path != held_out]
    training = [example for path in others for example in references_of(read_rows(path))]
    acts = [example.act for example in examples]
    candidates = [
        [normalise_output(act, text) for text in texts or [""]]
        for act, texts in zip(acts, n_best, strict=True)
    ]

    def ranked(cases: list[Case]) -> list[list[Pair]]:
        both = zip(cases, candidates, strict=True)
        return [[Pair(text, case.references) for text in texts] for case, texts in both]

    def first(cases: list[Case]) -> list[Pair]:
        return [pairs[0] for pairs in ranked(cases)]

    official = ranked(rnnlg_cases(acts, examples))
    top = [pairs[0] for pairs in official]
    oracle = [max(pairs, key=lambda pair: add_one_formula(count(pair))) for pairs in official]
    pooled = first(rnnlg_cases(acts, examples + training))
    own = [Case(example.act, (normalise(example.text),)) for example in examples]
    return {
        "top 1": corpus_bleu(top),
        "top 5": corpus_bleu([pair for pairs in official for pair in pairs[:5]]),
        "delexicalised": corpus_bleu(_delexicalised(acts, top)),
        "best candidate by the references": corpus_bleu(oracle),
        "best candidate by the references, delexicalised": corpus_bleu(_delexicalised(acts, oracle)),
        "mean sentence BLEU": fmean(plain_formula(count(pair)) for pair in top),
        "mean sentence BLEU, add-one smoothing": fmean(add_one_formula(count(pair)) for pair in top),
        "sacrebleu on the normalised text": sacrebleu(top)[0],
        "own reference only": corpus_bleu(first(own)),
        "references from all splits": corpus_bleu(pooled),
        "references from all splits, delexicalised": corpus_bleu(_delexicalised(acts, pooled)),
        "references grouped by slot names": corpus_bleu(first(rnnlg_cases(acts, examples, _slot_names))),
    }


def _slot_names(act: DialogueAct) -> Hashable:
    return tuple(sorted((item.kind, item.slot) for item in act))


def _delexicalised(acts: list[DialogueAct], pairs: list[Pair]) -> list[Pair]:
    return [
        Pair(delexicalise(act, output), tuple(delexicalise(act, text) for text in dict.fromkeys(references)))
        for act, (output, references) in zip(acts, pairs, strict=True)
    ]
