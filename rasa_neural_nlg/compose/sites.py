"""Site: a mark whose alternatives may have to suit a value, as in "[[Seu|Sua]] {item}"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations

from ..language.tokens import WORD, folded, split
from .fits import RuledOut
from .kept import sentences_in
from .marks import Alternative, Claim, Mark, parse_marks
from .material import Material, Passage
from .spelling import Sentence

_MOST_OWN_WORDS, _SHORT, _ALIKE = 2, 4, 0.65
_MOST_SLOTS = 4
_CONTEXT = 4
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def name_of(alternative: Alternative) -> str:
    """The same wherever in a sentence it stands."""
    return folded(str(alternative.wording)).strip()


@dataclass(frozen=True, eq=False)
class Site:
    sentences: tuple[Sentence, ...]
    """Those of its example, up to its own."""
    at: int
    """Which of that sentence's marks it is."""

    @property
    def language(self) -> str:
        return self.sentences[-1].language

    @cached_property
    def alternatives(self) -> tuple[Alternative, ...]:
        """Those that take turns: they are for any value, and copy the same slots."""
        groups = defaultdict(list)
        for each in self.sentences[-1].marks[self.at].alternatives:
            if not each.tests:
                groups[frozenset(each.wording.slots)].append(each)
        return tuple(dict.fromkeys(max(groups.values(), key=len, default=())))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.alternatives))

    @cached_property
    def _sides(self) -> tuple[str, str]:
        """The text before it and after it, as an author writes it."""
        *earlier, own = self.sentences
        parts = [str(part.usual.wording if isinstance(part, Mark) else part) for part in own.parts]
        before = [*(f"{each.fullest} " for each in earlier), *parts[: 2 * self.at + 1]]
        return "".join(before), "".join(parts[2 * self.at + 2 :])

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """Those that it might depend on, the nearest first."""
        before, after = self._sides
        found = [(0, slot) for each in self.alternatives[:1] for slot in each.wording.slots]
        found += [(len(before) - each.end(), each[1]) for each in _PLACEHOLDER.finditer(before)]
        found += [(each.start(), each[1]) for each in _PLACEHOLDER.finditer(after)]
        copied = {
            slot
            for each in (*(e.wording for e in self.alternatives), *(e.fullest for e in self.sentences))
            for slot in each.slots
        }
        return tuple(dict.fromkeys(slot for _, slot in sorted(found) if slot in copied))[:_MOST_SLOTS]

    @cached_property
    def likely_slots(self) -> tuple[str, ...]:
        """Those that are worth asking a teacher about. Grammar changes a word or two, or only endings.

        Words that are short or alike may agree with a value anywhere, and others only with one beside them.
        """
        pairs = [(one, other) for one, other in combinations(self.names, 2) if one != other]
        if any(are_alike(*pair) for pair in pairs):
            return self.slots
        if all(_own_words(*pair) > _MOST_OWN_WORDS for pair in pairs):
            return ()
        return self.beside

    @cached_property
    def has_other_words(self) -> bool:
        """Whether its alternatives are words with a meaning of their own, as "Hello" and "Welcome" are."""
        is_long = any(len(word) > _SHORT for name in self.names for word in WORD.findall(name))
        return (
            is_long and all(self.names) and not any(are_alike(*pair) for pair in combinations(self.names, 2))
        )

    @cached_property
    def beside(self) -> tuple[str, ...]:
        """The slots inside it, and those that only a space parts from it."""
        before, after = self._sides
        found = [*re.findall(r"\{([^{}]+)\} ?$", before), *re.findall(r"^ ?\{([^{}]+)\}", after)]
        return tuple(slot for slot in self.slots if slot in (*found, *self.alternatives[0].wording.slots))

    @cached_property
    def context(self) -> tuple[tuple[int, str], ...]:
        """The nearest words and signs, each after how far to the right it stands."""
        before, after = ([word.strip() for word in split(folded(side))] for side in self._sides)
        left = [(-at, word) for at, word in enumerate(before[::-1][:_CONTEXT], 1)]
        return (*left, *enumerate(after[:_CONTEXT], 1))

    def follows(self, slot: str) -> bool:
        return f"{{{slot}}}" in self._sides[0]

    def all_but(self, names: Iterable[str]) -> RuledOut:
        kept = set(names)
        return frozenset(
            (self.sentences[-1].text, self.at, each)
            for each in self.alternatives
            if name_of(each) not in kept
        )

    def shown_by(self, other: str, slot: str) -> str | None:
        """The alternative that another text has in the same place beside the slot."""
        (before, after), gap = self._sides, f"{{{slot}}}"
        phrases = []
        for each in self.alternatives:
            head, text, tail = before, str(each.wording), after
            if gap not in text and gap in before:
                head, _, between = before.rpartition(gap)
                text = gap + between + text
            elif gap not in text:
                text += tail.partition(gap)[0] + gap
            # That an alternative has no words shows only after the same word.
            opening = re.findall(r"\w*\W*$", head)[0] if text.strip() == gap else ""
            pattern = r"\s+".join(map(re.escape, folded(opening + text).split()))
            if re.search(rf"(?<![\w\0]){pattern}(?![\w\0])", folded(other)):
                phrases.append((len(text.strip()), name_of(each)))
        return max(phrases)[1] if phrases else None


def passages_of(material: Material) -> list[Passage]:
    return [*material.passages, *(each for group in material.kept for each in group)]


def sites_in(passages: Iterable[Passage], language: str) -> list[Site]:
    """Each once, though its sentence may be in several passages."""
    found: dict[tuple[str, int], Site] = {}
    for passage in passages:
        for site in _sites(sentences_in(passage, language)) if "|" in passage.text else ():
            if len(set(site.names)) > 1 and site.slots:
                found.setdefault((site.sentences[-1].text, site.at), site)
    return list(found.values())


def _sites(sentences: tuple[Sentence, ...]) -> Iterator[Site]:
    for end, sentence in enumerate(sentences, 1):
        yield from (Site(sentences[:end], at) for at in range(len(sentence.marks)))


def _own_words(one: str, other: str) -> int:
    words, others = set(WORD.findall(one)), set(WORD.findall(other))
    return max(len(words - others), len(others - words))


def are_alike(one: str, other: str) -> bool:
    return max(len(one), len(other)) <= _SHORT or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def authors_choices(site: Site, passages: Sequence[Passage]) -> dict[Claim, set[str]]:
    """The alternatives that wording for one value shows, as "serves [pizza](cuisine)" does."""
    shown = defaultdict(set)
    for passage in passages:
        for slot, key in passage.claims():
            if (
                slot in site.slots
                and (name := site.shown_by(_said_for((slot, key), passage), slot)) is not None
            ):
                shown[slot, key].add(name)
    return dict(shown)


def _said_for(claim: Claim, passage: Passage) -> str:
    """With a sign in place of each mark that leaves a choice."""

    def said(mark: Mark) -> str:
        own = [each for each in mark.alternatives if claim in each.tests] or mark.alternatives
        return str(own[0].wording) if len(own) == 1 else "\0"

    return "".join(said(part) if isinstance(part, Mark) else str(part) for part in parse_marks(passage.text))
