"""What a bot's custom actions say and which slots they change, as far as their source shows."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import Place
from .events import EventReader, SlotChanges
from .findings import Finding
from .source import ANY_TEXT, Class, Function, Source, bindings, exact, last_name

_SDK_BASES = {"Action", "FormValidationAction", "ValidationAction", "ABC", "object"}
_VALIDATOR_METHODS = ("validate_", "extract_")
_POSITIONAL = ("text", "image", "json_message", "template", "response")
_BRANCHES = (
    ast.If, ast.IfExp, ast.BoolOp, ast.For, ast.AsyncFor, ast.While, ast.Try, ast.Match, ast.comprehension,
    ast.Raise, ast.Assert, ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef,
)  # fmt: skip


@dataclass(frozen=True)
class Utterance:
    """A place in the source that may send a response."""

    place: Place
    responses: tuple[str, ...]
    """Regular expressions."""
    arguments: frozenset[str] = frozenset()
    is_open: bool = True
    """Whether it may pass more arguments than those, as with **kwargs."""

    @property
    def response(self) -> str | None:
        """Its name, where that is beyond doubt."""
        return next(iter(exact(list(self.responses))), None) if len(self.responses) == 1 else None

    def may_pass(self, name: str) -> bool:
        return self.is_open or name in self.arguments


@dataclass(frozen=True)
class Action:
    changes: SlotChanges
    utterances: tuple[Utterance, ...] = ()
    is_straight: bool = False
    """Without a branch, so that all of it happens every time."""
    read_slots: frozenset[str] = frozenset()
    """Every string in it but the names that it sets: any may be a slot that it looks at first."""


UNREAD = Action(SlotChanges({ANY_TEXT}, {ANY_TEXT}))


@dataclass(frozen=True)
class Actions:
    by_name: dict[str, Action]
    utterances: tuple[Utterance, ...]
    """All in the source, whichever action reaches them."""
    words: frozenset[str]
    """Every keyword and string in the source."""
    problems: tuple[Finding, ...]


def read_actions(folder: Path) -> Actions:
    source = Source(folder)
    scopes = {
        node: function
        for function in sorted(_all_functions(source), key=lambda each: -each.node.col_offset)
        for node in function.nodes
    }  # the outermost function comes last, and it sees the names of all within it
    calls = {
        node: utterance
        for path, nodes in source.modules.items()
        for node in nodes
        if isinstance(node, ast.Call) and (utterance := _utterance(node, path, scopes.get(node), source))
    }
    classes: dict[str, list[Class]] = {}
    for each in (each for group in source.classes.values() for each in group):
        if name := _action_name(each, source):
            classes.setdefault(name, []).append(each)
    by_name = {name: _any_of([_action(c, source, calls) for c in group]) for name, group in classes.items()}
    problems = (*source.unreadable, *_defined_twice(classes))
    nodes = [node for group in source.modules.values() for node in group]
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    utterances = (*calls.values(), *_other_mentions(source, calls))
    return Actions(by_name, utterances, frozenset(keywords | _strings(nodes)), problems)


def _any_of(namesakes: list[Action]) -> Action:
    """The action server runs the one that it imports last, which the files do not show."""
    if len(namesakes) == 1:
        return namesakes[0]
    changes = SlotChanges(
        {slot for each in namesakes for slot in each.changes.sets},
        {slot for each in namesakes for slot in each.changes.clears},
        any(each.changes.resets_all for each in namesakes),
        is_exact=False,
    )
    shared = (call for call in namesakes[0].utterances if all(call in each.utterances for each in namesakes))
    read_slots = frozenset(slot for each in namesakes for slot in each.read_slots)
    return Action(changes, tuple(shared), read_slots=read_slots)


def _defined_twice(classes: dict[str, list[Class]]) -> Iterator[Finding]:
    """A subclass that inherits its name is meant to replace its base."""
    for name, group in classes.items():
        places = [Place(own.path, each.node.lineno) for each in group if (own := each.methods.get("name"))]
        for place in places[1:]:
            problem = f"{name} is also defined at {places[0]}, and the action server runs only one of them"
            yield Finding(place, f"{problem}. Remove or rename the other.")


def _all_functions(source: Source) -> list[Function]:
    return [function for group in source.functions.values() for function in group]


def _strings(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def _utterance(call: ast.Call, path: Path, scope: Function | None, source: Source) -> Utterance | None:
    name, place = last_name(call.func), Place(path, call.lineno)
    given = {keyword.arg: keyword.value for keyword in call.keywords}
    is_unpacked = None in given or any(isinstance(each, ast.Starred) for each in call.args)
    if name in ("utter_template", "utter_button_template"):  # the SDK's older calls
        return Utterance(place, tuple(source.texts(call.args[0] if call.args else None, scope)))
    if name != "utter_message":
        handed = [last_name(each) for each in (*call.args, *given.values())]
        is_known = source.name_of(call.func, path) in source.functions
        return Utterance(place, (ANY_TEXT,)) if "dispatcher" in handed and not is_known else None
    given = dict(zip(_POSITIONAL, call.args, strict=False)) | given
    named = [given[key] for key in ("response", "template") if key in given]
    if not named:
        # `**reply`, as `import --actions` writes it, names responses that `_other_mentions` finds.
        held = [v for n, v in bindings(scope.nodes if scope else []) if n == last_name(given.get(None, call))]
        is_named = held and all(
            isinstance(each, ast.Dict)
            and all(
                isinstance(k, ast.Constant) and (k.value != "response" or isinstance(v, ast.Constant))
                for k, v in zip(each.keys, each.values, strict=True)
            )
            for each in held
        )
        return Utterance(place, (ANY_TEXT,)) if is_unpacked and not is_named else None
    responses = tuple(text for node in named for text in source.texts(node, scope))
    # Text from the action replaces the response's, and the author's own utter_message may add anything.
    is_open = is_unpacked or "text" in given or name in source.functions
    return Utterance(place, responses, frozenset(key for key in given if key), is_open)


def _other_mentions(source: Source, calls: dict[ast.Call, Utterance]) -> Iterator[Utterance]:
    """A response's name that no call accounts for may reach Rasa in some other way."""
    sent = {text for each in calls.values() for text in each.responses}
    inside = {node for call in calls for node in ast.walk(call)}
    for path, nodes in source.modules.items():
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        constants = {node.value for node in nodes if isinstance(node, ast.Assign)}
        for node in nodes:
            if isinstance(node, ast.Attribute) and node.attr == "utter_message" and node not in called:
                yield Utterance(Place(path, node.lineno), (ANY_TEXT,))
            elif (
                isinstance(node, ast.Constant) and str(node.value).startswith("utter_") and node not in inside
            ):
                text = re.escape(str(node.value))
                if not (node in constants and text in sent):
                    yield Utterance(Place(path, node.lineno), (text, text + "(?<=_)" + ANY_TEXT))


