"""What English grammar makes of a small corpus's chunk: its plural, its opposite, and its other forms."""

from collections.abc import Iterator
from dataclasses import replace

from rasa_neural_nlg.language import lexicon
from rasa_neural_nlg.language.nouns import plural, singular
from rasa_neural_nlg.language.sounds import article_for

from ..atoms import Atom, Atoms, merge, words_of
from ..word_classes import WordClasses
from .chunks import Chunker, Form, plain

Piece = tuple[Form, Atoms]
_PLURAL_AUXILIARIES = {one: other for other, one in lexicon.AUXILIARIES.items()}
_HAVING = lexicon.words("has features offers includes boasts contains with")
_ARTICLES = ("a", "an", "the")


def _with_first(body: Atoms, word: str) -> Atoms:
    return (replace(body[0], tokens=(f" {word}",)), *body[1:])


def in_plural(predicate: Atoms) -> Atoms:
    verb = predicate[0].word
    if len(predicate[0].tokens) > 1 or not verb.endswith(("s", "n't")):
        return predicate
    return _with_first(predicate, _PLURAL_AUXILIARIES.get(verb) or singular(verb) or verb.removesuffix("s"))


def is_plural(noun: Atom) -> bool:
    return noun.words[-1] == "-s" or singular(noun.word) is not None


def has_slip(opening: Atoms) -> bool:
    """As "there is no hotels", "there are {count} hotel" and "there are not hotels" have."""
    words = [atom.word for atom in opening]
    copula = next((word for word in reversed(words) if word in ("is", "are")), None)
    is_about_noun = "there" in words and copula and not opening[-1].copied
    return bool(is_about_noun and (copula == "are") != is_plural(opening[-1])) or words[-2:-1] == ["not"]


def thing_in(body: Atoms) -> Atoms:
    """What is had, if anything: "a {x} drive" in "comes with a {x} drive"."""
    words = [atom.word for atom in body]
    start = 2 if words[1:2] == ["with"] or words[:2] == ["does", "have"] else 1
    has_it = words[start - 1] in _HAVING or start == 2
    is_whole = not any(atom.says for atom in body[:start]) and not words[-1].endswith("ed")
    return body[start:] if has_it and is_whole and words[start : start + 1] != ["both"] else ()


def saying(body: Atoms, slot: str, value: str) -> Atoms:
    *start, last = (replace(atom, says=frozenset(), needs=frozenset()) for atom in body)
    return (*start, replace(last, says=frozenset({(slot, value)})))


class English:
    def __init__(self, classes: WordClasses, chunker: Chunker) -> None:
        self._classes, self._chunker = classes, chunker
        self.a_noun = plain(f"{article_for(chunker.noun) or 'a'} {chunker.noun}") if chunker.noun else ()
        """One of what the corpus is about: "a hotel"."""

    def in_singular(self, predicate: Atoms) -> Atoms:
        verb = predicate[0].word
        if verb in lexicon.AUXILIARIES:
            return _with_first(predicate, lexicon.AUXILIARIES[verb])
        is_plain = self._classes.is_verb_in_plural(verb) and predicate[0].words[1:] in ((), ("-s",))
        return _with_first(predicate, plural(verb)) if is_plain else predicate

    def other_forms(self, form: Form, body: Atoms) -> Iterator[Piece]:
        """From "is near {x}" comes "near {x}"; from "with a {x}" come "a {x}" and "has a {x}"."""
        first = body[0].word
        if thing := body if form is Form.THING else thing_in(body) if form is not Form.CLAUSE else ():
            yield Form.THING, thing
            yield Form.PREDICATE, plain("has") + thing
            yield Form.PHRASE, plain("with") + thing
        elif form is Form.PREDICATE and first == "is" and body[1:] and self._chunker.is_phrase(body[1:]):
            yield Form.PHRASE, body[1:]
        elif form is Form.PHRASE and not self._classes.has(first, "subordinator", "with"):
            # "is for {price}" and "is at {phone}" lose the sense that the phrase had.
            is_bare = first in ("for", "at", "without") and all(atom.copied for atom in body[1:])
            if not is_bare and not first.endswith("ing") and first != "without":
                yield Form.PREDICATE, plain("is") + body

    def other_values(self, form: Form, body: Atoms) -> Iterator[Piece]:
        """The opposite of a yes or a no, and for any slot the way to leave it open."""
        if len(says := merge(body).says) != 1 or form not in (Form.PREDICATE, Form.PHRASE):
            return
        ((slot, value),) = says
        if value in ("true", "false") and form is Form.PREDICATE:
            if claim := self._affirmed(body):
                verb, rest = in_plural(claim)[:1], claim[1:]
                is_copula = claim[0].word == "is"
                denial = plain("is not") + rest if is_copula else plain("does not") + verb + rest
                either = plain("may or may not") + (plain("be") if is_copula else verb) + rest
                yield (
                    form,
                    saying(denial, slot, "false") if value == "true" else saying(claim, slot, "true"),
                )
                yield form, saying(either, slot, "dontcare")
        elif "#" not in slot and (left_open := self._with_any(body)):
            yield form, saying(left_open, slot, "dontcare")

    def _affirmed(self, predicate: Atoms) -> Atoms:
        """Without its "not". Empty if it is denied in some other way."""
        words = words_of(predicate)
        if words[:2] == ("is", "not"):
            predicate = predicate[:1] + predicate[2:]
        elif words[0] == "does" and (rest := predicate[1 + (words[1:2] == ("not",)) :]):
            predicate = self.in_singular(rest) if rest[0].word != "have" else _with_first(rest, "has")
        is_denied = any(self._classes.has(word.partition("-")[0], "negator") for word in words_of(predicate))
        is_simple = len(predicate) > 1 and len(predicate[0].tokens) == 1 and predicate[0].word.endswith("s")
        return predicate if is_simple and not is_denied else ()

    def _with_any(self, body: Atoms) -> Atoms:
        """From "in the {area} area" comes "in any area", and from "near {place}" comes "near anything"."""
        at = next((at for at, atom in enumerate(body) if atom.copied), 0)
        if not at or len(body[at].tokens) > 1 or body[at].copied & self._classes.topics:
            return ()
        lead, rest = body[: at - (body[at - 1].word in _ARTICLES)], body[at + 1 :]
        if not lead or not self._classes.has(lead[-1], "preposition", "verb"):
            return ()
        if not rest:
            return lead + plain("anything") if lead[-1].word in body[at].copied else ()
        is_noun = all(map(self._chunker.is_plain_word, rest))
        return lead + plain("any") + rest if is_noun and lead[-1].word not in ("is", "has") else ()
