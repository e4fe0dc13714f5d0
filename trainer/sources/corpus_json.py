"""JSON corpora: RNNLG's and FewShotWOZ's lists, DSTC2's turns, and JSON Lines of `act` and `text`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa_neural_nlg.acts import DialogueAct, Item
from rasa_neural_nlg.errors import Place, UserError

from .corpus_table import ACT_NAMES, TEXT_NAMES, Row, first_named

# RNNLG's files open with a banner of comment lines.
_GAP = re.compile(r"(?:\s|#.*)*")
_OUTER_LIST = re.compile(r"\[\s*(?=[\[{\]])")
_SHAPE = 'Write each example like {"act": "inform(food=pizza)", "text": "It serves pizza."}'


def is_json(content: str) -> bool:
    return content.startswith(("[", "{"), _skip_gap(content, 0))


def json_rows(content: str, path: Path) -> Iterator[Row]:
    try:
        for record, line in _records(content):
            yield _row(record, Place(path, line))
    except json.JSONDecodeError as error:
        raise UserError(
            f"this is not valid JSON ({error.msg}). {_SHAPE}", Place(path, error.lineno)
        ) from None


def _skip_gap(content: str, at: int) -> int:
    gap = _GAP.match(content, at)
    return gap.end() if gap else at


def _records(content: str) -> Iterator[tuple[Any, int]]:
    """Decodes one record at a time, in a list or one after another, so that each knows its line."""
    decoder = json.JSONDecoder()
    at, line, counted = _skip_gap(content, 0), 1, 0
    if outer := _OUTER_LIST.match(content, at):
        at, content = outer.end(), content.rstrip()
        if not content.endswith("]"):
            raise json.JSONDecodeError("the list is never closed", content, len(content))
        content = content[:-1]
    while at < len(content):
        line, counted = line + content.count("\n", counted, at), at
        record, at = decoder.raw_decode(content, at)
        yield record, line
        at = _skip_gap(content, at)
        at = _skip_gap(content, at + content.startswith(",", at))


def _row(record: Any, place: Place) -> Row:
    if isinstance(record, dict):
        names = list(record)
        found = [first_named(names, ACT_NAMES), first_named(names, TEXT_NAMES)]
        record = [record[names[index]] for index in found if index is not None]
    match record:
        case [str(act), str(text), str(handcrafted)]:
            return Row(act, text, place, handcrafted)
        case [str(act), str(text), *_]:
            return Row(act, text, place)
        case [list(acts), str(text)]:
            return Row(str(DialogueAct(tuple(_dstc_items(acts, place)))), text, place, is_dstc_turn=True)
    raise UserError(f"this example lacks its act or its text. {_SHAPE}", place)


def _dstc_items(acts: list[Any], place: Place) -> Iterator[Item]:
    for act in acts:
        match act:
            case {"act": str(kind), "slots": []}:
                yield Item(kind)
            case {"act": str(kind), "slots": list(slots)} if all(map(_is_pair, slots)):
                for slot, value in slots:
                    # DSTC2 writes request(food) as request(slot=food).
                    yield Item(kind, str(value)) if slot == "slot" else Item(kind, slot, str(value))
            case _:
                raise UserError(f"cannot read this list of acts. {_SHAPE}", place)


def _is_pair(slot: Any) -> bool:
    return isinstance(slot, list) and len(slot) == 2 and isinstance(slot[0], str)
