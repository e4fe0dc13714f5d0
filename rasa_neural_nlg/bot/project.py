"""Bot: an immutable snapshot of everything in a Rasa project that decides its replies."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..acts import value_key
from ..errors import UserError
from .domain import DOMAIN_NAMES, Domain, read_domain, read_language
from .proposals import PROPOSALS_FILE, read_approved
from .scripts import Script, build_scripts
from .settings import SETTINGS_FILE, Entry, Settings, read_settings
from .variations import Variation
from .written_examples import WrittenExample
from .yaml_file import yaml_files

SDK_ARGUMENTS = frozenset({"text", "buttons", "elements", "custom", "template", "image", "attachment"})
"""Sent with every response of a custom action, whatever the action passed."""


@dataclass(frozen=True, eq=False)
class Response:
    name: str
    variations: tuple[Variation, ...]
    entry: Entry | None
    scripts: tuple[Script, ...]
    never: re.Pattern[str] | None
    """Matches the phrases that no generated reply may contain."""
    slots: frozenset[str]
    """Every slot that its wording says or tests."""
    template_slots: frozenset[str]
    """Those that the domain's variations name."""

    def script_for(self, values: Mapping[str, object]) -> Script | None:
        return next((s for s in self.scripts if s.condition is None or s.condition.holds(values)), None)


@dataclass(frozen=True, eq=False)
class Bot:
    folder: Path
    domain: Domain
    settings: Settings
    responses: dict[str, Response]

    def values_for(
        self, response: Response, slots: Mapping[str, object], arguments: Mapping[str, object]
    ) -> dict[str, object]:
        """The values that the response's wording may use. None is unset."""
        # Once an action describes the thing, a slot that it left out is the user's wish, not a fact.
        action_speaks = any(name in arguments for name in response.slots - SDK_ARGUMENTS)
        tested = {slot for script in response.scripts if script.condition for slot in script.condition.slots}
        said = {slot for script in response.scripts for slot in script.slots}
        trusted = response.template_slots | (tested - said)
        values = {**slots, **arguments}
        for name in response.slots & values.keys():
            is_stale = name in self.settings.from_arguments or (action_speaks and name not in trusted)
            unset = self.settings.unset.get(name)
            if (is_stale and name not in arguments) or (unset and value_key(values[name]) in unset):
                values[name] = None
        # For these the author has promised a value, so its absence is a gap and not literal braces.
        for name in response.slots if response.entry else response.slots & self.settings.from_arguments:
            values.setdefault(name, None)
        return values


def default_model_folder(folder: Path) -> Path:
    return folder / "models" / "nlg"


def project_files(folder: Path) -> Iterator[Path]:
    """Every file that `load_bot` may read, whether or not it exists."""
    yield from (folder / name for name in (SETTINGS_FILE, PROPOSALS_FILE, "config.yml", *DOMAIN_NAMES[:2]))
    yield from yaml_files(folder / "domain")
    yield from yaml_files(folder / "data")


def keeping_vanished(bot: Bot, earlier: Bot) -> Bot:
    """Rasa may still ask for a response that was renamed or removed, until it is retrained."""
    kept = {
        name: replace(response, never=_never(bot.settings.never, response.entry))
        for name, response in earlier.responses.items()
        if not ((now := bot.responses.get(name)) and (now.variations or now.scripts))
    }
    return replace(bot, responses=bot.responses | kept)


def load_bot(folder: Path) -> Bot:
    return assemble_bot(folder, read_domain(folder), read_language(folder))


def assemble_bot(folder: Path, domain: Domain, language: str) -> Bot:
    """Joins a domain with the nlg.yml and the proposals in `folder`."""
    names = [*domain.responses, *sorted(name for name in domain.actions if name.startswith("utter_"))]
    settings = read_settings(folder, names, language)
    approved = read_approved(folder)
    own = {name: entry.examples + approved.get(name, ()) for name, entry in settings.entries.items()}
    responses = {}
    for name in dict.fromkeys([*domain.responses, *settings.entries]):
        entry = settings.entries.get(name)
        examples = list(own.get(name) or approved.get(name, ()))
        for other, other_entry in settings.entries.items():
            if entry and entry.act and other != name and other_entry.act == entry.act:
                examples += [example for example in own[other] if example.condition is None]
        responses[name] = _response(name, domain.responses.get(name, ()), entry, examples, settings.never)
    if not any(response.variations or response.scripts for response in responses.values()):
        raise UserError("this project has no responses. Add them to the domain, under 'responses:'.", folder)
    return Bot(folder, domain, settings, responses)


def _response(
    name: str,
    variations: tuple[Variation, ...],
    entry: Entry | None,
    examples: Iterable[WrittenExample],
    never: tuple[str, ...],
) -> Response:
    scripts = () if entry and entry.verbatim else build_scripts(name, variations, entry, examples)
    template_slots = frozenset(slot for variation in variations for slot in variation.wording.slots)
    slots = template_slots.union(
        *(script.slots for script in scripts),
        *(script.condition.slots for script in scripts if script.condition),
    )
    return Response(name, variations, entry, scripts, _never(never, entry), slots, template_slots)


def _never(never: tuple[str, ...], entry: Entry | None) -> re.Pattern[str] | None:
    phrases = [phrase.split() for phrase in never + (entry.never if entry else ()) if phrase.strip()]
    choices = "|".join(r"\s+".join(map(re.escape, words)) for words in phrases)
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE) if phrases else None
