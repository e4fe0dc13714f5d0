"""rasa-nlg train"""

import sys
import textwrap
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rasa_neural_nlg.errors import UserError

from ..training import recipes

if TYPE_CHECKING:
    from rasa_neural_nlg.bot.project import Bot

    from ..training.dataset import Dataset

_LISTED = 12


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
        bool, typer.Option("--approve-all", help="Trust the conversations' wording.")
    ] = False,
    valid: Annotated[Path | None, typer.Option(metavar="FILE", help="A corpus's validation data.")] = None,
    pretrain: Annotated[Path | None, typer.Option(metavar="TEXT", help="Sentences, one a line.")] = None,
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
    is_bot = bool(find_domain(source)) or not is_corpus(source)
    if is_bot and (preset or valid):
        raise UserError("--preset and --valid are for corpora. Leave them out for a Rasa project.")
    if not is_bot and (conversations or out is None):
        raise UserError("a corpus needs --out DIR for its model, and takes no --conversations.")
    if approve_all and not conversations:
        raise UserError(
            "--approve-all goes with --conversations. For waiting proposals: rasa-nlg approve --all."
        )
    out = out or default_model_folder(source)
    check_writable(out)
    sentences = [line for line in read_text(pretrain).splitlines() if line.strip()] if pretrain else []
    if pretrain and not sentences:
        raise UserError("this file is empty. Give it one sentence a line.", pretrain)
    if is_bot:
        bot, dataset = _prepare_bot(source, conversations or [], approve_all, seed)
        recipe, summary = recipes.for_bot(arch), _summary(bot, dataset.spec.scripts)
    else:
        from ..training.corpus_data import prepare_corpus

        dataset, recipe = prepare_corpus(source, valid, arch, preset, seed)
        summary = []
    for note in dataset.notes:
        print(note, file=sys.stderr)

    from ..training.build import build_model

    build_model(dataset, recipe, out, seed, device, sentences)
    print(*summary, f"The model is in {out}.", sep="\n")


def _prepare_bot(
    folder: Path, sources: Sequence[str], approve_all: bool, seed: int
) -> tuple["Bot", "Dataset"]:
    from rasa_neural_nlg.bot.project import load_bot

    from ..sources.project import read_evidence
    from ..training.bot_data import prepare_bot

    bot = load_bot(folder)
    evidence = read_evidence(bot)
    if sources:
        from ..drafts.logged import learn_from_conversations

        learned = learn_from_conversations(bot, sources, approve_all)
        print(learned.report)
        bot, evidence = load_bot(folder), evidence.joined(learned.usage, learned.examples)
    return bot, prepare_bot(bot, evidence, seed)


def _summary(bot: "Bot", learned: Collection[str]) -> list[str]:
    groups: dict[str, list[str]] = {
        "The network composes": [],
        "The network chooses among the wordings of": [],
        "Fixed, with their variations taking turns": [],
        "Fixed": [],
    }
    composed, chosen, rotated, fixed = groups.values()
    for name, response in bot.responses.items():
        scripts = [script for script in response.scripts if script.key in learned]
        if scripts:
            (composed if any(script.composes for script in scripts) else chosen).append(name)
        else:
            (rotated if len(response.variations) > 1 else fixed).append(name)
    lines = []
    for title, names in groups.items():
        shown = names if names is composed or names is chosen else names[:_LISTED]
        more = f" and {len(names) - len(shown)} more" if len(shown) < len(names) else ""
        text = f"{title} ({len(names)}): {', '.join(shown) or 'none'}{more}"
        lines.append(textwrap.fill(text, 110, subsequent_indent="    ", break_on_hyphens=False))
    return lines
