"""Opens a pretrained model, which is named as on the Hugging Face hub or by its folder."""

import os
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

_Model = TypeVar("_Model")
FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")

# huggingface_hub reads this when it is imported, for itself and for transformers.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


class NoModel(Exception):
    """Its text says what is missing, and what to do."""


@dataclass(frozen=True)
class Pretrained:
    variable: str
    """Of the environment. It may name another model, or none."""
    default: str
    extra: str
    libraries: tuple[str, ...] = ("torch", "transformers")
    downloads: bool = False
    """If not, it makes no request, and tells the user how to download the model."""

    @property
    def name(self) -> str:
        if (name := os.environ.get(self.variable) or self.default) == "none":
            raise NoModel(f"{self.variable} is none.")
        return name

    def load(self, name: str, read: Callable[[Path], _Model]) -> _Model:
        download = f"hf download {name} {' '.join(FILES)}"
        if not all(map(find_spec, self.libraries)):
            raise NoModel(f"Run: pip install '.[{self.extra}]'" + f" && {download}" * (not self.downloads))
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return read(self._folder(name, download))
        except NoModel:
            raise
        except Exception as error:  # a damaged file raises whatever its reader does
            raise NoModel(
                f"Cannot load {name} ({_cause(error)}). Download it again, or correct {self.variable}."
            ) from None

    def _folder(self, name: str, download: str) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if Path(name).is_dir():
            return Path(name)
        if isinstance(weights := try_to_load_from_cache(name, "model.safetensors"), str):
            return Path(weights).parent
        if not self.downloads:
            raise NoModel(f"Run: {download}")
        print(f"Downloading {name} from huggingface.co, once.", file=sys.stderr)
        try:  # the weights come last, as they stand for the whole
            paths = [hf_hub_download(name, each) for each in sorted(FILES, key="model.safetensors".__eq__)]
        except Exception as error:  # each HTTP client has errors of its own
            fix = f"Try again, or set {self.variable} to a folder that holds the model."
            raise NoModel(f"Cannot download {name} ({_cause(error)}). {fix}") from None
        return Path(paths[-1]).parent


def _cause(error: Exception) -> str:
    return textwrap.shorten(str(error).partition(". ")[0], 150, placeholder="…").rstrip(".")
