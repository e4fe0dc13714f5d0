"""Teaches the slot rules to read a corpus's meaning, and finds the sentences that belie their act."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec import structs

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.meaning import Phrase, word_of
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.language.wording import Wording

from .phrases import learn_phrases, loosely
from .slot_rules import OFTEN, closed_slots, is_telling

_READABLE = 0.5
"""The share of a value's sentences that its phrases must cover, for the search to insist on them."""


class _Sentence(NamedTuple):
    example: Example
    words: tuple[str, ...]
    meaning: Mapping[str, str]


def resembles(word: str, name: str) -> bool:
    """Whether a word of a sentence is, or starts like, a word of a slot's name."""
    word = word.replace("-", "").removesuffix("s")
    parts = [part.removesuffix("s") for part in re.findall(r"[^\W_]{3,}", name.casefold())]
    is_inside = len(word) >= 3 and any(word in part for part in parts if len(word) > 3 or len(part) > 8)
    return is_inside or any(word == part or (len(part) > 3 and part[:5] in word) for part in parts)


def with_meaning(rules: SlotRules, examples: Sequence[Example]) -> SlotRules:
    """`examples` are delexicalised."""
    complete = [example for example in examples if not uncopied(example, rules)] or examples
    meaning, word = cache(partial(_meaning, rules)), cache(word_of)
    sentences = [_Sentence(e, tuple(map(word, tokenize(e.wording))), meaning(e.act)) for e in complete]
    rules = structs.replace(rules, phrases=_phrases(sentences, rules, closed_slots(examples)))
    return structs.replace(rules, insisted=_readable(sentences, rules), names=_names(sentences))


def uncopied(example: Example, rules: SlotRules) -> list[str]:
    named = example.act.named()
    return [
        name for name, item in named.items() if name not in example.wording.slots and rules.is_copied(item)
    ]


def faithful(examples: Sequence[Example], rules: SlotRules) -> list[Example]:
    """Those that say their act."""
    meaning, unchecked, word = cache(partial(_meaning, rules)), cache(rules.unchecked), cache(word_of)

    def means_its_act(example: Example) -> bool:
        mentions = rules.reader.mentions(map(word, tokenize(example.wording)))
        read = {(each.slot, each.value) for each in mentions}
        return all(slot in unchecked(example.act) for slot, _ in read ^ meaning(example.act).items())

    return [example for example in examples if not uncopied(example, rules) and means_its_act(example)]


def _meaning(rules: SlotRules, act: DialogueAct) -> dict[str, str]:
    """The slots that the act wants said in words, where it gives them one value."""
    slots = Counter(item.slot for item in act)
    return {
        item.slot: value_key(item.value)
        for item in act.named().values()
        if not rules.is_copied(item) and slots[item.slot] == 1 and item.slot not in rules.constant
    }


def _phrases(
    sentences: Sequence[_Sentence], rules: SlotRules, closed: Mapping[str, frozenset[str]]
) -> tuple[Phrase, ...]:
    examples = [each.example for each in sentences]
    meanings = [{**{item.slot: None for item in example.act}, **meaning} for example, _, meaning in sentences]
    own = {
        (slot, key): tuple(map(word_of, tokenize(Wording.plain(key))))
        for slot, keys in sorted(closed.items())
        for key in sorted(keys)
    }
    own = {
        claim: words
        for claim, words in own.items()
        if claim[1] not in SPECIAL_VALUES and claim[0] not in rules.constant
    }
    # A value's own text is a claim even where it should have been copied, unless it is an everyday word.
    phrases = [
        Phrase(words, *claim)
        for claim, words in own.items()
        if not claim[1].isdecimal() and is_telling(*claim, examples)
    ]
    uses, verbatim = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for example, _, meaning in sentences:
        for claim in meaning.items():
            uses[claim] += 1
            verbatim[claim] += claim[1] in example.text.casefold()
    for phrase in learn_phrases([each.words for each in sentences], meanings):
        claim = (phrase.slot, phrase.value)
        # Writers put "highly rated" for "5 out of 5". Where most keep to the value, that is not good enough.
        is_loose = (
            claim in own and verbatim[claim] >= OFTEN * uses[claim] and not {*own[claim]} & {*phrase.words}
        )
        phrases.append(structs.replace(phrase, value=loosely(phrase.value)) if is_loose else phrase)
    return tuple(phrases)


def _readable(sentences: Sequence[_Sentence], rules: SlotRules) -> frozenset[tuple[str, str]]:
    wanted, found = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for _, words, meaning in sentences:
        if claims := set(meaning.items()):
            wanted.update(claims)
            found.update(claims & {(each.slot, each.value) for each in rules.reader.mentions(words)})
    return frozenset(claim for claim, count in wanted.items() if found[claim] >= _READABLE * count)


def _names(sentences: Sequence[_Sentence]) -> dict[str, frozenset[str]]:
    """For each slot, the words that seldom occur without it, and are like its name or go with yes and no."""
    examples = [each.example for each in sentences]
    bags = [frozenset(filter(str.isalpha, each.words)) for each in sentences]
    everywhere = Counter(word for words in bags for word in words)
    with_slot: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with_value: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    in_words = defaultdict(list)
    for (example, _, meaning), words in zip(sentences, bags, strict=True):
        for slot in {item.slot for item in example.act}:
            with_slot[slot].update(words)
        for slot, value in meaning.items():
            with_value[slot, value].update(words)
            in_words[slot].append(words)
    names = {}
    for slot, said in in_words.items():
        either_way = with_value[slot, "true"] & with_value[slot, "false"]
        # The commoner the slot, the less it says that a word mostly comes with it.
        share = sum(any(item.slot == slot for item in example.act) for example in examples) / len(examples)
        precision = max(0.85, 1 - (1 - share) / 6)
        telling = [word for word, count in with_slot[slot].items() if count >= precision * everywhere[word]]
        common = max(len(said) / 100, 3)
        named = {
            w
            for w in telling
            if everywhere[w] >= common
            and (resembles(w, slot) or either_way[w] >= max(0.15 * everywhere[w], common))
        }
        if sum(not named.isdisjoint(words) for words in said) >= _READABLE * len(said):
            names[slot] = frozenset(named)
    return names
