"""Reads and checks nlg.yml."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..acts import DialogueAct, parse_act, value_key
from ..errors import Place, UserError
from ..language.codes import language_code
from ..language.formats import base_language
from ..language.style import Style
from .corpus_writer import CorpusWriter, parse_mapping, read_writer
from .slot_settings import (
    ByLanguage,
    Channel,
    Plurals,
    SlotSettings,
    read_channel,
    read_flag,
    read_plurals,
    read_slot,
)
from .translations import PRO_LANGUAGE_SLOT
from .written_examples import WrittenExample, read_example, reject_unknown_keys, slots_named_in
from .yaml_file import Mapping, read_yaml

SETTINGS_FILE = "nlg.yml"


@dataclass(frozen=True)
class Entry:
    """What nlg.yml says of one response."""

    place: Place
    act: DialogueAct | None = None
    examples: tuple[WrittenExample, ...] = ()
    otherwises: tuple[WrittenExample, ...] = ()
    """One for each language."""
    verbatim: bool = False
    never: tuple[str, ...] = ()
    always: tuple[WrittenExample, ...] = ()
    must_say: tuple[str, ...] = ()
    joins: bool = True
    slots: frozenset[str] = frozenset()
    """The names that entity mark-up may use."""
    writer: CorpusWriter | None = None

    @property
    def otherwise(self) -> WrittenExample | None:
        return self.otherwises[0] if self.otherwises else None

    @property
    def composes(self) -> bool:
        return bool(self.examples or self.act or self.always or self.must_say)


@dataclass(frozen=True)
class Settings:
    style: Style
    """The bot's own. As it is read, it has only the language."""
    entries: dict[str, Entry] = field(default_factory=dict)
    slots: dict[str, SlotSettings] = field(default_factory=dict)
    plurals: ByLanguage[Plurals] = field(default_factory=dict)
    unset: dict[str, frozenset[str]] = field(default_factory=dict)
    """By slot, the keys of the values that mean "not set"."""
    from_arguments: frozenset[str] = frozenset()
    never: tuple[str, ...] = ()
    language_slot: str | None = None
    channels: dict[str, Channel] = field(default_factory=dict)

    @cached_property
    def language(self) -> str:
        return language_code(self.style.language) or self.style.language

    @cached_property
    def for_items(self) -> frozenset[str]:
        return _named_by_each(self.slots)

    def is_own(self, language: str) -> bool:
        return language in (self.language, base_language(self.language))

    def never_for(self, entry: Entry | None) -> tuple[str, ...]:
        return self.never + (entry.never if entry else ())


def read_settings(
    folder: Path, responses: Collection[str], language: str, slots_of: Callable[[str], frozenset[str]]
) -> Settings:
    """`slots_of` gives the slots that the domain has for a response."""
    path = folder / SETTINGS_FILE
    if not path.exists():
        if (other := path.with_suffix(".yaml")).exists():
            raise UserError(f"rename this file to {SETTINGS_FILE}.", other)
        return Settings(Style(language))
    document = read_yaml(path, expand_variables=False)
    reject_unknown_keys(
        document, ("nlg", "slots", "plurals", "never", "language_slot", "channels", "version")
    )
    listed, channels, entries = (document.section(key) for key in ("slots", "channels", "nlg"))
    slots = {str(name): listed.section(name) for name in listed}
    values = {str(name): read_slot(listed.section(name), listed.at(name), language) for name in listed}
    # A response that only words the items of a list needs no place in the domain.
    reject_unknown_keys(entries, dict.fromkeys([*responses, *_named_by_each(values)]), "response")
    read = {
        name: _entry(entries.section(name), entries.at(name), slots_of(name).union(slots)) for name in entries
    }
    has_languages = any(each.language for entry in read.values() for each in entry.examples)
    return Settings(
        style=Style(language),
        entries=read,
        slots=values,
        plurals=read_plurals(document.section("plurals"), language),
        unset={
            name: frozenset(map(value_key, texts))
            for name, fields in slots.items()
            if (texts := _texts(fields, "unset"))
        },
        from_arguments=frozenset(name for name, fields in slots.items() if "from" in fields),
        never=_texts(document, "never"),
        language_slot=_language_slot(document, slots_of(""))
        or (PRO_LANGUAGE_SLOT if has_languages else None),
        channels={str(name): read_channel(channels.section(name)) for name in channels},
    )


