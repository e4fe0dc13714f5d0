"""Teaches the slot rules to read a corpus's meaning, and holds each of its sentences against its act."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, Item, value_key
from rasa_neural_nlg.generator.meaning import STOPS, Phrase, word_of
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import placeholder, split, stem

from .phrases import Choice, exactly, learn_phrases, loosely
from .sentences import Claim, Sentence
from .slot_rules import COMMON, NEARLY_ALWAYS, sample_of
from .text import FEWEST_SENTENCES, Index, Numbers, Text, Words

_READABLE = 1 / 3
"""The share of a value's sentences that its phrases must cover, for the search to insist on them.

It is more where words are known that name the slot, as those already keep it from being left out.
"""
_OFTEN, _MOSTLY = 0.4, 0.5
_USABLE, _RELIABLE = 0.7, 0.95
"""How often a phrase must agree with the act to be kept, and to be believed against an act."""
_Flags = NDArray[np.bool_]


def resembles(word: str, name: str) -> bool:
    """Whether a word of a sentence is, or starts like, a word of a slot's name."""
    word = word.replace("-", "").removesuffix("s")
    parts = [part.removesuffix("s") for part in re.findall(r"[^\W_]{3,}", name.casefold())]
    is_inside = len(word) >= 3 and any(word in part for part in parts if len(word) > 3 or len(part) > 8)
    return is_inside or any(word == part or (len(part) > 3 and part[:5] in word) for part in parts)


class _Corpus:
    """Sentences beside what their acts want. Each set of flags has one for each sentence."""

    def __init__(self, sentences: Sequence[Sentence], rules: SlotRules) -> None:
        self.text, self._lists = Text([each.tokens for each in sentences]), rules.lists
        acts: dict[DialogueAct, int] = {}
        self._acts = np.array([acts.setdefault(each.act, len(acts)) for each in sentences])
        self.kinds = np.unique([act.items[0].kind for act in acts], return_inverse=True)[1][self._acts]
        by_item: dict[Item, list[int]] = {}
        for number, act in enumerate(acts):
            for item in act.items:
                by_item.setdefault(item, []).append(number)
        self._slots: dict[str, list[int]] = {}
        self._asked: dict[str, list[int]] = {}
        self.claims: dict[Claim, list[int]] = {}
        for (_, slot, value), numbers in by_item.items():
            self._slots.setdefault(slot, []).extend(numbers)
            if value is None:
                self._asked.setdefault(slot, []).extend(numbers)
            elif not rules.copies(slot, key := value_key(value)) and slot not in rules.constant:
                self.claims.setdefault((slot, key), []).extend(numbers)

    def _uses(self, acts: Sequence[int]) -> Numbers:
        return np.bincount(np.array(acts, np.intp), minlength=self._acts.max() + 1)[self._acts]

    def has(self, slot: str) -> _Flags:
        return self._uses(self._slots.get(slot, ())) > 0

    def is_open(self, slot: str) -> _Flags:
        """Whether the slot is asked for, or given twice and no list, so that any of its phrases may come."""
        is_repeated = (self._uses(self._slots.get(slot, ())) > 1) & (slot not in self._lists)
        return is_repeated | (self._uses(self._asked.get(slot, ())) > 0)

    def wants(self, claim: Claim) -> _Flags:
        """Whether that value is to be said in words."""
        return (self._uses(self.claims.get(claim, ())) > 0) & ~self.is_open(claim[0])

    def read(self, phrases: Sequence[Phrase]) -> tuple[dict[Claim, _Flags], list[tuple[Numbers, Numbers]]]:
        """By value, whether it is wanted and not found. By phrase, where it is right and wrong."""
        sentences, ranks = self.text.mentions(phrases, self._lists)
        wanted = {claim: self.wants(claim) for claim in self.claims}
        is_open = {slot: self.is_open(slot) for slot in {phrase.slot for phrase in phrases}}
        missing, verdicts = {claim: flags.copy() for claim, flags in wanted.items()}, []
        for rank, phrase in enumerate(phrases):
            own, claim = sentences[ranks == rank], (phrase.slot, exactly(phrase.value))
            is_right = wanted[claim][own] if claim in wanted else np.zeros(len(own), bool)
            verdicts.append((own[is_right], own[~is_right & ~is_open[phrase.slot][own]]))
            if (phrase.slot, phrase.value) in missing:
                missing[claim][own] = False
        return missing, verdicts


