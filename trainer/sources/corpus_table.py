"""Tables of acts and sentences: E2E, the Czech restaurant set, and any CSV or TSV like them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rasa_neural_nlg.errors import Place, UserError

ACT_NAMES = ("act", "acts", "mr", "da", "dialogueact", "dialogact", "meaningrepresentation")
TEXT_NAMES = ("text", "ref", "reference", "sentence", "utterance", "output", "target", "response")
_DELIMITERS = ",\t;|"
_LONGEST_NAME = 40
_MAX_TITLE_ROWS = 10


class Row(NamedTuple):
    act: str
    text: str
    place: Place
    handcrafted: str | None = None
    """RNNLG's third field, the sentence of its rule-based generator. FewShotWOZ repeats the text there."""
    is_dstc_turn: bool = False


class _Layout(NamedTuple):
    delimiter: str
    header_line: int
    width: int
    act_column: int
    text_column: int


def name_key(name: str) -> str:
    """`Dialogue Act` and `dialogue_act` name the same column."""
    return re.sub(r"[\W_]", "", name.casefold())


def first_named(names: list[str], wanted: tuple[str, ...]) -> int | None:
    keys = list(map(name_key, names))
    return next((keys.index(name) for name in wanted if name in keys), None)


def is_table(content: str) -> bool:
    return _find_layout(content) is not None


def table_rows(content: str, path: Path) -> Iterator[Row]:
    if not (layout := _find_layout(content)):
        raise UserError(
            "found no header that names an act column and a text column. Start the file with the line "
            "act,text or write it as JSON Lines of act and text.",
            Place(path, 1),
        )
    line = 1
    reader = csv.reader(io.StringIO(content), delimiter=layout.delimiter, strict=layout.delimiter != "\t")
    try:
        for cells in reader:
            place, line = Place(path, line), reader.line_num + 1
            is_data = reader.line_num > layout.header_line and any(cell.strip() for cell in cells)
            # Files joined with `cat` repeat their header.
            if is_data and not _repeats_header(cells, layout):
                yield _row(cells, layout, place)
    except csv.Error as error:
        raise UserError(
            f'cannot read this row ({error}). Close each quote, and write a quote inside a cell as "".',
            Place(path, line),
        ) from None


def _repeats_header(cells: list[str], layout: _Layout) -> bool:
    # The length rules out nearly every row, and much sooner than the names do.
    is_short = layout.text_column < len(cells) and len(cells[layout.text_column].strip()) <= _LONGEST_NAME
    return is_short and _columns(cells) == (layout.act_column, layout.text_column)


def _row(cells: list[str], layout: _Layout, place: Place) -> Row:
    if len(cells) <= max(layout.act_column, layout.text_column):
        raise UserError("this row lacks its act or its text. Add it, or delete the row.", place)
    if any(cell.strip() for cell in cells[layout.width :]):
        raise UserError(
            f"this row has more cells than the header. Put double quotes around a cell that holds "
            f"{layout.delimiter!r}.",
            place,
        )
    return Row(cells[layout.act_column], cells[layout.text_column], place)


def _columns(cells: list[str]) -> tuple[int, int] | None:
    act, text = first_named(cells, ACT_NAMES), first_named(cells, TEXT_NAMES)
    return None if act is None or text is None else (act, text)


def _find_layout(content: str) -> _Layout | None:
    """The delimiter is the one that splits the header: acts are too full of `,` and `;` to count them."""
    for number, line in enumerate(islice(io.StringIO(content), _MAX_TITLE_ROWS), 1):
        if len(line) > csv.field_size_limit() or "\0" in line:
            continue
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if columns := _columns(cells):
                width = max(index for index, cell in enumerate(cells, 1) if cell.strip())
                return _Layout(delimiter, number, width, *columns)
    return None
