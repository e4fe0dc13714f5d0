"""The pieces that a small corpus's sentences yield, and how often each was written."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

from rasa_neural_nlg.generator.lattice import ASKED, Claim
from rasa_neural_nlg.generator.unseen import is_only

from ..atoms import Atoms, is_stop, merge, slots_of, words_of
from .chunks import Chunk, Form, plain, run_together
from .corpus import ChunkCorpus
from .cues import CueFinder
from .english import Piece, saying, thing_in
from .grammar import Link, Place, State, link_of
from .openings import Openings
from .variants import DERIVED, GUESSED

_PLACES = {Form.PREDICATE: Place.PREDICATE, Form.CLAUSE: Place.CLAUSE}


class Stock:
    def __init__(self, corpus: ChunkCorpus) -> None:
        self.corpus, self._classes, self._variants = corpus, corpus.classes, corpus.variants
        self.openings = Openings(corpus)
        self.bodies: defaultdict[Piece, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        """Their weight in each act type."""
        self.modifiers: Counter[Atoms] = Counter()
        self.joints: defaultdict[str, Counter[tuple[State, Atoms, Form]]] = defaultdict(Counter)
        """By act type, with the state before and the form after."""
        self.closings: defaultdict[str, Counter[Atoms]] = defaultdict(Counter)
        finder = CueFinder(corpus.examples, corpus.classes)
        for example, atoms in corpus.examples:
            if (marked := finder.mark(example, atoms)) and slots_of(marked):
                self._learn(example.act.items[0].kind, marked)
        for modifier, count in list(self.modifiers.items()):
            if count == 1 and modifier[0].word.count("-") > 1:
                del self.modifiers[modifier]  # one writer's coinage, such as "no-pets-allowed"
        self._restore_articles()
        self._add_questions()
        self.openings.add_only()
        self.openings.exchange_attributes(body for form, body in self.bodies if form is Form.CLAUSE)

    def describes(self, kind: str) -> bool:
        """Whether the act type tells of its topic, rather than of what has or lacks the slots."""
        is_qualified = is_only(kind) or self.openings.qualifier(kind)
        return bool(self.corpus.anchors[kind] & self._classes.topics) and not is_qualified

    def is_condition(self, body: Atoms) -> bool:
        """As is "if you do not care about the area"."""
        is_open = {value for _, value in merge(body).says} == {"dontcare"}
        return is_open and self._classes.has(body[0], "subordinator")

    def state_after(self, state: State, form: Form, body: Atoms) -> State:
        """`state` is where a chunk of this form leads. Its words may open a condition or a list."""
        if form is Form.NAME or self.is_condition(body):
            return state._replace(place=Place.CONDITION, is_listing=self._variants.ends_in_name(body))
        if form is Form.LOOSE and any("#" in slot for slot in slots_of(body)):
            return state._replace(place=Place.CLAUSE)
        is_listing = form in (Form.THING, Form.PREDICATE, Form.PHRASE)
        if is_listing and form is not Form.THING and self.corpus.english:
            is_listing = bool(thing_in(self.corpus.english.in_singular(body)))
        return state._replace(is_listing=is_listing)

    def _learn(self, kind: str, atoms: Atoms) -> None:
        chunks = self.corpus.chunker.cut(atoms)
        last = max(at for at, chunk in enumerate(chunks) if slots_of(chunk.body))
        ends = (at for at in range(last + 1, len(chunks)) if any(map(is_stop, chunks[at].joint)))
        end = next(ends, len(chunks))
        self.closings[kind][run_together(chunks[end:])] += 1
        # A number that is no slot's, as the rest of a value that the act cuts short, is left behind.
        chunks = [
            each
            for each in chunks[:end]
            if slots_of(each.body) or not self.corpus.traces.has_number(each.body)
        ]
        if any(value == ASKED for _, value in merge(atoms).says):
            self.openings.add(kind, run_together(chunks), State(Place.CLAUSE))
            return
        anchors = self.corpus.anchors[kind]
        for at, chunk in enumerate(chunks):
            body, modifiers = self._variants.without_modifiers(chunk.body, anchors)
            self.modifiers.update(filter(self._is_sound, modifiers))
            chunks[at] = replace(chunk, body=body)
        first = next((at for at, chunk in enumerate(chunks) if slots_of(chunk.body) - anchors), len(chunks))
        if clause := self.openings.learn(kind, chunks, first):
            self._add_clause(kind, clause)
        self._learn_bodies(kind, chunks, first, is_about_topic=not clause)

    def _add_clause(self, kind: str, words: Atoms) -> None:
        """An opening that is a clause of its own can also come later, without the topic or after "if"."""
        if not self.corpus.english:
            return
        is_statement = not any(atom.is_mark or self._classes.has(atom, "speaker") for atom in words)
        if span := self.openings.attribute(words):
            self._add_body(kind, Form.CLAUSE, plain("the") + words[span] + words[-2:])
        elif is_statement and [value for _, value in merge(words).says] == ["dontcare"]:
            condition = (*plain("if"), words[0].with_case(upper=False), *words[1:])
            self._add_body(kind, Form.PHRASE, condition, DERIVED)

    def _learn_bodies(self, kind: str, chunks: Sequence[Chunk], first: int, *, is_about_topic: bool) -> None:
        state = State(Place.NOUN if self.openings.has_verb(run_together(chunks[:first])) else Place.SUBJECT)
        for at, chunk in enumerate(chunks[first:], first):
            if at > first and chunk.joint and self._classes.has(chunk.joint[-1], "pronoun"):
                is_about_topic = True
            form = self._role(chunk, state, is_about_topic=is_about_topic) if chunk.body else Form.LOOSE
            is_about_topic &= chunk.form is not Form.CLAUSE
            if slots_of(chunk.body) and not slots_of(chunk.body) & self.corpus.anchors[kind]:
                self._add_alternative(kind, chunk.body)
                if form is not Form.LOOSE:
                    self._add_body(kind, form, self._movable(chunk, is_first=not at))
                    self.joints[kind][state, chunk.joint, form] += 1
                elif at > first or (at and is_about_topic):
                    self._add_body(kind, form, chunk.joint + chunk.body)
            place = _PLACES.get(chunk.form, state.place)
            state = State(
                Place.NOUN if place is Place.PREDICATE and self.openings.ends_in_noun(chunk.body) else place
            )
            if form is not Form.LOOSE:
                state = self.state_after(state, form, chunk.body)

    def _role(self, chunk: Chunk, state: State, *, is_about_topic: bool) -> Form:
        """The chunk's form, or LOOSE if it may mean something else in another sentence."""
        classes, form, link = self._classes, chunk.form, link_of(chunk.joint, self._classes)
        if form is Form.THING:
            form = Form.NAME if state.place is Place.CONDITION else form
            is_clear = state.is_listing and link in (Link.COMMA, Link.AND, Link.OR)
        elif form is Form.CLAUSE:
            has_pronoun = any(classes.has(word, "pronoun") for word in words_of(chunk.body))
            is_clear = bool(chunk.joint) and not has_pronoun
        elif classes.has(chunk.body[0], "subordinator"):
            is_clear = self.is_condition(chunk.body)
        else:
            stands_alone = form is Form.PHRASE or link is Link.AND
            is_clear = is_about_topic or (stands_alone and any(map(classes.is_content, chunk.body)))
        return form if is_clear else Form.LOOSE

    def _movable(self, chunk: Chunk, *, is_first: bool) -> Atoms:
        """Without the capital and the "also" that it has only for its place."""
        first, *rest = chunk.body
        if is_first or any(map(is_stop, chunk.joint[-1:])):
            first = first.with_case(upper=False)
        return tuple(atom for atom in (first, *rest) if atom.says or not self._classes.has(atom, "additive"))

    def _add_alternative(self, kind: str, body: Atoms) -> None:
        """The words for a slot's second value, "or does it not matter", can follow any for its first."""
        if len(body) > 1 and body[-1].is_worded and all("#" in slot for slot in body[-1].slots):
            self._add_body(kind, Form.LOOSE, body[-1:])

    def _is_sound(self, body: Atoms) -> bool:
        """Whether the words can be moved, and are denied exactly if their slot is."""
        variants, values = self._variants, {value for _, value in merge(body).says}
        if not variants.is_self_contained(body):
            return False
        if not self._classes.language or values & {"dontcare", "none"}:
            return True
        if "false" in values:
            # A "no" may also be said without a negation ("adults only"), but not by the slot's own name.
            return variants.is_denied(body) or not any(map(variants.is_named, body))
        return not variants.is_denied(body)

    def _add_body(self, kind: str, form: Form, body: Atoms, weight: float = 1.0) -> None:
        if not self._is_sound(body):
            return
        if form is Form.PREDICATE and self.corpus.english:
            body = self.corpus.english.in_singular(body)
            if words_of(body)[:2] == ("is", "a") and self._variants.ends_in_name(body):
                weight *= GUESSED  # a slip: nothing "is a cheap price range"
        for (each_form, each), share in self._with_derived(form, body).items():
            if slots_of(each):
                self.bodies[each_form, _with_claims_last(each)][kind] += weight * share
            if self.is_condition(each) and self._variants.ends_in_name(each):
                for claim in sorted(merge(each).says):
                    if name := plain(self._variants.subjects.get(claim[0], "")):
                        self.bodies[Form.NAME, _with_claims_last(name, {claim})][kind] += weight * share

    def _with_derived(self, form: Form, body: Atoms) -> dict[Piece, float]:
        pieces = {(form, body): 1.0}
        pieces |= {(form, other): GUESSED for other in self._variants.for_other_slots(body)}
        if (english := self.corpus.english) and form is not Form.LOOSE:
            for derive, share in ((english.other_forms, DERIVED), (english.other_values, GUESSED)):
                for piece, weight in list(pieces.items()):
                    for other in derive(*piece):
                        pieces.setdefault(other, weight * share)
        return pieces

    def _add_questions(self) -> None:
        """A yes or a no is asked for by its predicate: "do you want a cabin that takes pets"."""
        if not (english := self.corpus.english) or not english.a_noun:
            return
        kinds = {item.kind for each, _ in self.corpus.examples for item in each.act if item.value == ASKED}
        for (form, body), uses in self.bodies.items():
            says = sorted(merge(body).says)
            if form is Form.PREDICATE and [value for _, value in says] == ["true"]:
                question = saying(
                    plain("do you want") + english.a_noun + plain("that") + body, says[0][0], ASKED
                )
                for kind in sorted(kinds):
                    self.openings.by_kind[kind][question, State(Place.CLAUSE)] += GUESSED**2 * sum(
                        uses.values()
                    )

    def _restore_articles(self) -> None:
        """Writers drop "the", so "phone number is {phone}" counts as the fuller chunk where there is one."""
        for form, body in list(self.bodies) if self.corpus.english else ():
            for at, atom in enumerate(body):
                if atom.word == "the" and any(map(self._classes.is_content, body[at:])):
                    for kind, weight in self.bodies.pop((form, body[:at] + body[at + 1 :]), {}).items():
                        self.bodies[form, body][kind] += weight


def _with_claims_last(body: Atoms, more: Set[Claim] = frozenset()) -> Atoms:
    """So that the same words are the same piece, whichever of them was the cue."""
    worded = frozenset(claim for atom in body if not atom.copied for claim in atom.says) | more
    *start, last = (replace(atom, says=atom.says - worded) for atom in body)
    return (*start, replace(last, says=last.says | worded))
