"""Draft: a wording that someone other than the author wrote, and why one may be left out."""

import hashlib
from dataclasses import dataclass
from enum import Enum
from typing import Any

from rasa_neural_nlg.acts import ANY, value_key
from rasa_neural_nlg.bot.proposals import EXAMPLES, Proposal, Status
from rasa_neural_nlg.language.wording import Wording

Values = tuple[tuple[str, str], ...]
"""The slots that a wording was written for one value of, each with that value's key."""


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
    FACT = "wording whose numbers or links are not today's"
    NAME = "wording with a name that the project lacks"
    NEGATION = "wording that adds or drops a negation"
    QUESTION = "wording that adds or drops a question"
    NEVER = "wording with a phrase listed under never"
    OTHER_RESPONSE = "wording of another response"
    NOT_A_REPLY = "text that is cut off, unreadable, or far longer or shorter than the author's"
    UNCHANGED = "wording that the project or the proposals have already"
    SURPLUS = "wording beyond a response's most used"


@dataclass(frozen=True)
class Draft:
    response: str
    wording: Wording
    origin: str
    values: Values = ()
    when: str | None = None
    count: int = 0
    """How many logged messages had it."""
    section: str = EXAMPLES

    @property
    def id(self) -> str:
        return _identity(str(self.wording), self.values, self.when)

    def fields(self, status: Status) -> dict[str, Any]:
        slots = {slot: {"true": True, "false": False}.get(key, key) for slot, key in self.values}
        optional = {name: value for name, value in (("slots", slots), ("when", self.when)) if value}
        record = {"origin": self.origin, "count": self.count, "status": status.value, "id": self.id}
        return {"text": str(self.wording), **optional, **record}


def ids_of(proposal: Proposal) -> set[str]:
    """The drafts that a proposal stands for: the one that it began as, and what it has been edited into."""
    fields = proposal.fields
    values = tuple((str(slot), value_key(value)) for slot, value in fields.section("slots").items())
    return {str(fields.get("id")), _identity(str(fields.get("text")), values, fields.get("when"))}


def _identity(text: str, values: Values, when: object) -> str:
    """A rejected wording stays rejected whatever its case, its spacing or the values of its gaps."""
    worded = sorted((slot, key) for slot, key in values if key != ANY and f"{{{slot}}}" not in text)
    content = ascii(("".join(text.casefold().split()), worded, "".join(str(when).split())))
    return (
        "p" + hashlib.sha256(content.encode()).hexdigest()[:9]
    )  # the letter keeps YAML from reading a number
