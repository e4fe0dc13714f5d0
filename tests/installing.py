"""Installs the working tree into new environments."""

import shutil
import sys

from harness import ROOT, run


def copy_source(folder):
    """A build leaves files beside its source, so it gets a copy."""
    for name in ("rasa_neural_nlg", "trainer", "example_bot"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".rasa"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def plain_install(python, resolution, folder):
    """The interpreter of a new environment with the package and no extra, and so no torch."""
    uv, source, own = [sys.executable, "-m", "uv", "--quiet"], copy_source(folder / "source"), folder / "venv"
    run([*uv, "venv", "--python", python, own])
    run([*uv, "pip", "install", "--python", own, "--resolution", resolution, source])
    return own / "bin" / "python"
