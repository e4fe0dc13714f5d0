"""Generator: a loaded model folder that turns acts into ranked wording."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from ..acts import DialogueAct
from ..language.fill import fill
from ..language.style import Style
from ..language.wording import Wording
from .cache import Cache, Key
from .candidate import UNLIKELY, Candidate
from .encoding import labelled
from .folder import EDITS, Graphs, Spec, graphs_in, read_folder
from .unseen import Part, Splitter

if TYPE_CHECKING:
    from .network import Network
    from .writer import Writer

ALL_CORES = os.cpu_count() or 1
"""For `workers`."""
Job = tuple[DialogueAct, str | None]
"""An act, and the key of the script that it keeps to, if any."""


class NotReady(Exception):
    """The act needs a search, and the caller would not wait for one."""


class Generator:
    """Threads may share one. Searches take turns, and `candidates` waits for them only for a new act."""

    def __init__(self, spec: Spec, network: "Network | Graphs | None", edits: Graphs | None = None) -> None:
        self.spec, self.network, self._edits = spec, network, edits
        self._style = Style(spec.language, inflects=spec.rules is None)
        self._splitter = Splitter(spec, spec.rules) if spec.rules else None
        self._cache, self._searching = Cache(), threading.Lock()

    @classmethod
    def load(cls, folder: Path) -> "Generator":
        spec, parts = read_folder(folder)
        return cls(spec, graphs_in(parts), graphs_in(parts, EDITS))

    @cached_property
    def writer(self) -> "Writer | None":
        """Made on first use, as numpy and ONNX Runtime take long to import, and many replies need neither."""
        from .writer import Writer

        return Writer(self.spec, self.network) if self.network else None

    @cached_property
    def edits_writer(self) -> "Writer | None":
        if not (self._edits and self.spec.edits_codec):
            return None
        return Generator(structs.replace(self.spec, codec=self.spec.edits_codec), self._edits).writer

    def has_learned(self, script: str, fingerprint: str) -> bool:
        """An earlier format's fingerprints are of another kind, so only its candidates can be compared."""
        learned = self.spec.scripts.get(script)
        return learned is not None and (learned.fingerprint == fingerprint or not learned.material)

    def rank(self, act: DialogueAct, script: str, costs: Mapping[Wording, float]) -> list[Candidate]:
        """A composer's replies, best first. They are so few that the network scores them all."""
        learned, scores = self.spec.scripts[script], [0.0] * len(costs)
        if len(costs) > 1 and (writer := self.edits_writer if learned.is_edit else self.writer):
            scores = writer.scores(act, costs)
        scores = [score - cost for score, cost in zip(scores, costs.values(), strict=True)]
        best, margin = max(scores, default=0), self.spec.decoding.margin if learned.composes else None
        candidates = [
            Candidate(wording, round(score - best, 3), UNLIKELY if margin and score < best - margin else None)
            for wording, score in zip(costs, scores, strict=True)
        ]
        return sorted(candidates, key=lambda candidate: -candidate.score)

    def has_material(self, script: str | None) -> bool:
        """If not, its candidates take a search."""
        return script is not None and bool(self.spec.scripts[script].material)

    def candidates(
        self, act: DialogueAct, script: str | None = None, *, wait: bool = True
    ) -> Sequence[Candidate]:
        """Best first. A bot's act is matched to a script by its types and slots unless one is named."""
        script = script or self._script_for(act)
        if script and (learned := self.spec.scripts[script]).material:
            ruled_out = self.spec.choices.chooser(learned.composer).ruled_out(_values_of(act), self._style)
            return self.rank(act, script, learned.composer.allowed(act, ruled_out).costs)
        if (ready := self._cache.get(key := (script, self.spec.codec.encode(act)))) is not None:
            return ready
        if not wait:
            raise NotReady
        return self._searched([(act, script)])[key]

    def _searched(self, jobs: Sequence[Job], workers: int = 1) -> dict[Key, Sequence[Candidate]]:
        """Acts that encode alike share one search. Many new ones are shared out among `workers` processes."""
        distinct = {(script, self.spec.codec.encode(act)): (act, script) for act, script in jobs}
        with self._searching:
            found = {key: ready for key in distinct if (ready := self._cache.get(key)) is not None}
            if new := {key: job for key, job in distinct.items() if key not in found}:
                written = self.writer.write_all([*new.values()], workers) if self.writer else [[]] * len(new)
                found |= {key: self._cache.put(key, each) for key, each in zip(new, written, strict=True)}
        return found

    def sentences(self, acts: Sequence[DialogueAct], top: int = 1, workers: int = 1) -> list[list[str]]:
        """For each act, up to `top` sentences with its values in them; none where none passes."""
        splits = [self._parts(act) for act in acts]
        jobs = [(part.act, part.script) for parts in splits for part in parts]
        found = self._searched([job for job in jobs if not self.has_material(job[1])], workers)

        def candidates(part: Part) -> Sequence[Candidate]:
            ready = found.get((part.script, self.spec.codec.encode(part.act)))
            return self.candidates(part.act, part.script) if ready is None else ready

        written = []
        for parts in splits:
            texts = [self._fill(part, candidates(part), top) for part in parts]
            written.append([" ".join(each) for each in zip(*texts, strict=False)])
        return written

    def _parts(self, act: DialogueAct) -> list[Part]:
        if self._splitter and (rules := self.spec.rules) and self.spec.decoding.constrained:
            *statement, last = map(self._splitter.split, rules.apart(act))
            return [*(replace(part, needs_stop=True) for part in chain(*statement)), *last]
        if (script := self._script_for(act)) and (learned := self.spec.scripts[script]).material:
            return [Part(learned.composer.normalised(act), script if learned.unsaid(act) == () else None)]
        return [Part(act, script)]

    def _fill(self, part: Part, candidates: Sequence[Candidate], top: int) -> list[str]:
        values = _values_of(part.act)
        passed = (
            [part.opening] if part.opening else [each.wording for each in candidates if not each.rejected]
        )
        wordings = list(map(part.complete, passed[:top]))
        if self.spec.decoding.constrained:
            return [fill(wording, values, self._style) for wording in wordings]
        # As in the papers: no grammar around the values, and a placeholder too many stays in the text.
        texts = {name: ", ".join(v) if isinstance(v, list) else str(v) for name, v in values.items()}
        return [each.interleave(texts.get(slot, f"{{{slot}}}") for slot in each.slots) for each in wordings]

    def _script_for(self, act: DialogueAct) -> str | None:
        scripts = self.spec.scripts
        if self._splitter:
            return act.items[0].kind if act.items[0].kind in scripts else None
        pairs = {(item.kind, name) for name, item in labelled(act)}
        fitting = [key for key, learned in scripts.items() if pairs <= learned.pairs]
        return min(fitting, key=lambda key: (" when " in key, len(scripts[key].pairs)), default=None)


def _values_of(act: DialogueAct) -> dict[str, object]:
    return {name: list(v) if isinstance(v, tuple) else v for name, (_, _, v) in act.named().items()}
