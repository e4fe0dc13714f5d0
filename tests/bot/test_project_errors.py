"""A mistake in a project gets one short message with the file, the line and the fix, and breaks nothing."""

import shutil

import pytest

from harness import copy_bot, free_port, rasa_nlg, write_bot

DOMAIN = """\
responses:
  utter_offer:
    - text: "{name} is open."
"""

# The files, where the mistake is, and words of the fix.
MISTAKES = {
    "broken domain": (
        {"domain.yml": DOMAIN + "  utter_bye:\n    - text: Note: we are shut\n"},
        "domain.yml:5:",
        "put quotes around",
    ),
    "tab in the domain": ({"domain.yml": DOMAIN + "\tutter_bye: []\n"}, "domain.yml:4:", "with a tab"),
    "pasted with its fence": ({"nlg.yml": "```yaml\nnlg: {}\n```\n"}, "nlg.yml:1:", "Markdown fence"),
    "no-break space": (
        {"nlg.yml": "nlg:\n  utter_offer:\n    join:\u00a0false\n    examples: []\n"},
        "nlg.yml:3:",
        "no-break space",
    ),
    "broken nlg.yml": (
        {"nlg.yml": "nlg:\n  utter_offer:\n    examples:\n      - {name} is shut.\n"},
        "nlg.yml:4:",
        "quotes",
    ),
    "unknown key": (
        {"nlg.yml": "nlg:\n  utter_offer:\n    exampels: []\n"},
        "nlg.yml:3:",
        "Did you mean 'examples'?",
    ),
    "unknown section": ({"nlg.yml": "nlg: {}\nwording: {}\n"}, "nlg.yml:2:", "Use one of: nlg, slots"),
    "unknown response": (
        {"nlg.yml": "nlg:\n  utter_ofer:\n    verbatim: true\n"},
        "nlg.yml:2:",
        "Did you mean 'utter_offer'?",
    ),
    "slot outside the act": (
        {"nlg.yml": 'nlg:\n  utter_offer:\n    act: offer(name)\n    examples:\n      - "Try {nmae}."\n'},
        "nlg.yml:5:",
        "fix its spelling",
    ),
    "not UTF-8": (
        {"domain.yml": DOMAIN.replace("open", "geöffnet").encode("cp1252")},
        "domain.yml:3:",
        "Save the file as UTF-8",
    ),
}


def refusal(command, bot, *flags):
    """The message with which the command stops."""
    words = {"train": [], "serve": ["--port", free_port()], "say": ["utter_offer"]}[command]
    done = rasa_nlg(command, bot, *words, *flags, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: ") and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def trained_bot(example_bot, tmp_path):
    return shutil.copytree(example_bot, tmp_path / "bot")


@pytest.mark.parametrize("command", ["train", "serve", "say"])
def test_a_missing_folder_is_named(command, tmp_path):
    message = refusal(command, tmp_path / "nowhere")
    assert f"{tmp_path / 'nowhere'}: no such folder" in message and "Rasa project" in message
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.parametrize("command", ["train", "serve"])
@pytest.mark.parametrize(
    ("files", "cause"), [({}, "no domain.yml"), ({"domain.yml": "intents: [greet]\n"}, "has no responses")]
)
def test_a_folder_with_nothing_to_say_is_refused(command, files, cause, tmp_path):
    message = refusal(command, write_bot(tmp_path, files))
    assert str(tmp_path) in message and cause in message


@pytest.mark.parametrize("command", ["train", "serve"])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_a_file_is_named_with_its_line_and_its_fix(command, mistake, tmp_path):
    files, place, fix = MISTAKES[mistake]
    message = refusal(command, write_bot(tmp_path, {"domain.yml": DOMAIN} | files))
    assert f"{tmp_path}/{place}" in message and fix in message


@pytest.mark.parametrize("file", ["domain.yml", "nlg.yml", "data/stories.yml"])
def test_training_that_fails_leaves_the_previous_model_whole(file, trained_bot):
    before = contents(trained_bot / "models")
    lines = (trained_bot / file).read_text().splitlines()
    (trained_bot / file).write_text("\n".join([*lines, "broken: one: two"]))
    assert f"{file}:{len(lines) + 1}:" in refusal("train", trained_bot)
    assert before and contents(trained_bot / "models") == before


def test_training_never_replaces_a_folder_that_is_not_a_model(example_bot, tmp_path):
    bot = copy_bot(example_bot, tmp_path / "bot")
    before = contents(bot)
    message = refusal("train", bot, "--out", bot / "data")
    assert str(bot / "data") in message and "--out" in message
    assert contents(bot) == before


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:40]),
    "overwritten": lambda path: path.write_bytes(b"\xff" * path.stat().st_size),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["nlg-model.json", "spec*.json", "step*.onnx"])
def test_a_damaged_model_is_named_with_the_way_to_rebuild_it(pattern, damage, trained_bot):
    model = trained_bot / "models" / "nlg"
    (part,) = model.glob(pattern)
    DAMAGE[damage](part)
    message = refusal("serve", trained_bot)
    assert str(part if part.exists() else model) in message and "rasa-nlg train" in message


def test_a_model_that_is_asked_for_by_name_must_exist(example_bot, tmp_path):
    message = refusal("serve", example_bot, "--model", tmp_path / "nowhere")
    assert str(tmp_path / "nowhere") in message and "rasa-nlg train" in message
