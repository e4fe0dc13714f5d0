"""nlg.proposals.yml keeps what its owner wrote and decided, and `approve` steps through it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import answered, rasa_nlg, write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.bot.proposals import NEW_RESPONSES, Status
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.drafts.draft import Draft
from rasa_neural_nlg.trainer.drafts.ledger import Ledger, updating
from rasa_neural_nlg.trainer.drafts.yaml_edits import edited

DOMAIN = {"responses": {"utter_a": [{"text": "Off to {port}."}], "utter_b": [{"text": "Bye."}]}}


@pytest.fixture
def folder(tmp_path):
    return write_bot(tmp_path, {"domain.yml": DOMAIN})


def draft(text, count=1, response="utter_a", **more):
    return Draft(response, text, "llm", count=count, **more)


def propose(folder, *drafts, status=Status.WAITING):
    with updating(folder) as ledger:
        return ledger.propose(drafts, status)


def statuses(folder):
    return {each.fields["text"]: each.status.value for each in Ledger(folder).proposals}


def trained(folder):
    return [each.text for each in load_bot(folder).responses["utter_a"].scripts[0].examples]


def approve(folder, keys):
    return answered(["approve", folder], keys)


LAYOUTS = [
    "# mine\nproposals:\n  utter_a:  # ports\n    - text: To {port}!  # ok\n      status: Approved\n# end",
    "proposals:\n  utter_a:\n  - {text: 'To {port}!', status: approved}  # flow\n\n\n  utter_b:  # later\n",
    "\ufeffproposals:\r\n  utter_a:\r\n    - status: approved\r\n"
    "      text: |-\r\n        To {port}!\r\n\r\n# é\r\n",
    '{"proposals": {"utter_a": [{"text": "To {port}!", "status": "approved",},], "utter_b": []}}  # JSON',
    '---\nproposals:\n  utter_b: [{text: "\\ud83d\\ude00 😀", count: }]\n  utter_a:\n'
    "    - text: To {port}!\n      status: approved\n      count:\n...\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_new_proposals_join_any_layout_and_remove_no_character(folder, layout):
    path = write_bot(folder, {"nlg.proposals.yml": layout}) / "nlg.proposals.yml"
    propose(folder, draft("To {port}!", 9), draft("For {port}."), draft("Ciao.", response="utter_b"))
    assert statuses(folder).items() >= {"To {port}!": "approved", "For {port}.": "waiting"}.items()
    assert trained(folder) == ["Off to {port}.", "To {port}!"]
    after = iter(path.read_bytes().decode())
    assert all(character in after for character in layout.lstrip("\ufeff").replace("[]", ""))


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8")))
def test_any_text_is_written_so_that_it_reads_back(text):
    written = edited(edited("", {"a": [{"text": text}]}), {"a": [{"text": text}]})
    assert [each["text"] for each in yaml.load(written, yaml.BaseLoader)["a"]] == [text, text]


def test_a_rejected_or_edited_draft_does_not_come_back(folder):
    drafts = [draft("To {port}!"), draft("For {port}.")]
    propose(folder, *drafts)
    path = folder / "nlg.proposals.yml"
    path.write_text(
        path.read_text().replace("status: waiting", "status: rejected", 1).replace("For", "Toward")
    )
    assert propose(folder, *drafts, draft("TO  {port}!"), status=Status.APPROVED) == []
    assert statuses(folder)["To {port}!"] == "rejected"
    assert trained(folder) == ["Off to {port}.", "Toward {port}."]


def test_writers_at_the_same_time_lose_nothing(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: propose(folder, draft(f"{'Go ' * n}{{port}}")), range(12)))
    assert len(statuses(folder)) == 12


def test_an_interruption_leaves_the_file_as_it_was(folder):
    propose(folder, draft("To {port}!"))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(KeyboardInterrupt), updating(folder) as ledger:
        ledger.propose([draft("For {port}.")])
        raise KeyboardInterrupt
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{text: Hi, status: aproved}", "yml:3: unknown status 'aproved'. Did you mean 'approved'?"),
        ("{text: Hi, status: true}", "Use one of: waiting, approved, rejected"),
        ("{text: Hi, Status: approved}", "Did you mean 'status'?"),
        ("{text: Hi, count: many}", "'count' is a whole number"),
        ("Hi", "a proposal needs keys"),
        ("{text: 'Hi {', status: approved}", "a brace has no partner"),
    ],
)
def test_a_slip_in_the_file_is_named_with_its_line(folder, entry, message):
    write_bot(folder, {"nlg.proposals.yml": f"proposals:\n  utter_a:\n    - {entry}\n"})
    with pytest.raises(UserError) as error:
        load_bot(folder)
    assert message in str(error.value)


def test_approve_shows_the_most_used_first_beside_the_template_and_saves_each_answer(folder):
    texts = ["Last {port}", "Skip {port}", "Edit {port}", "No {port}", "Yes {port}"]
    propose(folder, *(draft(text, count) for count, text in enumerate(texts, 1)))
    shown = approve(folder, "y\nn\ne\nOn to {prot}\ny\ne\nOn to {port}\ny\nwhat\ns\n")
    assert "said 5 times)\n  template  Off to {port}.\n  proposal  Yes {port}" in shown
    assert "utter_a has no slot {prot}" in shown
    assert "Approved 2 and rejected 1." in shown
    assert list(statuses(folder).values()) == ["waiting", "waiting", "approved", "rejected", "approved"]
    assert trained(folder) == ["Off to {port}.", "On to {port}", "Yes {port}"]


def test_approve_all_leaves_what_no_longer_fits_the_project(folder):
    propose(folder, draft("To {port}!"), draft("To {port} for 9."), draft("Hi", response="utter_gone"))
    assert "no response utter_gone" in rasa_nlg("approve", folder, "--all").stdout
    assert list(statuses(folder).values()) == ["approved", "waiting", "waiting"]


def test_an_approved_new_response_is_printed_for_the_domain(folder):
    propose(folder, draft("You owe {value}.", response="utter_owed", section=NEW_RESPONSES))
    printed = yaml.safe_load(approve(folder, "y\n").partition("the values:\n")[2])
    assert printed == {"responses": {"utter_owed": [{"text": "You owe {value}."}]}}
