"""A response's wording in another language is a response of its own, named like `utter_greet@pt`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language.codes import language_code
from .variations import Variation

PRO_LANGUAGE_SLOT = "language"
_JOINT = "@"
_OWN_KEYS = ("text", "translation", "id", "metadata")


def translated_name(name: str, language: str | None) -> str:
    return f"{name}{_JOINT}{language}" if language else name


def split_name(name: str) -> tuple[str, str | None]:
    """The name that Rasa knows, and the language if it is a translation's."""
    own, _, language = name.partition(_JOINT)
    return own, language or None


def by_language(variations: Sequence[Variation], slot: str | None) -> dict[str | None, list[Variation]]:
    """None has those that name no language. The test of `slot` is taken out of a variation's condition."""
    groups: dict[str | None, list[Variation]] = {None: []}
    for variation in variations:
        for language, each in _versions(variation, slot):
            groups.setdefault(language, []).append(each)
    return groups


def _versions(variation: Variation, slot: str | None) -> Iterator[tuple[str | None, Variation]]:
    fields = variation.fields
    tests = condition if slot and isinstance(condition := fields.get("condition"), list) else ()
    for test in tests:
        if test["name"] == slot and (language := language_code(test["value"])):
            rest = {key: value for key, value in fields.items() if key != "condition"}
            rest |= {"condition": others} if (others := [each for each in tests if each is not test]) else {}
            yield language, replace(variation, fields=rest, is_for_language=True)
            return
    yield None, variation
    for code, text in (fields.get("translation") or {}).items():  # Rasa Pro's
        yield language_code(code) or code, replace(variation, fields={**fields, "text": text})


def lenders(variations: Sequence[Variation]) -> list[Variation]:
    """For examples in a language that has no variation: the buttons and the rest, without the text."""
    extras = (
        (each, {key: value for key, value in each.fields.items() if key not in _OWN_KEYS})
        for each in variations
        if each.is_plain and each.text
    )
    return [replace(each, fields=fields, only_lends=True) for each, fields in extras if fields]
