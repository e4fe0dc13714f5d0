"""Scores as a table for the terminal."""

from collections.abc import Callable
from typing import Any

_Scores = dict[str, Any]


def _number(key: str, digits: int) -> Callable[[_Scores], str]:
    return lambda scores: "-" if scores[key] is None else f"{scores[key]:.{digits}f}"


def _slot_error(scores: _Scores) -> str:
    rate = scores["slot_error"]["rate"]
    return "-" if rate is None else f"{rate:.2%}"


_ROWS: dict[str, Callable[[_Scores], str]] = {
    "Outputs": _number("outputs", 0),
    "  empty": _number("empty_outputs", 0),
    "BLEU": _number("bleu", 2),
    "NIST": _number("nist", 4),
    "METEOR": _number("meteor", 4),
    "ROUGE-L": _number("rouge_l", 4),
    "CIDEr": _number("cider", 4),
    "Slot error": _slot_error,
    "  missing": lambda scores: str(scores["slot_error"]["missing"]),
    "  extra": lambda scores: str(scores["slot_error"]["extra"]),
    "  wrong": lambda scores: str(scores["slot_error"]["wrong"]),
    "Distinct sentences": lambda scores: f"{scores['variety']['distinct_sentences']:.1%}",
    "Distinct words": lambda scores: str(scores["variety"]["distinct_words"]),
}


def format_scores(scores: _Scores) -> str:
    columns = {"all": scores, **{name: scores[name] for name in ("seen", "unseen") if scores[name]}}
    lines = [f"{'Protocol: ' + scores['protocol']:<22}" + "".join(f"{name:>10}" for name in columns)]
    for label, cell in _ROWS.items():
        lines.append(f"{label:<22}" + "".join(f"{cell(column):>10}" for column in columns.values()))
    if signature := scores["sacrebleu_signature"]:
        lines.append(f"sacrebleu: {signature}")
    return "\n".join(lines)
