"""Finds which of a bot's marks depend on which value, and gives each of those a reader."""

import sys
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import structs

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.response import Response
from rasa_neural_nlg.compose.marks import Alternative, Claim, Mark
from rasa_neural_nlg.compose.sites import Site, authors_choices, passages_of, sites_in
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.choices import UNTRAINED, Choices, Rule, said_items
from rasa_neural_nlg.generator.folder import read_folder
from rasa_neural_nlg.generator.value_reader import ValueReader
from rasa_neural_nlg.language.slot_names import says_quantity
from rasa_neural_nlg.review.choices import known_values
from rasa_neural_nlg.review.combinations import Values

from ..hub import NoModel
from .agreement import agreeing, agreement_with
from .labels import Items, Labeller, in_stable_order
from .readers import Trained, spreads, train_reader
from .teacher import Teacher

LABELS = Path(".rasa", "nlg-labels.sqlite")
_SEE_NO_VALUES = ("lstm", "sc-lstm")
_PROBES, _GUESSES = 16, 8
_DEPENDS = 3.6
"""How much, in nats, the log odds between two alternatives must vary with a value."""
_NUMBERS = ("0", "1", "2", "3", "5", "12", "21", "100")


class _Mark(NamedTuple):
    response: str
    site: Site
    listed: dict[str, list[str]]
    """By slot, in words."""
    shown: dict[Claim, set[str]]
    """The alternatives that the author chose."""


def learn_choices(bot: Bot, values: Values, out: Path, arch: str | None = None) -> tuple[Choices, list[str]]:
    """Also returns what to tell the user. Without a teacher, the choices of the model in `out` are kept."""
    marks = [mark for response in bot.responses.values() for mark in _marks_of(bot, response, values)]
    if arch in _SEE_NO_VALUES or not marks:
        return UNTRAINED, []
    try:
        choices, lines = _Learner(Teacher(bot.folder / LABELS), marks).learn(), []
    except NoModel as missing:
        choices = _earlier(out)
        kept = " The last model's choices are kept." * bool(choices.rules)
        lines = [f"Alternatives were not matched to values, as there is no teacher. {missing}{kept}"]
    groups = defaultdict(list)
    for mark in marks:
        if not (rule := choices.rule_for(mark.site)):
            groups["These take turns, whatever the value"].append(f"{_written(mark.site)} in {mark.response}")
        elif rule.reader is None:
            groups["Suit any value, and take turns"].append(_written(mark.site))
        else:
            groups[f"Chosen to suit {{{choices.readers[rule.reader].slot}}}"].append(_written(mark.site))
    return choices, [*lines, *(f"{title}: {', '.join(dict.fromkeys(own))}" for title, own in groups.items())]


def _written(site: Site) -> str:
    return f"[[{'|'.join(str(each.wording) for each in site.alternatives)}]]"


def _earlier(model: Path) -> Choices:
    try:
        return read_folder(model)[0].choices
    except UserError:
        return UNTRAINED


def _marks_of(bot: Bot, response: Response, values: Values) -> Iterator[_Mark]:
    otherwise = [response.entry.otherwise.passage] if response.entry and response.entry.otherwise else []
    for script in response.scripts:
        passages, language = [*passages_of(script.material), *otherwise], script.material.language
        for site in (each for each in sites_in(passages, language) if each.likely_slots):
            listed = {slot: _listed(bot, response, slot, values, language) for slot in site.slots}
            # The teacher's own guesses at values are too wild to tell whether one greeting suits fewer names.
            if not site.has_other_words or any(listed[slot] for slot in site.likely_slots):
                yield _Mark(response.name, site, listed, authors_choices(site, passages))


def _listed(bot: Bot, response: Response, slot: str, values: Values, language: str) -> list[str]:
    known, style = known_values(bot, response, slot, values), response.writing.style
    counts = says_quantity(slot) or dict(bot.domain.slots.get(slot) or {}).get("type") == "float"
    said = (text for each in (*known, *_NUMBERS * counts) for text in said_items(each, slot, style, language))
    return in_stable_order(said)


def _identity(site: Site) -> object:
    """Approved edits make many versions of a sentence, and its marks are the same in all."""
    return site.language, frozenset(site.names), site.context, site.likely_slots


