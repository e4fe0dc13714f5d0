"""One beam search for every architecture.

It takes one act at a time. A beam already fills the network's matrix products, so a batch of acts gains
little, and an act's sentences would then depend on its neighbours through rounding.
"""

from collections.abc import Container, Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import pad
from .constraints import Constraints, State
from .decoding import Decoding
from .encoding import END, PAD, START
from .network import Encoded, Network
from .stepping import Search

_HOPELESS = 10.0
"""A hypothesis this many nats behind the best is not worth a row of the batch."""
_NEW_PAIR, _NEW_TRIPLE = 5.0, 2.0
"""Nats for a word that a thin corpus never has after the last word, or after the last two."""
_SCORE = itemgetter(0)

_Live = tuple[float, str, State]
"""The score, the token ids as characters, which are quick to join and to search, and the state."""
_Move = tuple[float, float, int, int, State]
"""The rank, the score, the row that it extends, the token and the state."""


class Hypothesis(NamedTuple):
    score: float
    """Its log probability, plus any bonus for its words."""
    tokens: tuple[int, ...]


def _listed_moves(
    live: list[_Live], scores: NDArray[np.float32], constraints: Constraints, decoding: Decoding, floor: float
) -> list[_Move]:
    read, moves, bonus = scores.item, constraints.moves, decoding.word_bonus
    return [
        (total, total, row, token, following)
        for row, (score, _, state) in enumerate(live)
        for token, following in moves(state).items()
        if (total := score + bonus + read(row, token)) > floor
    ]


def familiar_runs(runs: Iterable[Sequence[int]]) -> frozenset[str]:
    """`Spec.runs` and their last two tokens, as the search spells them."""
    return frozenset("".join(map(chr, run[-size:])) for run in runs for size in (2, 3))


def _likeliest_moves(
    familiar: Container[str],
    live: list[_Live],
    scores: NDArray[np.float32],
    constraints: Constraints,
    decoding: Decoding,
    floor: float,
) -> list[_Move]:
    # The reward keeps hypotheses that have paid for a slot from losing to those that put it off.
    reward, advance, progress = decoding.reward, constraints.advance, constraints.progress
    head_starts = [reward * progress(state) for _, _, state in live]
    so_far = [each[0] + head + decoding.word_bonus for each, head in zip(live, head_starts, strict=True)]
    scores += np.asarray(constraints.mask)
    scores += np.array(so_far, np.float32)[:, None]
    ranks, words = scores.ravel(), scores.shape[1]
    # Without a reward the order is final. Each row can end once, and then takes no place in the beam.
    count = min(decoding.beam * (3 if decoding.constrained else 2), len(ranks))
    best = np.partition(ranks, -count)[-count:]
    near = (ranks >= max(best[0], best.max() - _HOPELESS - reward)).nonzero()[0]
    if decoding.insists:
        rows = np.arange(len(live))[:, None] * words
        near = np.union1d(near, rows + np.array(constraints.needed, np.int64))
    near = near[ranks[near].argsort()[::-1]]
    rows, tokens = np.divmod(near, words)
    moves, echo_cost, places, bar = [], decoding.echo_cost, decoding.beam, -np.inf
    for rank, row, token in zip(ranks[near].tolist(), rows.tolist(), tokens.tolist(), strict=True):
        if (rank < bar and token != END) or (score := rank - (head := head_starts[row])) <= floor:
            continue
        _, text, before = live[row]
        if (state := advance(before, token)) is None:
            continue
        if familiar and (run := text[-2:] + chr(token)) not in familiar:
            score -= _NEW_TRIPLE if run[-2:] in familiar else _NEW_PAIR
        elif echo_cost and text[-3:] + chr(token) in text and token != END:
            score -= echo_cost
        elif token != END and not (places := places - 1):
            bar = rank - reward  # the beam is full, and a word gains no more than the reward
        if state is not before:
            head = reward * progress(state)
        moves.append((score + head, score, row, token, state))
    return moves


def beam_search(
    constraints: Constraints, decoding: Decoding, familiar: Container[str] = ()
) -> Search[list[Hypothesis]]:
    """Up to a beam of finished sentences, best first."""
    width = decoding.beam
    find_moves = _listed_moves if constraints.mask is None else partial(_likeliest_moves, familiar)
    live: list[_Live] = [(0.0, "", constraints.start)]
    finished: list[tuple[float, str]] = []
    cells, floor = [START], -np.inf
    for _ in range(decoding.max_length + 1):
        scores, taken = yield np.array(cells)
        moves = find_moves(live, scores.take(taken, 0), constraints, decoding, floor)
        moves.sort(key=_SCORE, reverse=True)
        parents, live, cells, starts = live, [], [], (taken * scores.shape[1]).tolist()
        for _, score, row, token, state in moves:
            if score <= floor:
                continue
            text = parents[row][1]
            if token != END:
                if len(live) < width:
                    live.append((score, text + chr(token), state))
                    cells.append(starts[row] + token)
            elif text and (decoding.reward or len(live) < width):
                finished = sorted([*finished, (score, text)], key=_SCORE, reverse=True)[:width]
                floor = max(
                    finished[0][0] - _HOPELESS, finished[-1][0] if len(finished) == width else -np.inf
                )
        if not live:
            break
    return [Hypothesis(score, tuple(map(ord, text))) for score, text in finished]


def log_probabilities(network: Network, encoded: Encoded, sentences: Sequence[Sequence[int]]) -> list[float]:
    """Of whole sentences, in one call of the network."""
    memory, first = encoded
    count = len(sentences)
    tokens = pad([(START, *sentence, END) for sentence in sentences]).T.ravel()
    scores, _ = network.step(tokens[:-count], memory, [array.repeat(count, 0) for array in first])
    scores[:, PAD] = 0
    return scores[np.arange(len(scores)), tokens[count:]].reshape(-1, count).sum(0).tolist()
