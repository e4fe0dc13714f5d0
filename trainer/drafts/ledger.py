"""Ledger: changes nlg.proposals.yml without losing anything that its owner wrote or decided."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import yaml

from rasa_neural_nlg.bot.archive import project_folder
from rasa_neural_nlg.bot.proposals import ASKED, EXAMPLES, PROPOSALS_FILE, Proposal, Status, proposals_in
from rasa_neural_nlg.bot.yaml_file import parse_yaml, read_text
from rasa_neural_nlg.errors import UserError

from .draft import Draft, ids_of
from .yaml_edits import edited, merged

_HEADER = """\
# Drafted wording. Only what has `status: approved` is trained; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
"""
_LOCK_SECONDS = 10


class Ledger:
    """The file as it is now, and the changes to make to it."""

    def __init__(self, folder: Path) -> None:
        self.path = project_folder(folder) / PROPOSALS_FILE
        self._text = read_text(self.path) if self.path.exists() else _HEADER
        self._document = parse_yaml(self._text, self.path, expand_variables=False)
        self.proposals = list(proposals_in(self._document))
        self._by_id = {(*_group(each), key): each for each in self.proposals for key in ids_of(each)}
        self._changes: dict[Any, Any] = {}
        self._added: dict[str, dict[str, list[dict[str, Any]]]] = {}

    def find(self, draft: Draft) -> Proposal | None:
        return self._by_id.get((*_group(draft), draft.id))

    def waiting(self, section: str = EXAMPLES) -> list[Proposal]:
        """Most used first."""
        chosen = (each for each in self.proposals if (each.section, each.status) == (section, Status.WAITING))
        return sorted(chosen, key=lambda each: -each.count)

    def was_asked(self, script: str, fingerprint: str) -> bool:
        return self._document.section(ASKED).get(script) == fingerprint

    def mark_asked(self, script: str, fingerprint: str) -> None:
        self._changes.setdefault(ASKED, {})[script] = fingerprint

    def change(self, proposal: Proposal, **fields: object) -> None:
        entries = self._changes.setdefault(proposal.section, {}).setdefault(proposal.response, {})
        entries.setdefault(proposal.position, {}).update(fields)

    def propose(self, drafts: Iterable[Draft], status: Status = Status.WAITING) -> list[Draft]:
        """Returns the new ones. A known one keeps its text, and any decision made on it."""
        new: dict[tuple[str, str, str], Draft] = {}
        for draft in drafts:
            if (known := self.find(draft)) is None:
                new.setdefault((*_group(draft), draft.id), draft)
                continue
            # The greater count, not the sum: the same log may be read twice.
            if draft.count > known.count:
                self.change(known, count=draft.count)
            if known.status is Status.WAITING and status is not Status.WAITING:
                self.change(known, status=status.value)
        for draft in new.values():
            entries = self._added.setdefault(draft.section, {}).setdefault(draft.response, [])
            entries.append(draft.fields(status))
        return list(new.values())

    def new_text(self) -> str | None:
        """None where nothing has changed."""
        if not (self._added or self._changes):
            return None
        text, expected = self._text, self._document
        with suppress(yaml.YAMLError, UserError, IndexError):
            for edits in filter(None, (self._added, self._changes)):
                text, expected = edited(text, edits), merged(expected, edits)
            if parse_yaml(text, self.path, expand_variables=False) == expected:
                return text
        raise UserError(
            "cannot change this file and keep its layout, so it is untouched. Write out any YAML anchors.",
            self.path,
        )


def _group(item: Draft | Proposal) -> tuple[str, str]:
    return item.section, item.response


@contextmanager
def updating(folder: Path) -> Iterator[Ledger]:
    """Reads the file afresh, and replaces it in one step. As in git, the new copy is also the lock."""
    path = (project_folder(folder) / PROPOSALS_FILE).resolve()
    lock = path.with_name(path.name + ".lock")
    copy = _create(lock)
    try:
        with copy:
            ledger = Ledger(folder)
            yield ledger
            if (text := ledger.new_text()) is not None:
                is_windows = path.exists() and b"\r\n" in path.read_bytes()
                copy.write((text.replace("\n", "\r\n") if is_windows else text).encode())
                copy.flush()
                os.fsync(copy.fileno())
        if text is not None and path.exists():
            shutil.copymode(path, lock)
    except BaseException:
        lock.unlink()
        raise
    if text is None:
        lock.unlink()
    else:
        lock.replace(path)


def _create(lock: Path) -> IO[bytes]:
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            return lock.open("xb")
        time.sleep(0.05)
    raise UserError("another rasa-nlg is writing the proposals. If none is running, delete this file.", lock)
