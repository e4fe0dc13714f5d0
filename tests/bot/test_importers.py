"""Responses and stories are found where Rasa finds them. Real Rasa reads the same projects."""

import json

import pytest

from harness import run, write_bot
from rasa_neural_nlg.bot.domain import domain_files, read_domain
from rasa_neural_nlg.bot.stories import read_training_data
from rasa_neural_nlg.bot.yaml_file import read_yaml
from rasa_neural_nlg.errors import UserError

MULTI = {"importers": [{"name": "MultiProjectImporter"}]}
ESCAPES = r"""
responses:
  utter_plain:
    - text: Caf\u00e9 \ud83d\ude00 \U0001F600
  utter_single:
    - text: 'Caf\u00e9\n \\u00e9'
  utter_double:
    - text: "Caf\u00e9 \\u00e9"
  utter_block:
    - text: |-
        Caf\u00e9
"""


def says(**texts):
    return {"responses": {f"utter_{name}": [{"text": text}] for name, text in texts.items()}}


def story(action):
    return {"stories": [{"story": action, "steps": [{"intent": "hi"}, {"action": action}]}]}


# Each project's files, its links, what follows -d, and the texts and the stories' actions to be found.
PROJECTS = {
    "links": (
        {"domain/a.yml": says(a="A"), "common/b.yml": says(b="B"), "faq/c.yml": says(c="C")}
        | {"faq/stories.yml": story("utter_c"), "data/empty.yml": ""},
        {"domain/linked": "../common", "data/linked": "../faq"},
        None,
        ({"a": "A", "b": "B", "c": "C"}, ["utter_c"]),
    ),
    "imports": (
        {
            "config.yml": MULTI | {"imports": ["skills/pay", "skills/gone"]},
            "domain.yml": says(a="own"),
            "skills/pay/config.yml": {"imports": ["../card"]},
            "skills/pay/domain.yml": says(b="B"),
            "skills/pay/data/responses.yml": says(a="imported"),
            "skills/pay/tests/test_stories.yml": story("utter_b"),
            "skills/card/config.yml": {"imports": ["../pay"]},
            "skills/card/any/name.yaml": says(c="C"),
            "skills/card/data/stories.yml": story("utter_c"),
            "skills/unused/domain.yml": says(d="D"),
        },
        {},
        None,
        ({"a": "own", "b": "B", "c": "C"}, ["utter_c"]),
    ),
    "only imports": (
        {"config.yml": MULTI | {"imports": ["pay"]}, "pay/domain.yml": says(b="B")},
        {},
        None,
        ({"b": "B"}, []),
    ),
    "imports without their importer": (
        {"config.yml": {"imports": ["pay"]}, "domain.yml": says(a="A"), "pay/domain.yml": says(b="B")},
        {},
        None,
        ({"a": "A"}, []),
    ),
    "-d file": ({"domain.yml": says(a="A"), "nl.yml": says(b="B")}, {}, "nl.yml", ({"b": "B"}, [])),
    "-d folder": (
        {"parts/z.yml": says(a="top"), "parts/a/a.yml": says(a="deep", b="B"), "data/c.yml": says(c="C")},
        {},
        "parts",
        ({"a": "top", "b": "B", "c": "C"}, []),
    ),
    "other YAML": (
        {
            "domain/a.yml": says(a="A"),
            "domain/list.yml": "- name: x\n  actions: []\n",
            "domain/text.yml": "some notes\n",
            "domain/two.yml": "a: 1\n---\nb: 2\n",
            "domain/chart.yml": "image: {{ .Values.image }}\n",
            "data/list.yml": "- canned responses\n",
        },
        {},
        None,
        ({"a": "A"}, []),
    ),
    "twice in data": (
        {"domain.yml": says(a="domain"), "data/a.yml": says(a="first"), "data/b.yml": says(a="last")},
        {},
        None,
        ({"a": "last"}, []),
    ),
    "escapes": (
        {"domain.yml": ESCAPES},
        {},
        None,
        ({"plain": "Café 😀 😀", "single": r"Café\n \\u00e9", "double": r"Café \u00e9", "block": "Café"}, []),
    ),
    "escapes beside an accent": (
        {"domain.yml": "responses:\n  utter_a:\n    - text: Caf\\u00e9 é\n"},
        {},
        None,
        ({"a": r"Caf\u00e9 é"}, []),
    ),
}
ASK_RASA = """
import json, os, sys
from rasa.shared.importers.importer import TrainingDataImporter
found = []
for folder, domain in json.loads(sys.argv[1]):
    os.chdir(folder)
    domain = domain or next(filter(os.path.exists, ["domain.yml", "domain"]), None)
    importer = TrainingDataImporter.load_from_config("config.yml", domain, ["data"])
    texts = {name[6:]: each[0]["text"] for name, each in importer.get_domain().responses.items()}
    found.append([texts, [step.block_name for step in importer.get_stories().story_steps]])
print(json.dumps(found))
"""


