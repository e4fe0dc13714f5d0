"""Readies a corpus that a program wrote, such as a system's log, whose habits would mislead the network."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from rasa_neural_nlg.acts import SPECIAL_VALUES, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import detokenize, slot_of, tokenize
from rasa_neural_nlg.language.word_lists import word_lists
from rasa_neural_nlg.language.wording import Wording

from .corpus_style import language_of
from .meaning_check import uncopied

_Shape = frozenset[tuple[str, str]]
_Key = tuple[_Shape, Wording]
_TAIL = re.compile(r"(?:[\s,./-]*\d\w*(?:(?:\s|\b\.)[A-Z]{1,3}\b)*)*")
"""Numbers, each with any capitals that go with it."""
_FEWEST = 5
_USES = 50
"""A set of slots keeps at most this many sentences for each different one."""


def silent_pairs(examples: Sequence[Example]) -> frozenset[tuple[str, str]]:
    """See `SlotRules.silent`. Another act type must copy the slot, or it may just be said in words."""
    uses, copied = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for example in examples:
        text = example.text.casefold()
        for kind, slot, value in example.act:
            if value is not None and (key := value_key(value)) not in SPECIAL_VALUES:
                uses[kind, slot] += 1
                copied[kind, slot] += key in text
    copyable = {slot for (kind, slot), count in uses.items() if 2 * copied[kind, slot] > count >= _FEWEST}
    return frozenset(
        pair
        for pair, count in uses.items()
        if count >= 2 * _FEWEST and not copied[pair] and pair[1] in copyable
    )


def thinned(examples: Sequence[Example]) -> list[Example]:
    """Thousands of one sentence would crowd out the rare acts. A set of slots' wordings keep their shares.

    Here and below, `examples` are delexicalised.
    """
    keys, uses, totals = _tally(examples)
    distinct = Counter(shape for shape, _ in uses)
    room = {key: math.ceil(count * _USES * distinct[key[0]] / totals[key[0]]) for key, count in uses.items()}
    kept = []
    for key, example in zip(keys, examples, strict=True):
        room[key] -= 1
        if room[key] >= 0:
            kept.append(example)
    return kept


def _tally(examples: Sequence[Example]) -> tuple[list[_Key], Counter[_Key], Counter[_Shape]]:
    """Each example's set of slots and wording, how often each such pair occurs, and how often each set."""
    keys = [(frozenset((item.kind, item.slot) for item in each.act), each.wording) for each in examples]
    return keys, Counter(keys), Counter(shape for shape, _ in keys)


def without_tails(examples: Sequence[Example]) -> list[Example]:
    """Where acts cut a slot's values short ("May 5" for "May 5, 2019"), the text's rest is taken out.

    No act gives that rest, so a network could only make it up.
    """
    tails: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for slot, text in zip(example.wording.slots, example.wording.literals[1:], strict=True):
            tails[slot][text[: len(text) - len(_TAIL.sub("", text, 1))]] += 1
    cut_short = {
        slot
        for slot, counts in tails.items()
        if counts.total() >= _FEWEST and 5 * counts[""] < counts.total() > 2 * max(counts.values())
    }

    def trimmed(example: Example) -> Example:
        first, *rest = example.wording.literals
        rest = [
            _TAIL.sub("", text, 1) if slot in cut_short else text
            for slot, text in zip(example.wording.slots, rest, strict=True)
        ]
        return replace(example, wording=replace(example.wording, literals=(first, *rest)))

    return list(map(trimmed, examples) if cut_short else examples)


def completed(examples: Sequence[Example], rules: SlotRules) -> list[Example]:
    """Where the usual sentence for a set of slots leaves one out, it gets the corpus's own clause for it.

    Dropping it, as is done with a chance omission, would leave those acts with odd wording or none.
    """
    keys, uses, totals = _tally(examples)
    usual = {key for key, count in uses.items() if count >= _FEWEST and 2 * count > totals[key[0]]}
    clauses = _closing_clauses(examples) if usual else {}

    def complete(example: Example) -> Example:
        if len(names := uncopied(example, rules)) != 1:
            return example
        tokens = tokenize(example.wording)
        body, clause = _without_stop(tokens), clauses.get((example.act.named()[names[0]].kind, names[0]), ())
        return replace(example, wording=detokenize([*body, *clause, *tokens[len(body) :]]))

    return [
        complete(example) if key in usual else example for key, example in zip(keys, examples, strict=True)
    ]


def _without_stop(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(dropwhile(lambda token: token.strip() in ".!?", reversed(tokens)))[::-1]


def _closing_clauses(examples: Sequence[Example]) -> dict[tuple[str, str], tuple[str, ...]]:
    """By act type and slot, the "and ..." that ends the most different sentences, if it ends several."""
    conjunctions, openings = word_lists(language_of(examples)).and_, defaultdict(set)
    for example in examples:
        tokens = _without_stop(tokenize(example.wording))
        at = max((at for at, token in enumerate(tokens) if token.strip() in conjunctions), default=0)
        if at and len(slots := list(filter(None, map(slot_of, tokens[at:])))) == 1:
            openings[example.act.named()[slots[0]].kind, slots[0], tokens[at:]].add(tokens[:at])
    ranked = sorted(openings, key=lambda key: len(openings[key]))
    return {(kind, slot): clause for kind, slot, clause in ranked if len(openings[kind, slot, clause]) > 1}
