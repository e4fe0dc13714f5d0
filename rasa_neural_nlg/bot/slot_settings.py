"""Reads and checks what nlg.yml says of values: `slots`, `plurals` and `channels`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from ..acts import value_key
from ..errors import Place, UserError
from ..language.formats import FORMATS, find_locale, is_currency, plural_category
from ..language.style import LAYOUTS
from .written_examples import WrittenExample, read_code, read_example, reject_unknown_keys
from .yaml_file import Mapping

_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_LIST_KEYS = ("each", "layout", "limit", "more")
_Text = TypeVar("_Text")
ByLanguage = dict[str | None, _Text]
"""None stands for a text that names no language."""
Plurals = dict[str, str | dict[str, str]]


@dataclass(frozen=True)
class SlotSettings:
    place: Place
    format: str | None = None
    currency: str | None = None
    labels: dict[str, ByLanguage[str]] = field(default_factory=dict)
    """By value key."""
    layout: str | None = None
    """Set for any slot that is said as a list."""
    limit: int | None = None
    each: ByLanguage[WrittenExample] = field(default_factory=dict)
    more: ByLanguage[WrittenExample] = field(default_factory=dict)


class Channel(NamedTuple):
    place: Place
    is_plain: bool
    max_length: int | None


def read_flag(fields: Mapping, key: str, default: bool) -> bool:
    if (written := value_key(fields.get(key, default))) not in ("true", "false"):
        raise UserError(f"'{key}' is true or false.", fields.at(key))
    return written == "true"


def _count(fields: Mapping, key: str) -> int | None:
    if key in fields and not (str(fields[key]).isdecimal() and int(fields[key]) > 0):
        raise UserError(f"'{key}' is a whole number, 1 or more.", fields.at(key))
    return int(fields[key]) if key in fields else None


def read_channel(fields: Mapping) -> Channel:
    reject_unknown_keys(fields, ("plain", "max_length"))
    return Channel(fields.place, read_flag(fields, "plain", False), _count(fields, "max_length"))


def read_slot(fields: Mapping, place: Place, language: str) -> SlotSettings:
    reject_unknown_keys(fields, ("format", "currency", "labels", "unset", "from", *_LIST_KEYS))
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
    if (layout := fields.get("layout", LAYOUTS[0])) not in LAYOUTS:
        raise UserError(f"'layout' is one of: {', '.join(LAYOUTS)}.", fields.at("layout"))
    return SlotSettings(
        place,
        fields.get("format"),
        currency,
        _labels(fields.section("labels")),
        layout if fields.keys() & _LIST_KEYS else None,
        _count(fields, "limit"),
        _by_language(fields, "each", read_example),
        _by_language(fields, "more", _more),
    )


def _by_language(fields: Mapping, key: Any, read: Callable[[Any, Place], _Text]) -> ByLanguage[_Text]:
    """Either one text, or one for each language: {en: Gold, es: Oro}."""
    if key not in fields:
        return {}
    # Unquoted, `each: {name}` is a mapping too.
    if not isinstance(given := fields[key], Mapping) or not any(given.values()):
        return {None: read(given, fields.at(key))}
    return {read_code(code, given.at(code)): read(text, given.at(code)) for code, text in given.items()}


def _more(text: object, place: Place) -> WrittenExample:
    if set((more := read_example(text, place)).slots) - {"rest"} or "[[" in more.text:
        raise UserError("'more' can say only how many are left, as in \"{rest} more\".", place)
    return more


def _labels(section: Mapping) -> dict[str, ByLanguage[str]]:
    labels: dict[str, ByLanguage[str]] = {}
    for value in section:
        if value is None:
            raise UserError("an unset slot takes no label. Use 'otherwise' or 'when'.", section.at(value))

        def read(label: object, place: Place, value: object = value) -> str:
            if isinstance(label, bool) or not isinstance(label, str | int | float):
                raise UserError(f"give '{value}' a label, as text in quotes.", place)
            return str(label)

        if labels.setdefault(value_key(value), own := _by_language(section, value, read)) != own:
            raise UserError(
                f"'{value}' has a label already, as values match in any case and yes is true. Keep one.",
                section.at(value),
            )
    return labels


def _require_known(language: str, place: Place) -> None:
    if find_locale(language) is None:
        raise UserError(
            f"this needs the rules of a language, and '{language}' is unknown. "
            "Set 'language' in config.yml to a code such as en, nl or pt-BR.",
            place,
        )


def read_plurals(section: Mapping, language: str) -> ByLanguage[Plurals]:
    """Words under a language's code are for that language alone."""
    codes = [
        key
        for key, given in section.items()
        if isinstance(given, Mapping) and given.keys().isdisjoint(_PLURAL_CATEGORIES)
        if len(str(key).partition("-")[0]) == 2 and find_locale(str(key))
    ]
    own = {read_code(key, section.at(key)): section[key] for key in codes}
    return {None: _plurals(section, language, codes)} | {code: _plurals(own[code], code) for code in own}


def _plurals(section: Mapping, language: str, passed_over: Collection[str] = ()) -> Plurals:
    if not section:
        return {}
    _require_known(language, section.place)
    # Whole numbers up to 200 reach every category but those of fractions and millions.
    common = {plural_category(Decimal(number), language) for number in range(201)}
    known = common | {plural_category(Decimal(number), language) for number in ("0.5", "1.5", "1000000")}
    categories = [name for name in _PLURAL_CATEGORIES if name in known | {"other"}]
    plurals: Plurals = {}
    for word, given in (pair for pair in section.items() if pair[0] not in passed_over):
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
