"""Whether a mark goes with the classes of a reader that another mark already has, as genders do."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rasa_neural_nlg.compose.sites import are_alike

from .labels import Labeller
from .readers import Trained

_NEAR_THE_BEST = 0.35
"""Of the range of the alternatives' scores in a class."""
_LEAST_EFFECT = 1.0
"""That range, in nats."""
_MOST, _MOST_OF_EACH, _SOME = 0.8, 0.65, 0.25
"""Shares of the values."""


class Agreement(NamedTuple):
    is_real: bool
    """Whether the reader's classes bear on the mark."""
    is_whole: bool
    """Whether they tell all that the mark needs."""
    effect: float
    by_class: tuple[frozenset[str], ...]
    possible: tuple[frozenset[str], ...]
    """For each class, the alternatives that any of its values may need."""


def agreement_with(trained: Trained, labeller: Labeller) -> Agreement:
    names, ends = np.array(labeller.site.names), np.cumsum(list(map(len, trained.typical)))[:-1]
    scores = labeller.one_by_one([value for each in trained.typical for value in each])
    # Without what is due to the value alone, or to the alternative alone, only their match is left.
    scores -= scores.mean(1, keepdims=True)
    groups = np.split(scores, ends)
    usual = np.mean([each.mean(0) for each in groups], axis=0)
    means = np.array([each.mean(0) - usual for each in groups])
    ranges = np.ptp(means, axis=1, keepdims=True)
    suits = means >= means.max(1, keepdims=True) - _NEAR_THE_BEST * ranges
    taken = np.array([np.eye(len(names))[(each - usual).argmax(1)].mean(0) for each in groups])
    is_unused = ~suits.any(0)
    suits |= is_unused & (means == means.max(0))
    right = (taken * suits).sum(1)
    by_class = tuple(frozenset(names[row].tolist()) for row in suits)
    # Forms of one word never take turns, so two in one class depend on something more.
    has_forms = any(are_alike(*pair) for each in by_class for pair in combinations(sorted(each), 2))
    is_real = bool(ranges.mean() >= _LEAST_EFFECT and right.mean() >= _MOST)
    return Agreement(
        is_real,
        is_real and bool(right.min() >= _MOST_OF_EACH and not has_forms),
        float(ranges.mean()),
        by_class,
        tuple(frozenset(names[row].tolist()) for row in suits | (taken >= _SOME) | is_unused),
    )


def agreeing(trained: Trained, lead: int, agreement: Agreement) -> Trained:
    """With only those of its classes open that go with the class that reader number `lead` decides."""
    classes = tuple(
        tuple(at for at, own in enumerate(trained.by_class) if own & each) for each in agreement.possible
    )
    return trained._replace(reader=replace(trained.reader, agrees_with=lead, agreeing=classes))
