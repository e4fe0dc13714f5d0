"""Weighs a draft by how many of a response's replies it would complete, or make read better."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rasa_neural_nlg.bot.project import Bot, Response
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.composer import Allowed
from rasa_neural_nlg.review.combinations import Combination, combinations_of

from ..sources.project import Evidence

_SAMPLE = 128
_INCOMPLETE, _UNSAID = 5.0, 2.0
_FLUENT = 1.1
"""What a reply costs at most that is one example with cuts. No draft is needed to better that."""
_NOTICEABLE = 0.35


class Gain(NamedTuple):
    score: float
    completed: int
    """Combinations that come to be said in full."""
    said: int
    """Slots that come to be said, in all combinations together."""
    helped: int
    shown: tuple[int, ...]
    """Of the combinations that it helps, the indices of the one that then reads best, and worst."""


NO_GAIN = Gain(0, 0, 0, 0, ())


def badness(allowed: Allowed) -> float:
    lacks = len(allowed.unsaid) + 2 * (not allowed.costs)
    return (
        _INCOMPLETE * bool(lacks) + _UNSAID * lacks + min(max(allowed.clumsiness - _FLUENT, 0), _INCOMPLETE)
    )


def is_full(allowed: Allowed) -> bool:
    return bool(allowed.costs) and not allowed.unsaid


@dataclass(frozen=True)
class Standing:
    """How one response does on a sample of its combinations."""

    response: Response
    combinations: Sequence[Combination]
    weights: Sequence[float]
    replies: Sequence[Allowed]

    @classmethod
    def of(cls, bot: Bot, response: Response, evidence: Evidence, limit: int = _SAMPLE) -> "Standing":
        """What stories and conversations reach weighs at least as much as all the rest."""
        sample = {
            (e.script, e.script.composer.held(e.act)): e
            for e in combinations_of(bot, response, evidence.values, limit)
        }
        counts = dict.fromkeys(sample, 0)
        for script in response.scripts:
            for act, count in (
                evidence.usage[script.key].most_common(limit // 2) if script.key in evidence.usage else ()
            ):
                if script.required <= act.named().keys():
                    key = script, script.composer.held(act)
                    sample.setdefault(
                        key, Combination(script, act, {slot: f"‹{slot}›" for slot in act.named()})
                    )
                    counts[key] = counts.get(key, 0) + count
        total = sum(counts.values())
        each_use = len(sample) * math.log10(9 + total) / total if total else 0
        replies = [script.composer.best(act) for script, act, _ in sample.values()]
        return cls(response, list(sample.values()), [1 + each_use * counts[key] for key in sample], replies)

    @property
    def in_full(self) -> int:
        return sum(map(is_full, self.replies))

    def __str__(self) -> str:
        return f"{self.response.name} says {self.in_full} of {len(self.combinations)} combinations in full."

    @property
    def room(self) -> float:
        """The most that any draft could gain."""
        return sum(weight * badness(reply) for weight, reply in zip(self.weights, self.replies, strict=True))

    def sampled(self, size: int) -> "Standing":
        """At most about so many of the combinations that could be better."""
        unsettled = [at for at, reply in enumerate(self.replies) if badness(reply)]
        return self.only(random.Random(len(unsettled)).sample(unsettled, min(max(size, 8), len(unsettled))))

    def only(self, chosen: Sequence[int]) -> "Standing":
        return Standing(
            self.response,
            [self.combinations[at] for at in chosen],
            [self.weights[at] for at in chosen],
            [self.replies[at] for at in chosen],
        )

    def _with(self, extra: Iterable[WrittenExample]) -> Response:
        writing = self.response.writing
        return Response(self.response.name, replace(writing, proposals=[*writing.proposals, *extra]))

    def after(self, *approved: WrittenExample) -> "Standing":
        return replace(self, response=self._with(approved), replies=self.replies_with(approved))

    def replies_with(self, extra: Sequence[WrittenExample]) -> list[Allowed]:
        """A reply that is as good as can be is not composed again."""
        scripts = {each.key: each for each in self._with(extra).scripts}
        return [
            scripts[script.key].composer.best(act) if badness(reply) else reply
            for (script, act, _), reply in zip(self.combinations, self.replies, strict=True)
        ]

    def gain(self, extra: Sequence[WrittenExample]) -> Gain:
        after = self.replies_with(extra)
        changes = [badness(old) - badness(new) for old, new in zip(self.replies, after, strict=True)]
        helped = [at for at, change in enumerate(changes) if change >= _NOTICEABLE]
        helped.sort(key=lambda at: (badness(after[at]), -self.weights[at], after[at].clumsiness))
        return Gain(
            sum(weight * change for weight, change in zip(self.weights, changes, strict=True)),
            sum(map(is_full, after)) - self.in_full,
            sum(len(old.unsaid) - len(new.unsaid) for old, new in zip(self.replies, after, strict=True)),
            len(helped),
            (helped[0], helped[-1]) if helped else (0,),
        )
