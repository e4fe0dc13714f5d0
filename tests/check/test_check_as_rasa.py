"""`check` calls an error what Rasa gets wrong or refuses, and nothing that Rasa takes."""

import json
import tarfile

import pytest

from harness import check, write_bot
from rasa_neural_nlg.bot.archive import read_archive
from rasa_neural_nlg.check.refusals import check_refusals

SLOTS = {name: {"type": "any", "initial_value": 1, "mappings": []} for name in ("city", "parcel")}
SLOTS["floor"] = {"type": "float", "initial_value": 1, "mappings": []}


def checked(folder, variation, files=(), steps=("utter_it",), actions=()):
    domain = {"responses": {"utter_it": [variation]}, "slots": SLOTS, "actions": list(actions)}
    stories = {"stories": [{"steps": [{"intent": "hi"}, *({"action": name} for name in steps)]}]}
    report = check(write_bot(folder, {"domain.yml": domain, "data/stories.yml": stories, **dict(files)}))
    return [str(each).replace(f"{folder}/", "") for each in report.findings], report.unread


def action(name, body):
    return (
        f'class {name}(Action):\n    def name(self):\n        return "action_it"\n'
        f"    def run(self, dispatcher, tracker, domain):\n        {body}\n"
    )


@pytest.mark.parametrize("actions", [[], ["action_without_source"]])
@pytest.mark.parametrize("text", ["Name it report_{year}.csv.", "Type {year} for the year."])
def test_braces_that_rasa_sends_as_they_stand_are_only_a_warning(tmp_path, text, actions):
    (finding,), _ = checked(tmp_path, {"text": text}, actions=actions)
    assert "warning: nothing supplies {year}" in finding and "If the braces are meant, double them" in finding


@pytest.mark.parametrize(
    "text", ["In {city}: report_{year}.csv", "In {citty}.", "In {floor.name}.", "{ city }"]
)
def test_braces_that_keep_a_slot_from_being_said_are_an_error(tmp_path, text):
    (finding,), _ = checked(tmp_path, {"text": text})
    assert "error: nothing supplies" in finding and "double" not in finding


@pytest.mark.parametrize(
    "text", ["Name it report_{{year}}.csv.", "It is at {parcel][depot}.", "At {parcel.depot}."]
)
def test_braces_that_are_resolved_are_no_finding(tmp_path, text):
    assert checked(tmp_path, {"text": text}) == ([], [])


def test_an_action_that_is_defined_twice_has_a_source_and_either_may_run(tmp_path):
    files = {
        "actions/new.py": action("New", 'dispatcher.utter_message(response="utter_it", fee=1)'),
        "actions/old.py": action("Old", 'dispatcher.utter_message(response="utter_it")'),
    }
    (twice, lacking), unread = checked(
        tmp_path, {"text": "It is {fee}."}, files, ["action_it"], ["action_it"]
    )
    assert unread == []
    assert twice.startswith("actions/old.py:1: warning: action_it is also defined at actions/new.py:1")
    assert lacking.startswith("actions/old.py:5: warning: this call does not supply {fee}")


def test_a_subclass_may_replace_an_action_from_a_linked_folder(tmp_path):
    files = {"common/base.py": action("Base", "return []"), "actions/own.py": "class Own(Base):\n    pass\n"}
    (write_bot(tmp_path, files) / "actions" / "common").symlink_to("../common")
    assert checked(tmp_path, {"text": "Hi."}, actions=["action_it"]) == ([], [])


def test_rephrase_is_an_error_only_in_the_projects_own_responses(tmp_path):
    assert checked(tmp_path, {"text": "Hi.", "metadata": {"rephrase": False}})[0] == []
    variation = {"text": "Hi.", "metadata": {"rephrase": True}}
    (finding,), _ = checked(tmp_path, variation)
    assert finding.startswith("domain.yml:5: error: Rasa Pro refuses 'rephrase' in utter_it")
    write_bot(tmp_path, {"metadata.json": json.dumps({"domain": {"responses": {"utter_it": [variation]}}})})
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "metadata.json", "metadata.json")
    assert list(check_refusals(read_archive(tmp_path / "model.tar.gz")[0])) == []
