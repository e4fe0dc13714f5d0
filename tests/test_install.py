"""The package works outside the checkout, installed from a wheel and from a git URL alike."""

import sys
import venv
from pathlib import Path

import pytest

from harness import EXAMPLE_BOT, free_port, request_json, run, running, write_bot
from installing import copy_source
from serving import copy_with_model

TINY_BOT = {
    "domain.yml": {"responses": {"utter_offer": [{"text": "{name} is in {town}."}]}},
    "nlg.yml": {"nlg": {"utter_offer": {"examples": ["Try {name}.", "Try {name}, which is in {town}."]}}},
}
LEFTOVERS = ["models/nlg/nlg-model.json", "models/rasa.tar.gz", ".rasa/cache/cache.db", "results/report.json"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the working tree, with the leftovers of training in its example bot."""
    folder = copy_source(tmp_path_factory.mktemp("source"))
    write_bot(folder / "example_bot", dict.fromkeys(LEFTOVERS, "left over"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "--message", "Copy the working tree"]):
        run([*git, *words], cwd=folder)
    return folder


def install(requirement, folder):
    """A new environment with the package, which borrows this one's libraries rather than fetch them again."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    # A folder that a .pth file names is not searched for more .pth files, so the editable install stays out.
    (libraries,) = folder.glob("lib/python*/site-packages")
    (libraries / "borrowed.pth").write_text("\n".join(p for p in sys.path if p.endswith("-packages")))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run([python, "-m", "pip", "install", *offline, requirement], cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    # By default this builds the wheel from a source distribution, and so tries that too.
    run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", source], cwd=folder)
    return install(*folder.glob("dist/*.whl"), folder / "venv")


@pytest.fixture(scope="module")
def from_git(source, tmp_path_factory):
    return install(f"git+{source.as_uri()}", tmp_path_factory.mktemp("git") / "venv")


@pytest.fixture(params=["from_wheel", "from_git"])
def environment(request):
    return request.getfixturevalue(request.param)


def files_in(folder, skipped=()):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if not {"__pycache__", *skipped} & set(path.parts)}


def test_all_of_the_source_is_installed_and_no_leftover(environment, source, tmp_path):
    where = "import rasa_neural_nlg; print(*rasa_neural_nlg.__path__)"
    package = Path(run([environment / "bin" / "python", "-c", where], cwd=tmp_path).stdout.strip())
    assert package.is_relative_to(environment)
    assert files_in(package, ["trainer", "example_bot"]) == files_in(source / "rasa_neural_nlg")
    assert files_in(package / "trainer") == files_in(source / "trainer")
    assert files_in(package / "example_bot") == files_in(EXAMPLE_BOT, ["models", ".rasa", "results"])


def test_a_bot_is_trained_and_then_served_without_torch(environment, tmp_path):
    command, port = environment / "bin" / "rasa-nlg", free_port()
    run([command, "train"], cwd=write_bot(tmp_path / "trained", TINY_BOT))
    bot = copy_with_model(tmp_path / "trained", tmp_path)
    request = {
        "response": "utter_offer",
        "arguments": {"name": "Baan Dao", "town": None},
        "channel": {"name": "collector"},
        "tracker": {"sender_id": "tester", "slots": {}, "events": []},
    }
    list_imports = {"PYTHONPROFILEIMPORTTIME": "1"}
    with running([command, "serve", "--port", port], port, cwd=bot, env=list_imports) as server:
        reply = request_json(f"{server.url}/nlg", request)
        imported = {line.rpartition("|")[2].strip() for line in server.log.splitlines()}
    assert reply == {"text": "Try Baan Dao.", "neural_nlg": {"source": "model"}}
    assert "onnxruntime" in imported
    assert not imported & {"torch", "onnx", "safetensors", "sacrebleu", "rasa"}


def test_the_demo_runs_and_leaves_nothing_behind(environment, tmp_path):
    before = files_in(environment)
    shown = run([environment / "bin" / "rasa-nlg", "demo"], cwd=tmp_path, env={"COLUMNS": "110"}).stdout
    assert "Golden Galangal" in shown and " model" in shown
    assert files_in(environment) == before and not files_in(tmp_path)
