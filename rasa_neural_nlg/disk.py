"""Writing files where the disk may be full."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """An OSError inside is given this path. That of a failed write has none, or a temporary file's."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def replace_file(path: Path, content: bytes) -> None:
    """Where it fails, what was at `path` stays whole."""
    with naming(path):
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(content)
            return
        target = path.resolve()  # a link stays a link
        staged = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            with staged.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, staged)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            staged.replace(target)
        finally:
            staged.unlink(missing_ok=True)
