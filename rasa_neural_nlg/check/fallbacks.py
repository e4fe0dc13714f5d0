"""Finds combinations of slots that no reply says in full, and responses that the model is behind on."""

from collections.abc import Iterator

from ..acts import ANY
from ..generator.generator import Generator
from ..language.formats import joined
from ..review.combinations import Combination, combinations_of
from .findings import Finding
from .project import Project

_COMBINATIONS = 300


def check_fallbacks(project: Project, generator: Generator | None) -> Iterator[Finding]:
    for response in project.bot.responses.values():
        if not (entry := response.entry) or not entry.composes:
            continue
        name, scripts = response.name, [each for each in response.scripts if each.needs_model]
        if generator and not all(generator.has_learned(each.key, each.fingerprint) for each in scripts):
            problem = f"{name} has changed since the model was trained, so the network has no say in it"
            yield Finding(entry.place, f"{problem}. Run rasa-nlg train.")
        tried = combinations_of(project.bot, response, project.data.values, _COMBINATIONS)
        replies = ((each, each.script.composer.best(each.act)) for each in tried)
        short = [(case, allowed) for case, allowed in replies if allowed.unsaid or not allowed.costs]
        short.sort(key=lambda pair: len(pair[0].act.items))
        for slot in entry.must_say:
            if failing := [case for case, allowed in short if slot in allowed.unsaid]:
                share = f"{len(failing)} of {len(tried)} combinations"
                problem = f"{name} cannot say '{slot}', which is under must_say, in {share}"
                fix = "Add an example, or run rasa-nlg approve"
                yield Finding(entry.place, f"{problem}, as {_described(failing[0])}. {fix}.", is_certain=True)
        if failing := [case for case, allowed in short if not allowed.costs]:
            problem = f"{name} falls back to its template in {len(failing)} of {len(tried)} combinations"
            yield Finding(
                entry.place, f"{problem}, as {_described(failing[0])}. Add an example for just that."
            )
        if partial := [(case, allowed) for case, allowed in short if allowed.costs]:
            (case, allowed), *_ = partial
            problem = f"{name} leaves a slot unsaid in {len(partial)} of {len(tried)} combinations"
            example = f"'{allowed.unsaid[0]}' {_described(case)}"
            yield Finding(entry.place, f"{problem}, such as {example}. Run rasa-nlg approve.")


def _described(case: Combination) -> str:
    held = [slot if key == ANY else f"{slot} = {key}" for slot, key in case.script.composer.held(case.act)]
    when = f", when {case.script.when}" * bool(case.script.when)
    return f"with {'only ' + joined(held, 'en') if held else 'no slot'} set{when}"
