"""Asks an author about the drafts, in the terminal."""

import json
from collections.abc import Iterator
from dataclasses import replace

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import EXAMPLES, NEW_RESPONSES, Status
from rasa_neural_nlg.compose.composer import Allowed
from rasa_neural_nlg.compose.edits import edits_between
from rasa_neural_nlg.language.fill import fill

from .draft import Draft, Values
from .ledger import Ledger
from .questions import Question
from .report import counted
from .session import Session

_QUESTION = "  approve? [y]es, [n]o, [e]dit, [s]kip, [q]uit: "
_SENTENCE = "  your sentence, or [s]kip, [q]uit: "
_DECISIONS = {"y": Status.APPROVED, "yes": Status.APPROVED, "n": Status.REJECTED, "no": Status.REJECTED}
_Row = tuple[str, str]


def step_through(session: Session) -> list[str]:
    """Returns the lines to end with."""
    asked = 0
    for asked, question in enumerate(session.all_questions(), 1):
        _show(session, question, asked)
        try:
            decision = (
                _ask_for_sentence(session, question.draft)
                if question.missing
                else _ask(session, question.draft)
            )
        except (EOFError, KeyboardInterrupt):
            return ["", *session.standings()]
        if decision is None:
            session.skip(question.draft)
        elif not session.decide(question.draft, *decision):
            print("  not saved: this proposal was changed in the file meanwhile.")
    closing = (
        "\nThe remaining drafts add little."
        if asked
        else "No draft would add much. 'rasa-nlg import' and 'rasa-nlg suggest' draft other wordings."
    )
    return [closing, *session.standings(), *session.parser_notes()]


def _show(session: Session, question: Question, number: int) -> None:
    draft, gain = question.draft, question.gain
    if draft.of or question.missing:
        standing = session.questions[draft.response].standing
        total = len(standing.combinations)
        completes = f", completes {gain.completed}" * (gain.completed > 0)
        together = f" with {counted(len(question.helpers), 'more edit')}" * bool(question.helpers)
        note = f"{standing.in_full} of {total} combinations in full; this helps {gain.helped}"
        note += completes + together
        rows = [*_explanation(question), *_before_and_after(session, question)]
    else:
        note = f"from {draft.origin}" + f", said {counted(draft.count, 'time')}" * bool(draft.count)
        response = session.bot.responses.get(draft.response) if draft.section == EXAMPLES else None
        rows = [
            ("template", each.text) for each in (response.variations if response else ()) if each.is_plain
        ][:3]
        rows += [("proposal", draft.text), *[("only for", _values(draft.values))] * bool(draft.values)]
    print(f"\n{number}. {'new response ' * (draft.section == NEW_RESPONSES)}{draft.response} ({note})")
    for label, text in [*rows, *[("only when", str(draft.when))] * bool(draft.when)]:
        print(f"  {label:<10}" + f"\n{'':12}".join(text.splitlines()))


def _values(values: Values) -> str:
    return ", ".join(f"{slot} = {key}" for slot, key in values)


def _explanation(question: Question) -> Iterator[_Row]:
    draft = question.draft
    if question.missing:
        slot, key = question.missing
        what = f"{{{slot}}}" if key == ANY else f"in words that {slot} is {key}"
        yield (
            "missing",
            f"Write a sentence that says {what}."
            + (" It is added after others." if draft.only_follows else " It is a whole reply."),
        )
    if not (of := draft.of):
        return
    if edits := edits_between(of.text, draft.text):
        (_, tests), *others = edits[0].alternatives
        yield "draft", draft.text
        if others:
            yield "asks", f"Are the words before the | right for {_values(tests)}?"
        elif tests:
            yield (
                "asks",
                f"Do the words in [[ ]] say {_values(tests)}, and is the rest true for any value?",
            )
        else:
            yield "asks", "Is it still true and well formed without the words in [[ ]]?"
        if still := tuple(claim for claim in of.values if claim not in tests):
            yield "only for", _values(still)
        return
    yield from (("example", of.text + f"  ({_values(of.values)})" * bool(of.values)), ("draft", draft.text))
    where = (
        "stand without the rest"
        if of.text.startswith(draft.text)
        else "follow any of this response's sentences"
    )
    freed = [slot for slot, key in of.values if (slot, key) not in draft.values]
    says = f", and does it say {_values(draft.values)}" * bool(draft.values)
    yield "asks", f"May it {where}" + f", whatever {' and '.join(freed)} may be" * bool(freed) + f"{says}?"


def _before_and_after(session: Session, question: Question) -> Iterator[_Row]:
    standing = session.questions[question.draft.response].standing
    _, act, values = standing.combinations[at := question.gain.best]

    def text(reply: Allowed) -> str:
        said = next(
            (fill(wording, values, session.bot.settings.style) for wording in reply.costs), "(no reply)"
        )
        return said + f"  (not said: {', '.join(reply.unsaid)})" * bool(reply.costs and reply.unsaid)

    worded = tuple(claim for claim in standing.combinations[at].script.composer.held(act) if claim[1] != ANY)
    yield from [("with", _values(worded))] * bool(worded)
    yield "before", text(standing.replies[at])
    if not question.missing:
        yield "after", text(standing.replies_with([*question.helpers, question.draft.example()])[at])


def _ask(session: Session, draft: Draft) -> tuple[Status, str | None] | None:
    """The decision, and the text if it was edited. None skips."""
    text = None
    while (answer := input(_QUESTION).strip().lower()) not in ("s", "skip"):
        if answer in ("q", "quit"):
            raise EOFError
        if answer in ("e", "edit"):
            text = input("  new text: ").strip() or text
        elif _DECISIONS.get(answer) is Status.REJECTED:
            return Status.REJECTED, None
        elif answer in _DECISIONS:
            if not (problem := session.objection(replace(draft, text=text or draft.text))):
                return Status.APPROVED, text
            print(f"  cannot approve: {problem}")
    return None


def _ask_for_sentence(session: Session, draft: Draft) -> tuple[Status, str] | None:
    while (text := input(_SENTENCE).strip()).lower() not in ("", "s", "skip", "n", "no"):
        if text.lower() in ("q", "quit"):
            raise EOFError
        if not (problem := session.objection_to_sentence(draft, text)):
            return Status.APPROVED, text
        print(f"  cannot use it: {problem}")
    return None


def domain_additions(bot: Bot) -> list[str]:
    """The approved new responses that the domain still lacks, as YAML."""
    return [
        f"  {each.response}:\n    - text: {json.dumps(each.fields.get('text'), ensure_ascii=False)}"
        for each in Ledger(bot.folder).proposals
        if (each.section, each.status) == (NEW_RESPONSES, Status.APPROVED)
        and each.response not in bot.responses
    ]
