"""A system's outputs from a file: one sentence a line, or a table of acts and sentences."""

from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.bot.yaml_file import read_text
from rasa_neural_nlg.errors import UserError

from ..sources.corpora import read_act
from ..sources.corpus_table import is_table, table_rows


def read_outputs(path: Path, acts: Sequence[DialogueAct]) -> list[str]:
    """An empty line is an empty output. A table's rows may come in any order."""
    content = read_text(path)
    if not is_table(content):
        lines = content.removesuffix("\n").split("\n") if content else []
        while len(lines) > len(acts) and not lines[-1].strip():
            lines.pop()
        return lines
    waiting: defaultdict[DialogueAct, deque[int]] = defaultdict(deque)
    for at, act in enumerate(acts):
        waiting[act].append(at)
    outputs = [""] * len(acts)
    for row in table_rows(content, path):
        if not (places := waiting[read_act(row)]):
            raise UserError(
                "the corpus expects no output, or no more, for this act. Delete the row.", row.place
            )
        outputs[places.popleft()] = row.text
    if unanswered := [act for act, places in waiting.items() if places]:
        raise UserError(f"no row for {len(unanswered):,} of the acts, first {unanswered[0]}. Add them.", path)
    return outputs
