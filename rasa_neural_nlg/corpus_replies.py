"""Replies that a corpus's model writes, for the responses that name one with `model:`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from .acts import DialogueAct, Item, Value, value_key
from .bot.corpus_writer import CorpusWriter, slot_in
from .bot.project import Bot, Response
from .bot.variations import Variation
from .errors import UserError
from .fallback import with_always
from .generator.choices import Choices
from .generator.folder import MANIFEST, graphs_in, read_folder
from .generator.generator import Generator, NotReady
from .generator.meaning import Reading, word_of
from .generator.rules import SlotRules
from .generator.unseen import Splitter
from .language.tokens import tokenize
from .language.wording import Wording
from .offers import Refuses
from .plan import Option, Plan, Reason

MAX_VALUE_LENGTH = 10_000
"""With a longer value, the model is not asked."""
_TRIED = 3
"""Of the best sentences. Those behind the first differ by a word or two, and seldom for the better."""
_REWARD = 2.0
"""For a paper's model, whose own search is not held to the act."""


class CorpusModel:
    def __init__(self, folder: Path) -> None:
        spec, parts = read_folder(folder)
        if spec.rules is None:
            raise UserError("this is a bot's model. 'model' takes one that was trained on a corpus.", folder)
        if not spec.decoding.constrained:
            checked = structs.replace(spec.decoding, constrained=True, reward=_REWARD)
            spec = structs.replace(spec, decoding=checked)
        assert spec.rules
        self.rules: SlotRules = spec.rules
        self._splitter, self._generator = Splitter(spec, self.rules), Generator(spec, graphs_in(parts))
        self._known = spec.codec.known
        self.pairs = frozenset(spec.codec.pairs)

    def wordings(self, act: DialogueAct, wait: bool) -> list[Wording]:
        """Best first. There are none unless the network and the meaning check know all of the act."""
        (part, *others), rules = self._splitter.split(act), self.rules
        if others or part.extra or part.opening or any(map(self._is_new_in_words, act.named().values())):
            return []
        unchecked = set() if part.script else rules.unchecked(part.act) - rules.constant
        doubted = [
            item for item in part.act.named().values() if item.slot in unchecked and not rules.is_copied(item)
        ]
        candidates = self._generator.candidates(part.act, part.script, wait=wait)
        passed = (each.wording for each in candidates if not each.rejected)
        return [each for each in passed if not doubted or self._says(each, doubted)]

    def _says(self, wording: Wording, items: Sequence[Item]) -> bool:
        """For values that the search cannot insist on: whether each has some sign, and no other value has."""
        words, reading, read = [*map(word_of, tokenize(wording)), "."], Reading(), set[tuple[str, str]]()
        for word in words:
            reading, closed = self.rules.reader.advance(reading, word)
            read.update((phrase.slot, phrase.value) for phrase in closed)
        claims = {(item.slot, value_key(item.value)) for item in items}
        has_signs = all(
            (slot, key) in read
            or f" {key} " in f" {' '.join(words)} "
            or not self.rules.hints.get(slot, {})
            .get(key, self.rules.names.get(slot, frozenset()))
            .isdisjoint(words)
            for slot, key in claims
        )
        return has_signs and all(claim in claims for claim in read if claim[0] in dict(claims))

    def _is_new_in_words(self, item: Item) -> bool:
        """A slot that the corpus only says in words has no sentence that could copy a new value."""
        keys = self._known.get(item.slot, frozenset()) - {"dontcare", "none"}
        return (
            bool(keys)
            and self.rules.is_copied(item)
            and not any(self.rules.copies(item.slot, k) for k in keys)
        )


@lru_cache(maxsize=8)
def _loaded(folder: Path, manifest: bytes) -> CorpusModel:
    """By its manifest, so that an edit to the bot does not read the model again."""
    return CorpusModel(folder)


