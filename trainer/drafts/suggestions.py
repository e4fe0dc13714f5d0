"""Asks an LLM for drafts, response by response, and keeps those that say what the author does."""

import hashlib
import re
import sys
from collections import Counter
from collections.abc import Collection

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.templates import parse_template

from .draft import Draft, Flaw
from .ledger import Ledger, updating
from .llm import Llm
from .privacy import ProjectText
from .prompts import Task, opening, tasks_for
from .reference import Reference, references_of
from .report import counted, left_out, waiting_notice

ORIGIN = "llm"
_THOUGHTS = re.compile(r"<think>.*?</think>", re.DOTALL)
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')
_ABOUT_THE_TASK = frozenset({"reword", "reworded", "rewording", "rewritten", "chatbot", "placeholder"})


def suggest(bot: Bot, llm: Llm, names: Collection[str], count: int, again: bool) -> str:
    """Saves after each response, so that a later run goes on from there. Returns the report."""
    references = references_of(bot, ProjectText(bot)).values()
    work = [(each, tasks_for(each, count)) for each in references if not names or each.response.name in names]
    work = [(reference, tasks) for reference, tasks in work if tasks]
    earlier = Ledger(bot.folder)
    todo = [
        pair for pair in work if again or not earlier.was_asked(pair[0].script.key, _fingerprint(pair[0]))
    ]
    messages = opening(bot)
    unanswered = 0
    omissions: Counter[tuple[Flaw, str]] = Counter()
    added: Counter[str] = Counter()
    for number, (reference, tasks) in enumerate(todo, 1):
        name, drafts = reference.response.name, []
        answers = [llm.complete([*messages, ("user", task.prompt)]) for task in tasks]
        unanswered += not any(answers)
        for task, answer in zip(tasks, answers, strict=True):
            result = checked(answer, task, reference) if answer else Flaw.NOT_A_REPLY
            if isinstance(result, Flaw):
                omissions[result, name] += 1
            else:
                drafts.append(result)
        with updating(bot.folder) as ledger:
            new = len(ledger.propose(drafts))
            if any(answers):
                ledger.mark_asked(reference.script.key, _fingerprint(reference))
        added[name] += new
        omissions[Flaw.UNCHANGED, name] += len(drafts) - new
        print(f"{number}/{len(todo)} {reference.script.key}: kept {new} of {len(tasks)}", file=sys.stderr)
    lines = [
        f"Proposed {counted(added.total(), 'wording')} for {len(+added)} of "
        f"{counted(len(added), 'response')}."
    ]
    if unanswered:
        lines.append(
            f"Every answer was cut off or empty for {counted(unanswered, 'response')}, which the next run "
            "asks about again. Raise --max-tokens, or try another model."
        )
    if len(todo) < len(work):
        lines.append(f"Skipped {len(work) - len(todo)} that an earlier run finished. --again asks for more.")
    return "\n".join([*lines, *left_out(+omissions, "draft"), *waiting_notice(bot.folder)])


def _fingerprint(reference: Reference) -> str:
    """Of the author's own text, so that an edit is asked about again and an approval is not."""
    texts = sorted(f"{each.act} {each.wording}" for each in reference.examples)
    return "f" + hashlib.sha256(ascii(texts).encode()).hexdigest()[:9]


def checked(answer: str, task: Task, reference: Reference) -> Draft | Flaw:
    text = _THOUGHTS.sub("", answer).strip()
    text = quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text
    wording = parse_template(text)
    new, sources = reference.phrasing(wording), [reference.examples[each] for each in task.sources]
    if (
        set(wording.slots) != task.copied
        or reference.repeats_a_gap(wording)
        or reference.is_unfilled(new.literal)
    ):
        return Flaw.PLACEHOLDER
    if any((new.clauses, new.asks) == (each.clauses, each.asks) for each in reference.examples.values()):
        return Flaw.UNCHANGED
    has_more_lines = text.count("\n") > sum(each.literal.count("\n") for each in sources)
    if has_more_lines or (new.words - reference.words) & _ABOUT_THE_TASK:
        return Flaw.NOT_A_REPLY
    if new.asks != any(each.asks for each in sources):
        return Flaw.QUESTION
    if len(sources) == 1 and not task.sources[0].worded.keys() - dict(task.values):
        if new.facts != sources[0].facts:
            return Flaw.FACT
        if new.negations != sources[0].negations:
            return Flaw.NEGATION
    flaw = reference.flaw(wording, task.values, may_be_private=False)
    return flaw or reference.draft(wording, task.values, ORIGIN)
