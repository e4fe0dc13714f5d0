"""Finds the sets of pieces that say most of an act, and of those the ones that should read best."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from .fits import Fit
from .pieces import Position

_SLOT_AGAIN, _VALUE_AGAIN, _WORD_AGAIN = 1.0, 2.0, 0.5
_OUT_OF_ORDER, _INTERLEAVED, _PAST_ITS_END = 1.8, 0.6, 0.6
_UNCLEAR_REFERENCE = 3.0
_NARROW, _WIDE = 16, 300


class Selection(NamedTuple):
    cost: float
    says: int
    claims: int
    about: int
    words: int
    fits: tuple[Fit, ...]
    """The one that leads, and then the others in no order."""


class Goal(NamedTuple):
    due: int
    """The required slots, and the sentences that every reply has."""
    wanted: tuple[int, int, int]
    """The other slots, in groups. A slot of one counts for more than all of the later groups'."""
    joins: bool

    def loss(self, says: int) -> int:
        first, second, third = self.wanted
        return (
            (first & ~says).bit_count() << 32
            | (second & ~says).bit_count() << 16
            | (third & ~says).bit_count()
        )


def leading(fit: Fit) -> Selection:
    return Selection(fit.cost, fit.says, fit.claims, fit.about, fit.words, (fit,))


def best_selections(fits: Sequence[Fit], goal: Goal, repeatable: int) -> list[Selection]:
    """The cheapest of those that say most, and then the others that say the same."""
    sayable = 0
    for fit in fits:
        sayable |= fit.says
    found = _search(fits, goal, repeatable, sayable, _likeliest)
    if not found or goal.loss(found[0].says) > goal.loss(sayable):
        found = _search(fits, goal, repeatable, sayable, _distinct)
    return [each for each in found if not (each.says ^ found[0].says) & sum(goal.wanted)]


def _search(
    fits: Sequence[Fit],
    goal: Goal,
    repeatable: int,
    sayable: int,
    prune: Callable[[list[Selection]], list[Selection]],
) -> list[Selection]:
    """Takes one slot at a time, and adds each piece that says it to each selection that lacks it."""
    selections = [leading(fit) for fit in fits if fit.leads]
    wanted, ahead = sum(goal.wanted), goal.due | sum(goal.wanted) & sayable
    for group in (goal.due, *(group & sayable for group in goal.wanted)):
        while group:
            bit = group & -group
            group, ahead = group ^ bit, ahead ^ bit
            saying = [f for f in fits if f.says & bit and (goal.joins or f.piece.is_kept)]
            grown = []
            for each in selections:
                if each.says & bit or not bit & goal.due:
                    grown.append(each)
                if not each.says & bit:
                    grown += [_joined(each, fit, repeatable) for fit in saying if _may_join(each, fit)]
            if len(grown) > _NARROW:
                # A slot that is still to come will take about one more piece.
                ranked = (
                    ((goal.loss(s.says | ahead), s.cost + (ahead & wanted & ~s.says).bit_count()), s)
                    for s in grown
                )
                grown = prune([each for _, each in sorted(ranked, key=itemgetter(0))])
            selections = grown
    return sorted(selections, key=lambda each: (goal.loss(each.says), each.cost))


def _likeliest(ranked: list[Selection]) -> list[Selection]:
    return ranked[:_NARROW]


def _distinct(ranked: list[Selection]) -> list[Selection]:
    """Also the best of each kind that can go on in a way of its own, however it reads."""
    kinds: dict[object, Selection] = {}
    for each in ranked:
        lead = each.fits[0].piece
        kinds.setdefault((each.says, each.claims, lead.speak, lead.position), each)
    return list({id(each): each for each in [*ranked[:_NARROW], *kinds.values()]}.values())[:_WIDE]


def _may_join(selection: Selection, fit: Fit) -> bool:
    lead = selection.fits[0].piece
    if selection.claims & fit.claims:
        return False
    return fit.piece.is_kept or (fit.piece.speak == lead.speak and lead.position is Position.BODY)


def _joined(selection: Selection, fit: Fit, repeatable: int) -> Selection:
    cost, says, claims, about, words, fits = selection
    cost += fit.cost + fit.cost_to_follow
    if not fit.piece.is_kept:
        first, last = fit.span
        cost += (
            _SLOT_AGAIN * (says & fit.firm & repeatable).bit_count()
            + _VALUE_AGAIN * (about & fit.about).bit_count()
            + _WORD_AGAIN * (words & fit.words).bit_count()
            + _UNCLEAR_REFERENCE * (fit.refers_back and not fits[0].ends_on_topic)
            + _OUT_OF_ORDER * (first < fits[0].span[1] and not fit.piece.needs_question)
            + _INTERLEAVED * sum(first < each.span[1] and each.span[0] < last for each in fits[1:])
        )
        if len(fits) == 1 or fits[-1].piece.is_kept:
            lead = fits[0].piece
            ends_in_remark = len(lead.sentences) > 1 and not lead.sentences[-1].has_slot and not lead.says
            cost += fits[0].cost_to_lead + _PAST_ITS_END * ends_in_remark
            cost += _UNCLEAR_REFERENCE * lead.needs_question
    return Selection(
        cost, says | fit.says, claims | fit.claims, about | fit.about, words | fit.words, (*fits, fit)
    )