class MeaningCheck:
    def __init__(
        self, rules: SlotRules, sentences: Sequence[Sentence], closed: Mapping[str, frozenset[str]]
    ) -> None:
        """Learns from `sentences`, which have all their placeholders. `rules` is then the outcome."""
        corpus = _Corpus(sample_of(sentences), rules)
        index, choices = corpus.text.index(), list(_choices(corpus, rules))
        texts = _own_words(rules, closed)
        own = [
            Phrase(words, *claim) for claim, words in texts.items() if _points_to(claim, words, corpus, rules)
        ]
        usual = {claim: words for claim, words in texts.items() if _is_usual(claim, words, corpus)}
        learned = [_as_loose(each, usual) for each in learn_phrases(index, choices)]
        # A phrase is learned from the sentences that others leave over. Read everywhere, it may prove wrong.
        while True:
            missing, verdicts = corpus.read(phrases := (*own, *learned))
            shares = [(len(right) + 1e-9) / (len(right) + len(wrong) + 1e-9) for right, wrong in verdicts]
            usable = [
                each for each, share in zip(learned, shares[len(own) :], strict=True) if share >= _USABLE
            ]
            if usable == learned:
                break
            learned = usable
        self._is_reliable = [
            share >= _RELIABLE and len(right) >= COMMON
            for share, (right, _) in zip(shares, verdicts, strict=True)
        ]
        names = {each.slot: _names(each, index) for each in choices if each.slot not in rules.lists}
        names = {slot: words for slot, words in names.items() if words}
        insisted = frozenset(
            claim
            for claim, flags in missing.items()
            if flags.sum() < (1 - (_MOSTLY if claim[0] in names else _READABLE)) * corpus.wants(claim).sum()
        )
        # Where a value has no phrase to insist on, a weaker sign of it is better than none.
        hints = {
            choice.slot: {
                key: words for key, words in _hints(choice, index) if (choice.slot, key) not in insisted
            }
            for choice in choices
            if choice.slot not in {*names, *rules.lists}
        }
        self.rules = structs.replace(rules, phrases=phrases, insisted=insisted, names=names, hints=hints)

    def checked(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Without those in which a reliable phrase says what the act does not.

        Finding no phrase for a value proves nothing, as it may be said in rare words. The value is then
        marked as loosely said. The network learns from the sentence all the same, and as it is never
        asked for a marked value, it keeps to the phrases that can be checked.
        """
        missing, verdicts = _Corpus(sentences, self.rules).read(self.rules.phrases)
        marked: list[Sentence | None] = list(sentences)
        unread: dict[int, list[Claim]] = {}
        for claim in self.rules.insisted & missing.keys():
            for at in np.flatnonzero(missing[claim]).tolist():
                unread.setdefault(at, []).append(claim)
        mark = cache(_marked)
        for at, claims in unread.items():
            marked[at] = Sentence(mark(sentences[at].act, *claims), sentences[at].tokens)
        for (_, wrong), is_reliable in zip(verdicts, self._is_reliable, strict=True):
            for at in wrong.tolist() if is_reliable else ():
                marked[at] = None
        return [each for each in marked if each] or list(sentences)


def _marked(act: DialogueAct, *claims: Claim) -> DialogueAct:
    items, slots = list(act.items), [slot for slot, _ in claims]
    for at, (kind, slot, value) in enumerate(items):
        if slot in slots and (slot, key := value_key(value)) in claims:
            items[at] = Item(kind, slot, loosely(key))
    return DialogueAct(tuple(items))


def _choices(corpus: _Corpus, rules: SlotRules) -> Iterator[Choice]:
    for slot in sorted({slot for slot, _ in corpus.claims}):
        all_keys, is_list = sorted(key for own, key in corpus.claims if own == slot), slot in rules.lists
        for keys in [[key] for key in all_keys] if is_list else [all_keys]:
            labels = (corpus.is_open(slot) if is_list else corpus.has(slot)) * (len(keys) + 1)
            for label, key in enumerate(keys, 1):
                labels[corpus.wants((slot, key))] = label
            yield Choice(slot, keys, labels)


def _own_words(rules: SlotRules, closed: Mapping[str, frozenset[str]]) -> dict[Claim, Words]:
    """Of the values that are said in words or are few, longest first."""
    claims = {(slot, key) for slot, keys in closed.items() for key in keys} | rules.worded
    words = {
        (slot, key): tuple(map(word_of, split(key)))
        for slot, key in sorted(claims, key=lambda claim: (-len(claim[1]), claim))
        if key not in SPECIAL_VALUES and slot not in rules.constant
    }
    return {claim: own for claim, own in words.items() if own and not {*own} & {*STOPS}}


def _points_to(claim: Claim, words: Words, corpus: _Corpus, rules: SlotRules) -> bool:
    """Whether a value's own text shows its slot, as "Italian" does and "high" does not.

    A copied value's text also does where it mostly stands in the placeholder's place: "a nice restaurant in".
    """
    (slot, key), holds = claim, corpus.text.holds(words)
    rivals = sum(
        corpus.wants(other)[holds].sum() for other in corpus.claims if other[1] == key and other != claim
    )
    is_telling = corpus.has(slot)[holds].sum() >= NEARLY_ALWAYS * holds.sum() and rivals <= 0.1 * holds.sum()
    if rules.copies(slot, key) and not is_telling:
        usual = corpus.text.surroundings((word_of(placeholder(slot)),))
        is_telling = np.isin(corpus.text.surroundings(words), usual).mean() > _MOSTLY
    return slot in rules.lists or (bool(is_telling) and not key.isdecimal())


def _is_usual(claim: Claim, words: Words, corpus: _Corpus) -> bool:
    """Whether many sentences keep to a value's own text, in every act type."""
    wants = corpus.wants(claim)
    given, kept = (
        np.bincount(corpus.kinds, wants),
        np.bincount(corpus.kinds, wants & corpus.text.holds(words)),
    )
    return bool(kept.sum() > _OFTEN * given.sum() and ((kept >= _OFTEN * given) | (given < COMMON)).all())


def _as_loose(phrase: Phrase, usual: Mapping[Claim, Words]) -> Phrase:
    """Writers put "highly rated" for "5 out of 5". Where many keep to the value, that is not good enough."""
    own = usual.get((phrase.slot, phrase.value))
    is_loose = own and not {*map(stem, own)} & {*map(stem, phrase.words)}
    return structs.replace(phrase, value=loosely(phrase.value)) if is_loose else phrase


def _names(choice: Choice, index: Index) -> frozenset[str]:
    """The words that seldom occur without the slot, and are like its name or go with both yes and no."""
    (slot, values, labels), words = choice, index.words
    counts = index.tally(labels, len(values) + 2)[: len(words)]
    everywhere, is_said = counts.sum(axis=1), (labels > 0) & (labels <= len(values))
    both = [values.index(value) + 1 for value in ("true", "false") if value in values]
    either_way = counts[:, both].min(axis=1) if len(both) == 2 else everywhere * 0
    # The commoner the slot, the less it says that a word mostly comes with it.
    precision, common = max(0.85, 1 - (labels == 0).mean() / 6), max(is_said.sum() / 100, 3)
    is_telling = (everywhere - counts[:, 0] >= precision * everywhere) & (everywhere >= common)
    named = [
        at
        for at in np.flatnonzero(is_telling).tolist()
        if words[at].isalpha()
        and (resembles(words[at], slot) or either_way[at] >= max(0.15 * everywhere[at], common))
    ]
    return _if_usual(named, is_said, index)


def _hints(choice: Choice, index: Index) -> Iterator[tuple[str, frozenset[str]]]:
    """For each value, those of its words that are like the slot's name or seldom occur without the slot."""
    counts = index.tally(choice.labels, len(choice.values) + 2)
    rows = [
        at
        for at, word in enumerate(index.words)
        if word.isalpha() and counts[at, 1:-1].any()
        if resembles(word, choice.slot) or counts[at, 0] <= (1 - NEARLY_ALWAYS) * counts[at].sum()
    ]
    for label, key in enumerate(choice.values, 1):
        is_said = choice.labels == label
        words = _if_usual([at for at in rows if counts[at, label]], is_said, index)
        if words and is_said.sum() >= FEWEST_SENTENCES:
            yield key, words


def _if_usual(rows: Sequence[int], is_said: _Flags, index: Index) -> frozenset[str]:
    """Those words of the index, if most of the flagged sentences have one of them."""
    holders = np.unique(index.holders[np.isin(index.rows, rows)])
    is_usual = is_said[holders].sum() >= _MOSTLY * is_said.sum()
    return frozenset(index.phrases[at][0] for at in rows if is_usual)
