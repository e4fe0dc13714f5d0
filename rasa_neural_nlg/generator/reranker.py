"""Orders the beam's sentences: by the papers' score, or by expected BLEU."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

ERROR_WEIGHT = 1000.0
"""λ in equation 14 of the ld-sc-LSTM paper."""
_ORDERS = 4


def slot_error(said: Sequence[str], wanted: Collection[str]) -> float:
    """ERR, equation 15: missing and redundant placeholders over the act's."""
    missing = sum(slot not in said for slot in wanted)
    redundant = len(said) - (len(wanted) - missing)
    return (missing + redundant) / max(len(wanted), 1)


def paper_score(log_probability: float, error: float) -> float:
    """Equation 14, negated so that higher is better."""
    return log_probability - ERROR_WEIGHT * error


def expected_bleu(
    sentences: Sequence[Sequence[str]], samples: Sequence[Sequence[str]], references: float, word_cost: float
) -> list[float]:
    """What each sentence is expected to add to corpus BLEU, against `references` drawn like the samples.

    To first order, log BLEU rises with each matched n-gram by the inverse of that order's precision,
    and falls with each word. `word_cost` is below 1 as far as the brevity penalty rewards length.
    """
    texts, count = [*sentences, *samples], len(sentences)
    # Only the sentences' own words can match. 0 stands for any other, and parts one text from the next.
    ids: dict[str | None, int] = {word: at for at, word in enumerate(dict.fromkeys(chain(*sentences)), 1)}
    words = np.array([ids.get(word, 0) for text in texts for word in (*text, None)])
    owners = np.arange(len(texts)).repeat([len(text) + 1 for text in texts])
    chance = 1 - (1 - np.arange(len(samples) + 1) / len(samples)) ** references
    lengths = np.array([len(text) for text in sentences])
    gains = -word_cost * lengths
    starts, grams = np.arange(len(words)), np.zeros_like(words)
    for order in range(_ORDERS):
        last = words[starts + order]
        starts, grams = starts[last > 0], (grams * (len(ids) + 1) + last)[last > 0]
        by_gram = grams.argsort(kind="stable")
        starts, grams, rows = starts[by_gram], grams[by_gram], owners[starts[by_gram]]
        places = np.arange(len(grams))
        firsts = np.maximum.accumulate(places * (np.diff(grams, prepend=0) != 0))
        # A text's second use of an n-gram matches only another's second use, and so on.
        uses = places - np.maximum(firsts, np.maximum.accumulate(places * (np.diff(rows, prepend=0) != 0)))
        holders = np.bincount(firsts + uses, rows >= count, len(grams)).astype(np.int64)
        matches = np.bincount(rows, chance[holders[firsts + uses]], count)[:count]
        precision = (matches.sum() + 1) / ((lengths - order).clip(min=0).sum() + 1)
        gains, grams = gains + matches / precision / _ORDERS, firsts
    return gains.tolist()
