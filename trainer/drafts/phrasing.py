"""Phrasing: the words and clauses of a wording, as the checks on a draft compare them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rasa_neural_nlg.language.tokens import WORD, folded, slot_of, tokenize
from rasa_neural_nlg.language.word_lists import WordLists
from rasa_neural_nlg.language.wording import Wording

_PAUSES = frozenset(".,;:!?…—–()。，！？؟،।")
# These are polite, and deny nothing.
_IDIOM = re.compile(
    r"\b(?:no (?:problem|worries)|not a problem|(?:do not|don['’]t) (?:worry|hesitate)|why not)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2,}(?:/[\w/%=?&#-]*)?|[@#]\w+|\w+://\S*[\w/]")


@dataclass(frozen=True)
class Phrasing:
    wording: Wording
    language: WordLists

    @cached_property
    def literal(self) -> str:
        return " ".join(self.wording.literals)

    @cached_property
    def clauses(self) -> tuple[tuple[str, ...], ...]:
        """Words in lower case, and a `{slot}` for each gap."""
        literals = tuple(_IDIOM.sub(" ", text) for text in self.wording.literals)
        clauses: list[list[str]] = [[]]
        for token in tokenize(Wording(literals, self.wording.slots)):
            word = token.strip() if slot_of(token) else folded(token.strip())
            if "\n" in token or word in _PAUSES or word in self.language.joints:
                clauses.append([])
            if slot_of(word) or (WORD.match(word) and word not in self.language.joints):
                clauses[-1].append(word)
        return tuple(tuple(clause) for clause in clauses if clause)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word outside the gaps."""
        return frozenset(map(folded, WORD.findall(self.literal)))

    @cached_property
    def symbols(self) -> frozenset[str]:
        """Emoji, currency signs and the like."""
        return frozenset(
            each for each in self.literal if unicodedata.category(each)[0] in "SM" or each == "%"
        )

    @cached_property
    def content(self) -> frozenset[str]:
        """The words that state something."""
        return self.words - self.language.light - self.language.joints

    @cached_property
    def facts(self) -> frozenset[str]:
        """Numbers in digits or words, currencies, and anything like an address."""
        currencies = {each for each in self.symbols if unicodedata.category(each) == "Sc" or each == "%"}
        links = self.wording.facts.union(_ADDRESS.findall(self.literal))
        return links | currencies | (self.words & self.language.numbers)

    @cached_property
    def negations(self) -> int:
        return sum(map(self.negates, (word for clause in self.clauses for word in clause)))

    def negates(self, word: str) -> bool:
        return word in self.language.negations or word.endswith("n't")

    @cached_property
    def asks(self) -> bool:
        return bool(re.search(r"[?？؟](?!\w+=)", self.literal))

    @cached_property
    def neighbours(self) -> frozenset[tuple[str, str]]:
        """Each gap's slot, with the word before it."""
        pairs = (pair for clause in self.clauses for pair in pairwise(clause))
        return frozenset((slot, word) for word, token in pairs if (slot := slot_of(token)))

    @cached_property
    def glued(self) -> frozenset[str]:
        """The slots whose gap touches the word or gap before it, as in `{currency}{amount}`."""
        before = enumerate(zip(self.wording.literals, self.wording.slots, strict=False))
        return frozenset(slot for at, (text, slot) in before if text[-1:].isalpha() or (at and not text))
