"""Steps through the waiting proposals in the terminal. Each decision is saved as it is made."""

import json
from collections import Counter
from collections.abc import Sequence

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import EXAMPLES, NEW_RESPONSES, Proposal, Status
from rasa_neural_nlg.bot.written_examples import read_wording
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.language.wording import Wording

from .draft import ids_of
from .ledger import Ledger, updating
from .report import counted

_QUESTION = "  approve? [y]es, [n]o, [e]dit, [s]kip, [q]uit: "
_DECISIONS = {"y": Status.APPROVED, "yes": Status.APPROVED, "n": Status.REJECTED, "no": Status.REJECTED}


def approve_all(bot: Bot) -> Counter[Status]:
    decided: Counter[Status] = Counter()
    with updating(bot.folder) as ledger:
        for proposal in ledger.waiting():
            if problem := _objection(bot, proposal, proposal.example().wording):
                print(f"{proposal.place}: left waiting: {problem}")
            else:
                ledger.change(proposal, status=Status.APPROVED.value)
                decided[Status.APPROVED] += 1
    return decided


def step_through(bot: Bot, waiting: Sequence[Proposal]) -> Counter[Status]:
    decided: Counter[Status] = Counter()
    for number, proposal in enumerate(waiting, 1):
        _show(bot, proposal, f"{number}/{len(waiting)}")
        try:
            decision = _ask(bot, proposal)
        except (EOFError, KeyboardInterrupt):
            print()
            break
        if decision and _save(bot, proposal, *decision):
            decided[decision[0]] += 1
    return decided


def _show(bot: Bot, proposal: Proposal, progress: str) -> None:
    fields = proposal.fields
    used = f", said {counted(proposal.count, 'time')}" if proposal.count else ""
    kind = "new response " if proposal.section == NEW_RESPONSES else ""
    print(f"\n{progress} {kind}{proposal.response} (from {fields.get('origin', 'you')}{used})")
    response = bot.responses.get(proposal.response) if proposal.section == EXAMPLES else None
    rows = [("template", each.text) for each in (response.variations if response else ()) if each.is_plain]
    rows = [*rows[:3], ("proposal", str(fields.get("text")))]
    rows += [("only for", f"{slot} = {json.dumps(value)}") for slot, value in fields.section("slots").items()]
    rows += [("only when", str(fields["when"]))] if "when" in fields else []
    for label, text in rows:
        print(f"  {label:<10}" + f"\n{'':12}".join(text.splitlines()))


def _ask(bot: Bot, proposal: Proposal) -> tuple[Status, str | None] | None:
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
            try:
                wording = read_wording(text, proposal.place) if text else proposal.example().wording
                problem = _objection(bot, proposal, wording)
            except UserError as error:
                problem = str(error)
            if not problem:
                return Status.APPROVED, text
            print(f"  cannot approve: {problem}")
    return None


def _objection(bot: Bot, proposal: Proposal, wording: Wording) -> str | None:
    """The project may have changed since the draft was made, and an edit may hold a slip."""
    if proposal.section == NEW_RESPONSES:
        return None
    if (response := bot.responses.get(proposal.response)) is None:
        return f"the project has no response {proposal.response}."
    when = " ".join(str(proposal.fields.get("when")).split())
    scripts = [s for s in response.scripts if (s.condition.text if s.condition else "None") == when]
    if not scripts:
        return f"{proposal.response} no longer takes examples for this case."
    said = {*wording.slots, *proposal.fields.section("slots")}
    if unknown := sorted(said.difference(scripts[0].slots)):
        return f"{proposal.response} has no slot {{{unknown[0]}}}."
    if missing := sorted(scripts[0].required - said):
        return f"it does not say {{{missing[0]}}}."
    if scripts[0].facts and not any(wording.facts <= facts for facts in scripts[0].facts):
        return "it has a number or link that the template does not."
    return (
        f"it has '{phrase}', which is listed under never."
        if (phrase := response.forbidden_in(wording))
        else None
    )


def _save(bot: Bot, shown: Proposal, status: Status, text: str | None) -> bool:
    with updating(bot.folder) as ledger:
        # The file may have been edited while the question stood. Only what was shown is decided on.
        for now in ledger.waiting(shown.section):
            if now.response == shown.response and ids_of(now) == ids_of(shown):
                ledger.change(now, status=status.value, **({"text": text} if text else {}))
                return True
    print("  not saved: this proposal was changed in the file meanwhile.")
    return False


def domain_additions(bot: Bot) -> list[str]:
    """The approved new responses that the domain still lacks, as YAML."""
    return [
        f"  {each.response}:\n    - text: {json.dumps(each.fields.get('text'), ensure_ascii=False)}"
        for each in Ledger(bot.folder).proposals
        if (each.section, each.status) == (NEW_RESPONSES, Status.APPROVED)
        and each.response not in bot.responses
    ]
