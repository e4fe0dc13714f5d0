"""Applies approved edits to the example that they were drafted from."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from ..acts import ANY
from .marks import Claim, alternatives_in, marks_in, without_tests
from .material import Passage
from .spelling import unwrapped

_MOST_VERSIONS = 32


class Edit(NamedTuple):
    """A mark in place of a span of an example's text."""

    start: int
    end: int
    mark: str

    @property
    def alternatives(self) -> list[tuple[str, tuple[Claim, ...]]]:
        return list(map(without_tests, alternatives_in(self.mark[2:-2])))


def edits_between(original: str, edited: str) -> list[Edit] | None:
    """The marks that were added. None if anything else differs."""
    edits, at, read = [], 0, 0
    for found in marks_in(edited):
        if not original.startswith(plain := edited[read : found.start()], at):
            return None
        at, read = at + len(plain), found.end()
        if original.startswith(found[0], at):
            at += len(found[0])
            continue
        written = (without_tests(each)[0].replace("\\|", "|") for each in alternatives_in(found["body"]))
        fitting = [
            each for one in written for each in (one, one.lstrip(" ")) if original.startswith(each, at)
        ]
        if not (words := max(fitting, key=len, default="")):
            return None
        edits.append(Edit(at, at + len(words), found[0]))
        at += len(words)
    return edits if original[at:] == edited[read:] else None


def with_edits(example: Passage, approved: Sequence[Passage]) -> list[Passage]:
    """The example and its approved parts, each with all the edits that lie in it.

    Edits to separate words combine. Where two overlap, each gets a version of its own.
    """
    whole = unwrapped(example.text)[1]
    opens = example.text.rindex(whole)
    edits, spans, rewritten = set[Edit](), [(opens, example)], []
    for each in approved:
        words = unwrapped(each.text)[1]
        if found := edits_between(example.text, each.text):
            edits.update(found)
        elif (start := whole.find(words)) >= 0:
            part = Passage(each.text, each.values, example.leads and not start, is_part=True)
            spans.append((opens + start, part))
        else:  # the author has changed it, and only its first words show which sentence it was
            leads = each.leads and example.leads and words[:8] == whole[:8]
            rewritten.append(replace(each, leads=leads, is_part=True))
    versions = []
    for start, passage in spans:
        words = unwrapped(passage.text)[1]
        inside = sorted(each for each in edits if start <= each.start and each.end <= start + len(words))
        versions += [
            _edited(passage, start - passage.text.rindex(words), chosen)
            for chosen in islice(_compatible(inside), _MOST_VERSIONS)
        ]
    return versions + rewritten


def _compatible(edits: list[Edit]) -> Iterator[list[Edit]]:
    """Each set that has no overlap and to which none can be added. `edits` are in order."""
    if not edits:
        yield []
    first_end = min((each.end for each in edits), default=0)
    for first in (each for each in edits if each.start < first_end):
        for rest in _compatible([each for each in edits if each.start >= first.end]):
            yield [first, *rest]


def _edited(passage: Passage, offset: int, edits: list[Edit]) -> Passage:
    text, values = passage.text, dict(passage.values)
    for edit in reversed(edits):
        text = text[: edit.start - offset] + edit.mark + text[edit.end - offset :]
        alternatives = edit.alternatives
        for slot, key in (claim for _, tests in alternatives for claim in tests):
            if not all(
                tests for _, tests in alternatives
            ):  # other words for one value do not make the slot optional
                values.setdefault(slot, ANY)
            elif values.get(slot) == key:  # these words carry the value, so the rest is free of it
                del values[slot]
    return replace(passage, text=text, values=tuple(values.items()))
