"""How many inline texts `import --actions` moves, and whether the actions say the same afterwards.

    python benchmarks/inline_texts.py BOTS [--runs N] [--large ACTIONS]

BOTS holds one Rasa project a folder. Each is copied, and the copy patched with `git apply`.

A text is an expression with a letter in one of its literals that reaches the text of `utter_message`, also
through local variables. They are counted with `ast` before and after, by code that the importer does not use.

Each function that takes a dispatcher is then run before and after, with every import, file and argument a
seeded mock. Responses are rendered by the product, and as Rasa's own generator would.
"""

import argparse
import ast
import asyncio
import builtins
import hashlib
import inspect
import json
import shutil
import subprocess
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

import libcst

from rasa_neural_nlg.check.run import check_bot
from rasa_neural_nlg.check.source import Source
from rasa_neural_nlg.responder import Request, Responder
from rasa_neural_nlg.trainer.inline_texts.patch import make_patch

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MOST_MOCKS = 20_000
NO_TEXT = ("response", "template", "buttons", "image", "json_message", "attachment", "elements", "custom")
NEW_RESPONSES = set()


def pieces(node):
    """The literals and the names whose text ends up in that of the expression."""
    if isinstance(node, ast.Constant | ast.Name):
        return [node]
    inner = []
    if isinstance(node, ast.JoinedStr):
        inner = [
            getattr(each, "value", each) if isinstance(each, ast.FormattedValue) else each
            for each in node.values
        ]
    elif isinstance(node, ast.BinOp):
        inner = [node.left, node.right]
    elif isinstance(node, ast.IfExp):
        inner = [node.body, node.orelse]
    elif isinstance(node, ast.List | ast.Tuple):
        inner = node.elts
    elif isinstance(node, ast.ListComp | ast.GeneratorExp):
        inner = [node.elt]
    elif isinstance(node, ast.Dict):
        inner = [
            value
            for key, value in zip(node.keys, node.values, strict=True)
            if getattr(key, "value", 0) != "response"
        ]
    elif isinstance(node, ast.Call):
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if name in ("format", "join", "str", "choice", "strip", "dedent"):
            inner = [getattr(node.func, "value", None), *node.args, *(each.value for each in node.keywords)]
    return [piece for each in inner for piece in pieces(each)]


def count_texts(folder):
    total = 0
    for nodes in Source(folder).modules.values():
        found = set()
        for function in (node for node in nodes if isinstance(node, FUNCTIONS)):
            reaching, given = [], {}
            for node in [*ast.walk(function), *nodes[0].body]:
                if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
                    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                    given.setdefault(getattr(getattr(target, "value", target), "id", 0), []).append(
                        node.value
                    )
                elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                    passed = [
                        *node.args[:1],
                        *(each.value for each in node.keywords if each.arg not in NO_TEXT),
                    ]
                    if node.func.attr == "utter_message":
                        reaching += passed if is_moved(node) or not names_response(node) else []
                    elif node.func.attr in ("append", "update"):
                        given.setdefault(getattr(node.func.value, "id", 0), []).extend(passed)
            for node in reaching:
                for piece in pieces(node):
                    if isinstance(piece, ast.Name):
                        reaching += given.pop(piece.id, ())
                    elif isinstance(piece.value, str) and any(map(str.isalpha, piece.value)):
                        found.add(node)
        total += len(found)
    return total


def names_response(call):
    return any(each.arg in ("response", "template") for each in call.keywords)


def is_moved(call):
    return any(getattr(each.value, "value", None) in NEW_RESPONSES for each in call.keywords)


class Run:
    """What the mocks of one run share."""

    seed, made = 0, 0
    words = ()
    """The keys of the file's dicts, so that looking a mock up in one may succeed."""


def draw(*path):
    return int.from_bytes(hashlib.md5(repr((Run.seed, path)).encode()).digest()[:4], "big")


