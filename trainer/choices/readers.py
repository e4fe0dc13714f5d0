"""Trains one mark's reader, on the teacher's labels of a wide vocabulary and of the project's values."""

import random
from collections.abc import Callable, Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from rasa_neural_nlg.generator.value_reader import ValueReader

from .labels import Items, Labeller, Scores
from .teacher import Teacher

VOCABULARY = 12_000
_EXAMPLES = 32
"""Of the slot's values, to which the vocabulary is to be alike."""
_MOST_CAREFUL, _NEAREST, _TYPICAL = 200, 24, 12
_PAIRS = 150
_SPREAD_ALIKE = 0.42
"""Two alternatives suit the same values if their odds vary less than this share of the widest pair's."""
_LISTED_WEIGHT, _SURE = 20.0, 8.0


class Trained(NamedTuple):
    reader: ValueReader
    by_class: tuple[frozenset[str], ...]
    typical: list[list[Items]]
    """Values of each class, with which to try other marks."""


def spreads(scores: Scores) -> dict[tuple[int, int], float]:
    """For each two alternatives, how much the log odds between them vary with the value."""
    return {
        (a, b): float(np.std(scores[:, a] - scores[:, b])) for a, b in combinations(range(scores.shape[1]), 2)
    }


def _classes_in(scores: Scores) -> list[list[int]]:
    """Alternatives that suit the same values, as "food" and "cuisine" do, fall in one class."""
    found, classes = spreads(scores), list[list[int]]()
    for at in range(scores.shape[1]):
        alike = (
            each
            for each in classes
            if all(found[one, at] < _SPREAD_ALIKE * max(found.values()) for one in each)
        )
        if own := next(alike, None):
            own.append(at)
        else:
            classes.append([at])
    return classes


def by_class(scores: Scores, classes: Sequence[Sequence[int]]) -> Scores:
    return np.stack([scores[:, each].max(1) for each in classes], axis=1)


def vocabulary_for(teacher: Teacher, language: str, examples: Sequence[str]) -> list[str]:
    return teacher.vocabulary(language, examples[:_EXAMPLES], VOCABULARY)


def train_reader(labeller: Labeller, listed: Sequence[str]) -> Trained:
    from .student import calibrated, fitted  # it needs torch, which most bots' reading does without

    site, slot = labeller.site, labeller.slot
    wide = [(each,) for each in vocabulary_for(labeller.teacher, site.language, labeller.examples[slot])]
    own, wide_scores = [(each,) for each in listed], labeller.quick(wide)
    # The project's values may all be of one class, so the surest words of each are scored carefully too.
    near = len(wide) // 5
    surest = _surest(wide[:near], wide_scores[:near] - wide_scores[:near].mean(0))
    sample = list(dict.fromkeys([*own[:_MOST_CAREFUL], *wide[:_NEAREST], *chain(*surest)]))
    classes = _classes_in(careful := labeller.careful(sample))
    careful = by_class(careful, classes)
    # Half of an alternative's mean lead over values of all classes is put down to its being commoner.
    lead = by_class(labeller.careful([*chain(*surest)]), classes).mean(0) / 2
    # Each word lowers a likelihood, so without that correction "{cuisine}[[ food|]]" would seldom say "food".
    is_uneven = len({len(name.split()) for name in site.names}) > 1
    calibrate = calibrated(by_class(labeller.quick(sample), classes), careful - lead * is_uneven)

    def quick(values: Sequence[Items]) -> Scores:
        return calibrate(by_class(labeller.quick(values), classes))

    rng, words = random.Random(0), [word for each in surest for (word,) in each]
    pairs = [tuple(rng.choices(words, k=2)) for _ in range(_PAIRS)]
    reader = ValueReader(slot, len(classes), b"", _last_word_decides(pairs, quick), site.follows(slot))
    values = [*wide, *pairs]  # as lists, the pairs show what several items change
    scores, weights = quick(values), [1.0] * len(values)
    reader = fitted(reader, values, scores, weights)
    if own:
        votes = np.vstack([careful[: len(own[:_MOST_CAREFUL])] - lead, quick(own[_MOST_CAREFUL:])])
        # The teacher errs on rare words, where the words with the same ending can set it right.
        votes += _scores(reader, own) / 2
        labels = _SURE * np.eye(len(classes))[votes.argmax(1)]
        reader = fitted(
            reader, values + own, np.vstack([scores, labels]), weights + [_LISTED_WEIGHT] * len(own)
        )
    names = tuple(frozenset(site.names[at] for at in each) for each in classes)
    return Trained(reader, names, _surest(sample, _scores(reader, sample) + careful))


def _scores(reader: ValueReader, values: Sequence[Items]) -> Scores:
    return np.array(list(map(reader.scores, values))) / 10


def _surest(values: Sequence[Items], scores: Scores) -> list[list[Items]]:
    """For each column, the values for which it leads by most. Where it never leads, the closest one."""
    leads = [scores[:, at] - np.delete(scores, at, axis=1).max(1) for at in range(scores.shape[1])]
    counts = [np.clip((each > 0).sum(), 1, _TYPICAL) for each in leads]
    return [
        [values[at] for at in np.argsort(-each, kind="stable")[:count]]
        for each, count in zip(leads, counts, strict=True)
    ]


def _last_word_decides(pairs: Sequence[Items], quick: Callable[[Sequence[Items]], Scores]) -> bool:
    """Whether a compound of two words is more often in the class of the second."""
    whole, first, last = (
        quick([("-".join(pair[part]),) for pair in pairs]).argmax(1)
        for part in (slice(2), slice(1), slice(1, 2))
    )
    return bool((whole == last).sum() > (whole == first).sum())
