"""Finds the phrases that a sentence could do without, in its dependency parse.

spaCy has three sets of labels: ClearNLP's for English, TIGER's for German, and Universal Dependencies.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rasa_neural_nlg.language.word_lists import WordLists

from .parser import Parse

if TYPE_CHECKING:
    from spacy.tokens import Token

_CONJUNCT = {"conj", "cj", "cd", "parataxis"}
_PREPOSITIONAL = {"prep", "dative", "obl", "nmod", "mo", "mnr", "pg", "op"}
_ASIDE = {"appos", "app", "relcl", "acl", "rc"}
_MODIFIER = {"amod", "advmod", "npadvmod"}
_SUBJECT = {"nsubj", "nsubjpass", "csubj", "expl", "sb", "ep"}
_COMPLEMENT = {
    "dobj",
    "obj",
    "iobj",
    "attr",
    "acomp",
    "oprd",
    "xcomp",
    "ccomp",
    "auxpass",
    "cop",
    "oa",
    "pd",
    "svp",
}
_PAUSES = (":", ";", "—", "–", "：", "；")
_COMMAS = (",", "，", "、")


class Phrase(NamedTuple):
    """Of a sentence's characters, with the comma or "and" that would go with it."""

    start: int
    end: int
    is_clause: bool
    """Whether it stands beside the rest, as a conjunct does, and so may hold several slots."""
    is_condition: bool = False
    """Whether it may limit what the rest says, as "unless ..." does."""


def phrases_in(parse: Parse, words: WordLists) -> Iterator[Phrase]:
    doc, places, values = parse
    spans = [span for token in doc for span in _spans_of(token, words)]
    # What a parser makes of a bare value depends on its stand-in alone.
    spans = [span for span in spans if span.is_clause or span.start not in values]
    for first, last, *kind in (*spans, *_clauses(list(doc), words), *_beside_values(parse, words)):
        if 0 < last - first < len(doc) - 1:
            start, end = places[doc[first].idx], places[doc[last - 1].idx + len(doc[last - 1]) - 1] + 1
            yield Phrase(start, end, *kind)


def _beside_values(parse: Parse, words: WordLists) -> Iterator[Phrase]:
    """As in "take [{dose} of] {drug} [{frequency}]", and "your [{colour}] jacket"."""
    doc, values = parse.doc, parse.values
    for at in (at for at in values if 0 < at < len(doc) - 1):
        before, after = doc[at - 1], doc[at + 1]
        if after.lower_ in words.genitives and at + 2 in values:
            yield Phrase(at, at + 2, False)
        elif (
            at - 1 in values and before.whitespace_ and (after.text in (",", ".") or after.pos_ == "ADP")
        ) or (before.lower_ in words.determiners and after.pos_ == "NOUN" and after.is_lower):
            yield Phrase(at, at + 1, False)


def _dep(token: "Token") -> str:
    return token.dep_.partition(":")[0]


def _is_verb(token: "Token") -> bool:
    return token.pos_ in ("VERB", "AUX")


def _edges(token: "Token") -> tuple[int, int]:
    """Of its subtree, without the punctuation and the "and" at either end."""
    doc, first, last = token.doc, token.left_edge.i, token.right_edge.i + 1
    while first < token.i and (doc[first].is_punct or doc[first].pos_ == "CCONJ"):
        first += 1
    while (
        last - 1 > token.i
        and doc[last - 1].text != "%"
        and (doc[last - 1].is_punct or doc[last - 1].pos_ == "CCONJ")
    ):
        last -= 1
    return first, last


def _is_prepositional(token: "Token") -> bool:
    first = token.doc[_edges(token)[0]]
    return _dep(token) in _PREPOSITIONAL and "ADP" in (token.pos_, first.pos_)


def _spans_of(token: "Token", words: WordLists) -> Iterator[Phrase]:
    """In tokens. A parser often hangs the next phrase under this one, so it may also end before that."""
    doc, dep, (first, last) = token.doc, _dep(token), _edges(token)
    later = doc[token.i + 1 : last]
    is_listed = dep in _CONJUNCT or (dep in ("appos", "app") and doc[first - 1].text in _COMMAS)
    opener = doc[first].lower_
    if is_listed and first:
        if token.pos_ == "CCONJ":
            first += 1
        ends = [_before_joint(each) for each in later if _dep(each) in _CONJUNCT | {"appos"}]
        joint = _before_joint(doc[first]) if token.pos_ == "CCONJ" else _before_joint(token)
        yield from (Phrase(joint, end, True) for end in {last, *ends} if joint < first < end)
        yield from _first_predicate(token, joint)
    elif _is_prepositional(token) and not _is_argument(token):
        ends = [_edges(each)[0] for each in later if _is_prepositional(each) and _may_stay(each, words)]
        ends += [_before_joint(each) for each in later if _dep(each) in _CONJUNCT and _is_verb(each)]
        for end in {last, *ends}:
            yield from _set_off(token, first, end, is_condition=_is_negated(token.head, words))
    elif dep in _ASIDE or dep == "advcl" or (dep == "mo" and _is_verb(token)):
        is_condition = dep in ("advcl", "mo") and opener not in words.joints
        yield from _set_off(
            token, first, last, is_clause=_is_verb(token) and dep != "acl", is_condition=is_condition
        )
    elif dep in _MODIFIER or (dep in ("mo", "nk") and token.pos_ in ("ADJ", "ADV")):
        yield from _set_off(token, first, last, is_condition=_is_negated(token.head, words))


