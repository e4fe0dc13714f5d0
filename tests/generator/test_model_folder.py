import json
from pathlib import Path

import pytest
import yaml
from msgspec import structs

from harness import DATA, answered, copy_bot, rasa_nlg, write_bot
from rasa_neural_nlg import Model
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.folder import MANIFEST, read_folder, write_folder
from rasa_neural_nlg.responder import Request, Responder

FORMAT_1, FORMAT_2 = (DATA / f"format-{number}" for number in (1, 2))
"""Written by commits cdfad27, 70fa089 and 5252b15, with their sentences. Never regenerate these."""
RELEASED = [
    (folder / name, expected)
    for folder in (FORMAT_1, FORMAT_2)
    for name, expected in json.loads((folder / "sentences.json").read_text()).items()
]
GREETER = {"domain.yml": 'responses:\n  utter_hi:\n  - text: "Off to {port}?"\n  - text: "{port}, is it?"\n'}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.fixture
def model(example_bot):
    return read_folder(example_bot / "models" / "nlg")


def test_a_seed_repeats_a_model_to_the_byte_and_another_seed_does_not(tmp_path):
    write_bot(tmp_path, GREETER)
    for out, seed in (("a", 3), ("b", 3), ("c", 4)):
        result = rasa_nlg("train", tmp_path, "--out", tmp_path / out, "--seed", seed, "--arch", "nlg-lm")
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")
    assert "chooses among the wordings of (1): utter_hi" in result.stdout and "epoch 1/" in result.stderr
    responder = Responder.load(tmp_path, tmp_path / "a", seed=0)
    messages = [responder.respond(Request("utter_hi", {"port": "Kiel"})).message for _ in range(30)]
    assert {message["text"] for message in messages} == {"Off to Kiel?", "Kiel, is it?"}
    assert {message["neural_nlg"]["source"] for message in messages} == {"model"}


def test_a_bot_with_nothing_to_learn_still_gets_a_model_that_serves(tmp_path):
    write_bot(tmp_path, {"domain.yml": "responses:\n  utter_hi:\n  - text: Hi.\n"})
    assert "Sent as you wrote them (1): utter_hi" in rasa_nlg("train", tmp_path).stdout
    assert Responder.load(tmp_path).respond(Request("utter_hi")).message["text"] == "Hi."


def test_a_folder_that_is_not_a_model_is_left_alone(tmp_path, model):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(UserError, match="not a model folder"):
        write_folder(tmp_path, *model)
    assert contents(tmp_path) == {"thesis.txt": b"mine"}


def test_replacing_a_model_removes_its_old_parts_and_nothing_else(tmp_path, model):
    spec, graphs = model
    write_folder(tmp_path, spec, graphs)
    (tmp_path / "notes.txt").write_text("mine")
    write_folder(tmp_path, structs.replace(spec, language="nl"), graphs)
    listed = json.loads((tmp_path / MANIFEST).read_text())["files"].values()
    assert {file.name for file in tmp_path.iterdir()} == {*listed, MANIFEST, "notes.txt"}
    assert read_folder(tmp_path)[0].language == "nl"


def test_the_folder_holds_a_whole_model_at_every_step_of_a_replacement(tmp_path, model, monkeypatch):
    spec, graphs = model
    write_folder(tmp_path, spec, graphs)
    seen, move = [], Path.replace

    def checked_move(source, target):
        move(source, target)
        seen.append(read_folder(tmp_path)[0].language)

    monkeypatch.setattr(Path, "replace", checked_move)
    write_folder(tmp_path, structs.replace(spec, language="nl"), graphs)
    assert seen == ["en"] * 3 + ["nl"]


@pytest.mark.parametrize("part", ["spec", "encoder", "step", "nlg-model"])
def test_damage_to_any_part_is_named(tmp_path, model, part):
    write_folder(tmp_path, *model)
    (file,) = tmp_path.glob(f"{part}*")
    file.write_bytes(file.read_bytes()[:-2] + b"00")
    with pytest.raises(UserError, match=f"{file.name}.*damaged.*rasa-nlg train"):
        read_folder(tmp_path)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / MANIFEST).write_text('{"format": 99}')
    with pytest.raises(UserError, match="Upgrade"):
        read_folder(tmp_path)


@pytest.mark.parametrize(("folder", "expected"), RELEASED)
def test_a_released_model_folder_says_what_it_said(folder, expected):
    assert Model(folder).generate_batch(expected) == [[text] for text in expected.values()]


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2])
def test_a_released_bots_model_still_fits_its_nlg_yml(folder):
    responder = Responder.load(FORMAT_1 / "bot", folder / "bot-model")
    request = Request("utter_hut", {"hut": "Nest", "beds": 12, "warm": True})
    message = responder.respond(request).message
    assert message["neural_nlg"] == {"source": "model"} and "12 beds" in message["text"]


def test_an_old_models_recombined_sentence_is_never_sent():
    responder = Responder.load(FORMAT_1 / "bot", FORMAT_2 / "bot-model")
    plan = responder.plan(Request("utter_hut", {"hut": "Nest", "view": "the sea", "warm": False}))
    texts = {responder.text(plan, option.wording) for option in plan.options}
    assert texts and texts <= {
        "Nest faces the sea. Nest is not heated.",
        "Nest is not heated. Nest faces the sea.",
    }


def test_released_yaml_files_open_whole(tmp_path):
    bot = copy_bot(FORMAT_2 / "bot", tmp_path / "bot")
    responder = Responder.load(bot)
    proposals = yaml.safe_load((bot / "nlg.proposals.yml").read_text())["proposals"]
    values = {slot: f"{{{slot}}}" for slot in ("name", "address", "bill", "count")}
    for name, entries in proposals.items():
        plan = responder.plan(Request(name, values))
        texts = {responder.text(plan, option.wording) for option in plan.options}
        assert [each["text"] in texts for each in entries] == [
            each["status"] == "approved" for each in entries
        ]
    waiting = [
        each["text"] for entries in proposals.values() for each in entries if each["status"] == "waiting"
    ]
    shown = answered(["approve", bot], "s\n" * 99)
    assert waiting and all(text in shown for text in waiting)
