"""Runs a natural language inference model that is on this machine already. It makes no request."""

from functools import cache
from pathlib import Path

from ..hub import Pretrained

MODEL_VARIABLE = "RASA_NLG_SCREEN_MODEL"
DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_MODEL = Pretrained(MODEL_VARIABLE, DEFAULT_MODEL, "screen")
_MOST_TOKENS = 512


class Entailment:
    def __init__(self, folder: Path) -> None:
        import torch
        import transformers

        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
        # The weights are stored in half precision, which most CPUs are slow at.
        self._model = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, local_files_only=True, use_safetensors=True, dtype=torch.float32
        ).requires_grad_(False)
        labels = {name.casefold(): at for at, name in self._model.config.id2label.items()}
        if "entailment" not in labels:
            raise ValueError("it has no label 'entailment'")
        self._label = labels["entailment"]

    def least(self, *pairs: tuple[str, str]) -> float:
        """The lowest probability that a pair's first text entails its second. 0 if one is too long."""
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        inputs = self._tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
        if inputs["input_ids"].shape[1] > _MOST_TOKENS:
            return 0.0
        return float(self._model(**inputs).logits.softmax(-1)[:, self._label].min())


def load_entailment() -> Entailment:
    return _load(_MODEL.name)


@cache
def _load(name: str) -> Entailment:
    return _MODEL.load(name, Entailment)
