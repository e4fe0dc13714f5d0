"""Writer: from one act to its candidates, by search and reranking. It keeps nothing of an act."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

from msgspec import structs

from ..acts import DialogueAct
from ..language.tokens import detokenize, tokenize
from ..language.wording import Wording
from .candidate import UNLIKELY, Candidate
from .constraints import Constraints, LatticeConstraints, OpenConstraints, Unconstrained
from .folder import Graphs, Spec
from .lattice import Paths
from .network import Network, OnnxNetwork
from .reranker import expected_bleu, paper_score, slot_error, spell_out
from .sampling import sample
from .search import Hypothesis, beam_search, familiar_runs, log_probabilities
from .stepping import run

_SHARE = 16
"""Acts that a worker process takes at a time."""
_MOST_WORKERS = 8
"""A container may see many more cores than it is allowed to use."""
_in_worker: "Writer"


class Writer:
    def __init__(self, spec: Spec, network: Network | Graphs) -> None:
        self.spec, self._source = spec, network
        self.network = OnnxNetwork(*network) if isinstance(network, Graphs) else network
        self._spelled_out = spell_out(spec.codec, spec.decoding.value_words)
        self._familiar = familiar_runs(spec.runs)

    def write_all(
        self, jobs: Sequence[tuple[DialogueAct, str | None]], workers: int
    ) -> Iterator[list[Candidate]]:
        if (workers := min(workers, _MOST_WORKERS, len(jobs) // (2 * _SHARE))) < 2:
            yield from (self.write(*job) for job in jobs)
            return
        with ProcessPoolExecutor(workers, None, _start_worker, (self.spec, self._source)) as pool:
            yield from pool.map(_write_in_worker, jobs, chunksize=_SHARE)

    def scores(self, act: DialogueAct, wordings: Iterable[Wording]) -> list[float]:
        """The log probability of each whole reply."""
        codec = self.spec.codec
        sentences = [codec.token_ids(tokenize(wording)) for wording in wordings]
        return log_probabilities(self.network, self.network.encode(codec.encode(act)), sentences)

    def write(self, act: DialogueAct, script: str | None) -> list[Candidate]:
        """`script` is the key of the script that the act keeps to, if any."""
        if (machine := self._constraints(act, script)) is None:
            return []
        decoding, encoded = self.spec.decoding, self.network.encode(self.spec.codec.encode(act))
        sampling = [sample(decoding.samples, decoding.max_length)] if decoding.samples else []
        hypotheses, *drawn = run(
            self.network, encoded, beam_search(machine, decoding, self._familiar), *sampling
        )
        # Where the network would rather not say a slot at all, search again, wider and more firmly.
        for reward in (8.0, 100.0) if decoding.reward else ():
            if not hypotheses:
                firmer = structs.replace(decoding, beam=3 * decoding.beam, reward=reward, insists=True)
                (hypotheses,) = run(self.network, encoded, beam_search(machine, firmer, self._familiar))
        return self._rerank(act, script, hypotheses, machine, *drawn) if hypotheses else []

    def _constraints(self, act: DialogueAct, script: str | None) -> Constraints | None:
        spec = self.spec
        if script is not None:
            return LatticeConstraints(Paths(spec.scripts[script].lattice, act), spec.codec)
        if spec.rules is None:
            return None
        return (
            OpenConstraints(spec.rules, act, spec.codec)
            if spec.decoding.constrained
            else Unconstrained(spec.codec)
        )

    def _rerank(
        self,
        act: DialogueAct,
        script: str | None,
        hypotheses: list[Hypothesis],
        machine: Constraints,
        samples: Sequence[Sequence[int]] = (),
    ) -> list[Candidate]:
        spec, decoding, codec = self.spec, self.spec.decoding, self.spec.codec
        scores = [each.score for each in hypotheses]
        if samples and len(hypotheses) > 1:
            sentences = [each.tokens for each in hypotheses]
            gains = expected_bleu(
                sentences, samples, self._spelled_out, decoding.references, decoding.word_cost
            )
            scores = [gain + decoding.trust * score for gain, score in zip(gains, scores, strict=True)]
        if decoding.length_cost:
            penalties = (decoding.length_penalty(len(each.tokens), len(act.named())) for each in hypotheses)
            scores = [score - penalty for score, penalty in zip(scores, penalties, strict=True)]
        margin = decoding.margin if script is None or spec.scripts[script].composes else None
        candidates = []
        for hypothesis, score in zip(hypotheses, scores, strict=True):
            wording = detokenize([codec.tokens[token] for token in hypothesis.tokens])
            rejected = None
            if not machine.accepts(hypothesis.tokens):
                rejected = "does not say exactly the act"
            elif margin is not None and score < max(scores) - margin:
                rejected = UNLIKELY
            if spec.rules and decoding.reranks and not decoding.constrained:
                copied = [name for name, item in act.named().items() if spec.rules.is_copied(item)]
                score = paper_score(score, slot_error(wording.slots, copied))
            candidates.append(Candidate(wording, score, rejected))
        return sorted(candidates, key=lambda candidate: -candidate.score)


def _start_worker(spec: Spec, network: Network | Graphs) -> None:
    global _in_worker
    _in_worker = Writer(spec, network)


def _write_in_worker(job: tuple[DialogueAct, str | None]) -> list[Candidate]:
    return _in_worker.write(*job)