def _named_by_each(slots: dict[str, SlotSettings]) -> frozenset[str]:
    return frozenset(
        each.text for own in slots.values() for each in own.each.values() if each.names_a_response
    )


def _language_slot(document: Mapping, slots: frozenset[str]) -> str | None:
    if document.get("language_slot") is None:
        return None
    named = Mapping(document.at("language_slot"))
    named[name := str(document["language_slot"])] = None
    reject_unknown_keys(named, sorted(slots | {PRO_LANGUAGE_SLOT}), "slot")
    return name


def _texts(fields: Mapping, key: str) -> tuple[str, ...]:
    """A list of texts, where a single one may stand without brackets."""
    entries = fields[key] if isinstance(fields.get(key), list) else [fields.get(key)]
    if any(isinstance(entry, list | dict) for entry in entries):
        raise UserError(f"'{key}' takes a list of words, like [one, two].", fields.at(key))
    return tuple(str(entry) for entry in entries if entry is not None)


def _entry(fields: Mapping, place: Place, slots: frozenset[str]) -> Entry:
    reject_unknown_keys(
        fields, ("act", "examples", "always", "must_say", "join", "otherwise", "verbatim", "never", "model")
    )
    try:
        act = (
            (parse_mapping if "model" in fields else parse_act)(str(fields["act"]))
            if "act" in fields
            else None
        )
    except UserError as error:
        raise UserError(str(error), fields.at("act")) from None
    written = fields.entries("examples")
    slots = slots.union((item.slot for item in act or ()), *(slots_named_in(each) for each, _ in written))
    writer = read_writer(fields, act, slots) if "model" in fields else None
    act = None if writer else act
    entry = Entry(
        place=place,
        act=act,
        examples=tuple(read_example(*each, slots) for each in written),
        otherwises=_sentences(fields, "otherwise"),
        verbatim=read_flag(fields, "verbatim", False),
        never=_texts(fields, "never"),
        always=_sentences(fields, "always"),
        must_say=_texts(fields, "must_say"),
        joins=read_flag(fields, "join", True),
        slots=slots,
        writer=writer,
    )
    if len({each.language for each in entry.otherwises}) < len(entry.otherwises):
        raise UserError("give one 'otherwise' for each language.", fields.at("otherwise"))
    if entry.verbatim and (entry.always or entry.must_say or writer):
        raise UserError(
            "a verbatim response is sent untouched. Remove 'verbatim', or 'always', 'must_say' and 'model'.",
            place,
        )
    if act and not entry.verbatim:
        _check_against_act(act, entry.examples + entry.always)
    return entry


def _sentences(fields: Mapping, key: str) -> tuple[WrittenExample, ...]:
    """A single one may stand without brackets."""
    is_single = not isinstance(given := fields.get(key), list | None) or (
        key == "otherwise" and key in fields and not given
    )
    sentences = []
    for text, place in [(given, fields.at(key))] if is_single else fields.entries(key):
        if isinstance(text, Mapping) and "text" in text:
            reject_unknown_keys(text, ("text", "language"))
        elif isinstance(text, dict):
            raise UserError('expected a sentence in quotes, like "{name} is open."', place)
        sentences.append(read_example(text, place))
    return tuple(sentences)


def _check_against_act(act: DialogueAct, examples: Iterable[WrittenExample]) -> None:
    declared = {item.slot for item in act}
    for example in examples:
        for slot in example.slots:
            if slot not in declared:
                raise UserError(
                    f"'{slot}' is not in this response's 'act', {act}. Add it, or fix its spelling.",
                    example.place,
                )
