"""Ledger: changes nlg.proposals.yml without losing anything that its owner wrote or decided.

Wording from conversations may be private, so until it is decided it waits in a file that git ignores.
"""

import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import yaml

from rasa_neural_nlg.bot.archive import project_folder
from rasa_neural_nlg.bot.proposals import (
    ASKED,
    EXAMPLES,
    NEW_RESPONSES,
    PROPOSALS_FILE,
    Proposal,
    Status,
    proposals_in,
)
from rasa_neural_nlg.bot.translations import split_name
from rasa_neural_nlg.bot.yaml_file import parse_yaml, read_text
from rasa_neural_nlg.disk import naming
from rasa_neural_nlg.errors import UserError

from .draft import LOGGED, Draft, ids_of
from .yaml_edits import REMOVE, edited, merged

UNREAD_FILE = Path(".rasa-nlg", "unread.yml")
_HEADER = """\
# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
"""
_UNREAD_HEADER = (
    "# Wording from conversations that nobody has read yet. Do not commit it. Run `rasa-nlg approve`.\n"
)
_LOCK_SECONDS = 10


class _File:
    """As it is now, and the changes to make to it."""

    def __init__(self, path: Path, header: str) -> None:
        self.path = path
        self._text = read_text(path) if path.exists() else header
        self.document = parse_yaml(self._text, path, expand_variables=False)
        self.proposals = list(proposals_in(self.document))
        self.changes: dict[Any, Any] = {}
        self._added: dict[str, dict[str, list[dict[str, Any]]]] = {}

    def add(self, item: Draft | Proposal, fields: dict[str, Any]) -> None:
        self._added.setdefault(item.section, {}).setdefault(split_name(item.response)[0], []).append(fields)

    def entries(self, proposal: Proposal) -> dict[int, Any]:
        """The changes to its response's list."""
        return self.changes.setdefault(proposal.section, {}).setdefault(split_name(proposal.response)[0], {})

    def rewrite(self, proposal: Proposal, fields: Mapping[str, Any]) -> None:
        changed = {name: value for name, value in fields.items() if proposal.fields.get(name) != value}
        gone = dict.fromkeys(proposal.fields.keys() - fields.keys(), REMOVE)
        self.entries(proposal).setdefault(proposal.position, {}).update(changed | gone)

    def new_bytes(self) -> bytes | None:
        """None where nothing has changed."""
        if not (self._added or self.changes):
            return None
        text, expected = self._text, self.document
        with suppress(yaml.YAMLError, UserError, IndexError):
            for edits in filter(None, (self._added, self.changes)):
                text, expected = edited(text, edits), merged(expected, edits)
            if parse_yaml(text, self.path, expand_variables=False) == (expected or {}):
                text = text or "\n"  # no bytes would read as no change
                is_windows = self.path.exists() and b"\r\n" in self.path.read_bytes()
                return (text.replace("\n", "\r\n") if is_windows else text).encode()
        raise UserError(
            "cannot change this file and keep its layout, so it is untouched. Write out any YAML anchors.",
            self.path,
        )


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.tracked = _File(project_folder(folder) / PROPOSALS_FILE, _HEADER)
        self.unread = _File(project_folder(folder) / UNREAD_FILE, _UNREAD_HEADER)
        self._by_id = {(*_group(each), key): each for each in self.tracked.proposals for key in ids_of(each)}
        self.proposals, self.has_moved = list(self.tracked.proposals), False
        for each in self.unread.proposals:
            keys = [(*_group(each), key) for key in ids_of(each)]
            if any(key in self._by_id for key in keys):  # decided since, perhaps in another clone
                self.unread.entries(each)[each.position] = REMOVE
                continue
            self._by_id |= dict.fromkeys(keys, each)
            self.proposals.append(each)
            if each.status is not Status.WAITING:  # decided in the file itself
                self.decide(each, each.status)

    def find(self, draft: Draft) -> Proposal | None:
        return self._by_id.get((*_group(draft), draft.id))

    def waiting(self, section: str = EXAMPLES) -> list[Proposal]:
        """Most used first."""
        chosen = (each for each in self.proposals if (each.section, each.status) == (section, Status.WAITING))
        return sorted(chosen, key=lambda each: -each.count)

    def was_asked(self, script: str, fingerprint: str) -> bool:
        return self.tracked.document.section(ASKED).get(script) == fingerprint

    def mark_asked(self, script: str, fingerprint: str) -> None:
        self.tracked.changes.setdefault(ASKED, {})[script] = fingerprint

    def _file_of(self, proposal: Proposal) -> _File:
        return self.unread if proposal.place.path == self.unread.path else self.tracked

    def decide(self, proposal: Proposal, status: Status, text: str | None = None) -> None:
        """Of logged wording that is rejected, only the id is kept."""
        fields = {**proposal.fields, "status": status.value, **({"text": text} if text else {})}
        is_unread = self._file_of(proposal) is self.unread
        is_logged = is_unread or fields.get("origin") == LOGGED or proposal.section == NEW_RESPONSES
        if is_logged and status is Status.REJECTED:
            fields = {"status": status.value, "id": fields.get("id") or max(ids_of(proposal))}
            fields |= {key: value for key, value in proposal.fields.items() if key == "language"}
        if is_unread:
            self.has_moved = True
            self.tracked.add(proposal, fields)
        else:
            self.tracked.rewrite(proposal, fields)

    def take_back(self, draft: Draft, text: str, status: Status, replaced: Proposal | None) -> bool:
        """Puts back the entry that a decision replaced, if any. False if the decision was changed since."""
        known = self.find(draft) or self.find(replace(draft, text=text))  # an entry need not have an id
        if not known or known.status is not status or known.fields.get("text", text) != text:
            return False
        if replaced and self._file_of(replaced) is self.tracked:
            self.tracked.rewrite(known, replaced.fields)
            return True
        self.tracked.entries(known)[known.position] = REMOVE
        if replaced:
            self.unread.add(replaced, dict(replaced.fields))
        return True

    def propose(self, drafts: Iterable[Draft], status: Status = Status.WAITING) -> list[Draft]:
        """Returns the new ones. A known one keeps its text, and any decision made on it."""
        new: dict[tuple[str, str, str], Draft] = {}
        for draft in drafts:
            if (known := self.find(draft)) is None:
                new.setdefault((*_group(draft), draft.id), draft)
            elif known.status is Status.WAITING and status is not Status.WAITING:
                self.decide(known, status)
            # The greater count, not the sum: the same log may be read twice.
            elif draft.count > known.count and "text" in known.fields:
                self._file_of(known).entries(known).setdefault(known.position, {})["count"] = draft.count
        for draft in new.values():
            file = self.unread if draft.is_logged and status is Status.WAITING else self.tracked
            file.add(draft, draft.fields(status))
        return list(new.values())