def written(name, folder):
    files, links, _, _ = PROJECTS[name]
    write_bot(folder, {"config.yml": {"language": "en"}} | files)
    for link, target in links.items():
        (folder / link).symlink_to(target)
    return folder


def texts(domain):
    return {name.removeprefix("utter_"): each[0].text for name, each in domain.responses.items()}


@pytest.mark.parametrize("name", PROJECTS)
def test_responses_and_stories_are_found_and_watched(name, tmp_path):
    _, _, given, expected = PROJECTS[name]
    given = given and tmp_path / given
    domain = read_domain(written(name, tmp_path), given)
    steps = [each.steps[-1] for each in read_training_data(tmp_path, domain).stories]
    assert (texts(domain), [step.action for step in steps]) == expected
    assert {each[0].place.path for each in domain.responses.values()} <= set(domain_files(tmp_path, given))


def test_rasa_finds_the_same(rasa_python, tmp_path):
    projects = [(str(written(name, tmp_path / name)), PROJECTS[name][2]) for name in PROJECTS]
    found = json.loads(run([rasa_python, "-c", ASK_RASA, json.dumps(projects)]).stdout.splitlines()[-1])
    assert dict(zip(PROJECTS, map(tuple, found), strict=True)) == {k: v[3] for k, v in PROJECTS.items()}


def test_links_that_loop_or_lead_nowhere_do_no_harm(tmp_path):
    written("links", tmp_path)
    for link, target in {"common/back": "../domain", "faq/self": ".", "domain/gone.yml": "nowhere"}.items():
        (tmp_path / link).symlink_to(target)
    domain = read_domain(tmp_path)
    assert texts(domain).keys() == {"a", "b", "c"}
    assert len(read_training_data(tmp_path, domain).stories) == 1


def test_a_broken_part_of_the_domain_is_named_rather_than_lost(tmp_path):
    files = {"domain/a.yml": "responses: {utter_a: [{text: A}]}", "domain/b.yml": "responses:\n  a: ["}
    with pytest.raises(UserError, match=r"b\.yml:\d: broken YAML"):
        read_domain(write_bot(tmp_path, files))


@pytest.mark.parametrize("config", ["config.yml", "skills/pay/config.yml"])
@pytest.mark.parametrize("mistake", [b"imports: [", b"imports: pay", b"imports: [1]", b"\xff"])
def test_a_broken_config_stops_the_load_and_is_still_watched(config, mistake, tmp_path):
    write_bot(written("imports", tmp_path), {config: b"importers: [name: MultiProjectImporter]\n" + mistake})
    assert {tmp_path / config, tmp_path / "domain.yml"} <= set(domain_files(tmp_path))
    with pytest.raises(UserError, match=rf"{config}:\d"):
        read_domain(tmp_path)


def test_a_missing_domain_is_named_and_watched(tmp_path):
    with pytest.raises(UserError, match=r"nl\.yml: no such file or folder"):
        read_domain(written("links", tmp_path), tmp_path / "nl.yml")
    assert tmp_path / "nl.yml" in domain_files(tmp_path, tmp_path / "nl.yml")


def test_an_imported_projects_virtual_environment_is_not_listed(tmp_path):
    write_bot(written("only imports", tmp_path), {"pay/env/pyvenv.cfg": "", "pay/env/lib/d.yml": says(d="D")})
    assert texts(read_domain(tmp_path)) == {"b": "B"}


def test_a_backslash_stays_where_it_starts_no_escape_and_in_our_own_files(tmp_path):
    write_bot(tmp_path, {"domain.yml": says(a=r"C:\users"), "nlg.yml": r"a: Caf\u00e9 \[[ \|"})
    assert texts(read_domain(tmp_path)) == {"a": r"C:\users"}
    assert read_yaml(tmp_path / "nlg.yml", expand_variables=False) == {"a": r"Caf\u00e9 \[[ \|"}
