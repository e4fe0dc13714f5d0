"""What a corpus shows about stating and asking in one act. See `SlotRules.apart`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import statement_and_question

_CLOSING_QUESTION = re.compile(r"(?<=[.!])\s[^.!?]+\?\s*$")
_FEWEST = 50
"""Statements of a type that never stands alone are repeated up to this many, or they would not be learned."""


def asked_with(examples: Sequence[Example]) -> frozenset[tuple[str, str]]:
    pairs = set()
    for statement, question in map(statement_and_question, {example.act for example in examples}):
        pairs |= {(asked.slot, kind) for asked in question for kind in [i.kind for i in statement] or [""]}
    return frozenset(pairs)


def lone_statements(examples: Sequence[Example]) -> list[Example]:
    """For act types that come only with a question, their delexicalised sentences without it."""
    alone = {item.kind for e in examples if not statement_and_question(e.act)[1] for item in e.act}
    cut = [each for each in _without_questions(examples) if not {item.kind for item in each.act} <= alone]
    return cut * max(_FEWEST // len(cut), 1) if cut else []


def _without_questions(examples: Sequence[Example]) -> Iterator[Example]:
    for example in examples:
        statement, question = statement_and_question(example.act)
        *literals, last = example.wording.literals
        found = _CLOSING_QUESTION.search(last)
        if found and statement and question and all(item.value is None for item in question):
            wording = replace(example.wording, literals=(*literals, last[: found.start()]))
            yield replace(example, act=DialogueAct(statement), wording=wording)
