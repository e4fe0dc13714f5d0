"""Teacher: the pretrained model, behind a cache of its answers. It is loaded only for a new question."""

import hashlib
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from rasa_neural_nlg.errors import UserError

from ..hub import Pretrained
from .vocabulary import content_words, wide_vocabulary

if TYPE_CHECKING:
    from .masked_model import MaskedModel

TEACHER = Pretrained(
    "RASA_NLG_TEACHER",
    "FacebookAI/xlm-roberta-base",
    "alternatives",
    ("transformers", "wordfreq"),
    downloads=True,
)
BLANK = "\ue000"
"""Stands in a text for a word that the model is not shown."""
_AT_A_TIME = 4800
"""Answers are saved this often, so an interrupted run keeps them."""


class Question(NamedTuple):
    text: str
    spans: tuple[tuple[int, int], ...]
    """Of the words whose likelihood is asked for."""


class Teacher:
    def __init__(self, cache: Path) -> None:
        self._name, self._path = TEACHER.name, cache

    @cached_property
    def _model(self) -> "MaskedModel":
        def read(folder: Path) -> "MaskedModel":
            from .masked_model import MaskedModel

            return MaskedModel(folder)

        return TEACHER.load(self._name, read)

    def likelihoods(self, questions: Sequence[Question], opening: str, together: int = 1) -> list[float]:
        kind = ("likelihood", opening, together)
        return self._cached(kind, questions, lambda new: self._model.likelihoods(new, opening, together))

    def guesses(self, question: Question, opening: str, language: str) -> list[str]:
        def answer(_: object) -> list[list[str]]:
            return [content_words(self._model.guesses(question, opening), language)]

        return self._cached(("guesses", opening, language), [question], answer)[0]

    def vocabulary(self, language: str, examples: Sequence[str], count: int) -> list[str]:
        asked = (language, examples, count)
        return self._cached("vocabulary", [asked], lambda _: [wide_vocabulary(self._model, *asked)])[0]

    def _cached(
        self, kind: object, questions: Sequence[Any], answer: Callable[[list[Any]], list[Any]]
    ) -> list[Any]:
        keys = [
            hashlib.sha256(msgspec.json.encode((self._name, kind, each))).digest()[:12] for each in questions
        ]
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path)) as cache:
                cache.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer) WITHOUT ROWID")
                select = "SELECT key, answer FROM answers WHERE key = ?"
                known = dict(row for key in keys for row in cache.execute(select, [key]))
                new = [
                    *{
                        key: each for key, each in zip(keys, questions, strict=True) if key not in known
                    }.items()
                ]
                for start in range(0, len(new), _AT_A_TIME):
                    own, asked = zip(*new[start : start + _AT_A_TIME], strict=True)
                    rows = dict(zip(own, map(msgspec.json.encode, answer(list(asked))), strict=True))
                    with cache:
                        cache.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows.items())
                    known |= rows
                    if len(new) > _AT_A_TIME:
                        print(
                            f"{self._name}: {start + len(own):,} of {len(new):,} sentences", file=sys.stderr
                        )
        except (OSError, sqlite3.Error) as error:
            problem = f"cannot keep the teacher's labels here ({error})"
            raise UserError(f"{problem}. Delete the file, or make its folder writable.", self._path) from None
        return [msgspec.json.decode(known[key]) for key in keys]
