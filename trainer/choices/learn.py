"""Finds which of a bot's marks depend on which value, and gives each of those a reader."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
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
from .labels import Items, Labeller, in_stable_order
from .readers import Trained, by_class, classes_in, spreads, train_reader
from .teacher import Teacher

LABELS = Path(".rasa", "nlg-labels.sqlite")
_SEE_NO_VALUES = ("lstm", "sc-lstm")
_PROBES, _GUESSES = 16, 8
_DEPENDS = 3.6
"""How much, in nats, the log odds between two alternatives must vary with a value."""
_FOLLOWS, _FOLLOWS_IN_SENTENCE, _GOES_WITH = 0.85, 0.7, 0.2
"""Shares of one class's values that take the same alternative of another mark."""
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
        if spread < _DEPENDS:
            return rule
        slot, beside = labeller.slot, {each.reader for _, each in self._neighbours(site) if each}
        own = [
            at
            for at, (language, each) in enumerate(self._trained)
            if (language, each.reader.slot) == (site.language, slot)
        ]
        # Only by sharing a reader, or by agreeing with it, are the marks of an example sure to agree.
        leads, tables = [at for at in own if at in beside], {}
        for number in leads or own:
            names, shares = tables[number] = _shares(labeller, self._trained[number][1])
            least = _FOLLOWS_IN_SENTENCE if leads else _FOLLOWS
            is_sure = shares.max(1).min() >= _FOLLOWS_IN_SENTENCE and shares.max(1).mean() >= least
            if is_sure and len(set(shares.argmax(1))) == len(names):
                return structs.replace(
                    rule, reader=number, by_class=tuple(names[at] for at in shares.argmax(1))
                )
        print(f"Learning which of {_written(site)} suits each {{{slot}}}.", file=sys.stderr)
        trained = train_reader(labeller, mark.listed[slot])
        if leads:
            trained = _agreeing(trained, leads[-1], *tables[leads[-1]])
        self._trained.append((site.language, trained))
        return structs.replace(rule, reader=len(self._trained) - 1, by_class=trained.by_class)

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


def _shares(labeller: Labeller, trained: Trained) -> tuple[list[frozenset[str]], np.ndarray]:
    """A mark's classes, and the share that each has of the values in each of a reader's classes."""
    careful = labeller.careful([value for each in trained.typical for value in each])
    classes = classes_in(careful)
    scores = by_class(careful, classes)
    # Half of an alternative's mean lead is put down to its being commoner.
    taken = np.eye(len(classes))[(scores - scores.mean(0) / 2).argmax(1)]
    ends = np.cumsum([len(each) for each in trained.typical])
    shares = np.array([each.mean(0) for each in np.split(taken, ends[:-1])])
    return [frozenset(labeller.site.names[at] for at in each) for each in classes], shares


def _agreeing(trained: Trained, lead: int, names: Sequence[frozenset[str]], shares: np.ndarray) -> Trained:
    """Rules out the classes that the lead's values never take. One that none of them took stays open."""
    is_taken = shares >= np.minimum(shares.max(1, keepdims=True), _GOES_WITH)
    open_names = (
        frozenset().union(*(names[at] for at in np.flatnonzero(row | ~is_taken.any(0)).tolist()))
        for row in is_taken
    )
    agreeing = tuple(
        tuple(at for at, own in enumerate(trained.by_class) if own & each) for each in open_names
    )
    return trained._replace(reader=structs.replace(trained.reader, agrees_with=lead, agreeing=agreeing))
