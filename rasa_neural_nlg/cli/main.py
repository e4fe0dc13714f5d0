"""Finds the subcommand by name, so that `serve` does not pay for importing the others."""

import io
import sys
from importlib import import_module

import typer

from ..errors import UserError

# Each module has a function `command`, and imports torch only once that runs.
COMMANDS = {
    "train": "trainer.commands.train",
    "serve": "cli.serve",
    "say": "cli.say",
    "generate": "cli.generate",
    "evaluate": "trainer.commands.evaluate",
    "import": "trainer.commands.import_",
    "suggest": "trainer.commands.suggest",
    "approve": "trainer.commands.approve",
    "check": "trainer.commands.check",
    "review": "trainer.commands.review",
    "demo": "cli.demo",
}
TRAIN_EXTRA = {"torch", "onnx", "safetensors", "sacrebleu"}


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Neural replies for Rasa.")(lambda: None)
    for name in names:
        app.command(name)(import_module(f"rasa_neural_nlg.{COMMANDS[name]}").command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a reply may hold what the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app([name for name in sys.argv[1:2] if name in COMMANDS] or list(COMMANDS))(
            prog_name="rasa-nlg"
        )
    except UserError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}." if error.filename else f"error: {error}")
    except ModuleNotFoundError as error:
        if error.name not in TRAIN_EXTRA:
            raise
        sys.exit(f"error: this command needs {error.name}. Install the train extra: pip install '.[train]'")
