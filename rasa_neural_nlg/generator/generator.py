"""Generator: a loaded model folder that turns acts into ranked wording."""

from collections.abc import Sequence
from pathlib import Path

from ..acts import DialogueAct
from ..errors import UserError
from .reranker import Candidate


class Generator:
    fingerprints: dict[str, str]

    @classmethod
    def load(cls, folder: Path) -> "Generator":
        raise UserError("this version cannot load models yet.", folder)

    def candidates(self, act: DialogueAct, script: str | None = None) -> Sequence[Candidate]:
        raise NotImplementedError

    def sentences(self, acts: Sequence[DialogueAct], top: int = 1) -> list[list[str]]:
        raise NotImplementedError