def _first_predicate(second: "Token", joint: int) -> Iterator[Phrase]:
    """Of two that share their subject: "It [costs {fee} and] should arrive by {day}"."""
    doc, first = second.doc, second.head
    second = next((each for each in second.children if second.pos_ == "CCONJ"), second)
    subject = next((each for each in first.lefts if _dep(each) in _SUBJECT), None)
    if (
        subject is None
        or not (_is_verb(first) and _is_verb(second))
        or any(_dep(e) in _SUBJECT for e in second.children)
    ):
        return
    start, end = subject.right_edge.i + 1, _edges(second)[0]
    is_finite = doc[end].pos_ == "AUX" or "Fin" in doc[end].morph.get("VerbForm", [])
    if start < joint < end and doc[start].text[0].isalpha() and is_finite and doc[end - 1].pos_ == "CCONJ":
        yield Phrase(start, end, True)


def _may_stay(token: "Token", words: WordLists) -> bool:
    """Whether a phrase can outlast the one that it hangs under. "of ..." cannot, nor "to" of "up to"."""
    before = token.doc[_edges(token)[0] - 1]
    is_genitive = token.doc[_edges(token)[0]].lower_ in words.genitives
    return not is_genitive and before.pos_ in ("PROPN", "NUM", "NOUN", "SYM", "X") and not before.is_lower


def _before_joint(token: "Token") -> int:
    doc, first = token.doc, token.i if token.pos_ == "CCONJ" else _edges(token)[0]
    while first and (doc[first - 1].pos_ == "CCONJ" or doc[first - 1].text in _COMMAS):
        first -= 1
    return first


def _is_argument(token: "Token") -> bool:
    """Whether its verb would be left with nothing, as in "arrive [by Friday]" and "is [on Monday]"."""
    head = token.head
    if not _is_verb(head):
        return head.pos_ in ("ADJ", "ADV") and head.i + 1 == _edges(token)[0]
    others = [each for each in head.children if each != token]
    is_passive = "Part" in head.morph.get("VerbForm", []) and any(
        each.dep_.endswith("pass") or _dep(head) == "oc" for each in head.children
    )
    has_other = any(
        _dep(each) in _COMPLEMENT or (_is_prepositional(each) and head.i < each.i < token.i)
        for each in others
    )
    return not (is_passive or has_other or token.i < head.i)


def _is_negated(token: "Token", words: WordLists) -> bool:
    return _is_verb(token) and any(
        each.dep_ in ("neg", "ng") or each.lower_ in words.negations for each in token.children
    )


def _set_off(
    token: "Token", first: int, last: int, is_clause: bool = False, is_condition: bool = False
) -> Iterator[Phrase]:
    """With the commas that only it needs."""
    doc = token.doc
    has_comma_after = last < len(doc) and doc[last].text in _COMMAS
    if not first or doc[first - 1].text in _PAUSES:
        # Where the verb comes second, as in German, the opening cannot go.
        is_inverted = any(
            _dep(each) in _SUBJECT and each.i > token.sent.root.i for each in token.sent.root.children
        )
        if has_comma_after and not is_inverted:
            yield Phrase(first, last + 1, is_clause, is_condition)
    elif doc[first - 1].text not in _COMMAS:
        yield Phrase(first, last, is_clause, is_condition)
    elif last == len(doc) or doc[last].is_punct or doc[last].pos_ == "CCONJ":
        is_inside = has_comma_after and last + 1 < len(doc) and _is_verb(doc[last + 1])
        yield Phrase(first - 1, last + is_inside, is_clause, is_condition)


def _clauses(tokens: "list[Token]", words: WordLists) -> Iterator[Phrase]:
    """Either side of a colon, a dash or an "and", where both are sentences by themselves."""
    end = max((each.i + 1 for each in tokens if not each.is_punct or each.text == "%"), default=0)
    for token in tokens[1:end]:
        is_joint = token.lower_ in words.joints and (
            token.pos_ == "CCONJ" or tokens[token.i - 1].text in _COMMAS
        )
        left, right = tokens[: token.i], tokens[token.i + 1 : end]
        if not (token.text in _PAUSES or is_joint) or not all(
            any(map(_is_verb, side)) for side in (left, right)
        ):
            continue
        verb = next(filter(_is_verb, right))
        has_subject = any(_dep(each) in _SUBJECT and each.i < verb.i for each in right)
        is_order = not any(_dep(each) in _SUBJECT for each in tokens)
        is_subordinate = tokens[0].lower_ in words.clause_openers
        if (has_subject or is_order or not is_joint) and not (is_subordinate and is_joint):
            yield Phrase(0, token.i + 1, True)
            if tokens[-1].text != "?":
                yield Phrase(token.i - (left[-1].text in _COMMAS), end, True)
