"""Finds responses that are plainly not in the language that config.yml declares."""

from collections.abc import Iterator

from ..bot.variations import Variation, literal_texts
from ..errors import Place
from ..language.formats import find_locale
from ..language.identify import UNKNOWN, language_shown, usual_language
from .findings import Finding
from .project import Project


def check_language(project: Project) -> Iterator[Finding]:
    bot = project.bot
    declared = bot.settings.style.language
    variations = [each for response in bot.responses.values() for each in response.variations]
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


def _named(code: str) -> str:
    locale = find_locale(code)
    return f"'{code}' ({locale.english_name})" if locale else f"'{code}'"
