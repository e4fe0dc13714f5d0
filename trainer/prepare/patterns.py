"""Pattern: a skeleton with the phrases that may hang on it, its own and those that it may borrow."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .atoms import Atoms, slots_of, words_of
from .frames import Cutter
from .word_classes import WordClasses

Gap = tuple[int, bool]
"""A position in a skeleton, and whether it takes bare phrases."""

# What it costs to borrow a phrase, by the evidence for it.
_SAME_NOUN, _INTO_LEAD, _MOBILE_SIBLING, _SIBLING, _NO_EVIDENCE = 0.2, 1.2, 1.5, 3.0, 12.0
_OTHER_VERB = 2.5
GUESSED_START = 3.0
"""For moving a phrase whose first word is of no known class."""


@dataclass(eq=False)
class Pattern:
    """All of one subject's clauses that have one skeleton."""

    skeleton: Atoms
    is_lead: bool
    matter: tuple[str, ...]
    """Its subject, if that is a thing other than the topic: "the deadline"."""
    is_personal: bool
    """Whether it is the speaker or the user who acts in it."""
    gaps: dict[Gap, dict[Atoms, float]] = field(default_factory=dict)
    """The phrases that may stand in each gap, with their cost."""
    firsts: set[tuple[Gap, Atoms]] = field(default_factory=set)
    fillings: list[frozenset[Gap]] = field(default_factory=list)
    """For each clause, the gaps that it fills."""


class _Site(NamedTuple):
    """A gap as the examples filled it."""

    pattern: Pattern
    gap: Gap
    phrases: dict[Atoms, float]
    noun: str | None
    """The word that its phrases describe, if that is a noun."""


