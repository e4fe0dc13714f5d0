"""Example: one way to say one act. Projects, conversations and corpora all yield these."""

from dataclasses import dataclass
from functools import cached_property

from .acts import DialogueAct, value_key
from .errors import Place
from .language.wording import Wording


@dataclass(frozen=True)
class Example:
    """A bot's example has placeholders in its wording; a corpus's is plain until it is delexicalised.

    A placeholder's item has the value `ANY` unless the wording was written for one value. An item
    with a value and no placeholder is said in words.
    """

    act: DialogueAct
    wording: Wording
    response: str = ""
    origin: Place | None = None
    weight: float = 1.0

    @cached_property
    def text(self) -> str:
        """The wording as plain text, with `{slot}` in any gap."""
        return self.wording.interleave(f"{{{slot}}}" for slot in self.wording.slots)

    @property
    def slots(self) -> frozenset[str]:
        return frozenset(self.act.named())

    @property
    def worded(self) -> dict[str, str]:
        """The value key of each slot that is said in words rather than copied."""
        named = self.act.named()
        return {name: value_key(item.value) for name, item in named.items() if name not in self.wording.slots}
