"""Trains the reader of one mark: from the teacher's labels of a wide vocabulary and of the project's values."""

import random
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rasa_neural_nlg.generator.value_reader import ValueReader, subwords

from .labels import Items, Labeller, Scores
from .student import calibrated, fit_reader
from .teacher import Teacher

VOCABULARY = 9000
_EXAMPLES = 32
"""Of the slot's values, to which the vocabulary is to be alike."""
_MOST_CAREFUL, _NEAREST, _TYPICAL = 200, 24, 12
_PHRASES = 150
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


def classes_in(scores: Scores) -> list[list[int]]:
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


def train_reader(labeller: Labeller, listed: Sequence[str], shown: Mapping[str, set[str]]) -> Trained:
    """`shown` has the alternatives that the author chose for some of the listed values."""
    site, slot = labeller.site, labeller.slot
    words = vocabulary_for(labeller.teacher, site.language, labeller.examples[slot])
    wide, own = [(each,) for each in words], [(each,) for each in listed]
    wide_scores = labeller.quick(wide)
    # The project's values may all be of one class, so the surest words of each are scored carefully too.
    odds = (near := wide_scores[: len(wide) // 4]) - np.logaddexp.reduce(near, axis=1, keepdims=True)
    surest = [wide[at] for column in odds.T for at in np.argsort(-column, kind="stable")[:_TYPICAL]]
    sample = list(dict.fromkeys([*own[:_MOST_CAREFUL], *wide[:_NEAREST], *surest]))
    classes = classes_in(careful := labeller.careful(sample))
    careful = by_class(careful, classes)
    calibrate = calibrated(by_class(labeller.quick(sample), classes), careful)
    phrases = _phrases(surest, words[: len(words) // 10])
    values, scores = (
        wide + phrases,
        calibrate(by_class(np.vstack([wide_scores, labeller.quick(phrases)]), classes)),
    )
    blank = ValueReader(slot, len(classes), b"", 0.0, reads_last_item=site.follows(slot))
    reader = _fitted(blank, values, scores, [1.0] * len(values))
    names = tuple(frozenset(site.names[at] for at in each) for each in classes)
    if own:
        # The teacher errs on rare words, where the words with the same ending set it right.
        votes = calibrate(by_class(labeller.quick(own), classes)) + [
            np.divide(reader.scores(each), 10) for each in own
        ]
        votes[:_MOST_CAREFUL] += careful[: len(own[:_MOST_CAREFUL])] / 2
        votes += [[1000 * bool(each & shown.get(text, set())) for each in names] for text in listed]
        labels = _SURE * (votes == votes.max(1, keepdims=True))
        weights = [1.0] * len(values) + [_LISTED_WEIGHT] * len(own)
        reader = _fitted(blank, values + own, np.vstack([scores, labels]), weights)
    sureness = np.array([np.divide(reader.scores(each), 10) for each in sample]) + careful
    sureness -= sureness.mean(1, keepdims=True)
    is_best = sureness == sureness.max(1, keepdims=True)
    best = (
        np.argsort(-column, kind="stable")[: np.clip(count, 1, _TYPICAL)]
        for column, count in zip((sureness + 1000 * is_best).T, is_best.sum(0), strict=True)
    )
    return Trained(reader, names, [[sample[at] for at in each] for each in best])


def _phrases(surest: Sequence[Items], words: Sequence[str]) -> list[Items]:
    """Pairs of words show which word of a value counts, and lists show what several items change."""
    rng, pool = random.Random(0), [each for (each,) in surest]
    pairs = [(" ".join(rng.choices(pool, k=2)),) for _ in range(_PHRASES)]
    return [*pairs, *(tuple(rng.choices(pool + list(words[: len(pool)]), k=2)) for _ in range(_PHRASES))]


def _fitted(
    blank: ValueReader, values: Sequence[Items], scores: Scores, weights: Sequence[float]
) -> ValueReader:
    read = [subwords(each[-1 if blank.reads_last_item else 0], len(each) > 1) for each in values]
    return replace(blank, **fit_reader(read, scores, weights)._asdict())
