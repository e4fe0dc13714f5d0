"""Reads and checks nlg.yml."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from ..acts import DialogueAct, parse_act, value_key
from ..errors import Place, UserError
from ..language.formats import FORMATS, find_locale, is_currency, plural_category
from ..language.style import SlotStyle, Style
from .written_examples import WrittenExample, read_example, reject_unknown_keys, slots_named_in
from .yaml_file import Mapping, read_yaml

SETTINGS_FILE = "nlg.yml"
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


@dataclass(frozen=True)
class Entry:
    """What nlg.yml says of one response."""

    place: Place
    act: DialogueAct | None = None
    examples: tuple[WrittenExample, ...] = ()
    otherwise: WrittenExample | None = None
    verbatim: bool = False
    never: tuple[str, ...] = ()
    always: tuple[WrittenExample, ...] = ()
    must_say: tuple[str, ...] = ()
    joins: bool = True
    slots: frozenset[str] = frozenset()
    """The names that entity mark-up may use."""

    @property
    def composes(self) -> bool:
        return bool(self.examples or self.act or self.always or self.must_say)


@dataclass(frozen=True)
class Settings:
    style: Style
    entries: dict[str, Entry] = field(default_factory=dict)
    unset: dict[str, frozenset[str]] = field(default_factory=dict)
    """By slot, the keys of the values that mean "not set"."""
    from_arguments: frozenset[str] = frozenset()
    never: tuple[str, ...] = ()
    slot_places: dict[str, Place] = field(default_factory=dict)
    """Where each name under `slots` stands."""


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
    reject_unknown_keys(document, ("nlg", "slots", "plurals", "never", "version"))
    entries = document.section("nlg")
    reject_unknown_keys(entries, responses, "response")
    listed = document.section("slots")
    slots = {str(name): listed.section(name) for name in listed}
    styles = {name: _slot_style(fields, language) for name, fields in slots.items()}
    return Settings(
        style=Style(language, styles, _plurals(document.section("plurals"), language)),
        entries={
            name: _entry(entries.section(name), entries.at(name), slots_of(name).union(slots))
            for name in entries
        },
        unset={
            name: frozenset(map(value_key, texts))
            for name, fields in slots.items()
            if (texts := _texts(fields, "unset"))
        },
        from_arguments=frozenset(name for name, fields in slots.items() if "from" in fields),
        never=_texts(document, "never"),
        slot_places={str(name): listed.at(name) for name in listed},
    )


def _texts(fields: Mapping, key: str) -> tuple[str, ...]:
    """A list of texts, where a single one may stand without brackets."""
    entries = fields[key] if isinstance(fields.get(key), list) else [fields.get(key)]
    if any(isinstance(entry, list | dict) for entry in entries):
        raise UserError(f"'{key}' takes a list of words, like [one, two].", fields.at(key))
    return tuple(str(entry) for entry in entries if entry is not None)


def _flag(fields: Mapping, key: str, default: bool) -> bool:
    if (written := value_key(fields.get(key, default))) not in ("true", "false"):
        raise UserError(f"'{key}' is true or false.", fields.at(key))
    return written == "true"


def _entry(fields: Mapping, place: Place, slots: frozenset[str]) -> Entry:
    reject_unknown_keys(
        fields, ("act", "examples", "always", "must_say", "join", "otherwise", "verbatim", "never")
    )
    try:
        act = parse_act(str(fields["act"])) if "act" in fields else None
    except UserError as error:
        raise UserError(str(error), fields.at("act")) from None
    written = fields.entries("examples")
    slots = slots.union((item.slot for item in act or ()), *(slots_named_in(each) for each, _ in written))
    is_single = isinstance(fields.get("always"), str)
    always = [(fields["always"], fields.at("always"))] if is_single else fields.entries("always")
    entry = Entry(
        place=place,
        act=act,
        examples=tuple(read_example(*each, slots) for each in written),
        otherwise=_sentence(fields["otherwise"], fields.at("otherwise")) if "otherwise" in fields else None,
        verbatim=_flag(fields, "verbatim", False),
        never=_texts(fields, "never"),
        always=tuple(_sentence(*each) for each in always),
        must_say=_texts(fields, "must_say"),
        joins=_flag(fields, "join", True),
        slots=slots,
    )
    if entry.verbatim and (entry.always or entry.must_say):
        raise UserError(
            "a verbatim response is sent untouched. Remove 'verbatim', or 'always' and 'must_say'.", place
        )
    if act and not entry.verbatim:
        _check_against_act(act, entry.examples + entry.always)
    return entry


def _sentence(text: object, place: Place) -> WrittenExample:
    if isinstance(text, dict):
        raise UserError('expected a sentence in quotes, like "{name} is open."', place)
    return read_example(text, place)


def _check_against_act(act: DialogueAct, examples: Iterable[WrittenExample]) -> None:
    declared = {item.slot for item in act}
    for example in examples:
        for slot in example.slots:
            if slot not in declared:
                raise UserError(
                    f"'{slot}' is not in the act {act}. Add it, or fix its spelling.", example.place
                )


def _require_known(language: str, place: Place) -> None:
    if find_locale(language) is None:
        raise UserError(
            f"this needs the rules of a language, and '{language}' is unknown. "
            "Set 'language' in config.yml to a code such as en, nl or pt-BR.",
            place,
        )


def _slot_style(fields: Mapping, language: str) -> SlotStyle:
    reject_unknown_keys(fields, ("format", "currency", "labels", "unset", "from"))
    if fields.get("from", "arguments") != "arguments":
        raise UserError("the only choice is 'from: arguments'.", fields.at("from"))
    if "format" in fields:
        if fields["format"] not in FORMATS:
            raise UserError(f"'format' is one of: {', '.join(FORMATS)}.", fields.at("format"))
        _require_known(language, fields.at("format"))
    if (fields.get("format") == "money") != ("currency" in fields):
        raise UserError("'format: money' and a 'currency', such as EUR, go together.", fields.place)
    currency = str(fields["currency"]).upper() if "currency" in fields else None
    if currency is not None and not is_currency(currency):
        raise UserError(
            f"unknown currency '{fields['currency']}'. Give its three-letter code, such as EUR or USD.",
            fields.at("currency"),
        )
    return SlotStyle(fields.get("format"), currency, _labels(fields.section("labels")))


def _labels(section: Mapping) -> dict[str, str]:
    labels: dict[str, str] = {}
    for value, label in section.items():
        if value is None:
            raise UserError("an unset slot takes no label. Use 'otherwise' or 'when'.", section.at(value))
        if isinstance(label, bool) or not isinstance(label, str | int | float):
            raise UserError(f"give '{value}' a label, as text in quotes.", section.at(value))
        if labels.setdefault(value_key(value), str(label)) != str(label):
            raise UserError(
                f"'{value}' has a label already, as values match in any case and yes is true. Keep one.",
                section.at(value),
            )
    return labels


def _plurals(section: Mapping, language: str) -> dict[str, str | dict[str, str]]:
    if not section:
        return {}
    _require_known(language, section.place)
    # Whole numbers up to 200 reach every category but those of fractions and millions.
    common = {plural_category(Decimal(number), language) for number in range(201)}
    known = common | {plural_category(Decimal(number), language) for number in ("0.5", "1.5", "1000000")}
    categories = [name for name in _PLURAL_CATEGORIES if name in known | {"other"}]
    plurals: dict[str, str | dict[str, str]] = {}
    for word, given in section.items():
        forms = given if isinstance(given, Mapping) else {"other": given}
        if not all(isinstance(text, str) and text.strip() for text in (word, *forms.values())):
            raise UserError(f"give the plural of '{word}', or its forms by category.", section.at(word))
        if isinstance(given, Mapping):
            reject_unknown_keys(given, categories, f"plural category of the language '{language}':")
        if missing := [name for name in categories if name in common - {"one", *forms}]:
            layout = ", ".join(f"{name}: ..." for name in categories)
            raise UserError(
                f"'{word}' lacks its form for '{missing[0]}'. In '{language}', write {word}: {{{layout}}}.",
                section.at(word),
            )
        plurals[word] = dict(given) if isinstance(given, Mapping) else given
    return plurals
