"""Names for responses, from their words, and for arguments, from the code that gives their values."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

import libcst as cst

from rasa_neural_nlg.language.word_lists import word_lists

from .expressions import literal
from .scopes import last_name

_MOST_WORDS = 5
_FILLERS = frozenset("i im ive ill you youre we it its there that this to of and do be please".split())  # noqa: SIM905
_VAGUE = frozenset({"name", "id", "value", "text", "title", "type", "data", "result", "response", "message"})
_CASTS = frozenset(
    {"str", "repr", "int", "float", "round", "abs", "sum", "max", "min", "sorted", "list", "join"}
)
_LOOKUPS = frozenset({"get", "get_slot", "get_latest_entity_values", "pop"})


def words_in(text: str) -> list[str]:
    """In ASCII, which every tool takes as a name."""
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.replace("ß", "ss")))
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", plain)]


def numbered(names: list[str]) -> Iterator[str]:
    yield from names
    yield from (f"{names[-1]}_{number}" for number in count(2))


def _telling_words(text: str, language: str) -> list[str]:
    lists = word_lists(language)
    dull = _FILLERS.union(lists.articles, lists.copulas, lists.prepositions) - {"no"}
    words = words_in(re.sub(r"https?://(?:www\.)?|</?\w[^<>]*>", " ", text))
    return [word for word in words if word not in dull and len(word) > 1]


def response_names(text: str, earlier: str, owner: str, language: str) -> list[str]:
    """Best first, without `utter_`. `earlier` is the start of the text, if another response has that too."""
    words = _telling_words(text, language)
    if earlier and (own := _telling_words(text[len(earlier) :], language)):
        words = _telling_words(earlier, language)[:3] + own
    if len(words) < 2:
        words = [word for word in words_in(owner) if word != "action"] + words or ["message"]
    return ["_".join(words[:length]) for length in (_MOST_WORDS, _MOST_WORDS + 2)]


def argument_names(node: cst.BaseExpression, before: str, language: str) -> list[str]:
    """A short one, and a longer one for when that will not do. `before` is the text in front of the value."""
    path = ["_".join(words) for step in _path(node) if len("".join(words := words_in(step))) > 1]
    path = [step for step in path if step not in ("self", "tracker")]
    label = _telling_words(re.split(r"[\n.!?,]", before)[-1], language)[-1:] if ":" in before[-4:] else []
    if not path or (len(path[-1]) < 3 and path[-1] not in _VAGUE):
        path = label or path or ["value"]
    longer = "_".join([*label, *path][-2:] if label != path else path)
    return [longer if path[-1] in _VAGUE and len(path) > 1 else path[-1], longer]


def _path(node: cst.BaseExpression) -> list[str]:
    """The names that lead to a value: order, town for `order["town"].title()`."""
    if isinstance(node, cst.Name):
        return ["error" if node.value in ("e", "ex", "exc") else node.value]
    if isinstance(node, cst.Attribute):
        return [*_path(node.value), node.attr.value]
    if isinstance(node, cst.Subscript):
        index, path = getattr(node.slice[0].slice, "value", node), _path(node.value)
        # `titles[next_form]` is the "next" of the "titles".
        return path[:-1] + words_in(last_name(index))[:1] + path[-1:] + _keys([index])
    if isinstance(node, cst.Call):
        return _call_path(node)
    if isinstance(node, cst.BinaryOperation | cst.BooleanOperation):
        return _path(node.left) or _path(node.right)
    if isinstance(node, cst.IfExp):
        return _path(node.body) or _path(node.orelse)
    if isinstance(node, cst.ListComp | cst.GeneratorExp):
        return _path(node.for_in.iter)
    return _path(node.expression) if isinstance(node, cst.Await | cst.UnaryOperation) else []


def _keys(nodes: Iterable[cst.BaseExpression]) -> list[str]:
    return [key for key in map(literal, nodes) if key]


def _call_path(call: cst.Call) -> list[str]:
    name, first = last_name(call.func), [each.value for each in call.args[:1]]
    inner = [step for node in first for step in _path(node)]
    if name == "len":
        return ["_".join([*inner[-1:], "count"])]
    if name in _CASTS or name == "next" or re.fullmatch("from[a-z]+|strptime|parse", name):
        return inner
    if isinstance(call.func, cst.Attribute):
        if name in _LOOKUPS:
            return _path(call.func.value) + _keys(first)
        if hasattr(str, name) or name in ("strftime", "isoformat", "json"):
            return _path(call.func.value)
    return [re.sub("^_*(?:get|fetch|format|calculate|compute|make|build)_", "", name)]
