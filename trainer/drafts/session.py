"""Session: an author's run through the drafts. Each decision is saved as it is made."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import AUTHOR, EXAMPLES, NEW_RESPONSES, Proposal, Status
from rasa_neural_nlg.errors import UserError

from ..sources.project import Evidence
from .draft import ASKED_AGAIN, Draft, draft_of, ids_of
from .ledger import Ledger, updating
from .parser import missing_parser, parser_for
from .questions import Question, Questions
from .ranking import NO_GAIN, Standing

_STAYING = 0.2
"""The questions stay with a response until one helps less than this share of the first."""
_MOST_COMPARED = 8
"""Finding a response's best question takes up to a second, and an author should not wait for hundreds."""


class _Stage:
    """One response's questions after some answers. An answer leads to another stage, and leaves this one."""

    def __init__(self, questions: Questions) -> None:
        self.questions = questions
        self._following: dict[tuple[Draft, Draft | None], _Stage] = {}

    @cached_property
    def best(self) -> Question | None:
        return self.questions.best()

    def after(self, draft: Draft, approved: Draft | None) -> "_Stage":
        if (draft, approved) not in self._following:
            questions = copy(self.questions)
            questions.closed = questions.closed | {draft.id}
            if approved:
                questions.approve(approved)
            self._following[draft, approved] = _Stage(questions)
        return self._following[draft, approved]


class _Position(NamedTuple):
    """All that decides which question is next."""

    stages: Mapping[str, _Stage]
    response: str = ""
    """The one that the questions stay with, while they have a priority of `bar`."""
    bar: float = 0.0
    wordings_read: int = 0


class _Decision(NamedTuple):
    entry: Draft
    """What the ledger knows it by."""
    text: str
    status: Status
    replaced: Proposal | None