class Mock(str):
    """Any object at all. What it does depends on the seed and on how it was reached, not on when."""

    def __new__(cls, *path):
        Run.made += 1
        if Run.made > MOST_MOCKS:
            raise TimeoutError
        key = draw(*path)
        choices = (key // 1000 % 2 and Run.words) or ("1", "2", "12", "3.5", "Ava", "old town")
        mock = super().__new__(cls, choices[key % len(choices)])
        mock._key, mock._gives_text = key, hasattr(str, str(path[-1])) or path[-1] == "strftime"
        return mock

    def __getattribute__(self, name):
        return (
            super().__getattribute__(name)
            if name[:2] == "__" or name in ("_key", "_gives_text")
            else Mock(self._key, name)
        )

    def __call__(self, *given, **_):
        if len(given) == 1 and inspect.isfunction(given[0]):  # as a decorator
            return given[0]
        result = Mock(self._key, *(each for each in given if isinstance(each, str | int)))
        return None if result._key % 11 == 0 and not self._gives_text else result

    def __getitem__(self, key):
        return Mock(self._key, key if isinstance(key, str | int) else 0)

    def __iter__(self):
        return iter([self[at] for at in range(len(self))])

    def __next__(self):
        return self("next")

    def __len__(self):
        return (2, 2, 2, 1, 3, 0)[self._key % 6]

    def __eq__(self, other):
        return str(self) == other if type(other) is str and other in Run.words else self > other

    def __gt__(self, other):
        return draw(self._key, other if isinstance(other, str | int) else 0) % 3 > 0

    def __lt__(self, other):
        return not self > other

    def __float__(self):
        return (1.0, 2.0, 12.5, 1234.567)[self._key % 4]

    def __int__(self):
        return int(float(self))

    def __format__(self, spec):
        return format(
            int(self) if spec[-1:] == "d" else float(self) if spec[-1:] in "f,%" and spec else str(self), spec
        )

    def __add__(self, other):
        return str(self) + str(other) if isinstance(other, str) else self[0]

    def __await__(self):
        return asyncio.sleep(0, self).__await__()

    def __mro_entries__(self, _):
        return (
            type("Base", (), {"__getattr__": lambda _, name: Mock(name), "__init__": lambda *_, **__: None}),
        )

    def _derived(self, *_):
        return Mock(self._key, "derived")

    __hash__, __all__ = str.__hash__, ()
    __ne__ = __le__ = __lt__
    __ge__ = __contains__ = __gt__
    __index__ = __int__
    __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __floordiv__ = __and__ = _derived
    __or__ = __neg__ = __abs__ = __round__ = __enter__ = __setitem__ = _derived
    __exit__ = lambda *_: False  # noqa: E731
    __divmod__ = lambda self, _: (self[0], self[1])  # noqa: E731


class Dispatcher:
    def __init__(self):
        self.sent = []

    def utter_message(self, text=None, *_, **given):
        self.sent.append({"text": text, **given})


class Site(str):
    """A response's name that knows where in the code it stands."""


class MarkSites(ast.NodeTransformer):
    def __init__(self, path, sites):
        self.path, self.sites = path, sites

    def visit_Constant(self, node):
        if node.value not in NEW_RESPONSES:
            return node
        self.sites.append(site := Site(node.value))
        site.place = f"{self.path.name}:{node.lineno}"
        return ast.parse(f"_sites[{len(self.sites) - 1}]", mode="eval").body


def functions_in(path, sites):
    """Those that take a dispatcher, and all the module's names. Nothing is really imported or opened."""
    harmless = {
        name: each for name, each in vars(builtins).items() if name not in ("exec", "eval", "compile")
    }
    harmless |= dict.fromkeys(("open", "print", "input", "exit", "quit"), lambda *_, **__: Mock("file"))
    harmless["__import__"] = lambda name, *_: Mock(name)
    names = {"__builtins__": harmless, "__name__": "actions", "__file__": "actions.py", "_sites": sites}
    Run.seed = 0
    for node in MarkSites(path, sites).visit(ast.parse(path.read_bytes())).body:
        Run.made = 0
        try:
            exec(compile(ast.fix_missing_locations(ast.Module([node], [])), path.name, "exec"), names)
        except Exception:  # a mock was None, or the like
            stored = (
                each.id
                for each in ast.walk(node)
                if isinstance(getattr(each, "ctx", 0), ast.Store) and hasattr(each, "id")
            )
            names |= {name: Mock(name) for name in stored}
    classes = [each for each in names.values() if type(each) is type]
    members = [(None, each) for each in names.values()]
    members += [(owner, each) for owner in classes for each in vars(owner).values()]
    return [
        (o, f)
        for o, f in members
        if inspect.isfunction(f) and "dispatcher" in inspect.signature(f).parameters
    ]


def run(owner, function, seed):
    """The messages, and the type of the exception that ended the run."""
    Run.seed, Run.made, dispatcher = seed, 0, Dispatcher()
    special = {"dispatcher": dispatcher} | ({"self": object.__new__(owner)} if owner else {})
    try:
        result = function(
            **{name: special.get(name, Mock(name)) for name in inspect.signature(function).parameters}
        )
        if inspect.iscoroutine(result):
            asyncio.run(result)
    except Exception as error:
        return dispatcher.sent, type(error)
    return dispatcher.sent, None


def compare(old, new, responder, tally, notes):
    if old.get("text") is None or not isinstance(site := new.get("response"), Site):
        tally["different"] += repr(old) != repr({key: new.get(key) for key in old}) and " at 0x" not in repr(
            old
        )
        return
    arguments = json.loads(json.dumps({key: value for key, value in new.items() if key not in old}))
    request = Request(arguments.pop("response"), {}, arguments)
    text, before = responder.respond(request).message.get("text"), str(old["text"])
    is_same_in_rasa = responder.rasa_texts(request) == [before]
    outcome = "same" if text == before else "corrected" if is_same_in_rasa else "different"
    tally.update([outcome, *["different in Rasa"] * (not is_same_in_rasa)])
    tally[("sent", id(site))] = 1
    if outcome != "same":
        notes.setdefault((outcome, site.place), f"{before!r}\n      {text!r}")


def errors(folder):
    return sum(each.is_certain for each in check_bot(Responder.load(folder)).findings)


def measure(bot, runs):
    with tempfile.TemporaryDirectory() as folder:
        after = Path(shutil.copytree(bot, Path(folder) / "bot", copy_function=shutil.copyfile))
        for each in (after, *after.rglob("*")):
            each.chmod(0o755 if each.is_dir() else 0o644)
        patch = make_patch(after)
        subprocess.run(
            ["git", "apply", "--allow-empty", "--whitespace=nowarn"], input=patch.diff, cwd=after, check=True
        )
        NEW_RESPONSES.clear()
        texts = count_texts(bot)
        NEW_RESPONSES.update(patch.responses)
        moved = texts - count_texts(after)
        tally, notes, sites = Counter(), {}, []
        responder = Responder.load(after) if patch.diff else None
        for path, nodes in Source(bot).modules.items() if responder else ():
            keys = [key for each in nodes if isinstance(each, ast.Dict) for key in each.keys]
            Run.words = sorted({key.value for key in keys if isinstance(getattr(key, "value", 0), str)})
            pairs = zip(
                functions_in(path, []), functions_in(after / path.relative_to(bot), sites), strict=True
            )
            for (old, new), seed in ((pair, seed) for pair in pairs for seed in range(runs)):
                (said, error), (says, new_error) = run(*old, seed), run(*new, seed)
                if error is TypeError and (new_error, len(says)) != (error, len(said)):
                    tally["failed only before"] += 1
                elif (error, len(said)) != (new_error, len(says)):
                    tally["different"] += 1
                    notes["different", old[1].__qualname__] = f"{error} {said}\n      {new_error} {says}"
                else:
                    for pair in zip(said, says, strict=True):
                        compare(*pair, responder, tally, notes)
        sent = sum(isinstance(key, tuple) for key in tally)
        print(f"{bot.name}: {moved} of {texts} texts moved, into {len(patch.responses)} responses")
        print(
            f"  {sent} of the {len(sites)} places that name one were run:",
            {k: n for k, n in tally.items() if isinstance(k, str)},
        )
        if responder:
            print(f"  errors of check: {errors(bot)} before, {errors(after)} after;", end=" ")
            print(f"a second patch has {len(make_patch(after).diff)} bytes")
        for (outcome, place), note in notes.items():
            print(f"  {outcome}, {place}\n      {note}")
    return Counter(moved=moved, texts=texts, sent=sent, sites=len(sites))


def time_large_file(actions):
    action = """
class Action{n}(Action):
    def run(self, dispatcher, tracker, domain):
        order = find(tracker.get_slot("order"))  # a comment
        if not order:
            dispatcher.utter_message(text="Sorry, I cannot find order {n}.")
            return []
        message = f"Parcel {n} for {{order.name}} costs ${{order.total:.2f}}."
        if order.late:
            message += " It is {{}} days late.".format(len(order.days))
        dispatcher.utter_message(message)
        return []
"""
    with tempfile.TemporaryDirectory() as folder:
        code = "".join(action.format(n=n) for n in range(actions))
        Path(folder, "actions.py").write_text(code)
        Path(folder, "domain.yml").write_text("responses:\n  utter_hi:\n  - text: Hi\n")
        start = time.process_time()
        moved = make_patch(Path(folder)).moved
        middle = time.process_time()
        libcst.parse_module(code).visit(libcst.CSTTransformer()).code  # noqa: B018
        print(f"{code.count(chr(10))} lines, {moved} texts: {middle - start:.1f} s of CPU;", end=" ")
        print(f"libcst alone, changing nothing, {time.process_time() - middle:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", type=Path)
    parser.add_argument("--runs", type=int, default=1000, help="for each function")
    parser.add_argument(
        "--large", type=int, nargs="*", default=[], help="also time a file of so many actions"
    )
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    bots = [each for each in sorted(options.bots.iterdir()) if Source(each).modules]
    total = sum((measure(each, options.runs) for each in bots), Counter())
    print("In all, {moved} of {texts} moved, and {sent} of {sites} places run".format_map(total))
    for actions in options.large:
        time_large_file(actions)


if __name__ == "__main__":
    main()
