"""Composer: from an act to the replies that are allowed for it. It needs no model."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from ..acts import DialogueAct
from ..language.sentences import joint
from ..language.wording import Wording
from .fits import NOTHING, Fit, Fitter, Held, RuledOut, suiting
from .kept import sentences_in
from .marks import Alternative, skeleton
from .material import Material
from .pieces import Position
from .search import Goal, Selection, best_selections, leading
from .spelling import Sentence, wrapped

_SLACK, _SLACK_IF_JOINED = 0.7, 0.2
"""How much dearer than the best a reply may be."""
_MOST_REPLIES, _REMEMBERED = 16, 1024
_DIGITS = ("0", "1", "0.0", "1.0")
_Picks = Sequence[Alternative | None]


class Allowed(NamedTuple):
    costs: Mapping[Wording, float]
    """The replies, cheapest first. The cost is by how much one should read worse than the first."""
    unsaid: tuple[str, ...] = ()
    clumsiness: float = 0.0
    """The first reply's own cost: 0 for a sentence as the author wrote it."""


class Composer:
    def __init__(self, material: Material) -> None:
        self.material, self._fitter = material, Fitter(material)
        # Its own, so that the results go when a reload replaces it.
        self._remembered = lru_cache(maxsize=_REMEMBERED)(self._for_held)

    def held(self, act: DialogueAct) -> tuple[tuple[str, str], ...]:
        return self.material.held(act)

    def normalised(self, act: DialogueAct) -> DialogueAct:
        """With "true" or "false" for a 1 or a 0 that stands for one, as the network knows only those."""
        if not any(item.value in _DIGITS for item in act):
            return act
        keys = dict(self.held(act))
        items = (
            item._replace(value=k) if (k := keys.get(item.slot)) in ("true", "false") else item
            for item in act
        )
        return DialogueAct(tuple(items))

    def allowed(self, act: DialogueAct, ruled_out: RuledOut = NOTHING) -> Allowed:
        return self.allowed_for(self.held(act), ruled_out)

    def allowed_for(self, held: tuple[tuple[str, str], ...], ruled_out: RuledOut = NOTHING) -> Allowed:
        return self._remembered(held, ruled_out)

    def _for_held(self, held: tuple[tuple[str, str], ...], ruled_out: RuledOut) -> Allowed:
        return self.compose(dict(held), ruled_out=ruled_out)

    def best(self, act: DialogueAct) -> Allowed:
        """With the first reply alone, which is quicker where many acts are tried once each."""
        return self.compose(dict(self.held(act)), most=1)

    def compose(
        self,
        held: Held,
        avoids: Callable[[Wording], object] | None = None,
        most: int = _MOST_REPLIES,
        ruled_out: RuledOut = NOTHING,
    ) -> Allowed:
        """`avoids` rules out wording for a cause that only the request's values show."""
        selections = self._selections(held, avoids, ruled_out)
        if not selections:
            return Allowed({}, tuple(held))
        best, costs = selections[0], dict[Wording, float]()
        if self.material.composes:
            spellings = [
                (each, self._spellings(each, ruled_out))
                for each in selections[:most]
                if each.cost <= best.cost + _slack(each)
            ]
            for _ in range(most):  # in turns, so that one sentence's alternatives do not crowd out the others
                for each, remaining in spellings:
                    for wording in islice(remaining, len(costs) < most):
                        costs.setdefault(wording, each.cost - best.cost)
        else:
            costs = {
                wording: 0.0
                for each in selections
                for wording in islice(self._spellings(each, ruled_out), most)
            }
        ranked = sorted(costs.items(), key=lambda pair: pair[1])
        said = best.says | self._fitter.uncounted
        unsaid = tuple(slot for slot in held if not self._fitter.bits.get(slot, 0) & said)
        return Allowed(
            {wording: cost for wording, cost in ranked if not (avoids and avoids(wording))},
            unsaid,
            max(best.cost - 0.2, 0),
        )

    def _selections(
        self, held: Held, avoids: Callable[[Wording], object] | None, ruled_out: RuledOut
    ) -> list[Selection]:
        fitter, material = self._fitter, self.material
        if not material.required <= held.keys():
            return []
        held = {slot: key for slot, key in held.items() if slot in fitter.bits}
        fits = list(fitter.fits(held, ruled_out))
        if avoids:
            fits = [
                f
                for f in fits
                if f.piece.is_kept or not any(map(avoids, islice(self._spellings(leading(f), ruled_out), 1)))
            ]
        due = fitter.required & ~fitter.uncounted
        rest = fitter.bits.of(held) & ~due & ~fitter.uncounted
        if not material.composes:
            whole = [leading(fit) for fit in fits]
            saying = {each.says & rest for each in whole}
            return [
                each
                for each in whole
                if not any((own := each.says & rest) != more == more | own for more in saying)
            ]
        for fit in fits:
            due |= fit.says & ~fitter.slots & fit.claims if fit.piece.is_kept else 0
        must_say = rest & fitter.bits.of(material.must_say)
        worded = (
            rest
            & ~must_say
            & fitter.bits.of(slot for slot, key in held.items() if (slot, key) in material.worded)
        )
        goal = Goal(due, (must_say, worded, rest & ~must_say & ~worded), material.joins)
        return best_selections(fits, goal, fitter.bits.of(material.repeatable - material.units))

    def _spellings(self, selection: Selection, ruled_out: RuledOut) -> Iterator[Wording]:
        lead, *others = selection.fits
        missing = self._fitter.required & ~lead.says  # the rest may speak of these, so they come first

        def place(fit: Fit) -> tuple[int, ...]:
            if fit.piece.is_kept:
                return (fit.piece.position, 2)
            # An "It" stays beside what it stands for, and a question behind what it asks about.
            asks = fit.piece.question is not None
            return fit.piece.position, not fit.says & missing, asks, not fit.refers_back, sum(fit.span)

        others.sort(key=place)
        front = [fit for fit in others if fit.piece.position is Position.FRONT]
        fits = [*front, lead, *others[len(front) :]]
        options: list[_Picks] = []
        said = 0
        for fit in fits:
            elsewhere = said
            for other in fits:
                elsewhere |= other.firm if other is not fit else 0
            elsewhere &= ~self._fitter.uncounted
            options += [
                (None,) if c.is_loose and c.says & elsewhere else c.alternatives or (None,)
                for c in fit.choices
            ]
            said |= fit.says
        for picks in _combinations(options):
            yield wrapped(lead.piece.speak or "", self._joined(fits, iter(picks), ruled_out))

    def _joined(
        self, fits: Sequence[Fit], picks: Iterator[Alternative | None], ruled_out: RuledOut
    ) -> Wording:
        def spelt(sentence: Sentence) -> Wording:
            return sentence.spelt(list(islice(picks, len(sentence.marks))))

        body: list[tuple[Wording, str | None]] = []
        questions = []
        for fit in fits:
            piece = fit.piece
            body += [(spelt(each), each.space if at else None) for at, each in enumerate(piece.sentences)]
            if piece.question:
                questions.append(
                    (not piece.needs_question, len(body), spelt(piece.question), piece.question.space)
                )
        is_as_written = [fit.piece.is_whole for fit in fits if not fit.piece.is_kept] == [True]
        asks = any(each.asks for fit in fits for each in fit.piece.sentences)
        if not (is_as_written or questions or asks) and (usual := self.material.question):
            (sentence,) = sentences_in(usual, self.material.language)
            usual_picks = [suiting(sentence, at, ruled_out).usual for at in range(len(sentence.marks))]
            questions.append((True, 0, sentence.spelt(usual_picks), ""))
        if questions:
            is_loose, follows, question, space = min(questions, key=lambda each: each[:2])
            if not (is_loose and asks and len(fits) > 1):
                body.append((question, space if space and follows == len(body) else None))
        return in_a_row(body)


def _slack(selection: Selection) -> float:
    return _SLACK if sum(not fit.piece.is_kept for fit in selection.fits) == 1 else _SLACK_IF_JOINED


def in_a_row(sentences: Iterable[tuple[Wording, str | None]]) -> Wording:
    """Each comes with the space before it, or None if it did not follow that sentence before."""
    parts: list[Wording] = []
    is_first = False
    for wording, space in sentences:
        is_first |= space is None
        if wording.literals != ("",):
            if parts:
                parts.append(
                    Wording.plain(joint(skeleton(parts[-1]), skeleton(wording)) if is_first else space or "")
                )
            parts.append(wording)
            is_first = False
    return Wording.join(parts)


def _combinations(options: Sequence[_Picks]) -> Iterator[_Picks]:
    """All of them, or else the first and then some at random, so that every mark varies."""
    if math.prod(map(len, options)) <= _MOST_REPLIES:
        yield from product(*options)
        return
    rng = random.Random(0)
    yield [each[0] for each in options]
    while True:
        yield [rng.choice(each) for each in options]
