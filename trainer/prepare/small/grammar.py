"""Which joint and which form of chunk may come next in a small corpus's sentence."""

from enum import Enum, auto
from typing import NamedTuple

from ..atoms import Atoms, is_stop
from ..word_classes import WordClasses
from .chunks import Form, is_or


class Place(Enum):
    """How the words so far end."""

    SUBJECT = auto()
    """The {name}"""
    NOUN = auto()
    """There are no hotels"""
    COMPLEMENT = auto()
    """The {name} is a hotel"""
    PREDICATE = auto()
    """The {name} has a pool"""
    CLAUSE = auto()
    """The address is {address}"""
    CONDITION = auto()
    """There are {count} hotels if you do not care about the area"""


class Link(Enum):
    NONE = auto()
    COMMA = auto()
    AND = auto()
    OR = auto()
    RELATIVE = auto()
    PRONOUN = auto()
    STOP = auto()


class Series(Enum):
    """How far the sentence's predicates have come in "A , B and C"."""

    SINGLE = auto()
    OPEN = auto()
    CLOSED = auto()


class State(NamedTuple):
    place: Place
    is_plural: bool = False
    is_listing: bool = False
    """Whether one more thing may be added, as after "has a pool"."""
    owed: Atoms = ()
    """The words that must end the sentence: "is the {name}" after "the only hotel"."""
    series: Series = Series.SINGLE


def link_of(joint: Atoms, classes: WordClasses) -> Link | None:
    """None for a joint that does not suit other chunks than its own, such as "but"."""
    if not joint:
        return Link.NONE
    *lead, last = joint
    if len(lead) > 2 or not all(atom.is_mark or classes.has(atom, "and") for atom in lead):
        return None
    if is_stop(last):
        return None if lead else Link.STOP
    if classes.has(last, "pronoun"):
        return Link.PRONOUN if lead and last.word != "they" else None
    if any(map(is_stop, lead)):
        return None
    if classes.has(last, "relative"):
        return Link.RELATIVE if all(atom.is_mark for atom in lead) else None
    if is_or(last, classes):
        return Link.OR
    return Link.AND if classes.has(last, "and") else Link.COMMA if last.is_mark and not lead else None


def place_after(state: State, link: Link, form: Form, *, describes: bool) -> Place | None:
    """None where the chunk may not follow.

    An act that `describes` its topic may go on in new sentences. In any other, the slots narrow a noun
    down, and "no hotel has a pool . it is cheap" would say something else.
    """
    place, is_listed = state.place, link in (Link.COMMA, Link.AND)
    if form is Form.PHRASE:
        return place if link is Link.NONE and place not in (Place.CLAUSE, Place.CONDITION) else None
    if place is Place.SUBJECT:
        return Place.PREDICATE if form is Form.PREDICATE and link is Link.NONE else None
    if form is Form.LOOSE:
        return place if link is Link.NONE else None
    if form is Form.NAME:
        return (
            place
            if (is_listed or link is Link.OR) and state.is_listing and place is Place.CONDITION
            else None
        )
    if form is Form.THING:
        return place if is_listed and state.is_listing and place is not Place.CONDITION else None
    if form is Form.CLAUSE:
        return Place.CLAUSE if describes and (is_listed or link is Link.STOP) else None
    follows = (
        (link is Link.RELATIVE and place in (Place.NOUN, Place.COMPLEMENT))
        or (is_listed and (place is Place.PREDICATE or (place is Place.COMPLEMENT and describes)))
        or (link is Link.PRONOUN and describes)
    )
    return Place.PREDICATE if follows else None


def series_after(series: Series, joint: Atoms, form: Form, classes: WordClasses) -> tuple[Series, bool]:
    """And whether the joint is clumsy: it goes on after the last "and", or leaves a series without one."""
    link = link_of(joint, classes)
    if link is Link.PRONOUN and classes.has(joint[-2], "and") and not any(map(is_stop, joint)):
        link = Link.AND
    if form is Form.PREDICATE and link in (Link.COMMA, Link.AND):
        return Series.OPEN if link is Link.COMMA else Series.CLOSED, series is Series.CLOSED
    if form is Form.CLAUSE or link in (Link.PRONOUN, Link.RELATIVE):
        return Series.SINGLE, series is Series.OPEN and link is not Link.AND
    return Series.CLOSED if link is Link.AND and series is Series.OPEN else series, False
