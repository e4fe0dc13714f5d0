"""Readies a corpus that a program wrote, such as a system's log, whose habits would mislead the network."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence, Set
from functools import cache
from itertools import dropwhile, takewhile

from rasa_neural_nlg.acts import SPECIAL_VALUES, value_key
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


def _tally(sentences: Sequence[Sentence]) -> tuple[list[_Key], Counter[_Key], Counter[_Shape]]:
    """Each sentence's set of slots and tokens, how often each such pair occurs, and how often each set."""
    shape = cache(lambda act: frozenset(item[:2] for item in act.items))
    keys = [(shape(act), tokens) for act, tokens in sentences]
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
    sentences: Sequence[Sentence], uncopied: Callable[[Sentence], Collection[str]], conjunctions: Set[str]
) -> list[Sentence]:
    """Where the usual sentence for a set of slots leaves one out, it gets the corpus's own clause for it.

    Dropping it, as is done with a chance omission, would leave those acts with odd wording or none.
    """
    keys, uses, totals = _tally(sentences)
    usual = {key for key, count in uses.items() if count >= _FEWEST and 2 * count > totals[key[0]]}
    if not usual:
        return list(sentences)
    clauses = _closing_clauses(set(sentences), conjunctions)

    def complete(sentence: Sentence) -> Sentence:
        if len(names := [*uncopied(sentence)]) != 1:
            return sentence
        act, tokens = sentence
        body, clause = _without_stop(tokens), clauses.get((act.named()[names[0]].kind, names[0]), ())
        return Sentence(act, (*body, *clause, *tokens[len(body) :]))

    return [complete(each) if key in usual else each for key, each in zip(keys, sentences, strict=True)]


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
