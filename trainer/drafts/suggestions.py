"""Asks an LLM for drafts, response by response, and keeps those that say what the author does."""

import hashlib
import re
import sys
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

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
_QUICK_SAVE, _WORK_PER_SAVE = 0.1, 10
"""A save rewrites the whole file. After a slow one, in seconds, work goes on for so many times as long."""


class _Answered(NamedTuple):
    reference: Reference
    asked: int
    drafts: list[Draft]
    flaws: list[Flaw]
    has_answers: bool


def suggest(bot: Bot, llm: Llm, names: Collection[str], count: int, again: bool) -> str:
    """Saves as it goes, so that a later run goes on from there. Returns the report."""
    references = references_of(bot, ProjectText(bot)).values()
    work = [
        (each, tasks_for(each, count)) for each in references if not names or each.response.rasa_name in names
    ]
    work = [(reference, tasks) for reference, tasks in work if tasks]
    earlier = Ledger(bot.folder)
    todo = [
        pair for pair in work if again or not earlier.was_asked(pair[0].script.key, _fingerprint(pair[0]))
    ]
    screen, openings = Screen(), cache(partial(opening, bot))
    missing = _missing_sentences(bot, {reference.response.name for reference, _ in todo})
    unanswered = sentences = 0
    omissions: Counter[tuple[Flaw, str]] = Counter()
    added: Counter[str] = Counter()

    def ask(reference: Reference, tasks: list[Task]) -> _Answered:
        for question in missing.get((reference.response.name, reference.script.when), ()):
            tasks += [missing_sentence(question, reference)] * count
        messages = openings(reference.response.language)
        answers = [llm.complete([*messages, ("user", task.prompt)]) for task in tasks]
        drafts, flaws = _survivors(zip(tasks, answers, strict=True), reference, screen)
        ordered = most_different_first(drafts, reference.examples)
        return _Answered(reference, len(tasks), ordered, flaws, any(answers))

    for number, (each, new) in enumerate(_saved(bot.folder, (ask(*pair) for pair in todo)), 1):
        name, repeats = each.reference.response.name, [Flaw.UNCHANGED] * (len(each.drafts) - len(new))
        unanswered += not each.has_answers
        added[name] += len(new)
        sentences += sum(bool(draft.of) for draft in new)
        omissions.update((flaw, name) for flaw in each.flaws + repeats)
        kept = f"kept {len(new)} of {each.asked}"
        print(f"{number}/{len(todo)} {each.reference.script.key}: {kept}", file=sys.stderr)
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


def _saved(folder: Path, answered: Iterable[_Answered]) -> Iterator[tuple[_Answered, list[Draft]]]:
    """Each with its drafts that are new. What was answered before an error or Ctrl+C is saved too."""
    waiting, due = list[_Answered](), 0.0

    def save() -> list[tuple[_Answered, list[Draft]]]:
        batch, waiting[:] = [*waiting], []
        with updating(folder) as ledger:
            for each in batch:
                if each.has_answers:
                    ledger.mark_asked(each.reference.script.key, _fingerprint(each.reference))
            return [(each, ledger.propose(each.drafts)) for each in batch]

    try:
        for each in answered:
            waiting.append(each)
            if (start := time.monotonic()) >= due:
                yield from save()
                taken = time.monotonic() - start
                due = start + _WORK_PER_SAVE * taken * (taken > _QUICK_SAVE)
    finally:
        last = save() if waiting else []
    yield from last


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
