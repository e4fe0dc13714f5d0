"""rasa-nlg train"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import DomainPath
from rasa_neural_nlg.errors import UserError

from ..training import recipes


def command(
    source: Annotated[
        Path, typer.Argument(metavar="BOT_OR_CORPUS", help="A Rasa project or a corpus.")
    ] = Path(),
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The model folder.", show_default="BOT/models/nlg")
    ] = None,
    arch: Annotated[str | None, typer.Option(metavar="NAME", help=", ".join(recipes.ARCHITECTURES))] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"A paper's settings: {', '.join(recipes.PRESETS)}")
    ] = None,
    conversations: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="An export, a store's URL or endpoints.yml.")
    ] = None,
    approve_all: Annotated[
        bool,
        typer.Option(
            "--approve-all",
            help="Approve every draft unread. Replies may then be ungrammatical, or say something false.",
        ),
    ] = False,
    domain: DomainPath = None,
    valid: Annotated[Path | None, typer.Option(metavar="FILE", help="A corpus's validation data.")] = None,
    pretrain: Annotated[Path | None, typer.Option(metavar="TEXT", help="Sentences, one a line.")] = None,
    hidden: Annotated[
        int | None, typer.Option(min=1, max=4096, metavar="N", help="For a corpus: the network's width.")
    ] = None,
    batch: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="For a corpus: examples in each step.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="For a corpus: the most epochs to train for.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="For a corpus: go on from where an interrupted run stopped.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="For a bot: train every response, however few were edited.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32, metavar="N")] = 0,
    device: Annotated[
        str | None, typer.Option(metavar="D", help="cpu or cuda.", show_default="cuda if any")
    ] = None,
) -> None:
    """Build a model folder."""
    from rasa_neural_nlg.bot.domain import find_domain
    from rasa_neural_nlg.bot.project import default_model_folder
    from rasa_neural_nlg.bot.yaml_file import read_text
    from rasa_neural_nlg.generator.folder import check_writable

    from ..sources.corpora import is_corpus

    recipes.check_architecture(arch, pretrain is not None)
    if not source.exists():
        raise UserError("no such folder or file. Give a Rasa project's folder, or a corpus.", source)
    is_bot = bool(domain or find_domain(source)) or not is_corpus(source)
    if is_bot and (preset or valid or hidden or batch or epochs or resume):
        raise UserError(
            "--preset, --valid, --hidden, --batch, --epochs and --resume are for corpora. "
            "Leave them out for a Rasa project."
        )
    if not is_bot and (conversations or out is None):
        raise UserError("a corpus needs --out DIR for its model, and takes no --conversations.")
    out = out or default_model_folder(source)
    check_writable(out)
    sentences = [line for line in read_text(pretrain).splitlines() if line.strip()] if pretrain else []
    if pretrain and not sentences:
        raise UserError("this file is empty. Give it one sentence a line.", pretrain)
    if is_bot:
        from ..training.bot_training import BotTraining

        training = BotTraining(source, domain, out, arch, seed, device, sentences)
        summary = training.run(conversations or [], approve_all, fresh)
        print(f"The model is in the folder {out}.", *summary, sep="\n")
        return

    from ..training.corpus_data import prepare_corpus

    dataset, recipe = prepare_corpus(source, valid, arch, preset, seed, approve_all)
    recipe = recipe.resized(hidden, batch, epochs)
    for note in dataset.notes:
        print(note, file=sys.stderr)

    from ..training.build import build_model
    from ..training.checkpoint import checkpoint_in

    if resume and not checkpoint_in(out).exists():
        print(f"{out} holds no interrupted run, so this one starts from the beginning.", file=sys.stderr)
    elif not resume and checkpoint_in(out).exists():
        print(
            f"{out} holds an interrupted run. To go on with it, stop now and add --resume.", file=sys.stderr
        )
    build_model(dataset, recipe, out, seed, device, sentences, resume=resume)
    print(f"The model is in the folder {out}.")
