"""Candidates that need no search: those stored with the model, and those of the latest acts.

A key is an encoded act, in which all values that the model does not know fall together, and a candidate
has gaps for its values. So nothing that a user said is kept.
"""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Mapping, Sequence

import msgspec

from ..compose.fits import RuledOut
from ..language.wording import Wording
from .candidate import Candidate
from .encoding import EncodedAct

Key = tuple[str | None, EncodedAct]
"""With the key of the script that the act keeps to, if any."""
NarrowedKey = tuple[str, EncodedAct, RuledOut]
"""For an act whose values rule some alternatives out. None of these is stored."""
_Row = tuple[tuple[str, ...], tuple[str, ...], float, str | None]
_LATEST = 4096


def _name(act: EncodedAct) -> str:
    return msgspec.json.encode(act).decode()


def pack_candidates(written: Mapping[Key, Sequence[Candidate]]) -> bytes:
    """Each script's are compressed on their own, so that a reply unpacks only those of its response."""
    by_script: dict[str, dict[str, list[_Row]]] = {}
    for (script, act), candidates in written.items():
        rows = [(each.wording.literals, each.wording.slots, each.score, each.rejected) for each in candidates]
        by_script.setdefault(script or "", {})[_name(act)] = rows
    return msgspec.json.encode(
        {key: zlib.compress(msgspec.json.encode(acts)) for key, acts in by_script.items()}
    )


class Cache:
    def __init__(self, packed: bytes | None) -> None:
        self._packed = msgspec.json.decode(packed or b"{}", type=dict[str, msgspec.Raw])
        self._unpacked: dict[str, dict[str, msgspec.Raw]] = {}
        self._latest: OrderedDict[Key | NarrowedKey, Sequence[Candidate]] = OrderedDict()
        self._lock = threading.Lock()

    def _stored(self, script: str) -> dict[str, msgspec.Raw]:
        if script in self._packed and script not in self._unpacked:
            acts = zlib.decompress(msgspec.json.decode(self._packed[script], type=bytes))
            self._unpacked[script] = msgspec.json.decode(acts, type=dict[str, msgspec.Raw])
        return self._unpacked.get(script, {})

    def get(self, key: Key | NarrowedKey) -> Sequence[Candidate] | None:
        with self._lock:
            if (candidates := self._latest.get(key)) is not None:
                self._latest.move_to_end(key)
                return candidates
        if len(key) > 2 or (stored := self._stored(key[0] or "").get(_name(key[1]))) is None:
            return None
        rows = msgspec.json.decode(stored, type=list[_Row])
        return self.put(key, [Candidate(Wording(*row[:2]), *row[2:]) for row in rows])

    def put(self, key: Key | NarrowedKey, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        with self._lock:
            self._latest[key] = candidates
            if len(self._latest) > _LATEST:
                self._latest.popitem(last=False)
        return candidates
