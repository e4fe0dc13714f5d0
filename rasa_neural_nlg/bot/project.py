"""Bot: an immutable snapshot of everything in a Rasa project that decides its replies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..acts import value_key
from ..errors import UserError
from ..language.codes import closest, language_code
from ..language.identify import usual_language
from ..language.listing import can_list
from ..language.values import is_unset
from ..turn import FIRST_TURN, TURN_NAMES, Turn
from .archive import is_archive, project_folder, read_archive
from .assembly import build_responses
from .domain import Domain, domain_files, read_domain, read_language
from .fields import with_fields
from .proposals import PROPOSALS_FILE, read_approved
from .response import Response
from .settings import SETTINGS_FILE, Settings, read_settings
from .slot_settings import Channel
from .styles import Styles
from .translations import PRO_LANGUAGE_SLOT, by_language, translated_name
from .variations import Variation, eligible, literal_texts

SDK_ARGUMENTS = frozenset({"text", "buttons", "elements", "custom", "template", "image", "attachment"})
"""Sent with every response of a custom action, whatever the action passed."""


@dataclass(frozen=True, eq=False)
class Bot:
    folder: Path
    domain: Domain
    settings: Settings
    responses: dict[str, Response]
    """With each translation as a response of its own."""
    styles: Styles

    @cached_property
    def translations(self) -> dict[str, list[str]]:
        """By response, the other languages that it has."""
        found: dict[str, list[str]] = {}
        for response in self.responses.values():
            if response.language:
                found.setdefault(response.rasa_name, []).append(response.language)
        return found

    @property
    def language_slot(self) -> str:
        return self.settings.language_slot or PRO_LANGUAGE_SLOT

    def users_language(self, slots: Mapping[str, object]) -> str | None:
        given = slots.get(self.language_slot)
        return language_code(given) or given if isinstance(given, str) else None

    def response_for(self, name: str, channel: str, slots: Mapping[str, object]) -> Response | None:
        """In the user's language, if it has wording in that for this case."""
        usual = self.responses.get(name)
        if not (usual and name in self.translations and (language := self.users_language(slots))):
            return usual
        code = closest(language, [self.settings.language, *self.translations[name]])
        if (translation := self.responses.get(translated_name(name, code), usual)) is usual:
            return usual
        own, general = (eligible(each.variations, channel, slots) for each in (translation, usual))
        if not (own or translation.writing.examples):
            return usual
        # A variation for a channel or a condition may say what no translation does, so it keeps its turn.
        return translation if not general or _precedence(own) >= _precedence(general) else usual

    def channel_for(self, output: str, turn: Turn) -> Channel | None:
        channels = self.settings.channels
        return channels.get(turn.channel(output)) or channels.get(output) if channels else None

    def given_values(
        self, slots: Mapping[str, object], arguments: Mapping[str, object], names: Iterable[str] | None = None
    ) -> dict[str, object]:
        """Arguments over slots, with `from` and `unset` applied. None is unset. `names` limits them."""
        values = {**slots, **arguments}
        if names is not None:
            values = {name: values[name] for name in names if name in values}
        for name in self.settings.from_arguments:
            values[name] = arguments.get(name)
        values |= {name: None for name, value in values.items() if value is not None and is_unset(value)}
        for name, unset in self.settings.unset.items():
            if name in values and value_key(values[name]) in unset:
                values[name] = None
        return values

    def values_for(
        self,
        response: Response,
        slots: Mapping[str, object],
        arguments: Mapping[str, object],
        variations: Iterable[Variation] | None = None,
        turn: Turn = FIRST_TURN,
        channel: str = "",
    ) -> dict[str, object]:
        """The values that the response's wording may use, where `variations` are the eligible ones."""
        values = self.given_values(slots, arguments, response.needed)
        # Once an action describes the thing, a slot that it left out is the user's wish, not a fact.
        if not (response.read - SDK_ARGUMENTS).isdisjoint(arguments):
            for name in response.beyond(tuple(variations or response.variations)):
                if name in values and name not in arguments:
                    values[name] = None
        styles = response.writing.style.slots
        if response.fields:
            for name in response.read.intersection(styles):  # a service may send one record for a list of one
                if styles[name].listing and isinstance(values.get(name), dict):
                    values[name] = [values[name]]
            values = self._with_fields(values, response, turn, channel, self.users_language(slots))
        for name in response.slots:
            value, listing = values.get(name), name in styles and styles[name].listing
            if (_is_empty(value) and name in response.never_empty) or (
                listing and not can_list(value, listing)
            ):
                values[name] = None
        # An entry or a slot promises a value, so its absence is a gap and not literal braces.
        for name in response.slots:
            if response.entry or name in self.domain.slots:
                values.setdefault(name, None)
        return values

    def _with_fields(
        self, values: Mapping[str, object], response: Response, turn: Turn, channel: str, language: str | None
    ) -> dict[str, object]:
        found, unset = with_fields(values, response.fields), self.settings.unset
        for name in response.fields:
            if name in unset and value_key(found.get(name)) in unset[name]:
                found[name] = None
            elif name in TURN_NAMES and found.get(name) is None:
                told = (
                    turn.attempt,
                    turn.intent,
                    turn.channel(channel) or None,
                    language or self.settings.language,
                )
                found[name] = told[TURN_NAMES.index(name)]
        return found


