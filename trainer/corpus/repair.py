"""Readies a corpus that a program wrote, such as a system's log, whose habits would mislead the network."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from functools import cache, lru_cache
from itertools import dropwhile, takewhile

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import WORD, slot_of

from .sentences import Sentence
from .slot_rules import sample_of

_Shape = frozenset[tuple[str, str]]
_Key = tuple[_Shape, tuple[str, ...]]
_FEWEST = 5
_USES = 50
"""A set of slots keeps at most this many sentences for each different one."""
_CHANCE = 1e-4


def unsaid_pairs(examples: Sequence[Example]) -> frozenset[tuple[str, str]]:
    """See `SlotRules.unsaid`. Another act type must copy the slot, and no word may depend on its value."""
    if len({item.kind for example in examples for item in example.act.items}) == 1:
        return frozenset()
    uses, copied, key_of = defaultdict(list), Counter[tuple[str, str]](), cache(value_key)
    for example in examples:
        text = example.text.casefold()
        for kind, slot, value in example.act.items:
            if value is not None and (key := key_of(value)) not in SPECIAL_VALUES:
                uses[kind, slot].append((key, example))
                copied[kind, slot] += key in text
    copyable = {pair[1] for pair, own in uses.items() if 2 * copied[pair] > len(own) >= _FEWEST}
    return frozenset(
        pair
        for pair, own in uses.items()
        if len(own) >= 2 * _FEWEST and not copied[pair] and pair[1] in copyable and not _is_paraphrased(own)
    )


def _is_paraphrased(uses: Sequence[tuple[str, Example]]) -> bool:
    """Whether some word, which is no other slot's value, goes with one value far more than chance allows."""
    values, together = Counter(key for key, _ in uses), Counter[tuple[str, str]]()
    everywhere = Counter[str]()
    for key, example in uses:
        words = {*WORD.findall(example.text.casefold())} - {*WORD.findall(str(example.act).casefold())}
        everywhere.update(words)
        together.update((word, key) for word in words)
    return any(
        count >= _FEWEST
        and count >= 0.8 * everywhere[word]
        and math.log(math.comb(everywhere[word], count)) + count * math.log(values[key] / len(uses))
        < math.log(_CHANCE)
        for (word, key), count in together.items()
    )


def thinned(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Thousands of one sentence would crowd out the rare acts. A set of slots' wordings keep their shares."""
    keys, uses, totals = _tally(sentences)
    distinct = Counter(shape for shape, _ in uses)
    if all(total <= _USES * distinct[shape] for shape, total in totals.items()):
        return list(sentences)
    room = {key: math.ceil(count * _USES * distinct[key[0]] / totals[key[0]]) for key, count in uses.items()}
    kept = []
    for key, sentence in zip(keys, sentences, strict=True):
        room[key] -= 1
        if room[key] >= 0:
            kept.append(sentence)
    return kept


@lru_cache(maxsize=2**15)
def _shape(act: DialogueAct) -> _Shape:
    return _one_of(frozenset([item[:2] for item in act.items]))


@lru_cache(maxsize=2**15)
def _one_of(shape: _Shape) -> _Shape:
    """Equal sets are slow to compare, and the same set is not."""
    return shape


def _tally(sentences: Sequence[Sentence]) -> tuple[list[_Key], Counter[_Key], Counter[_Shape]]:
    """Each sentence's set of slots and tokens, how often each such pair occurs, and how often each set."""
    keys = [(_shape(act), tokens) for act, tokens in sentences]
    return keys, Counter(keys), Counter(shape for shape, _ in keys)


def without_tails(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Where acts cut a slot's values short ("May 5" for "May 5, 2019"), the text's rest is taken out.

    No act gives that rest, so a network could only make it up. It follows the placeholder in nearly every
    sentence, holds a number, and consists of words that change from one sentence to the next and that
    sentences without the slot never have.
    """
    sample, sentences = sample_of(sentences), list(sentences)
    for gap in sorted(filter(slot_of, {token for each in sample for token in each.tokens})):
        own = [tokens for _, tokens in sample if gap in tokens]
        nearby = ("".join(tokens[(at := tokens.index(gap) + 1) : at + 2]) for tokens in own)
        if len(own) < _FEWEST or sum(any(map(str.isdigit, text)) for text in nearby) < 0.8 * len(own):
            continue
        counts = Counter(token for _, tokens in sentences if gap in tokens for token in set(tokens))
        elsewhere = {token for _, tokens in sentences if gap not in tokens for token in tokens}
        changing = {token for token, count in counts.items() if 2 * count < counts[gap]} - elsewhere
        sentences = [Sentence(act, _without_tail(tokens, gap, changing)) for act, tokens in sentences]
    return sentences


def _without_tail(tokens: tuple[str, ...], gap: str, changing: Set[str]) -> tuple[str, ...]:
    if gap not in tokens:
        return tokens
    start = tokens.index(gap) + 1
    run = takewhile(
        lambda token: not slot_of(token) and (token in changing or not WORD.search(token)), tokens[start:]
    )
    length = max((at for at, token in enumerate(run, 1) if WORD.search(token)), default=0)
    return tokens[:start] + tokens[start + length :]


def completed(
    sentences: Sequence[Sentence], uncopied: Callable[[Sentence], Sequence[str]], conjunctions: Set[str]
) -> list[Sentence | None]:
    """None for a sentence that lacks a placeholder, unless it is the usual one for its set of slots.

    Dropping that would leave its acts with odd wording or none, so it gets the corpus's clause for the slot.
    """
    lacking = {at: names for at, each in enumerate(sentences) if (names := uncopied(each))}
    keys, uses, _ = _tally([sentences[at] for at in lacking])
    totals = Counter(map(_shape, (each.act for each in sentences)))
    usual = {key for key, count in uses.items() if count >= _FEWEST and 2 * count > totals[key[0]]}
    clauses = _closing_clauses(set(sentences), conjunctions) if usual else {}
    result: list[Sentence | None] = list(sentences)
    for key, (at, (name, *others)) in zip(keys, lacking.items(), strict=True):
        (act, tokens), result[at] = sentences[at], None
        if key in usual and not others and (clause := clauses.get((act.named()[name].kind, name))):
            body = _without_stop(tokens)
            result[at] = Sentence(act, (*body, *clause, *tokens[len(body) :]))
    return result


def _without_stop(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(dropwhile(lambda token: token.strip() in ".!?", reversed(tokens)))[::-1]


def _closing_clauses(
    sentences: Set[Sentence], conjunctions: Set[str]
) -> dict[tuple[str, str], tuple[str, ...]]:
    """By act type and slot, the "and ..." that ends the most different sentences, if it ends several."""
    openings = defaultdict(set)
    for act, tokens in sentences:
        tokens = _without_stop(tokens)
        at = max((at for at, token in enumerate(tokens) if token.strip() in conjunctions), default=0)
        if at and len(slots := list(filter(None, map(slot_of, tokens[at:])))) == 1:
            openings[act.named()[slots[0]].kind, slots[0], tokens[at:]].add(tokens[:at])
    ranked = sorted(openings, key=lambda key: (len(openings[key]), key))
    return {(kind, slot): clause for kind, slot, clause in ranked if len(openings[kind, slot, clause]) > 1}
