"""Drafts one value's own wording into other sentences: "any kind of food" for "{cuisine} food"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.marks import Claim, marked, marks_in, notation
from rasa_neural_nlg.language.tokens import detokenize, slot_of, tokenize
from rasa_neural_nlg.language.word_lists import WordLists, word_lists

from .cuts import ORIGIN
from .draft import Draft

_Tokens = tuple[str, ...]
_LONGEST = 6


def swaps_for(script: Script) -> Iterator[Draft]:
    examples = [each for each in script.writing.written if each.condition == script.condition]
    words = word_lists(script.writing.language)
    for claim in dict.fromkeys(claim for each in examples for claim in each.values):
        general = [
            each for each in examples if claim[0] in each.wording.slots and claim[0] not in dict(each.values)
        ]
        pairs = [
            pair
            for special in examples
            if claim in special.values
            for each in general
            for pair in _differences(tokenize(each.wording), tokenize(special.wording), claim[0], words)
        ]
        for old, new in sorted(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))[:1]:
            for example in general:
                for text in _swapped(example, claim, *(notation(detokenize(each)) for each in (old, new))):
                    yield Draft(script.response, text, ORIGIN, (), script.when, of=example)


def _swapped(example: WrittenExample, claim: Claim, old: str, new: str) -> Iterator[str]:
    text = example.text
    for found in re.finditer(rf"(?<![A-Za-z]){re.escape(old)}(?![A-Za-z])", text):
        if all(found.end() <= mark.start() or mark.end() <= found.start() for mark in marks_in(text)):
            space = " " * text[: found.start()].endswith(" ")
            yield text[: found.start()] + marked(space + new, claim, old) + text[found.end() :]


def _stretches(tokens: _Tokens, slot: str) -> Iterator[_Tokens]:
    """The runs between the other slots and the ends of sentences."""
    run: list[str] = []
    for token in (*tokens, "."):
        if token.strip() in ".!?。" or slot_of(token) not in (None, slot):
            yield tuple(run)
            run = []
        else:
            run.append(token)


def _differences(
    general: _Tokens, special: _Tokens, slot: str, words: WordLists
) -> Iterator[tuple[_Tokens, _Tokens]]:
    """Where two runs begin and end alike, what lies between says the slot in each."""
    is_copied = slot in map(slot_of, special)
    for old in (run for run in _stretches(general, slot) if slot in map(slot_of, run)):
        at = [slot_of(token) for token in old].index(slot)
        for new in _stretches(special, slot):
            if is_copied and slot in (slots := list(map(slot_of, new))):  # the two gaps line up
                new = (*old[: max(at - 1, 0)], *new[max(slots.index(slot) - 1, 0) :])
            head = _shared(old[:at], new)
            tail = _shared(old[:at:-1], new[head:][::-1])
            # A noun after the value belongs to it, or the words for one value would be a fragment.
            if tail == len(old) - at - 1 > 0 and (word := old[at + 1].strip()).isalpha():
                tail -= word not in words.function_words
            first, second = old[head : len(old) - tail], new[head : len(new) - tail]
            if (head or tail) and second and first != second and is_copied == (slot in map(slot_of, second)):
                is_phrase = (words.joints | words.copulas).isdisjoint(each.strip() for each in first + second)
                if is_phrase and max(len(first), len(second)) <= _LONGEST and (head or len(first) < 3):
                    yield first, second


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))
