"""What an author is shown of a question: the edit, what it decides, and replies before and after it."""

from collections.abc import Iterator

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.proposals import EXAMPLES
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.composer import Allowed
from rasa_neural_nlg.compose.edits import Edit, edits_between, with_edits
from rasa_neural_nlg.compose.material import Passage
from rasa_neural_nlg.compose.versions import spellings
from rasa_neural_nlg.language.fill import fill

from .draft import Draft, Values
from .questions import Question
from .ranking import Standing
from .report import counted
from .session import Session

Row = tuple[str, str]
"""A label and its text."""
_ANYWHERE = "is it true and clear after any sentence of this response"


def explained(session: Session, question: Question) -> tuple[str, list[Row]]:
    """A note on why it is asked, and the rows to show."""
    draft, gain = question.draft, question.gain
    when = [("only when", draft.when)] if draft.when else []
    if not (draft.of or question.missing):
        response = session.bot.responses.get(draft.response) if draft.section == EXAMPLES else None
        rows = [
            ("template", each.text) for each in (response.variations if response else ()) if each.is_plain
        ]
        rows = [
            *rows[:3],
            ("proposal", draft.text),
            *[("only for", _values(draft.values))] * bool(draft.values),
        ]
        said = f", said {counted(draft.count, 'time')}" if draft.count else ""
        return f"from {draft.origin}{said}", rows + when
    standing = session.questions[draft.response].standing
    script = standing.combinations[gain.shown[0]].script
    effects = [f"completes {gain.completed}"] * (gain.completed > 0)
    effects += [f"improves {gain.helped - max(gain.completed, 0)}"] * (gain.helped > gain.completed)
    note = f"{standing.in_full} of {len(standing.combinations)} combinations in full"
    note += f"; this {' and '.join(effects) or 'improves some'}"
    if question.helpers:
        note += f", with {counted(len(question.helpers), 'more edit')} of the same example"
    return note, [*_decision(question, script, standing), *when, *_replies(session, question, standing)]


def _values(values: Values) -> str:
    return ", ".join(f"{slot} = {key}" for slot, key in values)


def _decision(question: Question, script: Script, standing: Standing) -> Iterator[Row]:
    draft = question.draft
    if question.missing:
        slot, key = question.missing
        what = f"{{{slot}}}" if key == ANY else f"in words that {slot} = {key}"
        where = "It must be clear after any other sentence." if draft.only_follows else "It is a whole reply."
        yield "missing", f"Write a sentence that says {what}. {where}"
    elif draft.of and (edits := edits_between(draft.of.text, draft.text)):
        yield from _mark(draft, draft.of, edits[0], script, standing)
    elif of := draft.of:
        yield "example", of.text + f"  ({_values(of.values)})" * bool(of.values)
        yield "draft", draft.text
        where = "is it a reply by itself" if of.text.startswith(draft.text) else _ANYWHERE
        freed = " and ".join(slot for slot, key in of.values if (slot, key) not in draft.values)
        says = f", and does it say {_values(draft.values)}" * bool(draft.values)
        yield "asks", f"Without the rest, {where}" + f", whatever {freed} may be" * bool(freed) + f"{says}?"


def _mark(draft: Draft, of: WrittenExample, edit: Edit, script: Script, standing: Standing) -> Iterator[Row]:
    (_, tests), *others = edit.alternatives
    language, own = standing.response.writing.language, Passage(draft.text)

    def shortest(*passages: Passage) -> str:
        return min((str(wording) for each in passages for wording, _ in spellings(each, language)), key=len)

    approved = [
        each.passage
        for each in standing.response.writing.approved
        if each.of and each.of.passage == of.passage
    ]
    versions = [each for each in with_edits(of.passage, [*approved, own]) if edit.mark in each.text]
    yield "draft", draft.text
    if others:
        yield "asks", f"Are the words before the | right for {_values(tests)}?"
    else:
        yield "without", shortest(own)
        if (least := shortest(own, *(each for each in versions if not each.is_part))) != shortest(own):
            yield "shortest", f"{least}  (with the edits that you approved)"
        if tests:
            yield "asks", f"Do the words in [[ ]] say {_values(tests)}, and is the rest true for any value?"
        elif not script.required.isdisjoint(Draft("", edit.mark, "").example().slots):
            yield "asks", f"Without those words it never begins a reply. Then, {_ANYWHERE}?"
        else:
            yield "asks", "Is it still true and well formed without the words in [[ ]]?"
    if still := tuple(claim for each in versions[:1] for claim in each.values if claim[1] != ANY):
        yield "only for", _values(still)


def _replies(session: Session, question: Question, standing: Standing) -> Iterator[Row]:
    """The one that gains most plainly, and then the one that may read worst."""
    shown, example = question.gain.shown, question.draft.example()
    if question.helpers:
        helped = standing.after(*question.helpers).gain([example])
        shown = helped.shown if helped.helped else shown
    first, *others = dict.fromkeys(shown)

    def text(reply: Allowed, at: int) -> str:
        values, style = standing.combinations[at].values, session.bot.settings.style
        said = next((fill(wording, values, style) for wording in reply.costs), "(no reply)")
        return said + f"  (not said: {', '.join(reply.unsaid)})" * bool(reply.costs and reply.unsaid)

    script, act, _ = standing.combinations[first]
    worded = tuple(claim for claim in script.composer.held(act) if claim[1] != ANY)
    yield "before", text(standing.replies[first], first) + f"  ({_values(worded)})" * bool(worded)
    if not question.missing:
        after = standing.replies_with([*question.helpers, example])
        yield "after", text(after[first], first)
        yield from (("also", text(after[at], at)) for at in others)
