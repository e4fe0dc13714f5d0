"""The Python API for other frameworks: load a model, give it an act, get sentences."""

import os
from collections.abc import Iterable
from pathlib import Path

from .acts import DialogueAct, parse_act
from .generator.generator import Generator


class Model:
    """A model folder from `rasa-nlg train`, read wholly into memory. Threads may share one."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """Raises UserError if the folder is missing or damaged."""
        self._generator = Generator.load(Path(folder))

    def generate(self, act: DialogueAct | str, top: int = 1) -> list[str]:
        """Up to `top` sentences that say the act, best first; none if the model cannot say it.

        Write an act as `inform(name=Zizzi, food=pizza)`, or build a DialogueAct where values come from users.
        """
        return self.generate_batch([act], top)[0]

    def generate_batch(self, acts: Iterable[DialogueAct | str], top: int = 1) -> list[list[str]]:
        """`generate` for each act. Acts that differ only in copied values share one search."""
        if isinstance(acts, str | DialogueAct):
            raise TypeError("generate_batch takes several acts. For one, call generate.")
        if top < 1:
            raise ValueError("top must be at least 1.")
        parsed = [parse_act(act) if isinstance(act, str) else act for act in acts]
        if not all(act.items for act in parsed):
            raise ValueError("an act needs at least one item.")
        return self._generator.sentences(parsed, top)