class _Learner:
    def __init__(self, teacher: Teacher, marks: Sequence[_Mark]) -> None:
        self._teacher, self._marks = teacher, marks
        self._trained: list[tuple[str, Trained]] = []
        """Each with its language."""
        self._rules: dict[object, Rule] = {}

    def learn(self) -> Choices:
        # A mark that is beside its value and has many forms tells most, and the others can often follow it.
        for mark in sorted(self._marks, key=lambda each: (not each.site.beside, -len(each.site.names))):
            if _identity(mark.site) not in self._rules:
                self._rules[_identity(mark.site)] = self._rule_for(mark)
        readers = (self._settled(number, each.reader) for number, (_, each) in enumerate(self._trained))
        return Choices(tuple(readers), tuple(self._rules.values()))

    def _settled(self, number: int, reader: ValueReader) -> ValueReader:
        """What the author shows in one response holds in all."""
        settled = {
            key: rule.classes_with(names)
            for mark in self._marks
            if (rule := self._rules[_identity(mark.site)]).reader == number
            for (slot, key), names in mark.shown.items()
            if slot == reader.slot
        }
        return structs.replace(reader, settled=settled)

    def _rule_for(self, mark: _Mark) -> Rule:
        site = mark.site
        rule = Rule(site.language, frozenset(site.names), site.context)
        labellers = [self._labeller(mark, slot) for slot in site.likely_slots]
        spread, labeller = max(((_spread(each), each) for each in labellers), key=lambda pair: pair[0])
        beside = {each.reader for _, each in self._neighbours(site) if each}
        # Far from its value a mark depends on it only faintly, which shows better against a reader's classes.
        found = [
            (agreement_with(self._trained[number][1], each), number, each)
            for each in ([labeller] if spread >= _DEPENDS else labellers)
            for number in self._readers_of(site.language, each.slot, beside)
        ]
        best = max((each for each in found if each[0].is_real), key=lambda each: each[0][:3], default=None)
        if best and best[0].is_whole:
            return structs.replace(rule, reader=best[1], by_class=best[0].by_class)
        if not best and spread < _DEPENDS:
            return rule
        labeller = best[2] if best else labeller
        print(f"Learning which of {_written(site)} suits each {{{labeller.slot}}}.", file=sys.stderr)
        trained = train_reader(labeller, mark.listed[labeller.slot])
        if best and best[1] in beside:
            trained = agreeing(trained, best[1], best[0])
        self._trained.append((site.language, trained))
        return structs.replace(rule, reader=len(self._trained) - 1, by_class=trained.by_class)

    def _readers_of(self, language: str, slot: str, beside: Container[int | None]) -> list[int]:
        """Those of the same example, if it has any: only then are its marks sure to agree."""
        own = [
            at
            for at, (code, each) in enumerate(self._trained)
            if (code, each.reader.slot) == (language, slot)
        ]
        return [at for at in own if at in beside] or own

    def _neighbours(self, site: Site) -> Iterator[tuple[Site, Rule | None]]:
        """The marks of its example, up to its sentence's end. One that has yet to be learned has no rule."""
        for end, sentence in enumerate(site.sentences, 1):
            for other in (Site(site.sentences[:end], at) for at in range(len(sentence.marks))):
                if other.likely_slots:
                    yield other, self._rules.get(_identity(other))

    def _labeller(self, mark: _Mark, slot: str) -> Labeller:
        others: dict[tuple[str, int], Callable[[Items], Alternative | None]] = {
            (other.sentences[-1].text, other.at): partial(self._said, other, rule, slot, mark.listed)
            for other, rule in self._neighbours(mark.site)
        }
        labeller = Labeller(self._teacher, mark.site, slot, mark.listed, others)
        if mark.listed[slot]:
            return labeller
        return replace(labeller, examples={**mark.listed, slot: in_stable_order(labeller.guesses(_GUESSES))})

    def _said(
        self, site: Site, rule: Rule | None, slot: str, listed: Mapping[str, list[str]], value: Items
    ) -> Alternative | None:
        if rule is None or rule.reader is None:
            return Mark(site.alternatives).usual if rule else None
        reader = self._trained[rule.reader][1].reader
        if not (items := value if reader.slot == slot else listed.get(reader.slot, [])[:1]):
            return None
        names = rule.by_class[int(np.argmax(reader.scores(items)))]
        return next(each for each, name in zip(site.alternatives, site.names, strict=True) if name in names)


def _spread(labeller: Labeller) -> float:
    probes = dict.fromkeys([*labeller.examples[labeller.slot][:_PROBES], *labeller.guesses(_GUESSES)])
    return max(spreads(labeller.careful([(each,) for each in probes])).values()) if probes else 0.0
