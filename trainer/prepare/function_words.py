"""Reads function_words.yml, which recombination and the checks on drafts share."""

from functools import cache
from pathlib import Path
from typing import Any

from rasa_neural_nlg.bot.yaml_file import read_yaml


@cache
def function_words() -> dict[str, dict[str, Any]]:
    """By language, then by class of word."""
    return read_yaml(Path(__file__).with_name("function_words.yml"))


def negators(language: str) -> frozenset[str]:
    """Words that each make one negation. So French "pas" is among them, and "ne" is not."""
    return frozenset(function_words().get(language, {}).get("negator", "").split())
