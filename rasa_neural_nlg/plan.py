"""The small types between a request and its reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from .acts import DialogueAct
from .bot.jinja import stack_context
from .bot.response import Response
from .bot.variations import Variation
from .generator.candidate import Candidate
from .language.style import Style
from .language.wording import Wording
from .turn import FIRST_TURN, Turn

_NO_STYLE = Style()


class Reason(str, Enum):
    """Why the network had no say in a reply."""

    UNKNOWN_RESPONSE = "unknown_response"
    NO_VARIATION = "no_variation"
    VERBATIM = "verbatim"
    FIXED = "fixed"
    NO_MODEL = "no_model"
    EDITED = "edited"
    REQUIRED_UNSET = "required_unset"
    LONG_VALUE = "long_value"
    NO_CANDIDATE = "no_candidate"
    BUSY = "busy"
    JINJA_ERROR = "jinja_error"
    INTERNAL_ERROR = "internal_error"


@dataclass(frozen=True)
class Request:
    response: str
    slots: Mapping[str, object] = field(default_factory=dict)
    arguments: Mapping[str, object] = field(default_factory=dict)
    channel: str = ""
    recent: Sequence[str] = ()
    """What this response last said in the conversation, latest first."""
    stack: Sequence[Mapping[str, Any]] = ()
    """Rasa Pro's dialogue stack, from which Jinja responses get `context`."""
    waits: bool = True
    """If not, a reply that a model would have to search for is made without it, with the reason BUSY."""
    turn: Turn = FIRST_TURN

    def with_context(self, values: Mapping[str, object]) -> Mapping[str, object]:
        return {"context": stack_context(self.stack), **values} if self.stack else values

    @property
    def rasas_values(self) -> Mapping[str, object]:
        """As Rasa's own generator sees them."""
        return self.with_context({**self.slots, **self.arguments})


@dataclass(frozen=True)
class Option:
    """A wording that may be sent, with the variations that may lend it their buttons and the rest."""

    wording: Wording
    variations: Sequence[Variation]
    weight: float = 1.0


@dataclass
class Plan:
    """Everything that a request could be answered with."""

    values: Mapping[str, object]
    options: Sequence[Option]
    reason: Reason | None
    act: DialogueAct | None = None
    candidates: Sequence[Candidate] = ()
    """The model's, best first, the rejected ones included."""
    unset: tuple[str, ...] = ()
    """Required slots that have no value."""
    unsaid: tuple[str, ...] = ()
    """Slots that are set, and that no allowed reply says beside the others."""
    response: Response | None = None
    """In the language of the options."""
    style: Style = _NO_STYLE
    is_too_long: bool = False
    """Whether even the shortest reply is longer than the channel's `max_length`."""


@dataclass(frozen=True)
class Reply:
    message: dict[str, Any]
    """The object that Rasa gets. Empty where there is nothing to say."""
    reason: Reason | None = None
    unset: tuple[str, ...] = ()
    unsaid: tuple[str, ...] = ()
    is_too_long: bool = False
