"""Session: an author's run through the drafts. Each decision is saved as it is made."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import AUTHOR, EXAMPLES, NEW_RESPONSES, Status
from rasa_neural_nlg.errors import UserError

from ..sources.project import Evidence
from .draft import Draft, draft_of, ids_of
from .ledger import Ledger, updating
from .parser import missing_parser, parser_for
from .questions import Question, Questions
from .ranking import Gain, Standing

_STAYING = 0.2
"""The questions stay with a response until one helps less than this share of the first."""


class Session:
    def __init__(self, bot: Bot, evidence: Evidence) -> None:
        self.bot, self.decided = bot, Counter[Status]()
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
        self.questions = {
            name: Questions(Standing.of(bot, response, evidence), edits[name], closed[name])
            for name, response in bot.responses.items()
            if response.writing.composes and response.scripts
        }
        self._best: dict[str, Question | None] = {}
        self._last, self._bar = "", 0.0

    def next_edit(self) -> Question | None:
        """What helps the most replies. A response is looked into only once it could beat the best so far."""
        if self._last and (own := self._best_of(self._last)) and own.priority >= self._bar:
            return own
        best = None
        for name, each in sorted(self.questions.items(), key=lambda pair: -pair[1].standing.room):
            if best and each.standing.room <= best.priority:
                break
            if (own := self._best_of(name)) and (best is None or own.priority > best.priority):
                best = own
        if best:
            self._last, self._bar = best.draft.response, best.priority * _STAYING
        return best

    def _best_of(self, name: str) -> Question | None:
        if name not in self._best:
            self._best[name] = self.questions[name].best()
        return self._best[name]

    def all_questions(self) -> Iterator[Question]:
        """Each must be decided or skipped before the next is drawn."""
        yield from iter(self.next_edit, None)
        yield from (Question(draft, Gain(0, 0, 0, 0, ())) for draft in self.wordings)

    def parser_notes(self) -> list[str]:
        """How to get more drafts, if a response that needs them has no parser."""
        needy = {
            each.standing.response.writing.language for each in self.questions.values() if each.standing.room
        }
        return [missing_parser(language) for language in sorted(needy) if not parser_for(language)]

    def skip(self, draft: Draft) -> None:
        if draft.response in self.questions:
            self.questions[draft.response].closed.add(draft.id)
            self._best.pop(draft.response, None)

    def decide(self, draft: Draft, status: Status, text: str | None = None) -> bool:
        """False if the file's entry was changed meanwhile: only what was shown is decided on."""
        self.skip(draft)
        final = replace(draft, text=text or draft.text)
        with updating(self.bot.folder) as ledger:
            known = ledger.find(draft)
            if known and known.status is Status.WAITING and draft_of(known).id == draft.id:
                ledger.decide(known, status, text)
            elif known or (draft.response, draft.id) in self._saved:
                return False
            elif draft.origin == AUTHOR and text:
                ledger.propose([final], status)
            else:
                ledger.tracked.add(draft, final.fields(status) | {"id": draft.id})
        self.decided[status] += 1
        if status is Status.APPROVED and draft.response in self.questions:
            self.questions[draft.response].approve(final)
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
        if not (script := next((s for s in response.scripts if s.condition == example.condition), None)):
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

    def standings(self) -> list[str]:
        """A line for each response that has combinations to tell apart."""
        standings = (each.standing for each in self.questions.values())
        return [str(each) for each in standings if len(each.combinations) > 1]
