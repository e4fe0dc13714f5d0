"""Bot: an immutable snapshot of everything in a Rasa project that decides its replies."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

from ..acts import DialogueAct, value_key
from ..compose.material import phrase_pattern
from ..errors import UserError
from ..language.fill import fill
from ..language.identify import usual_language
from ..language.style import Style
from ..language.values import is_unset
from ..language.word_lists import word_lists
from ..language.wording import Wording
from .archive import is_archive, project_folder, read_archive
from .domain import Domain, domain_files, read_domain, read_language
from .proposals import PROPOSALS_FILE, read_approved
from .scripts import Script, build_scripts
from .settings import SETTINGS_FILE, Entry, Settings, read_settings
from .templates import slot_name, with_fields
from .variations import Variation, literal_texts
from .writing import Writing

SDK_ARGUMENTS = frozenset({"text", "buttons", "elements", "custom", "template", "image", "attachment"})
"""Sent with every response of a custom action, whatever the action passed."""


@dataclass(frozen=True, eq=False)
class Response:
    name: str
    writing: Writing

    @property
    def variations(self) -> Sequence[Variation]:
        return self.writing.variations

    @property
    def entry(self) -> Entry | None:
        return self.writing.entry

    @cached_property
    def scripts(self) -> tuple[Script, ...]:
        """Built on first use, since a command may need one response of thousands."""
        return () if self.entry and self.entry.verbatim else build_scripts(self.name, self.writing)

    @cached_property
    def never(self) -> re.Pattern[str] | None:
        """Matches the phrases that no generated reply may contain."""
        return phrase_pattern(self.writing.never)

    @cached_property
    def has_variables(self) -> bool:
        return any(variation.variables for variation in self.variations)

    @cached_property
    def never_empty(self) -> frozenset[str]:
        """The slots that leave a hole in their sentence if they are empty, as in "It is at {address}."."""
        words = word_lists(self.writing.language)
        hanging = words.prepositions | words.determiners | words.copulas
        found = set()
        for wording in [each.wording for each in self.variations] + [
            each.wording for each in self.writing.examples
        ]:
            for (slot, word, _), before, after in zip(
                wording.neighbours, wording.literals, wording.literals[1:], strict=False
            ):
                has_otherwise = self.entry and self.entry.otherwise and not before[-1:].isalpha()
                if has_otherwise or (word in hanging and not after[:1].isalnum()):
                    found.add(slot)
        return frozenset(found)

    @cached_property
    def template_slots(self) -> frozenset[str]:
        """The slots that the domain's variations name."""
        return frozenset(slot for variation in self.variations for slot in variation.wording.slots)

    @cached_property
    def slots(self) -> frozenset[str]:
        """Every slot that its wording says or tests."""
        tested = (script.condition.slots for script in self.scripts if script.condition)
        return self.template_slots.union(self.said, *tested)

    @cached_property
    def read(self) -> frozenset[str]:
        """The slots and arguments that those come from."""
        return frozenset(map(slot_name, self.slots))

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
    ) -> dict[str, object]:
        """The values that the response's wording may use, where `variations` are the eligible ones."""
        values = self.given_values(slots, arguments)
        # Once an action describes the thing, a slot that it left out is the user's wish, not a fact.
        if not response.read.isdisjoint(arguments.keys() - SDK_ARGUMENTS):
            named = {
                slot_name(slot) for each in variations or response.variations for slot in each.wording.slots
            }
            for name in set(map(slot_name, response.said)).difference(named, arguments).intersection(values):
                values[name] = None
        if response.slots != response.read:
            values = with_fields(values, response.slots)
        for name in response.slots:
            if _is_empty(values.get(name)) and name in response.never_empty:
                values[name] = None
        # With an entry the author has promised a value, so its absence is a gap and not literal braces.
        for name in response.slots if response.entry else ():
            values.setdefault(name, None)
        return values


def _is_empty(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value == []


@lru_cache(maxsize=256)
def _translated_style(style: Style, language: str) -> Style:
    return replace(style, language=language, usual_language=None)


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
        name: Response(name, replace(response.writing, never=_never(bot.settings, response.entry)))
        for name, response in earlier.responses.items()
        if not ((now := bot.responses.get(name)) and (now.variations or now.scripts))
    }
    # What `fill` has worked out is cached by the style's identity, and would pile up with each reload.
    is_same_style = vars(bot.settings.style) == vars(earlier.settings.style)
    settings = replace(bot.settings, style=earlier.settings.style) if is_same_style else bot.settings
    return replace(bot, settings=settings, responses=bot.responses | kept)


def _never(settings: Settings, entry: Entry | None) -> tuple[str, ...]:
    return settings.never + (entry.never if entry else ())


def load_bot(folder: Path, domain: Path | None = None) -> Bot:
    """`folder` may also be a trained Rasa model. `domain` is as after Rasa's -d."""
    if is_archive(folder):
        return assemble_bot(project_folder(folder), *read_archive(folder))
    return assemble_bot(folder, read_domain(folder, domain), read_language(folder))


def assemble_bot(folder: Path, domain: Domain, language: str) -> Bot:
    """Joins a domain with the nlg.yml and the proposals in `folder`."""
    declared = sorted(name for name in domain.actions if name.startswith("utter_"))

    def slots_in_domain(name: str) -> frozenset[str]:
        return frozenset(domain.slots).union(*(each.wording.slots for each in domain.responses.get(name, ())))

    settings = read_settings(folder, dict.fromkeys([*domain.responses, *declared]), language, slots_in_domain)
    usual = usual_language(literal_texts(chain(*domain.responses.values())), language)
    settings = replace(settings, style=replace(settings.style, usual_language=usual))
    entries = settings.entries
    approved = read_approved(
        folder, lambda name: entries[name].slots if name in entries else slots_in_domain(name)
    )
    by_act: dict[DialogueAct, list[str]] = {}
    for name, each in entries.items():
        if each.act:
            by_act.setdefault(each.act, []).append(name)
    responses = {}
    for name in dict.fromkeys([*domain.responses, *entries]):
        entry = entries.get(name)
        examples, proposals = list(entry.examples if entry else ()), list(approved.get(name, ()))
        for other in by_act[entry.act] if entry and entry.act else ():
            if other != name:
                examples += [each for each in entries[other].examples if not each.condition]
                proposals += [each for each in approved.get(other, ()) if not each.condition]
        variations = domain.responses.get(name, ())
        writing = Writing(variations, entry, examples, proposals, settings.style, _never(settings, entry))
        responses[name] = Response(name, writing)
    if not any(response.variations or response.scripts for response in responses.values()):
        raise UserError("this project has no responses. Add them to the domain, under 'responses:'.", folder)
    return Bot(folder, domain, settings, responses)
