"""Findings: what a bot's conversations hold, sorted into usage, drafts, and what is left out."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rasa_neural_nlg.acts import DialogueAct, value_key
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.variations import Variation, eligible
from rasa_neural_nlg.language.wording import Wording

from ..sources.action_code import ActionCode
from ..sources.conversations import Turn, nothing_usable, read_messages
from ..sources.timeline import Reading, scratch_database
from .draft import LOGGED, Draft, Flaw, Values
from .ledger import Ledger
from .literals import literal_wording
from .logged_wording import logged_wording
from .privacy import FEWEST_SENDERS, ProjectText
from .reference import Reference, references_of
from .screen import Screen, most_different_first
from .tally import Common, Omissions, Sighting, Tally

MOST_PER_RESPONSE = 30
_REMEMBERED = 10_000


@dataclass
class Findings:
    project: ProjectText
    reading: Reading = field(default_factory=Reading)
    messages: int = 0
    usage: dict[str, Counter[DialogueAct]] = field(default_factory=dict)
    """By script."""
    drafts: list[Draft] = field(default_factory=list)
    """For each script, the most different first."""
    literals: list[Common] = field(default_factory=list)
    omissions: Omissions = field(default_factory=Counter)
    screen: Screen = field(default_factory=Screen)


def sift(
    bot: Bot, sources: Sequence[str], fewest_senders: int = FEWEST_SENDERS, *, with_literals: bool = False
) -> Findings:
    findings = Findings(ProjectText(bot))
    with scratch_database() as database:
        sieve = _Sieve(findings, Tally(database, findings.project), with_literals)
        for turn in read_messages(bot, sources, findings.reading):
            findings.messages += 1
            if flaw := sieve.take(turn):
                findings.omissions[flaw, sieve.owner(turn)] += 1
        for common in sieve.tally.common(fewest_senders, findings.omissions):
            if flaw := sieve.keep(common):
                findings.omissions[flaw, common.owner] += common.messages
    if not (sieve.met_the_project or findings.literals):
        cause = "no bot message names a response of this project" if findings.messages else "no bot message"
        raise nothing_usable(findings.reading, cause)
    for script, drafts in sieve.drafts.items():
        findings.drafts += most_different_first(drafts, sieve.references[script].examples)
    for (script, keys), count in sieve.combinations.items():
        act = sieve.references[script].script.act_for(dict(keys))
        findings.usage.setdefault(script, Counter())[act] += count
    return findings


class _Sieve:
    def __init__(self, findings: Findings, tally: Tally, with_literals: bool) -> None:
        self.findings, self.tally, self.with_literals = findings, tally, with_literals
        self.project, self.bot = findings.project, findings.project.bot
        self.references = references_of(self.bot, self.project)
        self.code = ActionCode(self.bot.folder)
        self.combinations: Counter[tuple[str, Values]] = Counter()
        self.met_the_project = False
        self.drafts: dict[str, list[Draft]] = {}
        self._ledger = Ledger(self.bot.folder)
        self._kept: Counter[str] = Counter()
        self._verdicts: dict[object, tuple[Values | None, Sighting | Flaw]] = {}

    def owner(self, turn: Turn) -> str:
        """A name for the report. Only the project's own are used, since a log may hold any."""
        if turn.request.response:
            return turn.request.response if turn.request.response in self.bot.responses else ""
        return turn.action if turn.action and turn.action in self.bot.domain.actions else ""

    def take(self, turn: Turn) -> Flaw | None:
        """Counts one message's act, and tallies its wording unless the message alone rules it out."""
        request = turn.request
        if not request.response:
            return self._take_literal(turn)
        if (response := self.bot.response_for(request.response, request.channel, request.slots)) is None:
            return Flaw.UNKNOWN_RESPONSE
        self.met_the_project = True
        variations = eligible(response.variations, request.channel, request.slots)
        values = self.bot.values_for(
            response, request.slots, request.arguments, variations, request.turn, request.channel
        )
        script = response.script_for(values)
        if script is None or "condition" in turn.metadata or not all(each.is_plain for each in variations):
            return Flaw.OWN_REPLY if turn.is_own else Flaw.KEEPS_WORDING
        # A log repeats itself, so a message is judged once for each set of values that it came with.
        own_values = repr([values.get(slot) for slot in script.slots])
        case = script.key, turn.text, own_values, turn.is_own, turn.may_be_overridden
        if (verdict := self._verdicts.get(case)) is None:
            if len(self._verdicts) > _REMEMBERED:
                self._verdicts.clear()
            verdict = self._verdicts[case] = self._judge(turn, script, variations, values)
        combination, outcome = verdict
        if combination is not None:
            self.combinations[script.key, combination] += 1
        if isinstance(outcome, Flaw):
            return outcome
        self.tally.add(outcome, turn)
        return None

    def _judge(
        self, turn: Turn, script: Script, variations: Sequence[Variation], values: Mapping[str, object]
    ) -> tuple[Values | None, Sighting | Flaw]:
        """The message's combination of slots, if it is complete, and its wording."""
        reference = self.references[script.key]
        said = {slot: values[slot] for slot in script.act_for(values).named()}
        keys = tuple((slot, self.project.public_key(slot, value)) for slot, value in said.items())
        combination = keys if script.required <= said.keys() else None
        if turn.is_own:
            return combination, Flaw.OWN_REPLY
        if combination is None or reference.is_unfilled(turn.text):
            return combination, Flaw.UNFILLED
        if not turn.text.strip() or turn.is_template(variations):
            return combination, Flaw.UNCHANGED
        return combination, self._wording(turn, reference, said)

    def _wording(self, turn: Turn, reference: Reference, said: Mapping[str, object]) -> Sighting | Flaw:
        overrides = turn.may_be_overridden and self.code.overrides(turn.request.response)
        if overrides:
            return Flaw.OVERRIDDEN
        keys = {slot: value_key(value) for slot, value in said.items()}
        copied = {slot: value for slot, value in said.items() if reference.is_copied(slot, keys[slot])}
        worded = tuple((slot, key) for slot, key in keys.items() if slot not in copied)
        if not reference.worded.issuperset(worded):
            return Flaw.DROPS_SLOT
        wording = logged_wording(turn.text, copied, reference)
        if isinstance(wording, Flaw):
            return wording
        if wording in reference.known:
            return Flaw.UNCHANGED
        if overrides is None and not (copied and reference.resembles(wording)):
            return Flaw.OVERRIDDEN
        tied = tuple(pair for pair in keys.items() if pair in reference.tied)
        return self.tally.sighting(reference.script.key, wording, worded, tied)

    def _take_literal(self, turn: Turn) -> Flaw | None:
        wanted = self.with_literals and turn.text.strip()
        if not (wanted and (wording := literal_wording(turn, self.project, self.code))):
            return Flaw.LITERAL
        self.tally.add(self.tally.sighting(str(turn.action), wording), turn)
        return None

    def keep(self, common: Common) -> Flaw | None:
        """Files a wording that enough senders saw, unless it does not say what the author does."""
        owner, wording, values, messages = common
        if self._kept[owner] >= MOST_PER_RESPONSE:
            return Flaw.SURPLUS
        if (reference := self.references.get(owner)) is None:
            if self.project.said_by(wording):
                return Flaw.UNCHANGED
            if re.search(r"\bNone\b", str(wording)):
                return Flaw.UNFILLED
            self.findings.literals.append(common)
        elif flaw := reference.flaw(wording, values) or self._private_flaw(wording):
            return flaw
        else:
            return self._keep_draft(reference.draft(wording, values, LOGGED, messages), reference)
        self._kept[owner] += 1
        return None

    def _private_flaw(self, wording: Wording) -> Flaw | None:
        if self.project.has_variable(wording):
            return Flaw.VARIABLE
        return Flaw.NAME if self.project.unknown_names(wording) else None

    def _keep_draft(self, draft: Draft, reference: Reference) -> Flaw | None:
        """What the screen drops counts toward the most too, which bounds the time that it takes."""
        self._kept[reference.script.key] += 1
        if not self._ledger.find(draft) and (flaw := self.findings.screen.flaw(draft, reference)):
            return flaw
        self.drafts.setdefault(reference.script.key, []).append(draft)
        return None