class Session:
    def __init__(self, bot: Bot, evidence: Evidence, only: Collection[str] | None = None) -> None:
        """`only` limits the questions to some responses."""
        self.bot, self.evidence, self.decided = bot, evidence, Counter[Status]()
        ledger = Ledger(bot.folder)
        closed, edits = defaultdict[str, set[str]](set), defaultdict[str, list[Draft]](list)
        for proposal in ledger.proposals:
            if proposal.status is not Status.WAITING:
                closed[proposal.response] |= ids_of(proposal)
        self._saved: dict[tuple[str, str], Draft] = {}
        self.wordings: list[Draft] = []
        """The waiting drafts that are new wording, most used first."""
        for proposal in ledger.waiting() + ledger.waiting(NEW_RESPONSES):
            draft = self._saved[proposal.response, draft_of(proposal).id] = draft_of(proposal)
            if not draft.of:
                self.wordings.append(draft)
            elif not self.objection(draft):
                edits[draft.response].append(draft)
        stages = {
            name: _Stage(Questions(Standing.of(bot, response, evidence), edits[name], closed[name]))
            for name, response in bot.responses.items()
            if response.writing.composes and response.scripts and (only is None or name in only)
        }
        self._position = _Position(stages)
        self._answers: list[tuple[_Position, _Decision | None]] = []

    @property
    def questions(self) -> dict[str, Questions]:
        return {name: stage.questions for name, stage in self._position.stages.items()}

    def next_edit(self) -> Question | None:
        """What helps the most replies. A response is looked into only once it could beat the best so far."""
        stages, response, bar, _ = self._position
        if response and (own := stages[response].best) and own.priority >= bar:
            return own
        best, compared = None, 0
        for stage in sorted(stages.values(), key=lambda each: -each.questions.standing.room):
            if best and (stage.questions.standing.room <= best.priority or compared == _MOST_COMPARED):
                break
            if own := stage.best:
                best, compared = own if best is None or own.priority > best.priority else best, compared + 1
        if best:
            self._position = self._position._replace(
                response=best.draft.response, bar=best.priority * _STAYING
            )
        return best

    def next_question(self) -> Question | None:
        """The same one until it is decided or skipped. New wording comes after the edits."""
        read = self._position.wordings_read
        if not read and (edit := self.next_edit()):
            return edit
        return Question(self.wordings[read], NO_GAIN) if read < len(self.wordings) else None

    def all_questions(self) -> Iterator[Question]:
        """Each must be decided or skipped before the next is drawn."""
        return iter(self.next_question, None)

    def look_ahead(self, draft: Draft, is_approved: bool) -> None:
        """Finds the question that would follow an answer, so that the answer need not wait for it."""
        position = self._position
        try:
            self._move_past(draft, draft if is_approved else None)
            self.next_question()
        finally:
            self._position = position

    def parser_notes(self) -> list[str]:
        """How to get more drafts, if a response that needs them has no parser."""
        needy = {
            each.standing.response.writing.language for each in self.questions.values() if each.standing.room
        }
        return [missing_parser(language) for language in sorted(needy) if not parser_for(language)]

    def _move_past(self, draft: Draft, approved: Draft | None) -> None:
        stages, response, bar, read = self._position
        if stage := stages.get(draft.response):
            stages = {**stages, draft.response: stage.after(draft, approved)}
        self._position = _Position(stages, response, bar, read + (draft in self.wordings[read : read + 1]))

    def skip(self, draft: Draft) -> None:
        self._answers.append((self._position, None))
        self._move_past(draft, None)

    def decide(self, draft: Draft, status: Status, text: str | None = None) -> bool:
        """False, and skipped, if its entry was changed meanwhile: only what was shown is decided on."""
        final = replace(draft, text=text or draft.text)
        was_waiting = self._saved.get((draft.response, draft.id)) == draft
        is_own = draft.origin == AUTHOR and not was_waiting
        entry = final if is_own else draft
        with updating(self.bot.folder) as ledger:
            known = ledger.find(entry)
            if known and draft_of(known).id == entry.id and (is_own or known.status is Status.WAITING):
                ledger.decide(known, status, final.text if is_own else text)
            elif known or was_waiting:
                self.skip(draft)
                return False
            else:
                ledger.tracked.add(entry, final.fields(status) | {"id": entry.id})
        self.decided[status] += 1
        self._answers.append((self._position, _Decision(entry, final.text, status, known)))
        self._move_past(draft, final if status is Status.APPROVED else None)
        return True

    @property
    def can_undo(self) -> bool:
        return bool(self._answers)

    def undo(self) -> bool:
        """Goes back before the last answer. False if its entry was changed meanwhile, and so stays."""
        position, decision = self._answers[-1]
        if decision:
            with updating(self.bot.folder) as ledger:
                is_taken_back = ledger.take_back(*decision)
            if not is_taken_back:
                self._answers.clear()  # each earlier position lacks this decision
                return False
            self.decided -= Counter([decision.status])
        self._answers.pop()
        self._position = position
        return True

    def objection(self, draft: Draft) -> str | None:
        """The project may have changed since the draft was made, and an edit may hold a slip."""
        try:
            example = draft.example()
        except UserError as error:
            return str(error).partition(": ")[2]
        if draft.section != EXAMPLES:
            return None
        if (response := self.bot.responses.get(draft.response)) is None:
            return f"the project has no response {draft.response}."
        by_case = {each.when: each for each in response.scripts}
        when = example.condition.text if example.condition else None
        if not (script := by_case.get(when) or (by_case.get(None) if when == ASKED_AGAIN else None)):
            return f"{draft.response} no longer takes examples for this case."
        if unknown := sorted(set(example.slots).difference(script.slots)):
            return f"{draft.response} has no slot {{{unknown[0]}}}."
        is_whole = not (example.of or example.only_follows)
        if is_whole and (missing := sorted(script.required.difference(example.slots))):
            return f"it does not say {{{missing[0]}}}."
        if cause := response.writing.why_outdated(example):
            return f"{cause}."
        phrase = response.forbidden_in(example.wording)
        return f"it has '{phrase}', which is listed under never." if phrase else None

    def objection_to_sentence(self, stand_in: Draft, text: str) -> str | None:
        """Of one that the author typed, where `stand_in` shows what was asked for."""
        if text.casefold() in ("y", "yes"):
            return "this needs a sentence of your own."
        typed = replace(stand_in, text=text)
        if problem := self.objection(typed):
            return problem
        missing = [slot for slot in stand_in.example().slots if slot not in typed.example().slots]
        return f"it does not say {{{missing[0]}}}." if missing else None

    def varied(self) -> list[Standing]:
        """The responses that have combinations to tell apart."""
        return [each.standing for each in self.questions.values() if len(each.standing.combinations) > 1]

    def standings(self) -> list[str]:
        return list(map(str, self.varied()))
