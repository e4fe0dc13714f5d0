"""Styles: how a bot's values are written in each of its languages, and for a plain channel."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from ..errors import UserError
from ..language.codes import closest, regional
from ..language.fill import fill
from ..language.markup import has_tags, is_ssml
from ..language.style import Listing, SlotStyle, Style
from .fields import COUNT
from .items import ItemWriter
from .response import Response
from .settings import Entry, Settings
from .slot_settings import ByLanguage, SlotSettings
from .translations import translated_name
from .writing import Writing

_Text = TypeVar("_Text")


class Styles:
    def __init__(self, settings: Settings, responses: Mapping[str, Response]) -> None:
        self._settings, self._responses = settings, responses
        self._made: dict[tuple[str | None, bool, str | None], Style] = {}

    def of(self, language: str | None = None, is_plain: bool = False, users: str | None = None) -> Style:
        """A translation gets its own language's grammar and formats, as the user's region writes them."""
        settings = self._settings
        locale = users and regional(users, language or settings.style.language)
        if (key := (language, is_plain, locale)) not in self._made:
            style = replace(settings.style, is_plain=is_plain)
            style = replace(style, language=language, usual_language=None) if language else style
            if locale:
                usual = None if style.usual_language == style.language else style.usual_language
                style = replace(style, language=locale, usual_language=usual)
            code = closest(style.language, [each for each in settings.plurals if each])
            plurals = settings.plurals.get(None, {}) | settings.plurals.get(code, {})
            self._made[key] = self._with_slots(replace(style, plurals=plurals), language, settings.slots)
        return self._made[key]

    def _with_slots(self, style: Style, language: str | None, slots: Mapping[str, SlotSettings]) -> Style:
        # A record that is said whole has no settings of its own, but its fields may.
        names = {name.rsplit(".", dots)[0] for name in slots for dots in range(name.count(".") + 1)}
        return replace(
            style, slots={name: self._slot(name, style, language, slots) for name in sorted(names)}
        )

    def _slot(
        self, name: str, style: Style, language: str | None, slots: Mapping[str, SlotSettings]
    ) -> SlotStyle:
        fields = self._with_slots(style, language, inner).slots if (inner := _within(name, slots)) else {}
        if not (own := slots.get(name)):
            return SlotStyle(fields=fields)
        labels = {key: self._in(texts, style) or self._usual(texts) for key, texts in own.labels.items()}
        listing = self._listing(name, style, language, slots) if own.layout else None
        return SlotStyle(own.format, own.currency, labels, listing, fields)

    def _listing(
        self, name: str, style: Style, language: str | None, slots: Mapping[str, SlotSettings]
    ) -> Listing:
        own = slots[name]
        # Spoken, or with its signs gone, a list of bullets would run together.
        layout = own.layout if own.layout and not (style.is_plain and own.layout == "bullets") else "sentence"
        more = self._in(own.more, style) or (None if language else own.more.get(None))
        listing = Listing(layout, own.limit, stands_for_lines=layout != own.layout)
        if more:
            # The grammar takes a slot of this name for a quantity.
            counted = replace(more.wording, slots=(COUNT,) * len(more.wording.slots))
            listing = replace(listing, more=lambda rest: fill(counted, {COUNT: rest}, style))
        if not own.each:
            return listing
        response, inner = self._each(own, style, language), _within(name, slots)
        if self._usual(own.each).names_a_response:
            inner = {other: each for other, each in slots.items() if not each.each} | inner
        unset = _within(name, self._settings.unset)
        writer = ItemWriter(response, self._with_slots(style, language, inner), unset, layout == "sentence")
        is_tagged = any(
            (is_ssml if style.is_plain else has_tags)(each.text) for each in response.writing.written
        )
        return replace(listing, each=writer, has_tags=is_tagged)

    def _each(self, own: SlotSettings, style: Style, language: str | None) -> Response:
        each = self._in(own.each, style) or self._usual(own.each)
        if not each.names_a_response:
            return Response("each", Writing((), Entry(each.place, examples=(each,)), (each,), (), style))
        if response := self._named(each.text, language) or self._responses.get(each.text):
            return response
        raise UserError(f"there is no response {each.text}. Name one, or give a wording.", each.place)

    def _named(self, name: str, language: str | None) -> Response | None:
        codes = [
            each.language for each in self._responses.values() if each.rasa_name == name and each.language
        ]
        code = language and closest(language, codes)
        return self._responses[translated_name(name, code)] if code else None

    def refuse_mixed_languages(self, response: Response) -> None:
        """A list in a translation needs words of that language."""
        language, settings = response.language, self._settings
        if not language or closest(language, [settings.language]):
            return
        for name, own in settings.slots.items():
            if not own.each or name not in response.slots or closest(language, [*filter(None, own.each)]):
                continue
            each = self._usual(own.each)
            if each.names_a_response:
                is_mixed, fix = not self._named(each.text, language), f"Give {each.text} an example in it"
            else:
                is_mixed = any(letter.isalpha() for letter in "".join(each.wording.literals))
                fix = f'Write each: {{{settings.language}: "...", {language}: "..."}}'
            if is_mixed:
                problem = (
                    f"{response.rasa_name} says {name} in '{language}', but its items have no words in that"
                )
                raise UserError(f"{problem}. {fix}.", each.place)

    def _in(self, texts: ByLanguage[_Text], style: Style) -> _Text | None:
        code = closest(style.language, [each for each in texts if each])
        return texts[code] if code else None

    def _usual(self, texts: ByLanguage[_Text]) -> _Text:
        return self._in(texts, self._settings.style) or next(iter(texts.values()))


def _within(name: str, by_name: Mapping[str, _Text]) -> dict[str, _Text]:
    """What is set for the fields of a slot, by their own names."""
    return {key[len(name) + 1 :]: each for key, each in by_name.items() if key.startswith(f"{name}.")}