def load_corpus_models(bot: Bot) -> dict[Path, CorpusModel]:
    models = {}
    for response in bot.responses.values():
        if not (writer := response.entry and response.entry.writer):
            continue
        if not (response.variations or response.scripts):
            problem = f"{response.name} needs wording of its own, for what the model cannot say"
            raise UserError(f"{problem}. Give it a variation or an example.", writer.place)
        if not (manifest := writer.folder / MANIFEST).is_file():
            fix = "Build one with 'rasa-nlg train CORPUS --out FOLDER'."
            raise UserError(f"there is no model in {writer.folder}. {fix}", writer.place)
        model = models[writer.folder] = _loaded(writer.folder, manifest.read_bytes())
        for item in (each for each in writer.act if each[:2] not in model.pairs):
            known = ", ".join(f"{kind}({slot})" for kind, slot in sorted(model.pairs) if "#" not in slot)
            raise UserError(f"this model never saw {item.kind}({item.slot}). It knows {known}.", writer.place)
    return models


def corpus_plan(
    model: CorpusModel,
    writer: CorpusWriter,
    response: Response,
    variations: Sequence[Variation],
    values: Mapping[str, object],
    wait: bool,
    refuses: Refuses | None,
    choices: Choices,
) -> Plan:
    """It has no options where the response's own wording must do."""
    items = writer.items_for(values)
    if items[:1] != list(writer.act.items[:1]):  # the first slot is what the sentence is about
        return Plan(values, (), Reason.REQUIRED_UNSET)
    unsaid = tuple(
        sorted(s for s in response.said.difference(writer.slots) if values.get(s) not in (None, "", []))
    )
    if response.entry and not set(response.entry.must_say).isdisjoint(unsaid):
        return Plan(values, (), Reason.NO_CANDIDATE)
    act = DialogueAct(tuple(item._replace(value=_value(item, response, values)) for item in items))
    if _has_long_value(act):
        return Plan(values, (), Reason.LONG_VALUE)
    # A value that the bot says in words, as it may "dontcare", is not for the model to copy.
    worded = ((slot_in(item), value_key(values.get(slot_in(item) or ""))) for item in items)
    if any(
        claim in response.writing.worded and model.rules.is_copied(item)
        for claim, item in zip(worded, act, strict=True)
    ):
        return Plan(values, (), Reason.NO_CANDIDATE)
    try:
        written = model.wordings(act, wait)
    except NotReady:
        return Plan(values, (), Reason.BUSY)
    own = DialogueAct(tuple(items)).named()
    for wording in (_in_bots_names(each, own) for each in written[:_TRIED]):
        whole = with_always(response, wording, values, choices)
        if not (
            response.forbidden_in(wording, values, response.writing.style) or (refuses and refuses(whole))
        ):
            return Plan(values, [Option(whole, variations)], None, act, unsaid=unsaid)
    return Plan(values, (), Reason.NO_CANDIDATE, act)


def _value(item: Item, response: Response, values: Mapping[str, object]) -> Value:
    """A label can turn the bot's value into the corpus's."""
    if not (slot := slot_in(item)):
        return item.value
    value, own = values[slot], response.writing.style.slots.get(slot)
    if own and (label := own.labels.get(value_key(value))):
        return label
    return (
        tuple(map(str, value))
        if isinstance(value, list)
        else value
        if isinstance(value, str)
        else value_key(value)
    )


def _in_bots_names(wording: Wording, items: Mapping[str, Item]) -> Wording:
    parts = [Wording.plain(wording.literals[0])]
    for name, after in zip(wording.slots, wording.literals[1:], strict=True):
        slot = slot_in(items[name])
        parts.append(Wording(("", after), (slot,)) if slot else Wording.plain(f"{items[name].value}{after}"))
    return Wording.join(parts)


def _has_long_value(act: DialogueAct) -> bool:
    for _, _, value in act.items:
        length = sum(map(len, value)) + len(value) if isinstance(value, tuple) else len(value or "")
        if length > MAX_VALUE_LENGTH:
            return True
    return False
