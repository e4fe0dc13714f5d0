"""Reads nlg.proposals.yml: drafted examples, of which only the approved ones count."""

import difflib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from ..acts import value_key
from ..errors import Place, UserError
from .translations import split_name, translated_name
from .written_examples import EXAMPLE_KEYS, WrittenExample, read_code, read_example, reject_unknown_keys
from .yaml_file import Mapping, read_yaml

PROPOSALS_FILE = "nlg.proposals.yml"
EXAMPLES, NEW_RESPONSES, ASKED = "proposals", "new_responses", "asked"
"""The file's sections: examples, responses for the domain, and what `suggest` has finished."""
AUTHOR = "you"
"""The origin of a sentence that the author typed."""
_RECORD_KEYS = ("of", "follows", "origin", "count", "status", "id")


class Status(str, Enum):
    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Proposal:
    section: str
    response: str
    """With a translation's language."""
    position: int
    """In the list under its response's name in Rasa."""
    status: Status
    count: int
    fields: Mapping
    place: Place

    def example(self, slots: Collection[str] = ()) -> WrittenExample:
        fields = self.fields
        return replace(
            read_example(fields, self.place, slots, _RECORD_KEYS),
            is_draft=fields.get("origin") != AUTHOR,
            of=read_example(fields["of"], self.place, slots) if "of" in fields else None,
            only_follows=value_key(fields.get("follows")) == "true",
        )


def proposals_in(document: Mapping) -> Iterator[Proposal]:
    reject_unknown_keys(document, (EXAMPLES, NEW_RESPONSES, ASKED))
    for section in (EXAMPLES, NEW_RESPONSES):
        responses = document.section(section)
        for name in responses:
            for position, (fields, place) in enumerate(responses.entries(name)):
                if not isinstance(fields, Mapping):
                    raise UserError('a proposal needs keys. Write - {text: "...", status: approved}', place)
                reject_unknown_keys(fields, (*EXAMPLE_KEYS, *_RECORD_KEYS))
                language = read_code(fields["language"], place) if "language" in fields else None
                response = translated_name(str(name), language)
                yield Proposal(section, response, position, _status(fields), _count(fields), fields, place)


def _status(fields: Mapping) -> Status:
    names = [status.value for status in Status]
    written = Status.WAITING.value if fields.get("status") is None else str(fields["status"])
    if (name := written.strip().lower()) in names:
        return Status(name)
    close = difflib.get_close_matches(name, names, n=1)
    fix = f"Did you mean '{close[0]}'?" if close else f"Use one of: {', '.join(names)}."
    raise UserError(f"unknown status '{written}'. {fix}", fields.at("status"))


def _count(fields: Mapping) -> int:
    if not isinstance(count := fields.get("count") or 0, int):
        raise UserError("'count' is a whole number, with no quotes or separators.", fields.at("count"))
    return count


def read_approved(
    folder: Path, slots_of: Callable[[str], Collection[str]]
) -> dict[str, tuple[WrittenExample, ...]]:
    """By response, in all of its languages."""
    path = folder / PROPOSALS_FILE
    if not path.exists():
        if (other := path.with_suffix(".yaml")).exists():
            raise UserError(f"rename this file to {PROPOSALS_FILE}.", other)
        return {}
    approved: dict[str, list[WrittenExample]] = {}
    for proposal in proposals_in(read_yaml(path, expand_variables=False)):
        if proposal.section == EXAMPLES and proposal.status is Status.APPROVED:
            name, _ = split_name(proposal.response)
            approved.setdefault(name, []).append(proposal.example(slots_of(name)))
    return {name: tuple(examples) for name, examples in approved.items()}
