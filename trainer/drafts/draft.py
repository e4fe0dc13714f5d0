"""Draft: a wording that someone other than the author wrote, and why one may be left out."""

import hashlib
import json
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from rasa_neural_nlg.acts import ANY, value_key
from rasa_neural_nlg.bot.proposals import AUTHOR, EXAMPLES, PROPOSALS_FILE, Proposal, Status
from rasa_neural_nlg.bot.translations import split_name
from rasa_neural_nlg.bot.written_examples import WrittenExample, read_example
from rasa_neural_nlg.bot.yaml_file import parse_yaml
from rasa_neural_nlg.errors import Place

Values = tuple[tuple[str, str], ...]
"""The slots that a wording was written for one value of, each with that value's key."""
LOGGED = "conversations"
"""The origin of wording from logs."""
ASKED_AGAIN = "turn.attempt > 1"
"""The one `when` that a draft may bring, where the author has none like it."""


class Flaw(Enum):
    """Why wording is not taken. Each value completes "left out: ..."."""

    OWN_REPLY = "this product's own replies"
    UNKNOWN_RESPONSE = "responses that the project does not have"
    KEEPS_WORDING = "verbatim responses, and variations with a channel or condition"
    LITERAL = "text that names no response"
    UNFILLED = 'messages that said "None" or lacked a value'
    OVERRIDDEN = "text that an action put, or may have put, in place of the response"
    DROPS_SLOT = "wording that drops a slot"
    CONTRADICTS_SLOT = "wording that contradicts a slot, or says one that was not set"
    AMBIGUOUS = "wording in which a value could be more than one thing"
    PLACEHOLDER = "wording that changes a placeholder"
    RARE = "wording that few senders saw"
    PRIVATE = "wording that repeats what a user said, or a value that the response does not say"
    VARIABLE = "wording with the value of an environment variable"
    FACT = "wording whose numbers or links are not today's"
    NAME = "wording with a name that the project lacks"
    NEGATION = "wording that adds or drops a negation"
    QUESTION = "wording that adds or drops a question"
    MEANING = "wording that may not mean the same, by the entailment model"
    NEVER = "wording with a phrase listed under never"
    OTHER_RESPONSE = "wording of another response"
    NOT_A_REPLY = "text that is cut off, unreadable, or far longer or shorter than the author's"
    UNCHANGED = "wording that the project or the proposals have already"
    SURPLUS = "wording beyond a response's most used"


@dataclass(frozen=True)
class Draft:
    response: str
    text: str
    """In the notation of marks, unless it is for the domain."""
    origin: str
    values: Values = ()
    when: str | None = None
    count: int = 0
    """How many logged messages had it."""
    section: str = EXAMPLES
    of: WrittenExample | None = None
    """The example that it is an edit or a part of."""
    only_follows: bool = False
    is_logged: bool = False
    """Whether it comes from conversations, and so may hold something private until someone has read it."""

    @property
    def id(self) -> str:
        return _identity(self.text, self.values, self.when, self.of.text if self.of else None)

    def fields(self, status: Status) -> dict[str, Any]:
        of = self.of and _example_fields(self.of.text, self.of.values, self.when)
        optional = {
            "language": split_name(self.response)[1],
            "of": of["text"] if of and len(of) == 1 else of,
            "follows": self.only_follows,
        }
        record = {"origin": self.origin, "count": self.count, "status": status.value, "id": self.id}
        fields = _example_fields(self.text, self.values, self.when) | optional | record
        return {name: value for name, value in fields.items() if value}

    def example(self) -> WrittenExample:
        """As it will be read once it is approved. Raises UserError if it is not well written."""
        place = Place(Path(PROPOSALS_FILE))
        fields = parse_yaml(
            json.dumps(self.fields(Status.APPROVED), ensure_ascii=False), place.path, expand_variables=False
        )
        return Proposal(self.section, self.response, 0, Status.APPROVED, self.count, fields, place).example()


def _example_fields(text: str, values: Values, when: str | None) -> dict[str, Any]:
    slots = {slot: {"true": True, "false": False}.get(key, key) for slot, key in values}
    return {name: value for name, value in (("text", text), ("slots", slots), ("when", when)) if value}


def draft_of(proposal: Proposal) -> Draft:
    fields = proposal.fields
    values = tuple((str(slot), value_key(value)) for slot, value in fields.section("slots").items())
    return Draft(
        proposal.response, str(fields.get("text")), str(fields.get("origin", AUTHOR)), values,
        str(fields["when"]) if "when" in fields else None, proposal.count, proposal.section,
        read_example(fields["of"], proposal.place) if "of" in fields else None,
        value_key(fields.get("follows")) == "true",
    )  # fmt: skip


def ids_of(proposal: Proposal) -> set[str]:
    """The drafts that a proposal stands for: the one that it began as, and what it has been edited into."""
    return {str(proposal.fields.get("id")), draft_of(proposal).id}


def _identity(text: str, values: Values, when: object, of: str | None) -> str:
    """A rejected wording stays rejected whatever its case, its spacing or the values of its gaps."""
    worded = sorted((slot, key) for slot, key in values if key != ANY and f"{{{slot}}}" not in text)
    content = ascii(("".join(text.casefold().split()), worded, "".join(str(when).split()))) + (of or "")
    # The letter keeps YAML from reading a number.
    return "p" + hashlib.sha256(content.encode()).hexdigest()[:9]
