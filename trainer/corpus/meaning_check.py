"""Teaches the slot rules to read a corpus's meaning, and holds each of its sentences against its act."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from rasa_neural_nlg.acts import SPECIAL_VALUES, DialogueAct, Item, value_key
from rasa_neural_nlg.generator.meaning import STOPS, Phrase, word_of
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.tokens import placeholder, split, stem
from rasa_neural_nlg.language.word_lists import WordLists

from .phrases import Choice, exactly, learn_phrases, loosely
from .sentences import Claim, Sentence
from .slot_rules import COMMON, NEARLY_ALWAYS, sample_of
from .slot_words import denials_of, hints_of, names_of
from .text import Numbers, Text, Words

_READABLE = 1 / 3
"""The share of a value's sentences that its phrases must cover, for the search to insist on them.

It is more where words are known that name the slot, as those already keep it from being left out.
"""
_OFTEN, _MOSTLY = 0.4, 0.5
_USABLE, _RELIABLE = 0.7, 0.95
"""How often a phrase must agree with the act to be kept, and to be believed against an act."""
_Flags = NDArray[np.bool_]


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
        self,
        rules: SlotRules,
        sentences: Sequence[Sentence],
        closed: Mapping[str, frozenset[str]],
        language: WordLists,
    ) -> None:
        """Learns from `sentences`, which have all their placeholders. `rules` is then the outcome."""
        corpus = _Corpus(sentences := sample_of(sentences), rules)
        index, choices = corpus.text.index(), list(_choices(corpus, rules))
        texts = _own_words(rules, closed)
        own = [
            Phrase(words, *claim) for claim, words in texts.items() if _points_to(claim, words, corpus, rules)
        ]
        usual = {claim: words for claim, words in texts.items() if _is_usual(claim, words, corpus)}
        names = {each.slot: names_of(each, index) for each in choices if each.slot not in rules.lists}
        names = {slot: words for slot, words in names.items() if words}
        # A name can be left over for no once the phrases for yes are taken, but it does not say no.
        learned = [
            _as_loose(each, usual)
            for each in learn_phrases(index, choices)
            if each.value != "false" or " ".join(each.words) not in names.get(each.slot, ())
        ]
        phrases, insisted, self._reliable = _tried(own, learned, corpus, names)
        # Too few sentences may agree on how a no is said. Then a name says yes, unless it is denied.
        if unclear := [slot for slot in names if (slot, "false") in corpus.claims.keys() - insisted]:
            denials = [
                Phrase(words, slot, "false")
                for slot in unclear
                for at in np.flatnonzero(corpus.wants((slot, "false"))).tolist()
                for words in denials_of(sentences[at].tokens, names[slot], language)
            ]
            bare = [Phrase((word,), slot, "true") for slot in unclear for word in sorted(names[slot])]
            learned = [*dict.fromkeys([*denials, *learned, *bare])]
            phrases, insisted, self._reliable = _tried(own, learned, corpus, names)
            # A name that proves to go either way may then not stand on its own.
            phrases += tuple(
                structs.replace(each, value=loosely("true")) for each in bare if each not in phrases
            )
        # Where a value has no phrase to insist on, a weaker sign of it is better than none.
        hints = {
            choice.slot: {
                key: words for key, words in hints_of(choice, index) if (choice.slot, key) not in insisted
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
        for (_, wrong), phrase in zip(verdicts, self.rules.phrases, strict=True):
            for at in wrong.tolist() if phrase in self._reliable else ():
                marked[at] = None
        return [each for each in marked if each] or list(sentences)


def _tried(
    own: Sequence[Phrase], learned: Sequence[Phrase], corpus: _Corpus, named: Collection[str]
) -> tuple[tuple[Phrase, ...], frozenset[Claim], set[Phrase]]:
    """The phrases that are usable, the values that they cover, and the phrases that are reliable.

    A phrase is learned from the sentences that others leave over. Read everywhere, it may prove wrong.
    """
    missing, verdicts = corpus.read(phrases := (*own, *learned))
    shares = [(len(right) + 1e-9) / (len(right) + len(wrong) + 1e-9) for right, wrong in verdicts]
    usable = [each for each, share in zip(learned, shares[len(own) :], strict=True) if share >= _USABLE]
    if len(usable) < len(learned):
        return _tried(own, usable, corpus, named)
    insisted = frozenset(
        claim
        for claim, flags in missing.items()
        if flags.sum() < (1 - (_MOSTLY if claim[0] in named else _READABLE)) * corpus.wants(claim).sum()
    )
    tried = zip(phrases, shares, verdicts, strict=True)
    reliable = {each for each, share, (right, _) in tried if share >= _RELIABLE and len(right) >= COMMON}
    return phrases, insisted, reliable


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
