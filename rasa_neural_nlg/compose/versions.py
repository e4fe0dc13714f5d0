"""The plain wordings that a passage stands for, and its versions that do not address the user."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from msgspec.structs import replace

from ..acts import ANY
from ..language.address import without_address
from ..language.tokens import slot_of, stem, tokenize
from ..language.word_lists import word_lists
from ..language.wording import Wording
from .composer import in_a_row
from .kept import sentences_in
from .marks import Alternative, Claim, Mark, as_template, notation, parse_marks
from .material import Passage
from .spelling import unwrapped, wrapped

_Spelling = tuple[Wording, tuple[Claim, ...]]
_MOST_TRIALS = 512


def _marks(passage: Passage, language: str) -> list[tuple[Mark, bool]]:
    sentences = sentences_in(passage, language)
    return [pair for each in sentences for pair in zip(each.marks, each.needed, strict=True)]


def _spelt(passage: Passage, language: str, picks: Sequence[Alternative | None]) -> Wording:
    rest = iter(picks)
    sentences = sentences_in(passage, language)
    spelt = ((each.spelt(list(islice(rest, len(each.marks)))), each.space) for each in sentences)
    return wrapped(unwrapped(passage.text)[0], in_a_row(spelt))


@lru_cache(maxsize=8192)
def spellings(passage: Passage, language: str) -> tuple[_Spelling, ...]:
    """The fullest, the barest, and one for each alternative; each with the slots that it says."""
    return tuple(_spellings(passage, language))


def _spellings(passage: Passage, language: str) -> Iterator[_Spelling]:
    parts = parse_marks(passage.text)
    if len(parts) == 1 and isinstance(parts[0], Wording):
        yield parts[0], tuple((dict.fromkeys(parts[0].slots, ANY) | dict(passage.values)).items())
        return
    marks = _marks(passage, language)
    barest = [
        mark.usual
        if is_needed
        else next((a for a in mark.alternatives if not (mark.tested or a.wording.slots)), None)
        for mark, is_needed in marks
    ]
    trials: list[list[Alternative | None]] = [[mark.usual for mark, _ in marks], barest]
    trials += [
        [*barest[:at], each, *barest[at + 1 :]]
        for at, (mark, _) in enumerate(marks)
        for each in mark.alternatives
    ]
    for picks in dict.fromkeys(tuple(each) for each in trials):
        wording = _spelt(passage, language, picks)
        said = [
            (mark, pick)
            for (mark, _), pick in zip(marks, picks, strict=True)
            if pick and str(pick.wording).strip()
        ]
        values = dict.fromkeys(
            [*wording.slots, *(slot for mark, _ in said for slot in sorted(mark.tested))], ANY
        )
        values |= {slot: key for _, pick in said for slot, key in pick.tests}
        if wording.literals != ("",):
            yield wording, tuple((values | dict(passage.values)).items())


def slots_in_order(passage: Passage, language: str) -> list[str]:
    """One said in words stands at a word like its name or value.

    Failing that, it is taken to be in a statement with no slot, or else in the first sentence.
    """
    sentences, values = sentences_in(passage, language), dict(passage.values)
    stems = {
        stem(word): slot
        for slot in passage.worded
        for word in re.findall(r"[^\W_]{4,}", f"{slot} {values[slot]}".casefold())
        if word not in ("true", "false")
    }
    carrier = next((each for each in sentences if not (each.has_slot or each.asks)), sentences[0])
    slots: list[str] = []
    guessed = 0
    for sentence in sentences:
        for part in sentence.parts:
            slots += sorted(part.tested) if isinstance(part, Mark) else ()
            for token in tokenize(part.usual.wording if isinstance(part, Mark) else part):
                slots += filter(None, [slot_of(token) or stems.get(stem(token.strip().casefold()))])
        guessed = len(slots) if sentence is carrier else guessed
    slots[guessed:guessed] = [slot for slot in passage.worded if slot not in slots]
    return list(dict.fromkeys(slots))


def is_spelling(wording: Wording, passage: Passage, language: str) -> bool:
    """Whether a passage with marks can be spelt as this wording."""
    text = str(wording).casefold()

    def may_be_in(each: Alternative) -> bool:
        slots = set(each.wording.slots)
        return slots <= set(wording.slots) if slots else str(each.wording).casefold().strip(" ,") in text

    options = [[*filter(may_be_in, mark.alternatives), None] for mark, _ in _marks(passage, language)]
    trials = islice(product(*options), _MOST_TRIALS) if options else ()
    return any(_spelt(passage, language, picks) == wording.stripped for picks in trials)


def unsuited_words(passages: Iterable[Passage], language: str) -> frozenset[tuple[str, str, str]]:
    """Where "serves [pizza](cuisine)" stands beside "serves {cuisine} food", pizza takes no "food".

    After an alternative, as in "Seu [mapa](item) chegou", only a value with no content word next does so.
    """
    uses, passages = defaultdict(set), list(passages)
    marks = (part for each in passages for part in parse_marks(each.text) if isinstance(part, Mark))
    chosen = {str(each.wording).strip().casefold() for mark in marks for each in mark.alternatives}
    for wording, values in (pair for each in passages for pair in spellings(each, language)):
        for slot, before, after in wording.neighbours:
            if before:
                is_noun = after not in word_lists(language).function_words
                uses[slot, before].add((dict(values)[slot], after * is_noun))
    return frozenset(
        (slot, key, word)
        for (slot, before), found in uses.items()
        for key, own in found
        if not (own and before in chosen)
        for other, word in found
        if other == ANY != key and word and (key, word) not in found
    )


def unaddressed(passage: Passage) -> Iterator[Passage]:
    """Without a slot that only greets the user: "Hello {name}, ..." becomes "Hello, ..."."""
    plain = Wording.join(part for part in parse_marks(passage.text) if isinstance(part, Wording))
    for slot in plain.slots:
        if wording := without_address(as_template(passage.text), slot):
            values = tuple(claim for claim in passage.values if claim[0] != slot)
            yield replace(passage, text=str(wording), values=values)


def passage_of(wording: Wording) -> Passage:
    """For text in which marks are not read, such as the domain's."""
    return Passage(notation(wording.stripped))
