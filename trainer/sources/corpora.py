"""Corpora as published: finds a corpus's files, and reads each as Examples."""

from dataclasses import dataclass
from pathlib import Path

from rasa_neural_nlg.acts import DialogueAct, parse_act
from rasa_neural_nlg.bot.yaml_file import read_text
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.wording import Wording

from .corpus_json import is_json, json_rows
from .corpus_table import Row, table_rows

_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv")
# In order of preference: E2E's testset.csv has no references.
_TRAIN_STEMS = ("train", "trainset", "training")
_VALID_STEMS = ("valid", "validation", "dev", "devel", "devset")
_TEST_STEMS = ("testset_w_refs", "test", "testset")
_RASA_MARKS = ("domain.yml", "domain.yaml", "domain", "nlg.yml")


@dataclass(frozen=True)
class Corpus:
    train: Path
    valid: Path | None = None
    test: Path | None = None


def is_corpus(path: Path) -> bool:
    """Whether the path is a corpus's file or folder rather than a Rasa project."""
    if not path.is_dir():
        return path.is_file() and path.suffix.lower() not in (".yml", ".yaml")
    return not any((path / mark).exists() for mark in _RASA_MARKS) and bool(_find(path, _TRAIN_STEMS))


def open_corpus(path: Path) -> Corpus:
    """A folder's splits, by their published names. A single file is all training data."""
    if path.is_file():
        return Corpus(path)
    if not path.is_dir():
        raise UserError("there is no such file or folder. Give a corpus's file or its folder.", path)
    if train := _find(path, _TRAIN_STEMS):
        return Corpus(train, _find(path, _VALID_STEMS), _find(path, _TEST_STEMS))
    inner = [folder for folder in sorted(path.iterdir()) if folder.is_dir() and is_corpus(folder)]
    fix = f"Give one of the corpora in it, such as {inner[0]}." if inner else "Give the file itself."
    raise UserError(f"found no training file (train.jsonl, train.json, train.csv). {fix}", path)


def _find(folder: Path, stems: tuple[str, ...]) -> Path | None:
    files = {file.name.lower(): file for file in folder.iterdir() if file.is_file()}
    return next((files[stem + end] for stem in stems for end in _SUFFIXES if stem + end in files), None)


def read_corpus(path: Path) -> list[Example]:
    """One file's examples, in order."""
    return examples_of(read_rows(path))


def read_rows(path: Path) -> list[Row]:
    """The content decides the format, not the file's name."""
    content = read_text(path)
    if rows := list(json_rows(content, path) if is_json(content) else table_rows(content, path)):
        return rows
    raise UserError("this file has no examples. Add some, each an act with its text.", path)


def examples_of(rows: list[Row]) -> list[Example]:
    acts: dict[str, DialogueAct] = {}
    examples = []
    for row in rows:
        if row.act not in acts:
            acts[row.act] = read_act(row)
        if not (text := " ".join(row.text.split())):
            raise UserError("this example has no text. Add it, or delete the example.", row.place)
        examples.append(Example(acts[row.act], Wording.plain(text), origin=row.place))
    return examples


def read_act(row: Row) -> DialogueAct:
    try:
        return parse_act(" ".join(row.act.split()))
    except UserError as error:
        raise UserError(str(error), row.place) from None