def _group(item: Draft | Proposal) -> tuple[str, str]:
    return item.section, item.response


@contextmanager
def updating(folder: Path) -> Iterator[Ledger]:
    """Reads the files afresh, and replaces each in one step. As in git, the new copy is also the lock."""
    with _replacing((project_folder(folder) / PROPOSALS_FILE).resolve()) as copy:
        ledger = Ledger(folder)
        yield ledger
        copy.write(ledger.tracked.new_bytes() or b"")
        if content := ledger.unread.new_bytes():
            ledger.unread.path.parent.mkdir(exist_ok=True)
            ledger.unread.path.with_name(".gitignore").write_text("*\n")
            with _replacing(ledger.unread.path) as unread:
                unread.write(content)
    if ledger.has_moved:  # what was decided is taken out of the other file only once it is safe in this one
        with updating(folder):
            pass


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """With nothing written, the file stays as it is."""
    lock = path.with_name(path.name + ".lock")
    copy = _create(lock)
    try:
        with naming(path), copy:
            yield copy
            copy.flush()
            os.fsync(copy.fileno())
            is_written = copy.tell() > 0
        if is_written and path.exists():
            shutil.copymode(path, lock)
    except BaseException:
        lock.unlink()
        raise
    if is_written:
        lock.replace(path)
    else:
        lock.unlink()


def _create(lock: Path) -> IO[bytes]:
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            return lock.open("xb")
        time.sleep(0.05)
    raise UserError("another rasa-nlg is writing the proposals. If none is running, delete this file.", lock)
