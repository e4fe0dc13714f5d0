"""The candidates of the latest searches.

A key is an encoded act, in which all values that the model does not know fall together, and a candidate
has gaps for its values. So nothing that a user said is kept.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from .candidate import Candidate
from .encoding import EncodedAct

Key = tuple[str | None, EncodedAct]
"""With the key of the script that the act keeps to, if any."""
_LATEST = 4096


class Cache:
    def __init__(self) -> None:
        self._latest: OrderedDict[Key, Sequence[Candidate]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Sequence[Candidate] | None:
        with self._lock:
            if (candidates := self._latest.get(key)) is not None:
                self._latest.move_to_end(key)
            return candidates

    def put(self, key: Key, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        with self._lock:
            self._latest[key] = candidates
            if len(self._latest) > _LATEST:
                self._latest.popitem(last=False)
        return candidates
