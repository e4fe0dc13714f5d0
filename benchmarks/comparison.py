"""The table that the speed benchmarks print."""

import sys
from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    row: str
    product: str
    peer: str = ""
    ratio: str = ""
    target: str = ""


def judged(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'missed'}"


def print_table(rows: Iterable[Row]) -> None:
    """As Markdown. The rows are printed as they come."""

    def line(cells: Iterable[str]) -> None:
        print(f"| {' | '.join(cells)} |", file=sys.__stdout__, flush=True)

    line(name.capitalize() for name in Row._fields)
    line("---" for _ in Row._fields)
    for row in rows:
        line(row)
