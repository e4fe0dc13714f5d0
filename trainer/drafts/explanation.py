"""What an author is shown of a question: the edit, what it decides, and replies before and after it."""

from collections.abc import Iterator
from typing import NamedTuple

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.proposals import EXAMPLES
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.composer import Allowed
from rasa_neural_nlg.compose.edits import Edit, edits_between, with_edits
from rasa_neural_nlg.compose.material import Passage
from rasa_neural_nlg.compose.versions import spellings
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.review.combinations import copied_values

from .draft import Draft, Values
from .questions import Question
from .ranking import Standing
from .report import counted
from .session import Session

_ANYWHERE = "is it true and clear after any sentence of this response"


class Row(NamedTuple):
    label: str
    text: str
    notes: tuple[str, ...] = ()


class Terms(NamedTuple):
    """How to speak of a mark and of a value. The defaults suit a reader who sees the notation."""

    marked: str = "the words in [[ ]]"
    first_alternative: str = "the words before the |"
    is_plain: bool = False

    def slot(self, name: str) -> str:
        return name.replace("_", " ") if self.is_plain else name

    def values(self, values: Values) -> str:
        if not self.is_plain:
            return ", ".join(f"{slot} = {key}" for slot, key in values)
        keys = {"true": "yes", "false": "no", "dontcare": "any"}
        return " and ".join(f"{self.slot(slot)} is “{keys.get(key, key)}”" for slot, key in values)


def reason_for(session: Session, question: Question) -> str:
    """Why it is asked."""
    draft, gain = question.draft, question.gain
    if not gain.shown:
        return f"from {draft.origin}" + f", said {counted(draft.count, 'time')}" * bool(draft.count)
    standing = session.questions[draft.response].standing
    effects = [f"completes {gain.completed}"] * (gain.completed > 0)
    effects += [f"improves {gain.helped - max(gain.completed, 0)}"] * (gain.helped > gain.completed)
    note = f"{standing.in_full} of {len(standing.combinations)} combinations in full"
    note += f"; this {' and '.join(effects) or 'improves some'}"
    if question.helpers:
        note += f", with {counted(len(question.helpers), 'more edit')} of the same example"
    return note


def explained(session: Session, question: Question, terms: Terms) -> list[Row]:
    draft = question.draft
    when = [Row("only when", draft.when)] if draft.when else []
    if not question.gain.shown:
        return [*_wording(session, draft, terms), *when]
    standing = session.questions[draft.response].standing
    script = standing.combinations[question.gain.shown[0]].script
    return [*_decision(question, script, standing, terms), *when, *_replies(session, question, terms)]


def _wording(session: Session, draft: Draft, terms: Terms) -> Iterator[Row]:
    response = session.bot.responses.get(draft.response) if draft.section == EXAMPLES else None
    templates = [each for each in (response.variations if response else ()) if each.is_plain]
    yield from (Row("template", each.text) for each in templates[:3])
    yield Row("proposal", draft.text)
    if draft.values:
        yield Row("only for", terms.values(draft.values))
    if response and not session.objection(draft):
        for wording, _ in spellings(draft.example().passage, response.writing.language)[:1]:
            known = session.evidence.values
            values = {slot: copied_values(session.bot, response, slot, known)[0] for slot in wording.slots}
            if values:
                values |= {slot: key for slot, key in draft.values if key != ANY}
                yield Row("after", fill(wording, values, response.writing.style))


def _decision(question: Question, script: Script, standing: Standing, terms: Terms) -> Iterator[Row]:
    draft = question.draft
    if question.missing:
        slot, key = question.missing
        what = f"{{{slot}}}" if key == ANY else f"in words that {terms.values((question.missing,))}"
        follows = 'It may follow any other sentence, so name things rather than say "it".'
        where = follows if draft.only_follows else "It is a whole reply."
        yield Row("missing", f"Write a sentence that says {what}. {where}")
    elif draft.of and (edits := edits_between(draft.of.text, draft.text)):
        yield from _mark(draft, draft.of, edits[0], script, standing, terms)
    elif of := draft.of:
        yield Row("example", of.text, (terms.values(of.values),) * bool(of.values))
        yield Row("draft", draft.text)
        where = "is it a reply by itself" if of.text.startswith(draft.text) else _ANYWHERE
        freed = " and ".join(terms.slot(slot) for slot, key in of.values if (slot, key) not in draft.values)
        whatever = f", whatever {freed} may be" * bool(freed)
        says = f", and does it say {terms.values(draft.values)}" * bool(draft.values)
        yield Row("asks", f"Without the rest, {where}{whatever}{says}?")
    else:
        yield Row("draft", draft.text)


def _mark(
    draft: Draft, of: WrittenExample, edit: Edit, script: Script, standing: Standing, terms: Terms
) -> Iterator[Row]:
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
    yield Row("draft", draft.text)
    if others:
        asks = f"Are {terms.first_alternative} right for {terms.values(tests)}?"
    else:
        yield Row("without", shortest(own))
        if (least := shortest(own, *(each for each in versions if not each.is_part))) != shortest(own):
            yield Row("shortest", least, ("with the edits that you approved",))
        if tests:
            asks = f"Do {terms.marked} say {terms.values(tests)}, and is the rest true for any value?"
        elif not script.required.isdisjoint(Draft("", edit.mark, "").example().slots):
            asks = f"Without those words it never begins a reply. Then, {_ANYWHERE}?"
        else:
            asks = f"Is it still true and well formed without {terms.marked}?"
    yield Row("asks", asks)
    if still := tuple(claim for each in versions[:1] for claim in each.values if claim[1] != ANY):
        yield Row("only for", terms.values(still))


def _replies(session: Session, question: Question, terms: Terms) -> Iterator[Row]:
    """The one that gains most plainly, and then the one that may read worst."""
    standing = session.questions[question.draft.response].standing
    shown, example = question.gain.shown, question.draft.example()
    if question.helpers:
        helped = standing.after(*question.helpers).gain([example])
        shown = helped.shown if helped.helped else shown
    standing = standing.only(list(dict.fromkeys(shown)))

    def row(label: str, reply: Allowed, at: int, *notes: str) -> Row:
        values, style = standing.combinations[at].values, standing.response.writing.style
        said = next((fill(wording, values, style) for wording in reply.costs), "(no reply)")
        unsaid = f"not said: {', '.join(map(terms.slot, reply.unsaid))}"
        return Row(label, said, (unsaid,) * bool(reply.costs and reply.unsaid) + notes)

    script, act, _ = standing.combinations[0]
    worded = tuple(claim for claim in script.composer.held(act) if claim[1] != ANY)
    yield row("before", standing.replies[0], 0, *[terms.values(worded)] * bool(worded))
    if not question.missing:
        for at, reply in enumerate(standing.replies_with([*question.helpers, example])):
            yield row("also" if at else "after", reply, at)
