"""Reads the domain of a trained Rasa model. Rasa Pro's built-in responses exist nowhere else."""

import json
import zlib
from pathlib import Path
from typing import Any

from ..errors import Place, UserError
from .domain import Domain, merge_domain
from .yaml_file import Mapping, Sequence

_MAX_METADATA_BYTES = 64 * 2**20
_FIX = "Give a .tar.gz from `rasa train` (Rasa 3 or Pro), or the project's folder."


def is_archive(source: Path) -> bool:
    return source.name.endswith(".tar.gz") and not source.is_dir()


def project_folder(source: Path) -> Path:
    """Where nlg.yml and models/nlg are: for an archive, the project whose `models` holds it, or beside it."""
    if not is_archive(source):
        return source
    folder = source.absolute().parent
    return folder.parent if folder.name == "models" else folder


def read_archive(path: Path) -> tuple[Domain, str]:
    """The domain and the language. Nothing is unpacked to disk."""
    import tarfile  # here and below, since most projects are folders

    try:
        metadata = _with_places(json.loads(_metadata(path)), Place(path))
    except FileNotFoundError:
        raise UserError(f"no such file. {_FIX}", path) from None
    except (tarfile.TarError, EOFError, zlib.error, ValueError):
        raise UserError(f"this archive is damaged. {_FIX}", path) from None
    if not (isinstance(metadata, Mapping) and isinstance(metadata.get("domain"), Mapping)):
        raise UserError(f"this archive holds no domain. {_FIX}", path)
    return merge_domain([metadata["domain"]]), str(metadata.get("language") or "en")


def _metadata(path: Path) -> bytes:
    import tarfile

    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            is_wanted = member.name.lstrip("./") == "metadata.json" and member.isfile()
            if is_wanted and (file := archive.extractfile(member)):
                return file.read(_MAX_METADATA_BYTES)
    return b"null"


def _with_places(part: Any, place: Place) -> Any:
    if isinstance(part, dict):
        mapping = Mapping(place)
        mapping.update({key: _with_places(value, place) for key, value in part.items()})
        return mapping
    if isinstance(part, list):
        sequence = Sequence(_with_places(entry, place) for entry in part)
        sequence.places = [place] * len(part)
        return sequence
    return part
