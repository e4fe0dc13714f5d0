"""The lattices of a small corpus, one for each act type: its own openings, then any slot's chunks."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.lattice import ASKED, FIRST_NODE, LAST_NODE, Edge
from rasa_neural_nlg.generator.unseen import SECOND_THING

from .align import Aligner
from .atoms import Atom, Atoms, atomise, is_stop, slots_of, split_sentences
from .chunk_variants import DERIVED, Variants
from .chunks import Chunk, Chunker, Form, run_together
from .loom import Loom
from .word_classes import WordClasses

_OPENING, _WHOLE, _OTHER_KIND, _UNSEEN_JOINT, _VAGUE, _LAST_RESORT = 0.3, 0.5, 0.3, 1.0, 1.0, 5.0
_NOISE = 0.25
Nodes = Mapping[Form, int]


def _rarity(count: int, commonest: int) -> float:
    return 0.3 * math.log(commonest / count)


class ChunkLattices:
    def __init__(self, examples: Sequence[Example], labels: Mapping[str, str], values: Sequence[str]) -> None:
        """`labels` are the words for each slot, and `values` the corpus's copied values."""
        self._examples = [(example, atomise(example)) for example in examples]
        atoms = [each for _, each in self._examples]
        self._classes = WordClasses(
            [s for each in atoms for s in split_sentences(each)], _topics(examples), "en"
        )
        self._chunker = Chunker(self._classes)
        self._variants = Variants(examples, self._classes, labels, values)
        self._openings: defaultdict[str, dict[tuple[Atoms, Form], list[float]]] = defaultdict(dict)
        self._closings: defaultdict[str, Counter[Atoms]] = defaultdict(Counter)
        self._bodies: defaultdict[tuple[Atoms, Form], list[tuple[str, float]]] = defaultdict(list)
        self._joints: Counter[tuple[Form, Atoms, Form]] = Counter()
        aligner = Aligner(examples, atoms, self._classes, _NOISE)
        for example, unaligned in self._examples:
            if (aligned := aligner.align(example, unaligned)) and slots_of(aligned):
                # The aligner's caution would leave a noisy corpus with too little to say.
                self._learn(example.act.items[0].kind, tuple(replace(a, needs=frozenset()) for a in aligned))

    def _learn(self, kind: str, atoms: Atoms) -> None:
        chunks = self._chunker.cut(atoms)
        telling = [at for at, chunk in enumerate(chunks) if slots_of(chunk.body)]
        ends = (at for at in range(telling[-1] + 1, len(chunks)) if any(map(is_stop, chunks[at].joint)))
        closing = next(ends, len(chunks))
        self._closings[kind][run_together(chunks[closing:])] += 1
        # An opening may stop before the first slot's chunk, or take the slotless chunks after it.
        first, second = [*telling, closing][:2]
        is_question = any(value == ASKED for atom in atoms for _, value in atom.says)
        for end in range(second if is_question else max(first, 1), second + 1):
            if end > first or self._can_part_from_opening(chunks[end]):
                form = Form.SUBJECT if end < len(chunks) and chunks[end].completes_subject else Form.OPENING
                for cost, opening in self._variants.of(run_together(chunks[:end])):
                    self._openings[kind].setdefault((opening, form), []).append(cost)
        for at in filter(None, () if is_question else telling):
            chunk, previous = chunks[at], chunks[at - 1]
            if at == 1 and chunk.completes_subject:
                self._joints[Form.SUBJECT, (), chunk.form] += 1
            elif chunk.joint or chunk.form is Form.PHRASE:
                follows_opening = at == 1 or (
                    at <= second and slots_of(previous.body) <= self._classes.topics
                )
                self._joints[Form.OPENING if follows_opening else previous.form, chunk.joint, chunk.form] += 1
            for each in (chunk, *self._chunker.inner(chunk)):
                for cost, body in self._variants.of(each.body):
                    if slots_of(body):
                        self._bodies[body, each.form].append((kind, cost + DERIVED * (each is not chunk)))

    def _can_part_from_opening(self, chunk: Chunk) -> bool:
        is_attached = not chunk.joint or self._classes.has(chunk.joint[0], "relative")
        return is_attached and not slots_of(chunk.body) & self._classes.topics

    def edges(self, kind: str) -> tuple[Edge, ...]:
        loom = Loom()
        before, after = ({form: loom.node() for form in Form} for _ in range(2))
        for example, atoms in self._examples:
            if example.act.items[0].kind == kind:
                loom.add_whole(example, atoms, cost=_WHOLE)
        self._add_openings(loom, kind, after)
        self._add_bodies(loom, kind, before, after)
        self._add_joints(loom, before, after)
        self._add_closings(loom, kind, after)
        # There is no template to fall back on, so any chunk may stand anywhere, at a price.
        for form, other in product(Form, Form):
            loom.add(FIRST_NODE, before[form], (), 2 * _LAST_RESORT)
            loom.add(after[form], before[other], (Atom((" ,",)),), _LAST_RESORT)
            loom.add(after[form], LAST_NODE, (), 2 * _LAST_RESORT)
        return loom.edges()

    def _add_openings(self, loom: Loom, kind: str, after: Nodes) -> None:
        for other, openings in self._openings.items():
            for (opening, form), costs in openings.items():
                cost = max(_OPENING + min(costs) - 0.1 * (len(costs) - 1), 0.0)
                if other == kind:
                    loom.add(FIRST_NODE, after[form], opening, cost)
                elif slots_of(opening) & self._classes.topics and not other.endswith(SECOND_THING):
                    loom.add(FIRST_NODE, after[form], opening, cost + _LAST_RESORT)

    def _add_bodies(self, loom: Loom, kind: str, before: Nodes, after: Nodes) -> None:
        described = {slots_of(body) for body, _ in self._bodies if self._describes(body)}
        commonest: Counter[frozenset[str]] = Counter()
        for (body, _), uses in self._bodies.items():
            commonest |= Counter({slots_of(body): len(uses)})
        for (body, form), uses in self._bodies.items():
            cost = min(cost + _OTHER_KIND * (other != kind) for other, cost in uses)
            # "is {phone}" says little where the corpus can also say "the phone number is {phone}".
            cost += _VAGUE * (not self._describes(body) and slots_of(body) in described)
            loom.add(before[form], after[form], body, cost + _rarity(len(uses), commonest[slots_of(body)]))

    def _describes(self, body: Atoms) -> bool:
        classes = self._classes
        has_verb = any(classes.has(atom, "verb") and not classes.has(atom, "copula") for atom in body)
        return has_verb or any(a.is_worded or classes.is_content(a) or a.word in slots_of(body) for a in body)

    def _add_joints(self, loom: Loom, before: Nodes, after: Nodes) -> None:
        for (previous, joint, form), count in self._joints.items():
            cost = _rarity(count, max(self._joints.values()))
            loom.add(after[previous], before[form], joint, cost)
            unseen = cost + _UNSEEN_JOINT * (2 if form is Form.THING else 1)
            for other in Form:
                if Form.SUBJECT not in (previous, other):
                    loom.add(after[other], before[form], joint, unseen)

    def _add_closings(self, loom: Loom, kind: str, after: Nodes) -> None:
        closings = self._closings[kind] or Counter([()])
        for (closing, count), form in product(closings.items(), Form):
            is_typical = len(closing) <= 1 or count > 1 or closings.total() < 4
            if is_typical and self._variants.is_self_contained(closing):
                cost = _rarity(count, max(closings.values())) + _LAST_RESORT * (form is Form.SUBJECT)
                loom.add(after[form], LAST_NODE, closing, cost)


def _topics(examples: Sequence[Example]) -> list[str]:
    """The slots that mostly come first, among several."""
    several = [example.wording.slots for example in examples if len(example.wording.slots) > 1]
    first = Counter(slots[0] for slots in several)
    total = Counter(slot for slots in several for slot in set(slots))
    return [slot for slot, count in first.items() if count >= max(0.6 * total[slot], len(examples) / 5)]
