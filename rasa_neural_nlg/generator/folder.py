"""The model folder: its format, and reading and replacing it whole.

Each part is named after its checksum, and one small manifest lists them. Replacing the manifest is
therefore the single, atomic step from one model to the next.
"""

import hashlib
import os
import re
import tempfile
import zlib
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..acts import DialogueAct
from ..compose.composer import Composer
from ..compose.marks import Claim
from ..compose.material import Material
from ..disk import naming
from ..errors import UserError
from .choices import UNTRAINED, Choices
from .decoding import Decoding
from .encoding import Codec
from .lattice import Lattice, Paths
from .rules import SlotRules

FORMAT = 3
"""Formats 1 and 2 hold lattices in place of material. The candidates that they store go unread."""
MANIFEST = "nlg-model.json"
SPEC, ENCODER, STEP, WEIGHTS = "spec.json", "encoder.onnx", "step.onnx", "weights.safetensors"
EDITS = "edits_"
"""Begins the names of a second network's parts, for responses edited after the first was trained."""
_OWN_FILE = re.compile(
    r"(edits_)?(spec|encoder|step|weights|candidates)-[0-9a-f]{16}\.(json|onnx|safetensors)|\.nlg-writing-.*"
)
_RETRAIN = "Run 'rasa-nlg train' again."


class Graphs(NamedTuple):
    encoder: bytes
    step: bytes


def graphs_in(parts: Mapping[str, bytes], prefix: str = "") -> Graphs | None:
    return Graphs(parts[prefix + ENCODER], parts[prefix + STEP]) if prefix + ENCODER in parts else None


def pack(material: Material) -> bytes:
    """Compressed, so that a large bot's spec stays small and is quick to open."""
    return zlib.compress(msgspec.json.encode(material, order="deterministic"))


class Learned(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    """One script of a bot, or one act type of a small corpus. It is left packed until it is needed."""

    pairs: frozenset[tuple[str, str]]
    """The (act type, slot) pairs that its acts may have."""
    material: bytes = b""
    fingerprint: str = ""
    composes: bool = True
    """False where each reply is one of the author's own texts, all of them good."""
    usage: tuple[tuple[tuple[Claim, ...], int], ...] = ()
    """How often stories and conversations reach each combination. It holds only the author's values."""
    packed_lattice: msgspec.Raw = msgspec.field(name="lattice", default=msgspec.Raw())
    """What formats 1 and 2 have in place of the material."""
    is_edit: bool = False
    """Whether the second network ranks it."""

    @cached_property
    def composer(self) -> Composer:
        return Composer(msgspec.json.decode(zlib.decompress(self.material), type=Material))

    @cached_property
    def lattice(self) -> Lattice:
        found = msgspec.json.decode(self.packed_lattice, type=Lattice | bytes)
        return (
            msgspec.json.decode(zlib.decompress(found), type=Lattice) if isinstance(found, bytes) else found
        )

    def unsaid(self, act: DialogueAct) -> Collection[str] | None:
        """The slots that the fullest reply leaves out. None if there is no reply."""
        if not self.material:
            return () if Paths(self.lattice, act).exist else None
        allowed = self.composer.allowed(act)
        return allowed.unsaid if allowed.costs else None


class Spec(msgspec.Struct, frozen=True):
    """All of a model but its network."""

    codec: Codec
    decoding: Decoding
    scripts: dict[str, Learned] = {}
    rules: SlotRules | None = None
    """None for a bot."""
    spare: tuple[str, ...] = ()
    """A corpus's words for a slot that it never showed, around the placeholders `slot` and `value`."""
    language: str = "en"
    training: dict[str, str | int | float | bool | None] = {}
    """The architecture and its settings, to go with the weights."""
    choices: Choices = UNTRAINED
    edits_codec: Codec | None = None
    runs: tuple[tuple[int, ...], ...] = ()
    """Each token of a thin corpus with the two before it. The search keeps to these where it can."""


class _Manifest(msgspec.Struct):
    format: int
    files: dict[str, str] = {}


def _stored_name(part: str, content: bytes) -> str:
    return part.replace(".", f"-{hashlib.sha256(content).hexdigest()[:16]}.")


def holds_model(folder: Path) -> bool:
    """An empty folder, such as a new volume, holds none yet. One with only some parts holds a damaged one."""
    return any(path.is_file() for path in folder.glob("[!.]*"))


def read_folder(folder: Path, also: Collection[str] = ()) -> tuple[Spec, dict[str, bytes]]:
    """The spec, and the other parts that serving needs."""
    path = folder / MANIFEST
    if not path.is_file():
        problem = "this is not a model folder" if folder.exists() else "no such model folder"
        raise UserError(f"{problem}. Build one with 'rasa-nlg train'.", folder)
    listing = path.read_bytes()
    try:
        manifest = msgspec.json.decode(listing, type=_Manifest)
        if manifest.format not in range(1, FORMAT + 1):
            raise UserError(f"model format {manifest.format} is unknown. Upgrade rasa-neural-nlg.", path)
        parts = {}
        needed = [SPEC, ENCODER, STEP, *also] if len(manifest.files) > 1 else [SPEC, *also]
        needed += [EDITS + ENCODER, EDITS + STEP] * (EDITS + ENCODER in manifest.files)
        for part in needed:
            file = folder / manifest.files[part]
            parts[part] = file.read_bytes() if file.is_file() else b""
            if _stored_name(part, parts[part]) != file.name:
                if path.read_bytes() != listing:  # replaced while it was being read
                    return read_folder(folder, also)
                raise UserError(f"this part of the model is damaged or missing. {_RETRAIN}", file)
        return msgspec.json.decode(parts.pop(SPEC), type=Spec), parts
    except (msgspec.DecodeError, UnicodeDecodeError, KeyError):
        raise UserError(f"the model is damaged. {_RETRAIN}", path) from None


def check_writable(folder: Path) -> None:
    """Refuses a folder that holds anything but a model."""
    is_own = (folder / MANIFEST).is_file() or (
        folder.is_dir() and all(_OWN_FILE.fullmatch(file.name) for file in folder.iterdir())
    )
    if folder.exists() and not is_own:
        raise UserError(
            "this exists and is not a model folder. Name a new or empty folder with --out.", folder
        )
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UserError("cannot write a model here. Name another folder with --out.", nearest)


def write_folder(folder: Path, spec: Spec, network: Mapping[str, bytes]) -> None:
    check_writable(folder)
    parts = {SPEC: msgspec.json.encode(spec, order="deterministic"), **network}
    manifest = _Manifest(FORMAT, {part: _stored_name(part, content) for part, content in parts.items()})
    folder.parent.mkdir(parents=True, exist_ok=True)
    is_new = not folder.exists()
    with (
        naming(folder),
        tempfile.TemporaryDirectory(
            prefix=".nlg-writing-", dir=folder.parent if is_new else folder
        ) as scratch,
    ):
        staged = Path(scratch, "model")
        staged.mkdir()
        files = {manifest.files[part]: content for part, content in parts.items()}
        files[MANIFEST] = msgspec.json.format(msgspec.json.encode(manifest))
        for name, content in files.items():
            with (staged / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if is_new:
            staged.rename(folder)
            return
        for name in files:  # the manifest comes last
            (staged / name).replace(folder / name)
    for old in folder.iterdir():
        if old.name not in files and old.is_file() and _OWN_FILE.fullmatch(old.name):
            old.unlink(missing_ok=True)
