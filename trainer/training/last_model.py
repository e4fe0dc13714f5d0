"""After a few edits to a large bot, its last network stays, and a second one learns the edited responses."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from rasa_neural_nlg.bot.scripts import Script
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.encoding import Codec
from rasa_neural_nlg.generator.folder import EDITS, ENCODER, STEP, WEIGHTS, Learned, Spec, read_folder
from rasa_neural_nlg.language.tokens import WORD, folded

_FEWEST_SCRIPTS, _MOST_EDITED = 30, 0.2
"""A smaller bot, or one with a larger share of edits, gains little, and so is trained anew."""


@dataclass(frozen=True)
class LastModel:
    spec: Spec
    parts: Mapping[str, bytes]
    kept: dict[str, Learned]
    edited: frozenset[str]
    """The scripts that have changed since the first network was trained."""

    @classmethod
    def worth_keeping(
        cls, folder: Path, now: Mapping[Script, Learned], arch: str, seed: int
    ) -> "LastModel | None":
        try:
            spec, parts = read_folder(folder, also=[WEIGHTS])
        except UserError:
            return None
        kept = {script.key: each for script, each in now.items() if spec.scripts.get(script.key) == each}
        edited = frozenset(script.key for script in now) - kept.keys()
        is_alike = (spec.training.get("arch"), spec.training.get("seed")) == (arch, seed) and not spec.rules
        is_worth_it = len(now) >= _FEWEST_SCRIPTS and len(edited) <= _MOST_EDITED * len(now)
        return cls(spec, parts, kept, edited) if is_alike and is_worth_it else None

    def joined(self, edits: Spec, network: Mapping[str, bytes]) -> tuple[Spec, dict[str, bytes]]:
        scripts = self.kept | {
            key: structs.replace(each, is_edit=True) for key, each in edits.scripts.items()
        }
        spec = structs.replace(
            self.spec,
            codec=self._without_removed_words(),
            scripts=scripts,
            language=edits.language,
            choices=edits.choices,
            edits_codec=edits.codec if network else None,
        )
        first = {part: self.parts[part] for part in (ENCODER, STEP, WEIGHTS)}
        return spec, first | {EDITS + part: content for part, content in network.items()}

    def _without_removed_words(self) -> Codec:
        """An author may have taken a word out because it is private."""
        codec = self.spec.codec
        gone = _words(each for key, each in self.spec.scripts.items() if key not in self.kept)
        gone -= _words(self.kept.values()) if gone else set()

        def is_gone(text: str) -> bool:
            return not gone.isdisjoint(WORD.findall(folded(text)))

        tokens = (
            f"<removed {at}>" if "{" not in token and token[0] != "<" and is_gone(token) else token
            for at, token in enumerate(codec.tokens)
        )
        known = {
            slot: frozenset(key for key in keys if not is_gone(key)) for slot, keys in codec.known.items()
        }
        return structs.replace(codec, tokens=tuple(tokens), known=known)


def _words(scripts: Iterable[Learned]) -> set[str]:
    """In the JSON of their material, where a line's end is written as \\\\n."""
    texts = (zlib.decompress(each.material).decode().replace("\\n", " ") for each in scripts)
    return set(WORD.findall(folded(" ".join(texts))))
