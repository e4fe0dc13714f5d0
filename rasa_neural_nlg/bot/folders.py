"""Lists a folder's files, through symbolic links as Rasa does."""

import os
from collections.abc import Iterator
from pathlib import Path

# A running server lists its project's folders several times a second, and these can be huge.
_TOOLS_FOLDERS = frozenset({".git", ".rasa", "__pycache__", "node_modules"})


def files_under(folder: Path, ending: str | tuple[str, ...] = "") -> Iterator[Path]:
    """A folder's own files come before those of its subfolders. No folder is entered twice."""
    entered: set[str] = set()
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in entered or (entered and "pyvenv.cfg" in names):
            subfolders.clear()
            continue
        entered.add(real)
        subfolders[:] = sorted(set(subfolders) - _TOOLS_FOLDERS)
        yield from filter(Path.is_file, (Path(parent, n) for n in sorted(names) if n.endswith(ending)))
