"""Runs a bot's action code with every import, file and argument a seeded mock."""

import ast
import asyncio
import builtins
import hashlib
import inspect

MOST_MOCKS = 20_000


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
    def __init__(self, path, responses, sites):
        self.path, self.responses, self.sites = path, responses, sites

    def visit_Constant(self, node):
        if node.value not in self.responses:
            return node
        self.sites.append(site := Site(node.value))
        site.place = f"{self.path.name}:{node.lineno}"
        return ast.parse(f"_sites[{len(self.sites) - 1}]", mode="eval").body


def functions_in(path, responses, sites):
    """Those that take a dispatcher, each with its class. Nothing is really imported or opened."""
    harmless = {
        name: each for name, each in vars(builtins).items() if name not in ("exec", "eval", "compile")
    }
    harmless |= dict.fromkeys(("open", "print", "input", "exit", "quit"), lambda *_, **__: Mock("file"))
    harmless["__import__"] = lambda name, *_: Mock(name)
    names = {"__builtins__": harmless, "__name__": "actions", "__file__": "actions.py", "_sites": sites}
    Run.seed = 0
    for node in MarkSites(path, responses, sites).visit(ast.parse(path.read_bytes())).body:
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
