"""Candidates that need no search: those stored with the model, and those of the latest acts.

A key is an encoded act, in which all values that the model does not know fall together, and a candidate
has gaps for its values. So nothing that a user said is kept.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence

import msgspec

from ..text.wording import Wording
from .candidate import Candidate
from .encoding import EncodedAct

Key = tuple[str | None, EncodedAct]
"""With the key of the lattice that the act keeps to, if any."""
_Row = tuple[tuple[str, ...], tuple[str, ...], float, str | None]
_LATEST = 4096


def _name(key: Key) -> str:
    return msgspec.json.encode(key).decode()


def pack_candidates(written: Mapping[Key, Sequence[Candidate]]) -> bytes:
    return msgspec.json.encode(
        {
            _name(key): [(c.wording.literals, c.wording.slots, c.score, c.rejected) for c in candidates]
            for key, candidates in written.items()
        }
    )


class Cache:
    def __init__(self, packed: bytes | None) -> None:
        self._stored = msgspec.json.decode(packed or b"{}", type=dict[str, msgspec.Raw])
        self._latest: OrderedDict[Key, Sequence[Candidate]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Sequence[Candidate] | None:
        with self._lock:
            if (candidates := self._latest.get(key)) is not None:
                self._latest.move_to_end(key)
                return candidates
        if (stored := self._stored.get(_name(key))) is None:
            return None
        rows = msgspec.json.decode(stored, type=list[_Row])
        return self.put(key, [Candidate(Wording(*row[:2]), *row[2:]) for row in rows])

    def put(self, key: Key, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        with self._lock:
            self._latest[key] = candidates
            if len(self._latest) > _LATEST:
                self._latest.popitem(last=False)
        return candidates
