"""A run that is interrupted and taken up again."""

import json
import subprocess
from dataclasses import replace

import pytest

from harness import RASA_NLG, rasa_nlg
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.folder import holds_model
from rasa_neural_nlg.generator.generator import Generator
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.checkpoint import checkpoint_in
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus


@pytest.fixture
def corpus(tmp_path):
    rows = (
        {"act": f"show(hut=Hut {n}, warm={warm})", "text": f"Hut {n} is {words}{'.!'[n % 3 == 0]}"}
        for n in range(100)
        for warm, words in (("yes", "heated"), ("no", "quite cold"))
    )
    (path := tmp_path / "huts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def train(corpus, out, preset=None, stop_after=None, seed=0, resume=False):
    """Returns the epochs that it ran. Those of the default end in the middle of a pass over the data."""
    dataset, recipe = prepare_corpus(corpus, None, None, preset, 0)
    small = replace(recipe, embedding=8, hidden=8, batch=32, epochs=4, fewest_steps=0, most_steps=14)
    epochs = []

    def report(_, epoch):
        epochs.append(epoch.number)
        if epoch.number == stop_after:
            raise KeyboardInterrupt

    try:
        build_model(dataset, small, out, seed, "cpu", report=report, resume=resume)
    except KeyboardInterrupt:
        assert stop_after
    return epochs


@pytest.mark.parametrize(("preset", "stop_after"), [(None, 1), (None, 4), ("nlg-lm-tv", 2)])
def test_a_resumed_run_gives_the_model_of_an_unbroken_one(corpus, tmp_path, preset, stop_after):
    train(corpus, tmp_path / "unbroken", preset)
    train(corpus, tmp_path / "resumed", preset, stop_after)
    assert not holds_model(tmp_path / "resumed")
    assert train(corpus, tmp_path / "resumed", preset, resume=True) == list(range(stop_after + 1, 5))
    assert files_in(tmp_path / "resumed") == files_in(tmp_path / "unbroken")


def test_another_run_is_refused_and_the_model_in_the_folder_stays(corpus, tmp_path):
    train(corpus, out := tmp_path / "model")
    before = files_in(out)
    train(corpus, out, stop_after=2, seed=1)
    interrupted = files_in(out)
    assert before.items() < interrupted.items()
    assert "Nest" in Generator.load(out).sentences([parse_act("show(hut=Nest)")])[0][0]
    with pytest.raises(UserError, match=r"other settings \(seed 1, not 2\)"):
        train(corpus, out, seed=2, resume=True)
    corpus.write_text(corpus.read_text().replace("quite", "very"))
    with pytest.raises(UserError, match="other data"):
        train(corpus, out, seed=1, resume=True)
    assert files_in(out) == interrupted
    checkpoint_in(out).write_bytes(checkpoint_in(out).read_bytes()[:999])
    with pytest.raises(UserError, match="damaged"):
        train(corpus, out, seed=1, resume=True)


def test_the_command_goes_on_after_it_was_killed(corpus, tmp_path):
    options = ["train", str(corpus), "--hidden", "8", "--epochs", "20", "--device", "cpu", "--out"]
    with subprocess.Popen(
        [*RASA_NLG, *options, tmp_path / "resumed"], stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if "epoch 2/" in line)
        run.kill()
    assert "epoch 2/" not in rasa_nlg(*options, tmp_path / "resumed", "--resume").stderr
    dataset, recipe = prepare_corpus(corpus, None, None, None, 0)
    build_model(dataset, recipe.resized(8, None, 20), tmp_path / "unbroken", device="cpu")
    assert files_in(tmp_path / "resumed") == files_in(tmp_path / "unbroken")