class Lender:
    """Lets a phrase stand in other gaps than its own: after the same noun, or beside the same slots."""

    def __init__(self, patterns: Collection[Pattern], cutter: Cutter, classes: WordClasses) -> None:
        self._patterns, self._cutter, self._classes = patterns, cutter, classes
        self._sources = list(self._sites())
        self._verbs: defaultdict[frozenset[str], set[tuple[str, ...]]] = defaultdict(set)
        self._meanings: defaultdict[tuple[str, ...], set[frozenset[str]]] = defaultdict(set)
        for site in self._sources:
            for phrase in site.phrases:
                self._verbs[slots_of(phrase)].add(words_of(site.pattern.skeleton[:1]))
                self._meanings[_shape(phrase)].add(slots_of(phrase))

    def lend(self) -> None:
        self._open_gaps_at_nouns()
        for site in list(self._sites()):
            offers = (
                (
                    _enclosed(phrase, source, site),
                    cost + extra + GUESSED_START * self._is_guess(phrase, source),
                )
                for source in self._sources
                if source.gap[1] == site.gap[1] and (source.pattern, source.gap) != (site.pattern, site.gap)
                for phrase, cost in source.phrases.items()
                if (extra := self._cost(phrase, source, site)) is not None
            )
            phrases = site.pattern.gaps[site.gap]
            for phrase, cost in offers:
                phrases[phrase] = min(phrases.get(phrase, cost), cost)

    def _is_guess(self, phrase: Atoms, source: _Site) -> bool:
        """Whether its start or its end is unclear. Standing right after its noun confirms the start."""
        is_confirmed = source.gap[1] or (source.noun and (source.gap, phrase) in source.pattern.firsts)
        is_unclear = not is_confirmed and self._classes.starts_with_guess(phrase)
        return is_unclear or self._classes.runs_on(phrase)

    def _sites(self) -> Iterator[_Site]:
        for pattern in self._patterns:
            for (position, is_bare), phrases in pattern.gaps.items():
                before, after = pattern.skeleton[:position], pattern.skeleton[position:]
                noun: str | None
                if is_bare and after and self._classes.is_content(after[0]):
                    noun = after[0].word
                else:
                    noun = self._last_noun(before)
                yield _Site(pattern, (position, is_bare), dict(phrases), noun)

    def _last_noun(self, atoms: Atoms) -> str | None:
        """The noun that a phrase after these words describes: "pairs" in "{count} pairs of shoes"."""
        classes = self._classes
        for at in range(len(atoms) - 2, max(len(atoms) - 5, 0), -1):
            if classes.has(atoms[at], "verb", "preposition") or classes.is_joint(atoms[at]):
                break
            if classes.has(atoms[at], "genitive"):
                return self._last_noun(atoms[:at])
        return atoms[-1].word if self._cutter.is_noun(atoms) and not atoms[-1].says else None

    def _open_gaps_at_nouns(self) -> None:
        """A noun takes the phrases that it takes elsewhere, even where it was seen without any."""
        classes = self._classes
        followed = {site.noun for site in self._sources if not site.gap[1]}
        preceded = {
            s.noun
            for s in self._sources
            if s.gap[1] and (s.noun,) == words_of(s.pattern.skeleton[s.gap[0] :])[:1]
        }
        qualified = {site.noun for site in self._sources if site.gap[1]} - preceded
        for pattern in self._patterns:
            # The last resort for ", with {feature}": "{name} with {feature} is ...".
            if pattern.is_lead and classes.is_topic(pattern.skeleton):
                pattern.gaps.setdefault((len(pattern.skeleton), False), {})
            for at, atom in enumerate(pattern.skeleton):
                goes_on = any(
                    classes.is_content(each) or each.says or classes.has(each, "genitive")
                    for each in pattern.skeleton[at + 1 : at + 2]
                )
                is_last = at + 1 == len(pattern.skeleton)
                ends_noun = is_last and self._last_noun(pattern.skeleton) in followed - {None}
                if ends_noun or (atom.word in followed and not goes_on):
                    pattern.gaps.setdefault((at + 1, False), {})
                if atom.word in preceded and at and classes.has(pattern.skeleton[at - 1], "determiner"):
                    pattern.gaps.setdefault((at, True), {})
                # "un appartement meublé"
                is_followed = any(
                    classes.is_content(each) or each.says for each in pattern.skeleton[at + 1 : at + 2]
                )
                if (
                    atom.word in qualified
                    and at
                    and classes.has(pattern.skeleton[at - 1], "determiner")
                    and not is_followed
                ):
                    pattern.gaps.setdefault((at + 1, True), {})

    def _cost(self, phrase: Atoms, source: _Site, site: _Site) -> float | None:
        classes, skeleton = self._classes, site.pattern.skeleton
        is_aside = classes.is_aside(phrase)
        is_feature = classes.has(phrase[classes.is_joint(phrase[0])], "with")
        is_set_off = classes.is_joint(phrase[0]) and not (
            is_feature and not site.phrases and site.noun is None
        )
        enters_lead = site.pattern.is_lead and not source.pattern.is_lead
        if slots_of(phrase) & slots_of(skeleton) or (
            enters_lead and (is_aside or is_set_off or classes.has(phrase[0], "determiner"))
        ):
            return None
        if slots_of(phrase) & classes.topics and not site.pattern.is_personal:
            return None
        is_same_noun = site.noun is not None and site.noun == source.noun
        # "{amount} Euro" and "{fee} Euro" share their unit, and no more.
        numbers = [slots_of(each.pattern.skeleton[: each.gap[0]][-2:-1]) for each in (source, site)]
        if is_same_noun and not site.gap[1] and all(numbers) and numbers[0] != numbers[1]:
            return None
        counts = [slots_of(each.pattern.skeleton[: each.gap[0]]) - classes.topics for each in (source, site)]
        if (
            is_same_noun
            and all(counts)
            and counts[0].isdisjoint(counts[1])
            and source.pattern.matter != site.pattern.matter
        ):
            return None  # "You own {count} shares" and "Volume is {volume} shares" are not the same shares
        is_inside = any(not atom.is_mark for atom in skeleton[site.gap[0] :][:1])
        if is_aside and ((is_inside and not site.pattern.is_lead) or (source.noun and not is_same_noun)):
            return None
        if is_same_noun and not self._may_belong_to_verb(source, site):
            return (_INTO_LEAD if enters_lead else _SAME_NOUN) + _OTHER_VERB * self._is_lesser_noun(
                source, site
            )
        is_negated = any(classes.has(word, "negator") for word in words_of(skeleton))
        if site.pattern.matter != source.pattern.matter or is_negated:
            return None
        # "looking for {food}" does not give "find a table for {food}".
        verb = source.pattern.skeleton[: source.gap[0]][-1:]
        if verb and classes.has(verb[0], "light_verb") and (source.gap, phrase) in source.pattern.firsts:
            return None
        # "at {time}" means nothing without its verb where another slot also follows "at".
        if site.gap[1] or len(self._meanings[_shape(phrase)]) > 1 or (is_aside and site.noun is None):
            return None
        # "allows dogs in {area}" says something else.
        if site.noun is None and any(atom.is_worded for atom in skeleton):
            return None
        is_denied = any(classes.has(atom, "negator") for atom in source.pattern.skeleton)
        if is_denied and any(atom.is_worded for atom in phrase):
            return None
        if not set(map(slots_of, site.phrases)).isdisjoint(map(slots_of, source.phrases)):
            return _MOBILE_SIBLING if len(self._verbs[slots_of(phrase)]) > 1 else _SIBLING
        # A phrase that was only seen beside another slot has nowhere else to go when that one is unset.
        is_homeless = (
            slots_of(source.pattern.skeleton) - classes.topics and slots_of(skeleton) <= classes.topics
        )
        # It may describe the topic, but another verb would give it a new sense: "was issued in {n} days".
        is_same_verb = skeleton[:1] == source.pattern.skeleton[:1] and not classes.has(skeleton[0], "copula")
        if site.pattern.is_lead:
            fits = is_feature
        else:
            is_topic_noun = site.noun is not None and (
                not site.pattern.is_personal or site.noun[:4] == classes.commonest_noun[:4]
            )
            is_neutral = is_topic_noun or all(classes.has(atom, "copula") for atom in skeleton)
            # "with the note {note}" says what it is, whatever the verb.
            is_labelled = is_feature and any(map(classes.is_content, phrase))
            is_same_actor = site.pattern.is_personal and source.pattern.is_personal
            fits = is_neutral or is_same_verb or (is_same_actor and is_labelled)
        return _NO_EVIDENCE - 0.9 * site.pattern.is_lead if is_homeless and fits else None

    def _is_lesser_noun(self, source: _Site, site: _Site) -> bool:
        """After a noun other than the topic's, a phrase may be the verb's: "get {n} items on {day}"."""
        before = source.pattern.skeleton[: source.gap[0]]
        is_counted = not source.gap[1] and len(before) > 2 and bool(before[-2].copied)
        is_topic = (source.noun or "")[:4] == self._classes.commonest_noun[:4]
        loses_verb = site.pattern.is_lead and not source.pattern.is_lead
        is_other_verb = is_counted and before[0].word != site.pattern.skeleton[0].word
        return not is_topic and (loses_verb or is_other_verb)

    def _may_belong_to_verb(self, source: _Site, site: _Site) -> bool:
        """After a definite object a phrase tells of the verb: "will deliver your order by {time}"."""
        classes, before = self._classes, source.pattern.skeleton[: source.gap[0]]
        if source.pattern.is_lead or source.gap[1] or len(before) < 3:
            return False
        articles = [atom for atom in before[-4:] if classes.has(atom, "determiner")]
        is_definite = bool(articles) and classes.is_definite(articles[-1])
        is_definite |= any(classes.has(atom, "directing") for atom in before)  # "added an expense to {x}"
        verbs = {
            atom.word
            for atom in before[:-2]
            if not (classes.has(atom, "determiner", "preposition", "modal") or classes.is_person(atom))
        }
        return is_definite and verbs.isdisjoint(words_of(site.pattern.skeleton))


def _enclosed(phrase: Atoms, source: _Site, site: _Site) -> Atoms:
    """A phrase that was set off at a sentence's end needs a second comma inside one."""
    enters_lead = site.pattern.is_lead and not source.pattern.is_lead
    return (*phrase, phrase[0]) if enters_lead and phrase[0].is_mark else phrase


def _shape(phrase: Atoms) -> tuple[str, ...]:
    return tuple("{}" if atom.copied else atom.word for atom in phrase if atom.word != ",")
