"""Undo puts the files back as they were, and never overrules a change that someone else made."""

import pytest

from harness import write_bot
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.bot.proposals import Status
from rasa_neural_nlg.trainer.drafts.ledger import UNREAD_FILE, Ledger
from rasa_neural_nlg.trainer.drafts.session import Session
from rasa_neural_nlg.trainer.sources.project import read_evidence

FILE = "nlg.proposals.yml"
DOMAIN = {"responses": {"utter_a": [{"text": "Off to {port}."}]}}
WAITING = """\
proposals:
  utter_a:  # mine
    - text: "To {port}!"
      origin: conversations
      status: waiting
"""
EXAMPLES = {"nlg": {"utter_a": {"examples": ["We sail to {port}. It takes {hours}. It costs {fare}."]}}}


def session_of(folder, files):
    bot = load_bot(write_bot(folder, {"domain.yml": DOMAIN, **files}))
    return Session(bot, read_evidence(bot))


def entries(folder):
    return [(each.place.path.name, each.fields) for each in Ledger(folder).proposals]


@pytest.mark.parametrize("file", [FILE, UNREAD_FILE])
@pytest.mark.parametrize(
    "answer", [(Status.APPROVED, None), (Status.APPROVED, "For {port}!"), (Status.REJECTED, None)]
)
def test_a_waiting_draft_waits_again_in_its_own_file(tmp_path, file, answer):
    session = session_of(tmp_path, {file: WAITING})
    before, question = entries(tmp_path), session.next_question()
    assert session.decide(question.draft, *answer) and entries(tmp_path) != before
    assert session.undo() and entries(tmp_path) == before
    assert session.next_question() == question and not (session.decided or session.can_undo)
    assert ("{port}" in (tmp_path / FILE).read_text()) is (file == FILE)
    assert session.decide(question.draft, *answer)


@pytest.mark.parametrize("start", ["# mine\n", "proposals:\n"])
def test_every_answer_can_be_undone_in_turn(tmp_path, start):
    session, asked = session_of(tmp_path, {"nlg.yml": EXAMPLES, FILE: start}), []
    for question in session.all_questions():
        asked.append((question, session.standings(), entries(tmp_path)))
        if question.missing:
            session.decide(question.draft, Status.APPROVED, f"Note {{{question.missing[0]}}}.")
        elif len(asked) == 1:
            session.skip(question.draft)
        else:
            session.decide(question.draft, Status.REJECTED)
    assert len(asked) > 2 and session.standings() != asked[0][1]
    for expected in reversed(asked):
        assert session.undo()
        assert (session.next_question(), session.standings(), entries(tmp_path)) == expected


def test_a_decision_that_was_changed_in_the_file_stays(tmp_path):
    session = session_of(tmp_path, {FILE: WAITING})
    session.decide(session.next_question().draft, Status.APPROVED)
    changed = (tmp_path / FILE).read_text().replace("approved", "rejected")
    write_bot(tmp_path, {FILE: changed})
    assert not session.undo() and (tmp_path / FILE).read_text() == changed


def test_looking_ahead_decides_nothing_and_finds_the_same_question(tmp_path):
    ahead, plain = (session_of(tmp_path / name, {"nlg.yml": EXAMPLES}) for name in "ab")
    question = ahead.next_question()
    for is_approved in (True, False):
        ahead.look_ahead(question.draft, is_approved)
    assert ahead.next_question() is question and ahead.standings() == plain.standings()
    assert not (tmp_path / "a" / FILE).exists()
    for each in (ahead, plain):
        each.decide(each.next_question().draft, Status.REJECTED)
    assert ahead.next_question().draft.id == plain.next_question().draft.id != question.draft.id
