"""Guesses which of an example's words say a value that is said in words."""

from collections.abc import Sequence

from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.marks import Claim
from rasa_neural_nlg.language.tokens import stem, tokenize
from rasa_neural_nlg.language.word_lists import WordLists
from rasa_neural_nlg.language.wording import Wording

from ..corpus.slot_words import resembles


def worded_in(example: WrittenExample) -> list[Claim]:
    return [claim for claim in example.values if claim[0] in example.passage.worded]


class Cues:
    def __init__(self, examples: Sequence[WrittenExample], words: WordLists) -> None:
        self._light = words.function_words | words.light
        self._examples = [(each, self.stems(" ".join(each.wording.literals))) for each in examples]

    def stems(self, text: str) -> dict[str, str]:
        """Each with its word."""
        found = (token.strip(" -").casefold() for token in tokenize(Wording.plain(text)))
        return {stem(word): word for word in found if word.isalpha() and word not in self._light}

    def of(self, example: WrittenExample, claim: Claim) -> tuple[set[str], set[str]]:
        """The stems that surely say the value, and those that may: no example without the slot has them."""
        slot, key = claim
        own = next(stems for each, stems in self._examples if each == example)
        others = [(each, stems) for each, stems in self._examples if each != example]
        alike = [stems for each, stems in others if slot in dict(each.values)]
        possible = set(own).difference(*(stems for each, stems in others if slot not in dict(each.values)))
        named = {
            each
            for each in own
            if (each in possible and resembles(own[each], slot)) or resembles(own[each], key)
        }
        elsewhere = {
            s for other, _ in example.values if other != slot for s in own if resembles(own[s], other)
        }
        recurring = {each for each in possible - elsewhere if any(each in stems for stems in alike)}
        return named or recurring, possible | named
