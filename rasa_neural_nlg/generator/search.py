"""One beam search, over a batch of acts, for every architecture."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .constraints import Constraints, State
from .decoding import Decoding
from .encoding import END, PAD, START, UNKNOWN, EncodedAct
from .network import Network

_HOPELESS = 10.0
"""A hypothesis this many nats behind its act's best is not worth a row of the batch."""


class Hypothesis(NamedTuple):
    score: float
    """Its log probability, plus any bonus for its words."""
    tokens: tuple[int, ...]
    state: State


class _Beam:
    """One act's hypotheses."""

    def __init__(self, constraints: Constraints, decoding: Decoding) -> None:
        self.constraints, self.width, self.reward = constraints, decoding.beam, decoding.reward
        self._echo_cost = decoding.echo_cost
        self.live = [Hypothesis(0.0, (), constraints.start)]
        self.finished: list[Hypothesis] = []

    def _ranked_moves(self, scores: NDArray[np.float32]) -> list[tuple[float, int, int]]:
        """(score, row, token) of the likeliest extensions, best first."""
        allowed = [self.constraints.allowed(hypothesis.state) for hypothesis in self.live]
        if isinstance(allowed[0], list):
            read = scores.item
            moves = [
                (hypothesis.score + read(row, token), row, token)
                for row, hypothesis in enumerate(self.live)
                for token in allowed[row]
            ]
            return sorted(moves, reverse=True)
        so_far = np.array([hypothesis.score for hypothesis in self.live], np.float32)
        head_start = np.array(
            [self.reward * self.constraints.progress(h.state) for h in self.live], np.float32
        )
        total = (scores + np.array(allowed) + (so_far + head_start)[:, None]).ravel()
        near = np.flatnonzero(total > total.max() - _HOPELESS - self.reward)
        best = near[np.argsort(-total[near], kind="stable")[: 3 * self.width]]
        rows, tokens = np.divmod(best, scores.shape[1])
        return list(
            zip((total[best] - head_start[rows]).tolist(), rows.tolist(), tokens.tolist(), strict=True)
        )

    def extend(self, scores: NDArray[np.float32]) -> list[int]:
        """Takes one step, and returns the row that each surviving hypothesis came from."""
        constraints, extended = self.constraints, []
        for score, row, token in self._ranked_moves(scores):
            parent = self.live[row]
            if (state := constraints.advance(parent.state, token)) is None:
                continue
            if token == END:
                if parent.tokens:
                    self.finished.append(Hypothesis(score, parent.tokens, state))
                continue
            if self._echo_cost and token in parent.tokens and _echoes(parent.tokens, token):
                score -= self._echo_cost
            # The reward keeps hypotheses that have paid for a slot from losing to those that put it off.
            rank = score + self.reward * constraints.progress(state) if self.reward else score
            extended.append((rank, row, Hypothesis(score, (*parent.tokens, token), state)))
            if not self.reward and len(extended) == self.width:
                break
        self.finished = sorted(self.finished, key=itemgetter(0), reverse=True)[: self.width]
        floor = self.finished[-1].score if len(self.finished) == self.width else -np.inf
        if self.finished:
            floor = max(floor, self.finished[0].score - _HOPELESS)
        extended.sort(key=itemgetter(0), reverse=True)
        kept = [each for each in extended[: self.width] if each[2].score > floor]
        self.live = [hypothesis for _, _, hypothesis in kept]
        return [row for _, row, _ in kept]


def _echoes(tokens: tuple[int, ...], token: int) -> bool:
    return (*tokens[-3:], token) in zip(*(tokens[at:] for at in range(4)), strict=False)


def beam_search(
    network: Network, acts: Sequence[EncodedAct], constraints: Sequence[Constraints], decoding: Decoding
) -> list[list[Hypothesis]]:
    """For each act, up to a beam of finished sentences, best first."""
    beams = [_Beam(each, decoding) for each in constraints]
    encoded, state = network.encode(acts)
    memory, owners = encoded, list(range(len(acts)))
    tokens = [START] * len(acts)
    for _ in range(decoding.max_length + 1):
        scores, state = network.step(np.array(tokens), memory, state)
        scores += decoding.word_bonus
        parents, tokens, new_owners, offset = list[int](), [], [], 0
        for owner, beam in enumerate(beams):
            if count := len(beam.live):
                parents += [offset + row for row in beam.extend(scores[offset : offset + count])]
                tokens += [hypothesis.tokens[-1] for hypothesis in beam.live]
                new_owners += [owner] * len(beam.live)
                offset += count
        if not parents:
            break
        rows = np.array(parents)
        state = [array.take(rows, axis=0) for array in state]
        if new_owners != owners:
            owners = new_owners
            memory = [array.take(owners, axis=0) for array in encoded]
    return [beam.finished for beam in beams]


def sample(network: Network, act: EncodedAct, count: int, max_length: int) -> list[tuple[int, ...]]:
    """Sentences drawn from the network's own distribution; the same ones each time for one act."""
    rng = np.random.default_rng(0)
    encoded, state = network.encode([act])
    # Draws that agree so far share one row of the batch.
    prefixes, counts = list[tuple[int, ...]]([()]), np.array([count])
    drawn: list[tuple[int, ...]] = []
    for _ in range(max_length):
        tokens = np.array([prefix[-1] if prefix else START for prefix in prefixes])
        scores, state = network.step(tokens, [array.repeat(len(tokens), axis=0) for array in encoded], state)
        scores[:, [PAD, START, UNKNOWN]] = -np.inf
        cumulative = np.exp(scores).cumsum(axis=1, dtype=np.float64)
        rows = np.arange(len(tokens)).repeat(counts)
        starts = np.arange(len(tokens))[:, None]
        picks = np.searchsorted(
            (cumulative / cumulative[:, -1:] + starts).ravel(), rows + rng.random(len(rows))
        )
        moves, counts = np.unique(picks, return_counts=True)
        rows, tokens = np.divmod(moves, scores.shape[1])
        goes_on = tokens != END
        drawn += [prefixes[row] for row in rows[~goes_on].repeat(counts[~goes_on])]
        rows, tokens, counts = rows[goes_on], tokens[goes_on], counts[goes_on]
        if not len(rows):
            break
        prefixes = [
            (*prefixes[row], token) for row, token in zip(rows.tolist(), tokens.tolist(), strict=True)
        ]
        state = [array.take(rows, axis=0) for array in state]
    return drawn
