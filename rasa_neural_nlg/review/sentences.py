"""The sentences that a response is made of, each as the author wrote or approved it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..acts import ANY
from ..bot.items import ItemWriter
from ..bot.project import Response
from ..bot.variations import Variation
from ..bot.written_examples import WrittenExample
from ..compose.kept import sentences_in
from ..compose.marks import Alternative, Mark, Parts, parse_marks, skeleton
from ..errors import Place
from ..language.wording import Wording
from .extras import Extra, extras_of
from .texts import direction_of, shown


@dataclass(frozen=True)
class Line:
    parts: Parts
    place: str
    notes: Sequence[str] = ()
    """When it is said."""
    is_approved: bool = False
    extras: Sequence[Extra] = ()
    forbidden: str | None = None
    """A phrase in it that is listed under `never`."""
    edits: Sequence["Line"] = ()

    @property
    def direction(self) -> str:
        wordings = (part.usual.wording if isinstance(part, Mark) else part for part in self.parts)
        return direction_of("".join(map(skeleton, wordings))) or "ltr"


def lines_of(response: Response) -> list[Line]:
    writing, entry = response.writing, response.entry
    lines = [_variation_line(response, each) for each in response.variations if not each.only_lends]
    if entry and entry.verbatim:
        return lines
    lines += [_line(response, each) for each in (*writing.examples, *writing.approved) if not each.of]
    lines += [_line(response, each, "in every reply") for each in writing.always]
    if entry and entry.writer:
        told = Wording.plain(f"The model in {entry.writer.folder.name} writes this response freely.")
        lines.insert(0, Line((told,), short_place(entry.writer.place), ["nobody approves its sentences"]))
    if entry and entry.otherwise:
        lines.append(replace(_line(response, entry.otherwise, "when nothing else fits"), forbidden=None))
    for slot in sorted(response.said):
        own = writing.style.slots.get(slot)
        if own and own.listing and isinstance(writer := own.listing.each, ItemWriter):
            note = f"for each of {slot}"
            lines += [_line(writer.response, each, note) for each in writer.response.writing.written]
    return lines


def short_place(place: Place) -> str:
    """Without the folders, as the page gets passed around."""
    return f"{place.path.name}:{place.line}" if place.line else place.path.name


def _variation_line(response: Response, variation: Variation) -> Line:
    notes = []
    if condition := variation.fields.get("condition"):
        tests = (f"{slot} is {shown(value) or 'empty'}" for slot, value in variation.trigger.items())
        notes.append(f"when {shown(condition) if isinstance(condition, str) else ' and '.join(tests)}")
    if channel := variation.fields.get("channel"):
        notes.append(f"on {shown(channel)}")
    line = Line((variation.wording,), short_place(variation.place), notes, extras=extras_of(variation.fields))
    # The domain's text counts among the examples, and so may have edits.
    examples = response.writing.templates if variation.is_plain and response.scripts else ()
    if own := [
        _line(response, each)
        for each in examples
        if each.place == variation.place and each.wording == variation.wording.stripped
    ]:
        line = replace(line, forbidden=own[0].forbidden, edits=own[0].edits)
    return line


def _line(response: Response, example: WrittenExample, *notes: str) -> Line:
    parts, tied = parse_marks(example.text), {slot: key for slot, key in example.values if key != ANY}
    tests = [f"{slot} is {key}" for slot, key in tied.items()]
    tests += [example.condition.text] if example.condition else []
    edits = [
        _edit(response, each, example)
        for each in (() if example.of else response.writing.approved)
        if each.of and (each.of.passage, each.of.condition) == (example.passage, example.condition)
    ]
    return Line(
        tuple(_spelt_out(part, tied) for part in parts),
        short_place(example.place),
        [
            *notes,
            *["after another sentence"] * example.only_follows,
            *[f"when {' and '.join(tests)}"] * bool(tests),
        ],
        example.is_draft,
        forbidden=response.forbidden_in(example.wording) if response.writing.composes else None,
        edits=edits,
    )


def _spelt_out(part: Wording | Mark, tied: Mapping[str, str]) -> Wording | Mark:
    """Words that are for one value show it: "serves pizza", rather than a slot and a test of it."""
    if isinstance(part, Wording):
        return _with_values(part, tied)
    return Mark(
        tuple(
            Alternative(
                _with_values(wording, {**tied, **dict(tests)}),
                tuple(claim for claim in tests if claim[0] not in wording.slots),
            )
            for wording, tests in part.alternatives
        )
    )


def _with_values(wording: Wording, tied: Mapping[str, str]) -> Wording:
    parts = [Wording.plain(wording.literals[0])]
    for slot, after in zip(wording.slots, wording.literals[1:], strict=True):
        parts.append(Wording.plain(tied[slot] + after) if slot in tied else Wording(("", after), (slot,)))
    return Wording.join(parts)


def _edit(response: Response, edit: WrittenExample, example: WrittenExample) -> Line:
    """Only the sentences that it changes, since the rest stand just above."""
    before, after = (sentences_in(each.passage, response.writing.language) for each in (example, edit))
    unchanged = {each.text for each in before}
    changed = "".join(each.space + each.text for each in after if each.text not in unchanged).strip()
    notes = [] if changed else ["also without the rest"]
    return _line(response, replace(edit, text=changed or edit.text), *notes)
