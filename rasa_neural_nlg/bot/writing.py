"""Writing: what the author wrote or approved for one response, and the material that this amounts to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from ..compose.edits import with_edits
from ..compose.kept import closing_statements, sentences_in, shared_sentences, usual_question
from ..compose.marks import Claim
from ..compose.material import Material, Passage
from ..compose.versions import is_spelling, passage_of, spellings, unaddressed, unsuited_words
from ..language.address import opens_with_greeting
from ..language.identify import UNKNOWN
from ..language.style import Style
from .conditions import Condition
from .settings import Entry
from .variations import Variation
from .written_examples import WrittenExample

_Groups = tuple[tuple[Passage, ...], ...]


@dataclass(frozen=True, eq=False)
class Writing:
    variations: Sequence[Variation]
    entry: Entry | None
    examples: Sequence[WrittenExample]
    """From nlg.yml: its entry's, and those of responses with the same act."""
    proposals: Sequence[WrittenExample]
    """Those with the status approved."""
    style: Style
    never: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        usual = self.style.usual_language
        return usual if usual and usual != UNKNOWN else self.style.language

    @property
    def composes(self) -> bool:
        return bool(self.entry and self.entry.composes)

    @property
    def always(self) -> tuple[WrittenExample, ...]:
        return self.entry.always if self.entry else ()

    @cached_property
    def templates(self) -> list[WrittenExample]:
        """The plain variations, but for any that is one spelling of a marked example."""
        usual = [each.passage for each in self.examples if not each.condition]
        return [
            WrittenExample(passage_of(each.wording).text, (), None, each.place)
            for each in self.variations
            if each.is_plain and each.text.strip()
            if not any(is_spelling(each.wording, passage, self.language) for passage in usual)
        ]

    @cached_property
    def written(self) -> list[WrittenExample]:
        return [*self.templates, *self.examples]

    @cached_property
    def approved(self) -> list[WrittenExample]:
        return [each for each in self.proposals if not self.why_outdated(each)]

    def why_outdated(self, proposal: WrittenExample) -> str | None:
        """An approval holds for the text that the author had then."""
        if (of := proposal.of) and not any(_is_same(of, each) for each in self.written):
            return "the example that it was drafted from has changed"
        if proposal.is_draft and (facts := proposal.wording.facts - self._facts):
            return f"it states {', '.join(sorted(facts))}, which your own text does not"
        return None

    @cached_property
    def _facts(self) -> frozenset[str]:
        wordings = [each.wording for each in self.variations] + [
            each.wording for each in (*self.examples, *self.always)
        ]
        return frozenset[str]().union(*(each.facts for each in wordings))

    @cached_property
    def conditions(self) -> list[Condition | None]:
        """None stands for the usual case."""
        whole = (each for each in (*self.written, *self.approved) if not (each.of or each.only_follows))
        return list(dict.fromkeys(each.condition for each in whole))

    def under(self, condition: Condition | None) -> list[WrittenExample]:
        return [each for each in (*self.written, *self.approved) if each.condition == condition]

    def wholes(self, condition: Condition | None) -> list[tuple[WrittenExample, Passage]]:
        """The examples that are replies by themselves, with no edit but that of a greeting."""
        whole = [each for each in self.under(condition) if not (each.of or each.only_follows)]
        return [(each, one) for each in whole for one in self._with_unaddressed(each.passage, condition)]

    def _with_unaddressed(self, passage: Passage, condition: Condition | None) -> Iterator[Passage]:
        """ "Welcome back!" is not for a stranger, where the author has a greeting that needs no name."""
        yield passage
        for version in unaddressed(passage):
            said = {frozenset(values) for _, values in spellings(version, self.language)}
            others = (each.passage for each in self.written if each.condition == condition)
            if not said <= {
                frozenset(values) for each in others for _, values in spellings(each, self.language)
            }:
                yield version

    @cached_property
    def worded(self) -> frozenset[Claim]:
        """The values that are never copied as they stand, even once their wording is out of reach."""
        examples = [*self.written, *self.proposals, *self.always]
        usual = [each for each in examples if not each.condition] or examples
        claims = {claim for each in examples for claim, in_words in each.passage.claims().items() if in_words}
        # "True" is no way to say a slot whose other truth value is put in words.
        claims |= {
            (slot, each) for slot, key in claims if key in ("true", "false") for each in ("true", "false")
        }
        if self.composes:
            labelled = {slot for slot, own in self.style.slots.items() if "dontcare" in own.labels}
            claims |= {(slot, "dontcare") for each in usual for slot in each.slots if slot not in labelled}
        return frozenset(claims)

    @cached_property
    def kept_always(self) -> _Groups:
        sentences = (one for each in self.always for one in sentences_in(each.passage, self.language))
        return tuple((Passage(sentence.text, leads=False),) for sentence in sentences)

    def _kept(self, condition: Condition | None) -> _Groups:
        own = (self.entry.examples if self.entry else ()) or self.examples
        usual = [each.passage for each in self.examples if not each.condition]
        groups = [
            (sentence,)
            for examples in ([each for each in own if each.condition == condition], own)
            for sentence in shared_sentences([each.passage for each in examples], self.language)
        ]
        templates = [each.passage for each in self.templates]
        closing = closing_statements(templates, usual, self.language) if usual and not condition else []
        distinct = {
            sentences_in(group[0], self.language)[0].key or group[0].text: group
            for group in (*groups, tuple(closing), *self.kept_always)
            if group
        }
        return tuple(distinct.values())

    def _passages(self, condition: Condition | None, sources: Sequence[WrittenExample]) -> Iterator[Passage]:
        edits = [each for each in self.approved if each.of and each.condition == condition]
        for source in sources:
            own = [each.passage for each in edits if each.of and _is_same(each.of, source)]
            for passage in with_edits(source.passage, own):
                yield from self._with_unaddressed(passage, condition)

    def material(
        self,
        condition: Condition | None,
        slots: tuple[str, ...],
        required: frozenset[str],
        repeatable: frozenset[str],
        units: frozenset[str],
    ) -> Material:
        sources = [each for each in self.under(condition) if not each.of]
        passages = list(self._passages(condition, sources))
        if condition and self.composes:
            # The domain's variation speaks of the case in which no `when` holds, so it may say the opposite.
            usual = [each for each in self.under(None) if not (each.of or each in self.templates)]
            usual = [each for each in usual if not opens_with_greeting(each.wording)]
            passages += [structs.replace(each, leads=False) for each in self._passages(None, usual)]
        askers = (
            self.templates if self.templates and not condition else [e for e in sources if not e.only_follows]
        )
        entry = self.entry
        return Material(
            tuple(dict.fromkeys(passages)),
            slots,
            required,
            repeatable,
            self.language,
            kept=self._kept(condition) if self.composes else (),
            question=usual_question([each.passage for each in askers], self.language),
            worded=frozenset(claim for claim in self.worded if claim[0] in slots),
            unsuited=unsuited_words((each.passage for each in self.written), self.language),
            must_say=frozenset(entry.must_say if entry else ()),
            tested=condition.slots if condition else frozenset(),
            units=units,
            never=self.never if self.composes else (),
            joins=not entry or entry.joins,
            composes=self.composes,
        )


def _is_same(one: WrittenExample, other: WrittenExample) -> bool:
    return (one.passage, one.condition) == (other.passage, other.condition)
