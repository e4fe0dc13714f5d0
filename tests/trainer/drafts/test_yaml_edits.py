"""An edit changes what it names, and leaves every comment and every other line."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_neural_nlg.bot.yaml_file import parse_yaml
from rasa_neural_nlg.trainer.drafts.yaml_edits import REMOVE, edited, merged

TEXT = """\
# mine
a:
  - text: "One # 1"  # first
    status: waiting

  # the second
  - {text: Two, status: waiting}
b:
-
  text: |
    Three # 3
"""


def parsed(text):
    return parse_yaml(text, Path("file.yml"), expand_variables=False)


@pytest.mark.parametrize(
    ("edits", "old", "new"),
    [
        ({"a": {0: REMOVE}}, '- text: "One # 1"  # first\n    status: waiting', "# first"),
        ({"a": {1: REMOVE}}, "  - {text: Two, status: waiting}\n", ""),
        ({"a": {0: {"status": REMOVE}}}, "    status: waiting\n", ""),
        ({"a": {0: {"text": REMOVE}}}, '- text: "One # 1"  # first\n    status', "  # first\n  - status"),
        ({"a": {1: {"text": REMOVE}}}, "text: Two, ", ""),
        ({"a": {1: {"status": REMOVE, "id": "x"}}}, "status: waiting}", "id: x}"),
        ({"b": {0: REMOVE}}, "b:\n-\n  text: |\n    Three # 3\n", ""),
        ({"a": {0: {"absent": REMOVE}}, "c": {"d": REMOVE}}, "", ""),
        (
            {"b": [{"text": r"[[a|b]] \[[ \| \ud83d", "of": {"text": "x: y", "slots": {"n": True}}}]},
            "Three # 3\n",
            'Three # 3\n- text: "[[a|b]] \\\\[[ \\\\| \\\\ud83d"\n  of: {text: "x: y", slots: {n: true}}\n',
        ),
    ],
)
def test_an_edit_changes_only_its_own_lines(edits, old, new):
    result = edited(TEXT, edits)
    assert result == TEXT.replace(old, new)
    assert parsed(result) == merged(parsed(TEXT), edits)
    assert edited(result, {"c": 1}) == result + "c: 1\n"


KEYS = st.sampled_from("abcd")
SCALARS = st.one_of(st.none(), st.integers(0, 9), st.sampled_from(["x", "#b", "[[a|b]]\\|", "é😀", "-"]))
VALUES = st.recursive(
    SCALARS, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3), max_leaves=8
)


def edits_of(value):
    if not (value and isinstance(value, list | dict)):
        return VALUES if value is None else SCALARS
    if isinstance(value, dict):
        members = dict.fromkeys("abcd") | value
        return st.fixed_dictionaries({}, optional={key: edit_of(inner) for key, inner in members.items()})
    entries = {index: edit_of(inner) for index, inner in enumerate(value)}
    return st.lists(VALUES, max_size=2) | st.fixed_dictionaries({}, optional=entries)


def edit_of(value):
    return edits_of(value) | st.just(REMOVE)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(KEYS, VALUES, min_size=1), st.sampled_from([True, False, None]), st.data())
def test_any_edit_of_any_layout_reads_back_and_keeps_the_comments(document, flow, data):
    indent, width = data.draw(st.sampled_from([(2, 999), (4, 999), (2, 12)]))
    text = yaml.safe_dump(document, default_flow_style=flow, indent=indent, width=width, allow_unicode=True)
    text = "".join(f"{line}  # note {n}.\n" for n, line in enumerate(text.splitlines()))
    edits = data.draw(edits_of(document))
    result = edited(text, edits)
    assert parsed(result) == merged(document, edits)
    assert result.count("# note") == text.count("# note")
