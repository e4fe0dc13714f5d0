"""Generator: a loaded model folder that turns acts into ranked wording."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from ..acts import DialogueAct
from ..text.fill import fill
from ..text.style import Style
from ..text.tokens import detokenize
from .constraints import Constraints, LatticeConstraints, OpenConstraints, Unconstrained
from .encoding import EncodedAct, labelled
from .folder import ENCODER, STEP, Spec, read_folder
from .meaning import word_of
from .network import Network, OnnxNetwork
from .reranker import Candidate, expected_bleu, paper_score, slot_error
from .search import Hypothesis, beam_search, sample
from .unseen import Part, Splitter

_CACHED_ACTS = 4096
_BATCH = 32
_Job = tuple[DialogueAct, str | None]
"""An act, and the key of the lattice that it keeps to, if any."""


class NotReady(Exception):
    """The act needs a search, and the caller would not wait for one."""


class Generator:
    def __init__(self, spec: Spec, network: Network | None) -> None:
        self.spec, self.network = spec, network
        self.fingerprints = {key: learned.fingerprint for key, learned in spec.scripts.items()}
        self._style = Style(spec.language, inflects=spec.rules is None)
        self._splitter = Splitter(spec, spec.rules) if spec.rules else None
        self._cache: OrderedDict[tuple[EncodedAct, str | None], Sequence[Candidate]] = OrderedDict()

    @classmethod
    def load(cls, folder: Path) -> "Generator":
        spec, graphs = read_folder(folder)
        return cls(spec, OnnxNetwork(graphs[ENCODER], graphs[STEP]) if graphs else None)

    def candidates(
        self, act: DialogueAct, script: str | None = None, *, wait: bool = True
    ) -> Sequence[Candidate]:
        """Best first. A bot's act is matched to a script by its types and slots unless one is named."""
        script = script or self._script_for(act)
        if not wait and (self.spec.codec.encode(act), script) not in self._cache:
            raise NotReady
        return self._candidates([(act, script)])[0]

    def sentences(self, acts: Sequence[DialogueAct], top: int = 1) -> list[list[str]]:
        """For each act, up to `top` sentences with its values in them; none where none passes."""
        splits = [self._parts(act) for act in acts]
        ranked = iter(self._candidates([(part.act, part.script) for parts in splits for part in parts]))
        written = []
        for parts in splits:
            texts = [self._fill(part, next(ranked), top) for part in parts]
            written.append([" ".join(each) for each in zip(*texts, strict=False)])
        return written

    def _parts(self, act: DialogueAct) -> list[Part]:
        if self._splitter and self.spec.decoding.constrained:
            return self._splitter.split(act)
        return [Part(act, self._script_for(act))]

    def _fill(self, part: Part, candidates: Sequence[Candidate], top: int) -> list[str]:
        values = {
            name: list(v) if isinstance(v, tuple) else v for name, (_, _, v) in part.act.named().items()
        }
        passed = (
            [part.opening] if part.opening else [each.wording for each in candidates if not each.rejected]
        )
        wordings = list(map(part.complete, passed[:top]))
        if self.spec.decoding.constrained:
            return [fill(wording, values, self._style) for wording in wordings]
        # As in the papers: no grammar around the values, and a placeholder too many stays in the text.
        return [
            each.interleave(str(values.get(slot, f"{{{slot}}}")) for slot in each.slots) for each in wordings
        ]

    def _script_for(self, act: DialogueAct) -> str | None:
        scripts = self.spec.scripts
        if self._splitter:
            return self._splitter.script_for(act.items[0].kind)
        pairs = {(item.kind, name) for name, item in labelled(act)}
        fitting = [key for key, learned in scripts.items() if pairs <= learned.pairs]
        return min(fitting, key=lambda key: (" when " in key, len(scripts[key].pairs)), default=None)

    def _candidates(self, jobs: Sequence[_Job]) -> list[Sequence[Candidate]]:
        keys = [(self.spec.codec.encode(act), script) for act, script in jobs]
        found = {key: self._cache[key] for key in keys if key in self._cache}
        new = list({key: job for key, job in zip(keys, jobs, strict=True) if key not in found}.items())
        for start in range(0, len(new), _BATCH):
            batch = dict(new[start : start + _BATCH])
            found.update(zip(batch, self._write(list(batch.values())), strict=True))
        for key, candidates in found.items():
            self._cache.pop(key, None)
            self._cache[key] = candidates
        while len(self._cache) > _CACHED_ACTS:
            self._cache.popitem(last=False)
        return [found[key] for key in keys]

    def _constraints(self, act: DialogueAct, script: str | None) -> Constraints | None:
        spec = self.spec
        if script is not None:
            return LatticeConstraints(spec.scripts[script].lattice, act, spec.codec)
        if spec.rules is None:
            return None
        return (
            OpenConstraints(spec.rules, act, spec.codec)
            if spec.decoding.constrained
            else Unconstrained(spec.codec)
        )

    def _write(self, jobs: Sequence[_Job]) -> list[Sequence[Candidate]]:
        decoding = self.spec.decoding
        machines = {at: machine for at, job in enumerate(jobs) if (machine := self._constraints(*job))}
        written: list[Sequence[Candidate]] = [() for _ in jobs]
        # Where the network would rather not say a slot at all, search again, wider and more firmly.
        firmer = [structs.replace(decoding, beam=3 * decoding.beam, reward=reward) for reward in (8.0, 20.0)]
        for attempt in [decoding, *(firmer if decoding.reward else ())]:
            if not machines or self.network is None:
                break
            acts = [self.spec.codec.encode(jobs[at][0]) for at in machines]
            beams = beam_search(self.network, acts, list(machines.values()), attempt)
            for at, hypotheses in zip(list(machines), beams, strict=True):
                if hypotheses:
                    written[at] = self._rerank(*jobs[at], hypotheses, machines.pop(at))
        return written

    def _rerank(
        self, act: DialogueAct, script: str | None, hypotheses: list[Hypothesis], machine: Constraints
    ) -> list[Candidate]:
        spec, decoding = self.spec, self.spec.decoding
        sentences = [[spec.codec.tokens[token] for token in each.tokens] for each in hypotheses]
        scores = [each.score for each in hypotheses]
        if decoding.samples and self.network and len(hypotheses) > 1:
            drawn = sample(self.network, spec.codec.encode(act), decoding.samples, decoding.max_length)
            samples = [[word_of(spec.codec.tokens[token]) for token in tokens] for tokens in drawn]
            words = [list(map(word_of, tokens)) for tokens in sentences]
            gains = expected_bleu(words, samples or words, decoding.references, decoding.word_cost)
            scores = [gain + decoding.trust * score for gain, score in zip(gains, scores, strict=True)]
        copied = [name for name, item in act.named().items() if spec.rules and spec.rules.is_copied(item)]
        margin = decoding.margin if script is None or spec.scripts[script].composes else None
        candidates = []
        for hypothesis, tokens, score in zip(hypotheses, sentences, scores, strict=True):
            wording = detokenize(tokens)
            rejected = None
            if not machine.accepts(hypothesis.tokens):
                rejected = "does not say exactly the act"
            elif margin is not None and score < max(scores) - margin:
                rejected = "far less likely than the best"
            # Under constraints the slot error is 0 by construction.
            error = 0.0 if decoding.constrained else slot_error(wording.slots, copied)
            candidates.append(Candidate(wording, paper_score(score, error), rejected))
        return sorted(candidates, key=lambda candidate: -candidate.score)
