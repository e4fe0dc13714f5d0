"""`model:` on a response: which corpus's model writes it, and how the bot's slots become that model's."""

import re
from collections.abc import Collection
from collections.abc import Mapping as Values
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..acts import DialogueAct, Item, parse_act
from ..errors import Place, UserError
from .yaml_file import Mapping


@dataclass(frozen=True)
class CorpusWriter:
    folder: Path
    act: DialogueAct
    """In the corpus's names. A value in braces is the bot's slot, and any other is said as it stands."""
    place: Place

    @cached_property
    def slots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(slot_in, self.act))))

    def items_for(self, values: Values[str, object]) -> list[Item]:
        """Those of the act that are not about an unset slot."""
        return [
            item for item in self.act if not (slot := slot_in(item)) or values.get(slot) not in (None, "", [])
        ]


def slot_in(item: Item) -> str | None:
    return (
        item.value[1:-1] if isinstance(item.value, str) and item.value[:1] + item.value[-1:] == "{}" else None
    )


def parse_mapping(text: str) -> DialogueAct:
    """A comma always ends a value here, where a corpus's `food=Thai, area` is one value."""
    return parse_act(re.sub(r"""=\s*([^\s,()"'\[][^,()"]*?)\s*(?=[,)])""", r'="\1"', text))


def read_writer(fields: Mapping, act: DialogueAct | None, slots: Collection[str]) -> CorpusWriter:
    place = fields.at("model")
    if not isinstance(fields["model"], str) or not fields["model"].strip():
        raise UserError("'model' is the folder of a model that was trained on a corpus.", place)
    if act is None:
        raise UserError(
            "'model' needs an 'act' in the corpus's names, like inform(name, food={cuisine}).", place
        )
    for item in act:
        if item.value in slots:
            problem = f"'{item.value}' is also a slot. Write {item.slot}={{{item.value}}} for its value"
            raise UserError(f"{problem}, or change its case to say the word itself.", fields.at("act"))
    items = (
        item._replace(value=f"{{{item.slot}}}")
        if item.slot and item.value is None and not _asks(item)
        else item
        for item in act
    )
    return CorpusWriter(
        place.path.parent / Path(fields["model"]).expanduser(), DialogueAct(tuple(items)), place
    )


def _asks(item: Item) -> bool:
    return item.kind.lstrip("?") in ("request", "ask")
