"""The lattice of one act type of a small corpus: its own openings, then any slot's chunks."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE, Claim, Edge
from rasa_neural_nlg.generator.unseen import ANY_KIND, SECOND_THING, heading_of, is_only
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.language.wording import Wording

from ..atoms import Atom, Atoms, is_stop, merge, slots_of
from ..loom import Loom
from .chunks import Form, plain
from .english import Piece, in_plural
from .grammar import Place, Series, State, link_of, place_after, series_after
from .stock import Stock

_WHOLE, _WHOLE_SLOT, _MODIFIER, _JOINT_WORD, _DANGLING = 0.5, 0.3, 0.3, 0.05, 0.4
_VAGUE, _LOOSE, _LAST_RESORT = 1.0, 3.0, 10.0
_RUN_ON = 1.7
"""More than the slack, so that it is allowed only where nothing else says the act."""
_EXTRA_SLOT = 0.9
"""Otherwise a long piece that one writer used would say its further slots for nothing."""
_OTHER_KIND, _OTHER_PLACE, _OTHER_PURPOSE = 0.5, 0.15, 0.3
"""What a use counts for in another act type, after other words, and where acts describe or do not."""


def _rarity(count: float, commonest: float) -> float:
    return 0.35 * math.log(commonest / count)


class ChunkLattice:
    """It has a node for each state that the openings lead to."""

    def __init__(self, stock: Stock, kind: str) -> None:
        self._stock, self._corpus, self._classes, self._kind = stock, stock.corpus, stock.corpus.classes, kind
        self._describes = {each: stock.describes(each) for each in (kind, *stock.joints)}
        self._loom = Loom()
        self._nodes: dict[Hashable, int] = {}
        weights = {
            piece: sum(weight * (1 if other == kind else _OTHER_KIND) for other, weight in uses.items())
            for piece, uses in stock.bodies.items()
        }
        self._commonest: defaultdict[frozenset[Claim], float] = defaultdict(float)
        for (_, body), weight in weights.items():
            self._commonest[merge(body).says] = max(self._commonest[merge(body).says], weight)
        self._bodies = self._priced(weights)

    def edges(self) -> tuple[Edge, ...]:
        # One writer's sentence is a worse guess than the commonest chunks, unless it comes from a template.
        per_slot = 0.0 if self._corpus.is_templated else _WHOLE_SLOT
        for example, atoms in self._corpus.faithful:
            if example.act.items[0].kind == self._kind:
                self._loom.add_whole(example, atoms, cost=_WHOLE + per_slot * len(example.slots))
        for opening, state, cost in (*self._own_openings(), *self._spare_openings()):
            self._add_opening(opening, state, cost)
        # There is no template to fall back on, so any chunk may stand anywhere, at a price.
        self._loom.add(FIRST_NODE, self._before(None, State(Place.CLAUSE)), self._heading(), 3 * _LAST_RESORT)
        return self._loom.edges()

    def _heading(self) -> Atoms:
        """Names the act type where none of its openings fits, since the bare slots would only describe."""
        kinds = {example.act.items[0].kind for example, _ in self._corpus.examples}
        is_plain = self._describes[self._kind] or self._kind == ANY_KIND or self._kind.endswith(SECOND_THING)
        return (
            ()
            if is_plain or len(kinds) == 1
            else (Atom(tokenize(Wording.plain(heading_of(self._kind).strip()))),)
        )

    def _priced(self, weights: dict[Piece, float]) -> dict[Piece, float]:
        described = {slots_of(body) for _, body in weights if self._is_telling(body)}
        return {
            (form, body): _rarity(weight, self._commonest[merge(body).says])
            + _EXTRA_SLOT * (len(slots_of(body)) - 1)
            # "is {phone}" says little where the corpus can also say "the phone number is {phone}".
            + _VAGUE * (not self._is_telling(body) and slots_of(body) in described)
            for (form, body), weight in weights.items()
        }

    def _is_telling(self, body: Atoms) -> bool:
        classes = self._classes
        has_verb = any(classes.has(atom, "verb") and not classes.has(atom, "copula") for atom in body)
        return has_verb or any(a.is_worded or classes.is_content(a) or a.word in slots_of(body) for a in body)

    def _own_openings(self) -> Iterator[tuple[Atoms, State, float]]:
        openings = self._stock.openings
        own, qualifier = openings.by_kind[self._kind], openings.qualifier(self._kind)
        expected = self._corpus.anchors[self._kind] | self._corpus.chunker.noun_slots
        for (opening, state), weight in own.items():
            cost = _rarity(weight, max(own.values()))
            if not openings.attribute(opening):
                cost += _EXTRA_SLOT * len(slots_of(opening) - expected)
            if qualifier and not state.owed and not openings.says_word(opening, qualifier):
                cost += 1.5 * _LAST_RESORT
            if is_only(self._kind) and not self._corpus.english and state.place is Place.SUBJECT:
                opening = self._heading() + opening
            if not (self._describes[self._kind] and state.owed):
                yield opening, state, cost

    def _spare_openings(self) -> Iterator[tuple[Atoms, State, float]]:
        """A bare noun for an act of no type, and for any act the bare topic that most types start with."""
        if self._kind == ANY_KIND and self._corpus.english and self._corpus.english.a_noun:
            yield self._corpus.english.a_noun, State(Place.NOUN), 0.0
        subjects = Counter(
            (opening, state)
            for kind, openings in self._stock.openings.by_kind.items()
            for opening, state in openings
            if state.place is Place.SUBJECT and not kind.endswith(SECOND_THING)
            if self._classes.topics and slots_of(opening) == self._classes.topics
        )
        for (opening, state), _ in subjects.most_common(1):
            lead = self._corpus.comma if self._kind.endswith(SECOND_THING) else self._heading()
            yield lead + opening, state, 2 * _LAST_RESORT

    def _add_opening(self, opening: Atoms, state: State, cost: float) -> None:
        """Slots may come before its noun, unless that stands beside the topic: "the {name} laptop"."""
        noun = next((at for at, atom in enumerate(opening) if self._corpus.chunker.is_noun(atom)), 0)
        names_topic = any(atom.copied & self._classes.topics for atom in opening[noun - 1 : noun + 2])
        if not noun or names_topic or self._classes.has(opening[noun - 1], "genitive"):
            self._loom.add(FIRST_NODE, self._after(state), opening, cost)
            return
        key = (opening[noun:], state)
        if key not in self._nodes:
            node = self._nodes[key] = self._loom.node()
            self._loom.add(node, self._after(state), opening[noun:])
            for modifier, count in self._stock.modifiers.items():
                rarity = _rarity(count, max(count, self._commonest[merge(modifier).says]))
                self._loom.add(node, node, modifier, _MODIFIER + rarity)
        self._loom.add(FIRST_NODE, self._nodes[key], opening[:noun], cost)

    def _after(self, state: State) -> int:
        """The node from which the joints and the closings go on."""
        if state in self._nodes:
            return self._nodes[state]
        node = self._nodes[state] = self._loom.node()
        for joint, form, place, cost in self._joints(state):
            is_upper = form is Form.CLAUSE and self._classes.has_capitals and is_stop(joint[-1])
            series, is_clumsy = state.series, False
            if self._corpus.english:
                series, is_clumsy = series_after(series, joint, form, self._classes)
            after = state._replace(place=place, is_listing=False, series=series)
            target = self._before(form, after, is_upper=is_upper)
            self._loom.add(node, target, joint, cost + _RUN_ON * is_clumsy)
        if state.place is not Place.SUBJECT:
            anywhere = self._before(None, State(Place.CLAUSE, owed=state.owed))
            self._loom.add(node, anywhere, self._corpus.comma, _LAST_RESORT)
        closings = self._stock.closings[self._kind] or Counter([()])
        for closing, count in closings.items():
            is_typical = len(closing) <= 1 or count > 1 or closings.total() < 4
            if is_typical and self._corpus.variants.is_self_contained(closing):
                cost = _rarity(count, max(closings.values())) + _LAST_RESORT * (state.place is Place.SUBJECT)
                self._loom.add(
                    node, LAST_NODE, state.owed + closing, cost + _RUN_ON * (state.series is Series.OPEN)
                )
        return node

    def _joints(self, state: State) -> Iterator[tuple[Atoms, Form, Place, float]]:
        describes = self._describes[self._kind]
        alike = State(
            Place.NOUN if state.place is Place.COMPLEMENT else state.place, is_listing=state.is_listing
        )
        counts = defaultdict(float, dict.fromkeys(self._usual_joints(), 0.5))
        for kind, joints in self._stock.joints.items():
            share = 1 if self._describes[kind] == describes else _OTHER_PURPOSE
            for (before, joint, form), count in joints.items():
                counts[joint, form] += count * (1 if before == alike else _OTHER_PLACE) * share
        allowed = {
            (joint, form): place
            for joint, form in counts
            if (link := link_of(joint, self._classes))
            and (place := place_after(state, link, form, describes=describes))
        }
        # Wherever "and" joins predicates, a comma can, so that three need not be strung together.
        comma, conjunction = (self._corpus.comma, Form.PREDICATE), (plain("and"), Form.PREDICATE)
        if self._corpus.english:
            counts[comma] = max(counts[comma], 0.7 * counts[conjunction])
        commonest = max(counts[key] for key in allowed)
        for (joint, form), place in allowed.items():
            # A phrase may seem to belong to the last words: "has internet in the cheap price range".
            dangles = form is Form.PHRASE and (state.is_listing or place in (Place.PREDICATE, Place.SUBJECT))
            cost = _LOOSE if form is Form.LOOSE else _rarity(counts[joint, form], commonest)
            yield joint, form, place, cost + _DANGLING * dangles + _JOINT_WORD * len(joint)

    def _usual_joints(self) -> Iterator[tuple[Atoms, Form]]:
        """Those that the corpus need not have shown."""
        for form in (Form.PREDICATE, Form.PHRASE, Form.LOOSE):
            yield (), form
        if conjunction := self._classes.conjunction:
            for form in (Form.PREDICATE, Form.THING, Form.NAME, Form.CLAUSE):
                yield plain(conjunction), form
        if self._corpus.english:
            yield plain("that"), Form.PREDICATE
            yield self._corpus.comma, Form.PREDICATE
            yield plain("or"), Form.NAME
            yield plain("and it"), Form.PREDICATE

    def _before(self, form: Form | None, state: State, *, is_upper: bool = False) -> int:
        """The node from which the chunks of a form, or of any if None, lead to a state."""
        key = (form, state, is_upper)
        if key in self._nodes:
            return self._nodes[key]
        node = self._nodes[key] = self._loom.node()
        if form is None:
            bodies = {body: cost for (own, body), cost in self._bodies.items() if own is not Form.NAME}
            bodies |= dict.fromkeys(self._stock.modifiers, _LOOSE)
        else:
            bodies = {body: cost for (own, body), cost in self._bodies.items() if own is form}
        for body, cost in bodies.items():
            if state.place is Place.SUBJECT and self._stock.is_condition(body):
                continue
            after = self._stock.state_after(state, form, body) if form else state
            if form is Form.PREDICATE and state.is_plural:
                body = in_plural(body)
            elif is_upper:
                body = (body[0].with_case(upper=True), *body[1:])
            self._loom.add(node, self._after(after), body, cost)
        return node
