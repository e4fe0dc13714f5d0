"""rasa-nlg generate"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import Place, UserError
from .options import Top


def command(
    file: Annotated[
        Path,
        typer.Argument(
            help="What to say, one a line, like inform(name=Zizzi, food=pizza); - for standard input."
        ),
    ],
    model: Annotated[Path, typer.Option(metavar="DIR", help="The model folder.")],
    top: Top = 1,
) -> None:
    """Write a sentence for each line of a file. With --top, several are separated by tabs."""
    from ..acts import parse_act
    from ..bot.yaml_file import read_text
    from ..generator.generator import ALL_CORES, Generator

    generator = Generator.load(model)
    lines = (sys.stdin.read() if str(file) == "-" else read_text(file)).rstrip().split("\n")
    acts = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                acts[number] = parse_act(line)
        except UserError as error:
            raise UserError(str(error), Place(file, number)) from None
    written = dict(zip(acts, generator.sentences(list(acts.values()), top, ALL_CORES), strict=True))
    for number in range(1, len(lines) + 1):
        print("\t".join(" ".join(sentence.splitlines()) for sentence in written.get(number, ())))
    if failed := [number for number, sentences in written.items() if not sentences]:
        raise UserError(
            f"the model has no sentence for {len(failed)} of the lines, so those are empty. "
            "Check their types, slots and values against its training data.",
            Place(file, failed[0]),
        )
