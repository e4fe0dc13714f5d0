"""Ranks a bot's allowed replies. The composer leaves so few that the network can score them all."""

from ..acts import DialogueAct
from ..compose.fits import NOTHING, RuledOut
from ..language.tokens import tokenize
from .candidate import Candidate
from .folder import Learned, Spec
from .network import Network
from .search import log_probabilities

UNLIKELY = "far less likely than the best"


def rank_allowed(
    spec: Spec, network: Network, act: DialogueAct, learned: Learned, ruled_out: RuledOut = NOTHING
) -> list[Candidate]:
    costs, codec = learned.composer.allowed(act, ruled_out).costs, spec.codec
    scores = [0.0] * len(costs)
    if len(costs) > 1:
        sentences = [codec.token_ids(tokenize(wording)) for wording in costs]
        scores = log_probabilities(network, network.encode(codec.encode(act)), sentences)
    scores = [score - cost for score, cost in zip(scores, costs.values(), strict=True)]
    best, margin = max(scores, default=0), spec.decoding.margin if learned.composes else None
    candidates = [
        Candidate(wording, round(score - best, 3), UNLIKELY if margin and score < best - margin else None)
        for wording, score in zip(costs, scores, strict=True)
    ]
    return sorted(candidates, key=lambda candidate: -candidate.score)
