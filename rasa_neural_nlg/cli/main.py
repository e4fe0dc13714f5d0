"""Finds the subcommand by name, so that `serve` does not pay for importing the others."""

import atexit
import gc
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
    "check": "cli.check",
    "review": "trainer.commands.review",
    "demo": "cli.demo",
}
TRAIN_EXTRA = {"torch", "onnx", "safetensors", "sacrebleu"}
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Neural replies for Rasa.")(lambda: None)
    for name in names:
        app.command(name)(import_module(f"rasa_neural_nlg.{COMMANDS[name]}").command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a reply may hold what the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    if named != ["serve"]:
        # A command builds much and drops little, so looking for cycles would take a third of its time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        build_app(named or list(COMMANDS))(prog_name="rasa-nlg")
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
