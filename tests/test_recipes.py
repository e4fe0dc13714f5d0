"""Each recipe in the manual gives the replies that it shows."""

import re
import shlex

import pytest
import yaml
from typer.testing import CliRunner

from harness import ROOT, check, write_bot
from rasa_neural_nlg.cli.main import build_app

PAGE = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"(?s)## ([^\n]+)\n\n```yaml\n(.*?)```\n\n```console\n(.*?)```", PAGE)


def test_no_recipe_is_passed_over():
    assert len(RECIPES) == PAGE.count("```yaml") > 5


@pytest.mark.parametrize(("problem", "settings", "session"), RECIPES, ids=[each[0] for each in RECIPES])
def test_a_recipe_says_what_it_shows(problem, settings, session, tmp_path, monkeypatch):
    runs = [run.split("\n", 1) for run in session.split("$ rasa-nlg ")[1:]]
    commands = [shlex.split(command) for command, _ in runs]
    slots = {word.partition("=")[0] for words in commands for word in words if re.match(r"\w+=", word)}
    domain = {"actions": [words[1] for words in commands], "slots": {slot: {"type": "any"} for slot in slots}}
    monkeypatch.chdir(write_bot(tmp_path, {"domain.yml": yaml.safe_dump(domain), "nlg.yml": settings}))
    for words, (_, shown) in zip(commands, runs, strict=True):
        assert CliRunner().invoke(build_app(["say"]), words).stdout.replace("\xa0", " ") == shown
    assert [each for each in check(tmp_path).findings if each.is_certain] == []
