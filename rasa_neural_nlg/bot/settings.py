"""Reads and checks nlg.yml."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from ..acts import DialogueAct, parse_act, value_key
from ..errors import Place, UserError
from ..text.style import SlotStyle, Style
from ..text.wording import Wording
from .written_examples import WrittenExample, read_example, read_wording, reject_unknown_keys
from .yaml_file import Mapping, read_yaml

SETTINGS_FILE = "nlg.yml"
_FORMATS = ("number", "money", "date", "time")
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


@dataclass(frozen=True)
class Entry:
    """What nlg.yml says of one response."""

    place: Place
    act: DialogueAct | None = None
    examples: tuple[WrittenExample, ...] = ()
    otherwise: Wording | None = None
    verbatim: bool = False
    never: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    style: Style
    entries: dict[str, Entry] = field(default_factory=dict)
    unset: dict[str, frozenset[str]] = field(default_factory=dict)
    """By slot, the keys of the values that mean "not set"."""
    from_arguments: frozenset[str] = frozenset()
    never: tuple[str, ...] = ()


def read_settings(folder: Path, responses: Collection[str], language: str) -> Settings:
    path = folder / SETTINGS_FILE
    if not path.exists():
        if (other := path.with_suffix(".yaml")).exists():
            raise UserError(f"rename this file to {SETTINGS_FILE}.", other)
        return Settings(Style(language))
    document = read_yaml(path, expand_variables=False)
    reject_unknown_keys(document, ("nlg", "slots", "plurals", "never", "version"))
    entries = document.section("nlg")
    reject_unknown_keys(entries, responses, "response")
    slots = {str(name): document["slots"].section(name) for name in document.section("slots")}
    styles = {name: _slot_style(fields) for name, fields in slots.items()}
    return Settings(
        style=Style(language, styles, _plurals(document.section("plurals"))),
        entries={name: _entry(entries.section(name), entries.at(name)) for name in entries},
        unset={name: frozenset(map(value_key, _texts(fields, "unset"))) for name, fields in slots.items()},
        from_arguments=frozenset(name for name, fields in slots.items() if "from" in fields),
        never=_texts(document, "never"),
    )


def _texts(fields: Mapping, key: str) -> tuple[str, ...]:
    """A list of texts, where a single one may stand without brackets."""
    entries = fields[key] if isinstance(fields.get(key), list) else [fields.get(key)]
    if any(isinstance(entry, list | dict) for entry in entries):
        raise UserError(f"'{key}' takes a list of words, like [one, two].", fields.at(key))
    return tuple(str(entry) for entry in entries if entry is not None)


def _entry(fields: Mapping, place: Place) -> Entry:
    reject_unknown_keys(fields, ("act", "examples", "otherwise", "verbatim", "never"))
    verbatim = value_key(fields.get("verbatim", False))
    if verbatim not in ("true", "false"):
        raise UserError("'verbatim' is true or false.", fields.at("verbatim"))
    try:
        act = parse_act(str(fields["act"])) if "act" in fields else None
    except UserError as error:
        raise UserError(str(error), fields.at("act")) from None
    return Entry(
        place=place,
        act=act,
        examples=tuple(read_example(*entry) for entry in fields.entries("examples")),
        otherwise=read_wording(fields["otherwise"], fields.at("otherwise"))
        if "otherwise" in fields
        else None,
        verbatim=verbatim == "true",
        never=_texts(fields, "never"),
    )


def _slot_style(fields: Mapping) -> SlotStyle:
    reject_unknown_keys(fields, ("format", "currency", "labels", "unset", "from"))
    if fields.get("from", "arguments") != "arguments":
        raise UserError("the only choice is 'from: arguments'.", fields.at("from"))
    if fields.get("format", _FORMATS[0]) not in _FORMATS:
        raise UserError(f"'format' is one of: {', '.join(_FORMATS)}.", fields.at("format"))
    if (fields.get("format") == "money") != ("currency" in fields):
        raise UserError("'format: money' and a 'currency', such as EUR, go together.", fields.place)
    return SlotStyle(
        format=fields.get("format"),
        currency=str(fields["currency"]).upper() if "currency" in fields else None,
        labels={value_key(value): str(label) for value, label in fields.section("labels").items()},
    )


def _plurals(section: Mapping) -> dict[str, str | dict[str, str]]:
    plurals: dict[str, str | dict[str, str]] = {}
    for word, forms in section.items():
        if isinstance(forms, Mapping):
            reject_unknown_keys(forms, _PLURAL_CATEGORIES, "plural category")
            plurals[str(word)] = {category: str(form) for category, form in forms.items()}
        elif isinstance(forms, str):
            plurals[str(word)] = forms
        else:
            raise UserError(f"give the plural of '{word}', or its forms by category.", section.at(word))
    return plurals
