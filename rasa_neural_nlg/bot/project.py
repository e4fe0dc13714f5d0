"""Bot: an immutable snapshot of everything in a Rasa project that decides its replies."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from ..acts import DialogueAct, value_key
from ..errors import UserError
from ..language.fill import fill
from ..language.style import Style
from ..language.wording import Wording
from .archive import is_archive, project_folder, read_archive
from .domain import DOMAIN_FILES, DOMAIN_FOLDER, Domain, read_domain, read_language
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
    examples: tuple[WrittenExample, ...]
    """Its entry's, the approved ones, and those of responses with the same act."""
    never_anywhere: tuple[str, ...]
    """What nlg.yml forbids in every response."""

    @cached_property
    def scripts(self) -> tuple[Script, ...]:
        """Built on first use, since a command may need one response of thousands."""
        if self.entry and self.entry.verbatim:
            return ()
        return build_scripts(self.name, self.variations, self.entry, self.examples)

    @cached_property
    def never(self) -> re.Pattern[str] | None:
        """Matches the phrases that no generated reply may contain."""
        listed = self.never_anywhere + (self.entry.never if self.entry else ())
        phrases = [phrase.split() for phrase in listed if phrase.strip()]
        choices = "|".join(r"\s+".join(map(re.escape, words)) for words in phrases)
        return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE) if phrases else None

    @cached_property
    def template_slots(self) -> frozenset[str]:
        """The slots that the domain's variations name."""
        return frozenset(slot for variation in self.variations for slot in variation.wording.slots)

    @cached_property
    def slots(self) -> frozenset[str]:
        """Every slot that its wording says or tests."""
        tested = (script.condition.slots for script in self.scripts if script.condition)
        return self.template_slots.union(self.said, *tested)

    def script_for(self, values: Mapping[str, object]) -> Script | None:
        return next((s for s in self.scripts if s.condition is None or s.condition.holds(values)), None)

    @cached_property
    def said(self) -> frozenset[str]:
        """The slots of its acts."""
        return frozenset(slot for script in self.scripts for slot in script.slots)

    @cached_property
    def blank(self) -> Variation:
        """The variation of a text that only nlg.yml has: no buttons, no image."""
        return Variation({}, self.entry.place if self.entry else self.variations[0].place)

    def forbidden_in(
        self, wording: Wording, values: Mapping[str, object] | None = None, style: Style | None = None
    ) -> str | None:
        """A phrase under `never` that the wording says or completes. One inside a value does not count."""
        if not self.never:
            return None
        if found := self.never.search(wording.interleave("\0" * len(wording.slots))):
            return found[0]
        if not (values and style and (phrases := self.never.findall(fill(wording, values, style)))):
            return None
        alone = Wording(("", *["\0"] * len(wording.slots)), wording.slots)
        return next(iter(Counter(phrases) - Counter(self.never.findall(fill(alone, values, style)))), None)


@dataclass(frozen=True, eq=False)
class Bot:
    folder: Path
    domain: Domain
    settings: Settings
    responses: dict[str, Response]

    def style_for(self, language: str | None) -> Style:
        """A translation gets its own language's grammar and formats."""
        return _translated_style(self.settings.style, language) if language else self.settings.style

    def given_values(self, slots: Mapping[str, object], arguments: Mapping[str, object]) -> dict[str, object]:
        """Arguments over slots, with `from` and `unset` applied. None is unset."""
        values = {**slots, **arguments}
        for name in self.settings.from_arguments:
            values[name] = arguments.get(name)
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
    ) -> dict[str, object]:
        """The values that the response's wording may use, where `variations` are the eligible ones."""
        values = self.given_values(slots, arguments)
        # Once an action describes the thing, a slot that it left out is the user's wish, not a fact.
        if not response.slots.isdisjoint(arguments.keys() - SDK_ARGUMENTS):
            named = {slot for each in variations or response.variations for slot in each.wording.slots}
            for name in response.said.difference(named, arguments).intersection(values):
                values[name] = None
        # With an entry the author has promised a value, so its absence is a gap and not literal braces.
        for name in response.slots if response.entry else ():
            values.setdefault(name, None)
        return values


@lru_cache(maxsize=256)
def _translated_style(style: Style, language: str) -> Style:
    return replace(style, language=language)


def default_model_folder(folder: Path) -> Path:
    return project_folder(folder) / "models" / "nlg"


def project_files(folder: Path) -> Iterator[Path]:
    """Every file that `load_bot` may read, whether or not it exists."""
    yield from (project_folder(folder) / name for name in (SETTINGS_FILE, PROPOSALS_FILE))
    if is_archive(folder):
        yield folder
    else:
        yield from (folder / name for name in ("config.yml", *DOMAIN_FILES))
        yield from yaml_files(folder / DOMAIN_FOLDER) + yaml_files(folder / "data")


def keeping_vanished(bot: Bot, earlier: Bot) -> Bot:
    """Rasa may still ask for a response that was renamed or removed, until it is retrained."""
    kept = {
        name: replace(response, never_anywhere=bot.settings.never)
        for name, response in earlier.responses.items()
        if not ((now := bot.responses.get(name)) and (now.variations or now.scripts))
    }
    # What `fill` has worked out is cached by the style's identity, and would pile up with each reload.
    is_same_style = vars(bot.settings.style) == vars(earlier.settings.style)
    settings = replace(bot.settings, style=earlier.settings.style) if is_same_style else bot.settings
    return replace(bot, settings=settings, responses=bot.responses | kept)


def load_bot(folder: Path) -> Bot:
    """`folder` may also be a trained Rasa model."""
    if is_archive(folder):
        return assemble_bot(project_folder(folder), *read_archive(folder))
    return assemble_bot(folder, read_domain(folder), read_language(folder))


def assemble_bot(folder: Path, domain: Domain, language: str) -> Bot:
    """Joins a domain with the nlg.yml and the proposals in `folder`."""
    declared = sorted(name for name in domain.actions if name.startswith("utter_"))
    settings = read_settings(folder, dict.fromkeys([*domain.responses, *declared]), language)
    approved = read_approved(folder)
    own = {name: entry.examples + approved.get(name, ()) for name, entry in settings.entries.items()}
    by_act: dict[DialogueAct, list[str]] = {}
    for name, each in settings.entries.items():
        if each.act:
            by_act.setdefault(each.act, []).append(name)
    responses = {}
    for name in dict.fromkeys([*domain.responses, *settings.entries]):
        entry = settings.entries.get(name)
        others = [other for other in by_act[entry.act] if other != name] if entry and entry.act else []
        shared = [example for other in others for example in own[other] if example.condition is None]
        examples = (*(own.get(name) or approved.get(name, ())), *shared)
        responses[name] = Response(name, domain.responses.get(name, ()), entry, examples, settings.never)
    if not any(response.variations or response.scripts for response in responses.values()):
        raise UserError("this project has no responses. Add them to the domain, under 'responses:'.", folder)
    return Bot(folder, domain, settings, responses)
