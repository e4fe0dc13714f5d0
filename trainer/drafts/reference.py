"""Reference: what the author wrote for one script, and whether a draft says the same."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from rasa_neural_nlg.acts import ANY, SPECIAL_VALUES, value_key
from rasa_neural_nlg.bot.project import Bot, Response
from rasa_neural_nlg.bot.proposals import PROPOSALS_FILE
from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.bot.written_examples import read_example
from rasa_neural_nlg.compose.marks import notation
from rasa_neural_nlg.errors import Place, UserError
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import slot_of
from rasa_neural_nlg.language.word_lists import word_lists
from rasa_neural_nlg.language.wording import Wording

from ..corpus.delexicalise import delexicalise
from .draft import Draft, Flaw, Values
from .phrasing import Phrasing
from .privacy import ProjectText

_UNFILLED = re.compile(r"\b(?:None|null|undefined|NaN|nan)\b|\{[^{}\n]*\}|\[\]")
_UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")


class Reference:
    def __init__(self, project: ProjectText, response: Response, script: Script) -> None:
        self.project, self.response, self.script = project, response, script
        # Approved drafts are no yardstick, or each round could drift further from the author.
        self.examples = {
            each: self.phrasing(each.wording)
            for each in script.examples
            if not (each.origin and each.origin.path.name == PROPOSALS_FILE)
        }
        self.words = frozenset(chain.from_iterable(each.words for each in self.examples.values()))
        self.worded = frozenset(
            pair for each in self.examples for pair in each.worded.items() if pair[1] != ANY
        )
        """The values that are said in words."""
        self.tied = frozenset(chain.from_iterable(map(tied_values, self.examples))) - self.worded
        """The values that are copied, but have wording of their own."""
        self.known = frozenset(each.wording.stripped for each in self.examples)
        self._gaps: Counter[str] = Counter()
        for example in self.examples:
            self._gaps |= Counter(example.wording.slots)
        self._literals = " ".join(each.literal for each in self.examples.values())

    def phrasing(self, wording: Wording) -> Phrasing:
        return Phrasing(wording, word_lists(self.response.writing.style.language))

    def draft(self, wording: Wording, values: Values, origin: str, count: int = 0) -> Draft:
        return Draft(
            self.response.name,
            notation(wording),
            origin,
            values,
            self.script.when,
            count,
            is_logged=bool(count),
        )

    def is_unfilled(self, text: str) -> bool:
        return any(found not in self._literals for found in _UNFILLED.findall(text))

    def is_copied(self, slot: str, key: str) -> bool:
        """Whether a value belongs in a gap, as opposed to being said in words."""
        return (slot, key) not in self.worded and slot in self._gaps

    def resembles(self, wording: Wording) -> bool:
        """Whether it has a telling word in common with the author's."""
        return not self.phrasing(wording).content.isdisjoint(self.words)

    def repeats_a_gap(self, wording: Wording) -> bool:
        return any(wording.slots.count(slot) > self._gaps[slot] for slot in wording.slots)

    def flaw(self, wording: Wording, values: Values, *, is_part: bool = False) -> Flaw | None:
        """What rules out a draft that has the right gaps, whatever it means."""
        new = self.phrasing(wording)
        worded = {slot: key for slot, key in values if slot not in wording.slots}
        if not self.examples or not self._is_a_reply(new, len(worded), is_part):
            return Flaw.NOT_A_REPLY
        for slot in set(wording.slots) - new.glued:
            if all(slot in own.glued for own in self.examples.values() if slot in own.wording.slots):
                return Flaw.PLACEHOLDER
        facts = (each.facts for each in self.examples.values())
        if not any(new.facts <= each if is_part else new.facts == each for each in facts):
            return Flaw.FACT
        if self.response.forbidden_in(wording):
            return Flaw.NEVER
        if self.project.said_by(wording) - {self.response.name}:
            return Flaw.OTHER_RESPONSE
        if self._misplaces_a_value(new, dict(values)):
            return Flaw.CONTRADICTS_SLOT
        if (flaw := self._worded_flaw(new, worded, is_part)) or is_part:
            return flaw
        return Flaw.QUESTION if not new.asks and all(each.asks for each in self.examples.values()) else None

    def likely_flaw(self, draft: Draft) -> Flaw | None:
        """Signs of a changed meaning. Good wording has them too, so they count only with no model."""
        wording = draft.example().wording
        if self.project.unknown_names(wording, may_be_private=False):
            return Flaw.NAME
        worded = {slot: key for slot, key in draft.values if slot not in wording.slots}
        is_comparable = not draft.only_follows and self.worded.issuperset(worded.items())
        return (
            Flaw.NEGATION
            if is_comparable and not self._negates_alike(self.phrasing(wording), worded)
            else None
        )

    def _is_a_reply(self, new: Phrasing, worded: int, is_part: bool) -> bool:
        text = str(new.wording)
        lengths = [len(str(each.wording)) for each in self.examples]
        shortest, longest = 1 if is_part else min(lengths) // 4, 3 * max(lengths) + 60 * (1 + worded)
        if _UNREADABLE.search(text) or not shortest <= len(text) <= longest:
            return False
        try:  # Square brackets may read as entity mark-up once they are in the file.
            return (
                read_example(notation(new.wording), Place(self.project.bot.folder), self.script.slots).wording
                == new.wording
            )
        except UserError:
            return False

    def _misplaces_a_value(self, new: Phrasing, values: Mapping[str, str]) -> bool:
        """Whether it spells out a slot's value, or has "from {destination}" where the author has "to"."""
        fitting = " ".join(self.examples[each].literal for each in self._fitting(values))
        for slot in self.script.slots:
            for key in self.project.values.get(slot, set()) - SPECIAL_VALUES:
                if (
                    delexicalise(new.literal, {slot: key}).slots
                    and not delexicalise(fitting, {slot: key}).slots
                ):
                    return True
        own = frozenset(chain.from_iterable(each.neighbours for each in self.examples.values()))
        strange = new.neighbours - own
        return any(
            {(one, after), (other, before)} <= own for one, before in strange for other, after in strange
        )

    def _fitting(self, values: Mapping[str, str]) -> list[Example]:
        """The examples that say nothing of another value."""
        return [each for each in self.examples if all(values.get(s) == key for s, key in tied_values(each))]

    @cached_property
    def _cues(self) -> dict[tuple[str, str], list[tuple[frozenset[str], bool]]]:
        """For each value said in words: each example's words for it, and whether they are negated."""
        cues: dict[tuple[str, str], list[tuple[frozenset[str], bool]]] = {}
        for example, own in self.examples.items():
            for slot, key in example.worded.items():
                others = [each.content for other, each in self.examples.items() if slot not in other.worded]
                telling = own.content.difference(*others)
                clauses = [each for each in own.clauses if telling.intersection(each)] or own.clauses
                clauses = [each for each in clauses if not any(map(slot_of, each))] or clauses
                words = frozenset(word for each in clauses for word in each if not own.negates(word))
                words = words & telling or words & own.content
                cues.setdefault((slot, key), []).append((words, _is_negated(own, words)))
        return cues

    def _worded_flaw(self, new: Phrasing, worded: Mapping[str, str], is_part: bool) -> Flaw | None:
        """Nothing here understands "kids are fine", so such a value must come in the author's words.

        A part needs only one of them. A value that no example has may come in any words.
        """
        unwritten = {slot for slot, key in worded.items() if (slot, key) not in self._cues}
        worded = {slot: key for slot, key in worded.items() if slot not in unwritten}
        own_cues = frozenset(
            word for pair in worded.items() for cue, _ in self._cues.get(pair, ()) for word in cue
        )
        for (slot, key), cues in self._cues.items():
            is_unwanted = slot not in unwritten and worded.get(slot) != key
            if is_unwanted and any((words - own_cues) & new.words for words, _ in cues):
                return Flaw.CONTRADICTS_SLOT
        for pair in worded.items():
            said = [
                (words, negated)
                for words, negated in self._cues[pair]
                if words <= new.words or (is_part and words & new.words)
            ]
            if not said:
                return Flaw.DROPS_SLOT
            if not any(negated == _is_negated(new, words) for words, negated in said):
                return Flaw.CONTRADICTS_SLOT
        return None

    def _negates_alike(self, new: Phrasing, worded: Mapping[str, str]) -> bool:
        """Negations that belong to a value said in words are set aside; the others must be as many."""

        def others(phrasing: Phrasing, values: Mapping[str, str]) -> int:
            return phrasing.negations - sum(self._cues[pair][0][1] for pair in values.items())

        return any(others(new, worded) == others(own, each.worded) for each, own in self.examples.items())


def tied_values(example: Example) -> Iterator[tuple[str, str]]:
    return ((slot, value_key(item.value)) for slot, item in example.act.named().items() if item.value != ANY)


def _is_negated(phrasing: Phrasing, words: frozenset[str]) -> bool:
    return any(
        phrasing.negates(word) for each in phrasing.clauses if words.intersection(each) for word in each
    )


def references_of(bot: Bot, project: ProjectText) -> dict[str, Reference]:
    """By script."""
    responses = bot.responses.values()
    return {script.key: Reference(project, each, script) for each in responses for script in each.scripts}
