"""METEOR 1.5, through its Java release. Other implementations give other numbers."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from rasa_neural_nlg.errors import UserError

from .ngrams import Pair

JAR_VARIABLE = "METEOR_JAR"


def find_jar() -> Path | None:
    """The jar that METEOR_JAR names, or else pycocoevalcap's. None without a jar or without Java."""
    if named := os.environ.get(JAR_VARIABLE):
        if not Path(named).is_file():
            raise UserError(f"{JAR_VARIABLE} names {named}, which is no file. Point it at meteor-1.5.jar.")
        jars = [Path(named)]
    else:
        package = find_spec("pycocoevalcap")
        folders = (package and package.submodule_search_locations) or []
        jars = [Path(folder, "meteor", "meteor-1.5.jar") for folder in folders]
    return next(filter(Path.is_file, jars), None) if shutil.which("java") else None


def meteor(jar: Path, pairs: Sequence[Pair], parts: Sequence[Sequence[int]]) -> list[float]:
    """The score of each part. One call serves them all, because the jar takes seconds to start."""
    command = ["java", "-Xmx2G", "-Dfile.encoding=UTF-8", "-jar", str(jar), "-", "-", "-stdio"]
    with subprocess.Popen(
        [*command, "-l", "en", "-norm"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as java:
        try:
            statistics = {
                pair: _ask(java, ["SCORE", *dict.fromkeys(pair.references), pair.output], 1)
                for pair in dict.fromkeys(pairs)
            }
            # The answer is a line for each item, then one for them all.
            questions = (["EVAL", *(statistics[pairs[at]] for at in part)] for part in parts)
            return [float(_ask(java, question, len(question))) for question in questions]
        except (BrokenPipeError, EOFError):
            raise UserError(
                "METEOR stopped. It needs 2 GB of memory and its data folder beside the jar; "
                "pass --no-meteor to do without it.",
                jar,
            ) from None


def _ask(java: "subprocess.Popen[str]", fields: list[str], answer_lines: int) -> str:
    assert java.stdin and java.stdout
    print(" ||| ".join(field.replace("|||", "") for field in fields), file=java.stdin, flush=True)
    if answer := [java.stdout.readline() for _ in range(answer_lines)][-1].strip():
        return answer
    raise EOFError
