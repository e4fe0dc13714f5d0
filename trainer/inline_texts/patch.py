"""Makes the patch that moves a bot's inline texts. It writes none of the bot's files."""

import ast
import codecs
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import libcst as cst

from rasa_neural_nlg.bot.domain import find_domain, read_domain, read_language
from rasa_neural_nlg.bot.project import Bot, assemble_bot, project_files
from rasa_neural_nlg.bot.settings import SETTINGS_FILE
from rasa_neural_nlg.bot.variations import Variation
from rasa_neural_nlg.bot.yaml_file import read_text, read_yaml
from rasa_neural_nlg.check.source import Source, last_name
from rasa_neural_nlg.errors import Place, UserError

from ..drafts.yaml_edits import Edits, checked_edit
from .responses import Responses
from .rewrite import Rewrite

_MOST_DEPTH = 1000
"""libcst goes several calls deeper for each `elif` and `+`, and its parser crashes on some thousands."""


@dataclass(frozen=True)
class Patch:
    diff: bytes
    root: Path
    """The folder that its paths start from."""
    moved: int
    responses: dict[str, list[str]]
    left: list[tuple[Place, str]]


def make_patch(folder: Path, domain: Path | None = None) -> Patch:
    source = Source(folder)
    if not (source.modules or source.unreadable):
        raise UserError(
            "no actions.py or actions/ here. Give the folder of a project with its action code.", folder
        )
    bot = _load(folder, domain)
    in_yaml = _words_in(filter(Path.is_file, project_files(folder, domain)))
    responses, obstacle = Responses(bot, in_yaml, _words_in(source.modules)), _obstacle(source)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * _MOST_DEPTH))
    files, moved = dict[Path, bytes](), 0
    left = [(each.place, "this Python cannot parse the file") for each in source.unreadable]
    for path, nodes in source.modules.items():
        if b"utter" not in (code := path.read_bytes()).lower():
            continue
        if _depth(nodes[0]) > _MOST_DEPTH:
            left.append(
                (Place(path), f"the file has over {_MOST_DEPTH} + or elif in a row, which is too long")
            )
            continue
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # such as a bad escape in the author's text
                rewrite = Rewrite(code, responses, obstacle)
        except cst.ParserSyntaxError as error:
            left.append((Place(path, error.raw_line), "libcst cannot parse the file"))
            continue
        if rewrite.moved:
            files[path], moved = rewrite.code, moved + rewrite.moved
        left += [(Place(path, line), reason) for line, reason in sorted(rewrite.left)]
    if responses.texts:
        path = _domain_file(bot, domain)
        document = read_yaml(path) if path.exists() else {}
        key = "templates" if document.get("templates") and not document.get("responses") else "responses"
        added = {name: [{"text": text} for text in texts] for name, texts in responses.texts.items()}
        files[path] = _edited_file(path, {key: added}, is_domain=True)
    if settings := {key: entries for key, entries in responses.settings.items() if entries}:
        files[bot.folder / SETTINGS_FILE] = _edited_file(bot.folder / SETTINGS_FILE, settings)
    folder = folder.resolve()
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    return Patch(_diff(files, root), root, moved, responses.texts, left)


def _words_in(paths: Iterable[Path]) -> set[str]:
    return {word.decode() for path in paths for word in re.findall(rb"\w+", path.read_bytes())}


def _depth(tree: ast.AST) -> int:
    level, depth = [tree], 0
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _load(folder: Path, domain: Path | None) -> Bot:
    """Unlike `load_bot`, it takes a bot that has all of its texts in Python."""
    found = read_domain(folder, domain)
    stand_in = {} if any(found.responses.values()) else {"": (Variation({}, Place(folder)),)}
    bot = assemble_bot(folder, replace(found, responses=found.responses | stand_in), read_language(folder))
    return replace(bot, domain=found)


def _obstacle(source: Source) -> str | None:
    """Code that may read or change the text of any message, as a translating dispatcher does."""
    for function in source.functions.get("utter_message", ()):
        place = Place(function.path, function.node.lineno)
        return f"{place} defines its own utter_message, which may need the text"
    for path, nodes in source.modules.items():
        for node in nodes:
            if not isinstance(node, ast.Attribute):
                continue
            if node.attr == "messages" and "dispatcher" in last_name(node.value).lower():
                return f"{Place(path, node.lineno)} reads the dispatcher's messages, and may need the text"
            if node.attr == "utter_message" and isinstance(node.ctx, ast.Store):
                return f"{Place(path, node.lineno)} replaces utter_message, and may need the text"
    return None


def _domain_file(bot: Bot, domain: Path | None) -> Path:
    """In a folder, the file with most responses."""
    path = domain or find_domain(bot.folder)
    if path and not path.is_dir():
        return path
    counts = Counter(each[0].place.path for each in bot.domain.responses.values() if each)
    inside = (file for file, _ in counts.most_common() if not path or path in file.parents)
    return next(inside, (path or bot.folder) / "responses.yml")


def _edited_file(path: Path, edits: Edits, is_domain: bool = False) -> bytes:
    old = path.read_bytes() if path.exists() else b""
    text = checked_edit(read_text(path) if old else "", edits, path, decode_escapes=is_domain)
    ends = [end.decode() for end in re.findall(rb"\r?\n", old)[:1]] or ["\n"]
    return codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text.replace("\n", ends[0]).encode()


def _diff(files: dict[Path, bytes], root: Path) -> bytes:
    """By git, as difflib takes quadratic time on a long file with many changes."""
    with tempfile.TemporaryDirectory() as folder:
        for side in "ab":
            Path(folder, side).mkdir()
        for path, new in files.items():
            if not path.resolve().is_relative_to(root):
                raise UserError(f"a patch cannot reach this file from {root}. Move it there.", path)
            sides = {"a": path.read_bytes(), "b": new} if path.exists() else {"b": new}
            for side, content in sides.items():
                copy = Path(folder, side, path.resolve().relative_to(root))
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                if path.exists():
                    shutil.copymode(path, copy)
        # The user's settings could add colour or change line ends.
        settings = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        settings |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "diff", "--no-index", "--no-prefix", "--no-renames", "--text", "a", "b"]
        done = subprocess.run(command, cwd=folder, env=settings, capture_output=True)
    if done.returncode > 1:
        raise UserError(f"git diff failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
