"""How many inline texts `import --actions` moves, and whether the actions say the same afterwards.

    python -m benchmarks.inline_texts BOTS [--runs N] [--large ACTIONS]

BOTS holds one Rasa project a folder. Each is copied, and the copy patched with `git apply`.

A text is an expression with a letter in one of its literals that reaches the text of `utter_message`, also
through local variables. They are counted with `ast` before and after, by code that the importer does not use.

Each function that takes a dispatcher is then run before and after, with every import, file and argument a
seeded mock. Responses are rendered by the product, and as Rasa's own generator would.
"""

import argparse
import ast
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

from .mocked_actions import Run, Site, functions_in, run

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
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
                functions_in(path, NEW_RESPONSES, []),
                functions_in(after / path.relative_to(bot), NEW_RESPONSES, sites),
                strict=True,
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
