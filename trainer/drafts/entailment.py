"""Runs a natural language inference model that is on this machine already. It makes no request."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

MODEL_VARIABLE = "RASA_NLG_SCREEN_MODEL"
DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_MOST_TOKENS = 512

# huggingface_hub reads this when it is imported, for itself and for transformers.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


class NoModel(Exception):
    """Its text says what is missing, and what to do."""


class Entailment:
    def __init__(self, folder: Path) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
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
    name = os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL
    if name == "none":
        raise NoModel(f"{MODEL_VARIABLE} is none.")
    return _load(name)


@cache
def _load(name: str) -> Entailment:
    download = f"hf download {name} {' '.join(FILES)}"
    if not (find_spec("transformers") and find_spec("torch")):
        raise NoModel(f"Run: pip install '.[screen]' && {download}")
    from huggingface_hub import try_to_load_from_cache

    try:
        if (folder := Path(name)).is_dir():
            return Entailment(folder)
        if not isinstance(weights := try_to_load_from_cache(name, "model.safetensors"), str):
            raise NoModel(f"Run: {download}")
        return Entailment(Path(weights).parent)
    except NoModel:
        raise
    except Exception as error:  # a damaged file raises whatever its reader does
        cause = " ".join(str(error).split())[:150].rstrip(".")
        raise NoModel(
            f"Cannot load {name} ({cause}). Download it again, or correct {MODEL_VARIABLE}."
        ) from None
