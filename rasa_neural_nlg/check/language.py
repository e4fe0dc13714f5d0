"""Finds responses that are plainly not in the language that config.yml declares."""

from collections.abc import Iterator

from ..bot.fields import sources
from ..bot.project import Bot, Response
from ..bot.settings import SETTINGS_FILE
from ..bot.variations import Variation, literal_texts
from ..errors import Place
from ..language.codes import closest
from ..language.formats import find_locale, joined
from ..language.identify import UNKNOWN, language_shown, usual_language
from .findings import Finding
from .project import Project


def check_language(project: Project) -> Iterator[Finding]:
    bot = project.bot
    declared = bot.settings.style.language
    yield from _check_translations(bot)
    # Rasa Pro adds that slot by itself.
    if bot.settings.language_slot and bot.language_slot not in bot.domain.slots and not project.data.flows:
        problem = f"there is no slot '{bot.language_slot}', so wording in another language is never sent"
        yield Finding(Place(bot.folder / SETTINGS_FILE), f"{problem}. Name the slot with 'language_slot'.")
    own = (response for response in bot.responses.values() if not response.language)
    variations = [each for response in own for each in response.variations]
    usual = usual_language(literal_texts(variations), declared)
    if usual not in (declared, UNKNOWN):
        yield Finding(
            Place(bot.folder / "config.yml"),
            f"the language is {_named(declared)}, but the responses are in {_named(usual)}, so no grammar is "
            f"corrected. Set 'language: {usual}', or a regional code that starts with it.",
        )
        return
    # A variation with a condition or a channel may be meant for speakers of another language.
    strays: dict[str, list[Variation]] = {}
    for each in variations:
        if each.is_plain and each.wording.slots:
            shown = language_shown(literal_texts([each])[0], declared)
            if shown and shown != declared:
                strays.setdefault(shown, []).append(each)
    for shown, (first, *others) in strays.items():
        subject = f"this text and {len(others)} more are" if others else "this text is"
        actual = "" if shown == UNKNOWN else f" but in {_named(shown)}"
        yield Finding(
            first.place,
            f"{subject} not in {_named(declared)}{actual}, so no grammar is corrected there. "
            "Set 'language' in config.yml, or give each language's variations a condition.",
        )


def _check_wording(bot: Bot, response: Response, language: str) -> Iterator[Finding]:
    own = {script.when for script in response.scripts}
    for each in bot.responses[response.rasa_name].writing.examples:
        if each.condition and each.condition.text not in own:
            own.add(each.condition.text)
            problem = f"{response.rasa_name} has wording in '{language}', but none for this 'when'"
            yield Finding(each.place, f"{problem}. Add an example with it and 'language: {language}'.")
    usual = bot.responses[response.rasa_name]
    needs = [[s.required for s in each.scripts if not s.condition] for each in (response, usual)]
    if all(needs) and (needed := sorted((needs[0][0] & usual.slots) - needs[1][0])):
        problem = f"{response.rasa_name} can do without {{{needed[0]}}}, but not in '{language}'"
        fix = f"Add an example without it, with 'language: {language}'"
        yield Finding(response.writing.written[0].place, f"{problem}. {fix}.")
    for slot, settings in bot.settings.slots.items() if not bot.settings.is_own(language) else ():
        lacking = [
            key for key, texts in settings.labels.items() if not closest(language, [*filter(None, texts)])
        ]
        if lacking and not response.read.isdisjoint(sources(slot)):
            problem = f"{slot} has no label in '{language}' for {', '.join(lacking[:5])}"
            yield Finding(
                settings.place,
                f"{problem}. Write {lacking[0]}: {{{bot.settings.language}: ..., {language}: ...}}.",
            )


def _check_translations(bot: Bot) -> Iterator[Finding]:
    """Finds where a user of another language is answered in the bot's own."""
    spoken = {language for languages in bot.translations.values() for language in languages}
    for response in bot.responses.values() if bot.settings.language_slot else ():
        fix = f"Add a variation with a condition on {bot.language_slot}"
        if response.language:
            yield from _check_wording(bot, response, response.language)
            for each in response.variations:
                titled = [*each.fields.get("buttons", ()), *each.fields.get("quick_replies", ())]
                if each.only_lends and any("translation" not in button for button in titled):
                    problem = (
                        f"{response.rasa_name} has examples in '{response.language}', but not its buttons"
                    )
                    yield Finding(each.place, f"{problem}. {fix}.")
    for language in sorted(spoken - {bot.settings.language}) if bot.settings.language_slot else ():
        own = (each for each in bot.responses.values() if not each.language and each.writing.written)
        if missing := [e for e in own if not closest(language, bot.translations.get(e.name, ()))]:
            names = [each.name for each in missing]
            named = joined([*names[:4], f"{len(names) - 4} more"] if names[5:] else names, "en")
            yield Finding(
                missing[0].writing.written[0].place,
                f"{named} {'have' if missing[1:] else 'has'} no wording in {_named(language)}, and so "
                f"{'answer' if missing[1:] else 'answers'} in {_named(bot.settings.language)}. "
                f"Add an example with 'language: {language}'.",
            )


def _named(code: str) -> str:
    locale = find_locale(code)
    return f"'{code}' ({locale.english_name})" if locale else f"'{code}'"
