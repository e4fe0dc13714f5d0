"""Finds combinations of slots that no reply says in full, and responses that the model is behind on."""

from collections.abc import Iterator

from ..generator.generator import Generator
from ..review.combinations import combinations_of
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
        short = [(each.act, each.script.composer.best(each.act)) for each in tried]
        short = sorted(
            (pair for pair in short if pair[1].unsaid or not pair[1].costs),
            key=lambda pair: len(pair[0].items),
        )
        for slot in entry.must_say:
            if failing := [act for act, allowed in short if slot in allowed.unsaid]:
                share = f"{len(failing)} of {len(tried)} combinations"
                problem = f"{name} cannot say '{slot}', which is under must_say, in {share}"
                fix = "Add an example, or run rasa-nlg approve"
                yield Finding(entry.place, f"{problem}, such as {failing[0]}. {fix}.", is_certain=True)
        if failing := [act for act, allowed in short if not allowed.costs]:
            problem = f"{name} falls back to its template in {len(failing)} of {len(tried)} combinations"
            yield Finding(entry.place, f"{problem}. Add an example that says just {failing[0]}.")
        if partial := [(act, allowed) for act, allowed in short if allowed.costs]:
            (act, allowed), *_ = partial
            problem = f"{name} leaves a slot unsaid in {len(partial)} of {len(tried)} combinations"
            yield Finding(
                entry.place, f"{problem}, such as '{allowed.unsaid[0]}' in {act}. Run rasa-nlg approve."
            )
