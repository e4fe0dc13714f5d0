"""rasa-nlg evaluate"""

import json
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.errors import UserError


def command(
    corpus: Annotated[Path, typer.Argument(help="A corpus's folder, or one file of references.")],
    model: Annotated[Path | None, typer.Option(help="Score this model folder.")] = None,
    outputs: Annotated[
        Path | None,
        typer.Option(help="Score this file: one sentence a line, or a table of inputs and outputs."),
    ] = None,
    acts: Annotated[
        bool, typer.Option("--acts", help="Print the corpus's inputs (dialogue acts), in order.")
    ] = False,
    split: Annotated[str, typer.Option(help="test or valid.")] = "test",
    meteor: Annotated[bool, typer.Option(help="Run METEOR where Java and its jar are at hand.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score a model or a file of outputs by the corpus's official protocol."""
    if (model is not None) + (outputs is not None) + acts != 1:
        raise UserError("give exactly one of --model DIR, --outputs FILE and --acts.")
    from ..evaluation.benchmark import load_benchmark
    from ..evaluation.outputs import read_outputs
    from ..evaluation.report import format_scores

    benchmark = load_benchmark(corpus, split)
    if model is not None:
        from rasa_neural_nlg.generator.generator import ALL_CORES, Generator

        generator, distinct = Generator.load(model), list(dict.fromkeys(benchmark.acts))
        typer.echo(f"Generating for {len(distinct):,} acts", err=True)
        best = dict(zip(distinct, generator.sentences(distinct, top=1, workers=ALL_CORES), strict=True))
        sentences = [best[act][0] if best[act] else "" for act in benchmark.acts]
    elif outputs is not None:
        sentences = read_outputs(outputs, benchmark.acts)
    else:
        typer.echo("\n".join(map(str, benchmark.acts)))
        return
    scores = benchmark.score(sentences, meteor)
    if meteor and scores["meteor"] is None:
        typer.echo("METEOR is left out. It needs Java and: pip install pycocoevalcap", err=True)
    typer.echo(json.dumps(scores, indent=2) if as_json else format_scores(scores))