def _precedence(variations: Sequence[Variation]) -> tuple[bool, bool]:
    """Of the group that Rasa would choose from."""
    fields = variations[0].fields if variations else {}
    has_condition = bool(fields.get("condition") or (variations and variations[0].is_for_language))
    return fields.get("channel") is not None, has_condition


def _is_empty(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value == []


def default_model_folder(folder: Path) -> Path:
    return project_folder(folder) / "models" / "nlg"


def project_files(folder: Path, domain: Path | None = None) -> Iterator[Path]:
    """Every file that `load_bot` may read, whether or not it exists."""
    yield from (project_folder(folder) / name for name in (SETTINGS_FILE, PROPOSALS_FILE))
    if is_archive(folder):
        yield folder
    else:
        yield from domain_files(folder, domain)


def keeping_vanished(bot: Bot, earlier: Bot) -> Bot:
    """Rasa may still ask for a response that was renamed or removed, until it is retrained."""
    kept = {
        name: Response(name, replace(each.writing, never=bot.settings.never_for(each.entry)))
        for name, each in earlier.responses.items()
        if not ((now := bot.responses.get(each.rasa_name)) and (now.variations or now.scripts))
        if each.rasa_name not in bot.translations
    }
    return replace(bot, responses=bot.responses | _styled(kept, bot.styles))


def _styled(responses: Mapping[str, Response], styles: Styles) -> dict[str, Response]:
    return {
        name: Response(name, replace(each.writing, style=styles.of(each.language)))
        for name, each in responses.items()
    }


def load_bot(folder: Path, domain: Path | None = None) -> Bot:
    """`folder` may also be a trained Rasa model. `domain` is as after Rasa's -d."""
    if is_archive(folder):
        return assemble_bot(project_folder(folder), *read_archive(folder))
    return assemble_bot(folder, read_domain(folder, domain), read_language(folder))


def assemble_bot(folder: Path, domain: Domain, language: str) -> Bot:
    """Joins a domain with the nlg.yml and the proposals in `folder`."""
    declared = sorted(name for name in domain.actions if name.startswith("utter_"))

    in_domain = frozenset(domain.slots)

    def slots_in_domain(name: str) -> frozenset[str]:
        named = {slot for each in domain.responses.get(name, ()) for slot in each.wording.slots}
        return in_domain if named <= in_domain else in_domain | named

    settings = read_settings(folder, dict.fromkeys([*domain.responses, *declared]), language, slots_in_domain)
    variations = {name: by_language(each, settings.language_slot) for name, each in domain.responses.items()}
    usual = usual_language(literal_texts(each for own in variations.values() for each in own[None]), language)
    settings = replace(settings, style=replace(settings.style, usual_language=usual))
    entries = settings.entries
    approved = read_approved(
        folder, lambda name: entries[name].slots if name in entries else slots_in_domain(name)
    )
    responses = build_responses(variations, settings, approved)
    if not any(response.variations or response.scripts for response in responses.values()):
        raise UserError("this project has no responses. Add them to the domain, under 'responses:'.", folder)
    styles = Styles(settings, responses)
    styled = _styled(responses, styles)
    for response in styled.values():
        styles.refuse_mixed_languages(response)
    return Bot(folder, domain, replace(settings, style=styles.of()), styled, styles)
