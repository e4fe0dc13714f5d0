"""How varied the outputs are, apart from the values that they copy."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rasa_neural_nlg.acts import DialogueAct

from .signature import ordinary_values


def pattern_of(act: DialogueAct, output: str) -> tuple[str, ...]:
    """The output's words, with each of the act's values as its slot: a new name is not new wording."""
    text = f" {' '.join(words_of(output))} "
    for slot, value in sorted(ordinary_values(act), key=lambda pair: -len(pair[1])):
        if words := words_of(value):
            text = text.replace(f" {' '.join(words)} ", f" <{''.join(slot.split())}> ")
    return tuple(text.split())


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def variety(patterns: Sequence[tuple[str, ...]]) -> dict[str, float]:
    words = Counter(word for pattern in patterns for word in pattern)
    total = words.total()
    return {
        "distinct_sentences": len(set(patterns)) / len(patterns),
        "distinct_words": len(words),
        "distinct_bigrams": len({bigram for pattern in patterns for bigram in pairwise(pattern)}),
        "word_entropy": sum(times / total * math.log2(total / times) for times in words.values()),
        "mean_words": total / len(patterns),
    }
