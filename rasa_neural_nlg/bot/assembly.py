"""Builds a bot's responses, in each of their languages, from the domain, nlg.yml and the proposals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..acts import DialogueAct
from ..errors import UserError
from ..language.codes import closest
from .response import Response
from .settings import Entry, Settings
from .translations import lenders, translated_name
from .variations import Variation
from .writing import Writing
from .written_examples import WrittenExample

Groups = Mapping[str | None, Sequence[Variation]]
"""A response's variations, by language."""


def build_responses(
    variations: Mapping[str, Groups], settings: Settings, approved: Mapping[str, Sequence[WrittenExample]]
) -> dict[str, Response]:
    """Their writing has the bot's bare style."""
    entries = settings.entries
    by_act: dict[DialogueAct, list[str]] = {}
    for name, each in entries.items():
        if each.act:
            by_act.setdefault(each.act, []).append(name)
    responses = {}
    for name in dict.fromkeys([*variations, *entries]):
        entry = entries.get(name)
        if entry and name in settings.for_items:  # two examples would name one item twice
            entry = replace(entry, joins=False)
        examples, proposals = list(entry.examples if entry else ()), list(approved.get(name, ()))
        for other in by_act[entry.act] if entry and entry.act else ():
            if other != name:
                examples += [each for each in entries[other].examples if not each.condition]
                proposals += [each for each in approved.get(other, ()) if not each.condition]
        whole = Writing((), entry, examples, proposals, settings.style, settings.never_for(entry))
        for language, writing in _writings(name, whole, variations.get(name, {None: ()}), settings):
            responses[translated_name(name, language)] = Response(translated_name(name, language), writing)
    return responses


def _writings(
    name: str, whole: Writing, groups: Groups, settings: Settings
) -> Iterator[tuple[str | None, Writing]]:
    """The bot's own language comes first, as None."""
    own = [each for code, group in groups.items() if code and settings.is_own(code) for each in group]
    # A variation with no condition is for those whose language no other has, and may speak to them alone.
    is_apart = own and any(each.is_default for each in groups[None])
    usual = _in_language(name, whole, None, [*groups[None], *(() if is_apart else own)], settings)
    yield None, usual
    if is_apart:
        yield settings.language, replace(usual, variations=own)
    named = dict.fromkeys([*groups, *(each.language for each in whole.examples)])
    for language in (code for code in named if code and not settings.is_own(code)):
        writing = _in_language(name, whole, language, groups.get(language, ()), settings)
        if writing.examples and not any(each.is_default for each in writing.variations):
            writing = replace(writing, variations=[*writing.variations, *lenders(usual.variations)])
        yield language, writing


def _in_language(
    name: str, whole: Writing, language: str | None, variations: Sequence[Variation], settings: Settings
) -> Writing:
    def own(written: Sequence[WrittenExample], may_be_close: bool = False) -> tuple[WrittenExample, ...]:
        if language is None:
            return tuple(each for each in written if not each.language or settings.is_own(each.language))
        codes = [each.language or settings.language for each in written]
        wanted = closest(language, codes) if may_be_close else language
        return tuple(each for each, code in zip(written, codes, strict=True) if code == wanted)

    examples, entry = own(whole.examples), whole.entry
    if entry:
        always = own(entry.always, may_be_close=True)
        if entry.always and not always and (variations or examples):
            raise _lacks_always(name, language or settings.language, entry)
        entry = replace(
            entry,
            act=entry.act if examples or not (language or whole.examples) else None,
            examples=own(entry.examples),
            always=always,
            otherwises=own(entry.otherwises, may_be_close=True),
            writer=None if language else entry.writer,
        )
    return replace(
        whole, variations=variations, entry=entry, examples=examples, proposals=own(whole.proposals)
    )


def _lacks_always(name: str, language: str, entry: Entry) -> UserError:
    return UserError(
        f"{name} has wording in '{language}', but no 'always' sentence in it. "
        f'Add one: {{text: "...", language: {language}}}.',
        entry.always[0].place,
    )
