"""Asks an LLM for drafts, response by response, and keeps those that say what the author does."""

import hashlib
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.templates import parse_template
from rasa_neural_nlg.compose.marks import notation

from ..sources.project import read_evidence
from .draft import Draft, Flaw
from .ledger import Ledger, updating
from .llm import Llm
from .privacy import ProjectText
from .prompts import Task, missing_sentence, opening, tasks_for
from .questions import Question
from .reference import Reference, references_of
from .report import counted, left_out, waiting_notice
from .screen import Screen, most_different_first
from .session import Session

ORIGIN = "llm"
_THOUGHTS = re.compile(r"<think>.*?</think>", re.DOTALL)
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')
_ABOUT_THE_TASK = frozenset({"reword", "reworded", "rewording", "rewritten", "chatbot", "placeholder"})


def suggest(bot: Bot, llm: Llm, names: Collection[str], count: int, again: bool) -> str:
    """Saves after each response, so that a later run goes on from there. Returns the report."""
    references = references_of(bot, ProjectText(bot)).values()
    work = [
        (each, tasks_for(each, count)) for each in references if not names or each.response.rasa_name in names
    ]
    work = [(reference, tasks) for reference, tasks in work if tasks]
    earlier = Ledger(bot.folder)
    todo = [
        pair for pair in work if again or not earlier.was_asked(pair[0].script.key, _fingerprint(pair[0]))
    ]
    screen = Screen()
    missing = _missing_sentences(bot, {reference.response.name for reference, _ in todo})
    unanswered = sentences = 0
    omissions: Counter[tuple[Flaw, str]] = Counter()
    added: Counter[str] = Counter()
    for number, (reference, tasks) in enumerate(todo, 1):
        name, script = reference.response.name, reference.script
        for question in missing.get((name, script.when), ()):
            tasks += [missing_sentence(question, reference)] * count
        messages = opening(bot, reference.response.language)
        answers = [llm.complete([*messages, ("user", task.prompt)]) for task in tasks]
        unanswered += not any(answers)
        drafts, flaws = _survivors(zip(tasks, answers, strict=True), reference, screen)
        with updating(bot.folder) as ledger:
            new = ledger.propose(most_different_first(drafts, reference.examples))
            if any(answers):
                ledger.mark_asked(script.key, _fingerprint(reference))
        added[name] += len(new)
        sentences += sum(bool(draft.of) for draft in new)
        omissions.update((flaw, name) for flaw in flaws + [Flaw.UNCHANGED] * (len(drafts) - len(new)))
        print(f"{number}/{len(todo)} {script.key}: kept {len(new)} of {len(tasks)}", file=sys.stderr)
    lines = [
        f"Proposed {counted(added.total(), 'wording')} for {len(+added)} of "
        f"{counted(len(added), 'response')}."
    ]
    if sentences:
        lines.append(
            f"That includes {counted(sentences, 'sentence')} that 'rasa-nlg approve' would have you type."
        )
    if unanswered:
        lines.append(
            f"Every answer was cut off or empty for {counted(unanswered, 'response')}, which the next run "
            "asks about again. Raise --max-tokens, or try another model."
        )
    if len(todo) < len(work):
        lines.append(f"Skipped {len(work) - len(todo)} that an earlier run finished. --again asks for more.")
    return "\n".join([*lines, *left_out(omissions, "draft"), *screen.notes, *waiting_notice(bot.folder)])


def _missing_sentences(bot: Bot, names: Collection[str]) -> dict[tuple[str, str | None], list[Question]]:
    """By response and `when`: what an author who said yes to each of the parser's drafts would still type."""
    missing: dict[tuple[str, str | None], list[Question]] = {}
    for name, questions in Session(bot, read_evidence(bot)).questions.items():
        while name in names and (question := questions.best()):
            questions.approve(question.draft)  # in memory only
            if question.missing:
                missing.setdefault((name, question.draft.when), []).append(question)
    return missing


def _survivors(
    answers: Iterable[tuple[Task, str | None]], reference: Reference, screen: Screen
) -> tuple[list[Draft], list[Flaw]]:
    drafts, flaws = list[Draft](), list[Flaw]()
    for task, answer in answers:
        result = checked(answer, task, reference) if answer else Flaw.NOT_A_REPLY
        if isinstance(result, Flaw):
            flaws.append(result)
        elif any(replace(result, when=each.when) == each for each in drafts):
            flaws.append(Flaw.UNCHANGED)
        elif flaw := screen.flaw(result, reference):
            flaws.append(flaw)
        else:
            drafts.append(result)
    return drafts, flaws


def _fingerprint(reference: Reference) -> str:
    """Of the author's own text, so that an edit is asked about again and an approval is not."""
    texts = sorted(f"{each.act} {each.wording}" for each in reference.examples)
    return "f" + hashlib.sha256(ascii(texts).encode()).hexdigest()[:9]


def checked(answer: str, task: Task, reference: Reference) -> Draft | Flaw:
    text = _THOUGHTS.sub("", answer).strip()
    text = quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text
    wording = parse_template(text)
    new, sources = reference.phrasing(wording), [reference.examples[each] for each in task.sources]
    repeatable = reference.script.required if task.stand_in else frozenset()
    if (
        not task.copied <= set(wording.slots) <= task.copied | repeatable.difference(dict(task.values))
        or reference.repeats_a_gap(wording)
        or reference.is_unfilled(new.literal)
    ):
        return Flaw.PLACEHOLDER
    if any((new.clauses, new.asks) == (each.clauses, each.asks) for each in reference.examples.values()):
        return Flaw.UNCHANGED
    has_more_lines = text.count("\n") > sum(each.literal.count("\n") for each in sources)
    if has_more_lines or (new.words - reference.words) & _ABOUT_THE_TASK:
        return Flaw.NOT_A_REPLY
    is_part = bool(task.stand_in and task.stand_in.only_follows)
    if new.asks != (not is_part and any(each.asks for each in sources)):
        return Flaw.QUESTION
    if task.stand_in:
        flaw = reference.flaw(wording, task.values, is_part=is_part)
        return flaw or replace(task.stand_in, text=notation(wording), origin=ORIGIN)
    is_rewording = len(sources) == 1 and not task.sources[0].worded.keys() - dict(task.values)
    if is_rewording and new.facts != sources[0].facts:
        return Flaw.FACT
    draft = reference.draft(wording, task.values, ORIGIN)
    return reference.flaw(wording, task.values) or replace(draft, when=task.when or draft.when)