def _methods(lineage: list[Class]) -> dict[str, Function]:
    return {name: method for each in reversed(lineage) for name, method in each.methods.items()}


def _action_name(start: Class, source: Source) -> str | None:
    lineage, outside = source.lineage(start)
    method = _methods(lineage).get("name")
    if method is None:
        return "action_validate_slot_mappings" if "ValidationAction" in outside else None
    returned = [node.value for node in method.nodes if isinstance(node, ast.Return) and node.value]
    if len(returned) == 1 and isinstance(returned[0], ast.Attribute):  # each subclass has its own self.NAME
        own = [node for each in lineage for node in each.node.body if isinstance(node, ast.Assign)]
        wanted = returned[0].attr
        returned = [node.value for node in own if last_name(node.targets[0]) == wanted][:1] or returned
    texts = [text for node in returned for text in source.texts(node, method)]
    return next(iter(exact(texts)), None) if len(texts) == 1 else None


def _action(start: Class, source: Source, calls: dict[ast.Call, Utterance]) -> Action:
    lineage, outside = source.lineage(start)
    methods = _methods(lineage)
    is_validator = bool(outside & {"FormValidationAction", "ValidationAction"})
    entries = [
        method
        for name, method in methods.items()
        if name == "run" or (is_validator and name.startswith(_VALIDATOR_METHODS))
    ]
    reader = EventReader(source, methods)
    for entry in entries:
        reader.read(entry)
    if not outside <= _SDK_BASES or not (entries or is_validator) or start.node.decorator_list:
        reader.changes.lose_track()
    reached, is_ambiguous = list(entries), False
    for function in reached:
        for call in (node for node in function.nodes if isinstance(node, ast.Call)):
            callees = reader.callees(call, function)
            is_ambiguous |= len(callees) > 1
            reached += [callee for callee in callees if callee not in reached]
    nodes = [node for function in reached for node in function.nodes]
    branches = any(isinstance(node, _BRANCHES) for node in nodes) or not reader.changes.is_exact
    names_set = {
        node.args[0]
        for node in nodes
        if isinstance(node, ast.Call) and last_name(node.func) == "SlotSet" and node.args
    }
    return Action(
        reader.changes,
        tuple(calls[node] for node in nodes if isinstance(node, ast.Call) and node in calls),
        is_straight=not (branches or is_ambiguous or is_validator or ANY_TEXT in reader.changes.sets),
        read_slots=frozenset(_strings(node for node in nodes if node not in names_set)),
    )
