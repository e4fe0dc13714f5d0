"""The one function that puts values into a Wording, and so owns the grammar around them."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .articles import article_like, find_article
from .counts import count_in_english
from .formats import as_number, base_language, plural_category
from .layout import MARK, Choice, Gap, lay_out
from .lexicon import NUMBER_WORDS
from .plurals import count_in_any_language
from .slot_names import says_quantity
from .sounds import article_for
from .style import Style
from .values import GAP, as_given, in_words
from .wording import Wording

__all__ = ["GAP", "fill"]


class _Site(NamedTuple):
    """A gap, and the pieces of the text that its value governs."""

    slot: str
    piece: int
    is_for_machines: bool
    counts: bool
    forms: tuple[tuple[int, dict[str, str]], ...]
    article: int | None


class _Analysis(NamedTuple):
    pieces: tuple[str, ...]
    sites: tuple[_Site, ...]
    is_english: bool


def fill(wording: Wording, values: Mapping[str, object], style: Style) -> str:
    """A slot that is missing from `values`, or None there, leaves a visible gap."""
    if not wording.slots:
        return wording.literals[0]
    analysis = _analyse(wording, style)
    pieces = list(analysis.pieces)
    # Backwards, so that an article sees all that follows it: "an {currency}{amount} fee".
    for site in reversed(analysis.sites):
        value = values.get(site.slot)
        if site.is_for_machines:
            pieces[site.piece] = as_given(value)
            continue
        text = in_words(value, style.slots.get(site.slot), style.language, site.counts)
        pieces[site.piece] = text
        if site.forms and (category := _category(value, text, site.slot, style, analysis.is_english)):
            for piece, forms in site.forms:
                pieces[piece] = forms.get(category) or pieces[piece]
        if site.article is not None and text:
            following = "".join(piece[:40] for piece in pieces[site.piece : site.piece + 4])
            if article := article_for(following):
                pieces[site.article] = article_like(pieces[site.article], article)
    return "".join(pieces)


def _category(value: object, text: str, slot: str, style: Style, is_english: bool) -> str | None:
    """The plural category of the number as the user reads it. None where it is no number."""
    own = style.slots.get(slot)
    if is_english:
        if text == "1" or text.lower() == "one":
            return "one"
        is_number = text.lower() in NUMBER_WORDS or as_number(text.replace(",", "")) is not None
        return "other" if is_number and text != "-1" else None
    if own and own.format == "number" and (number := as_number(value)) is not None:
        return plural_category(number.normalize(), style.language)
    number = as_number(text)
    return None if number is None else plural_category(number, style.language)


@lru_cache(maxsize=8192)
def _analyse(wording: Wording, style: Style) -> _Analysis:
    """Cuts the text at each gap and at each word that a value may change."""
    text, gaps = lay_out(wording)
    is_english = base_language(style.language) == "en"
    counts = [_count(text, gap, style, is_english) if style.inflects else None for gap in gaps]
    articles = [find_article(text, gap) if is_english else None for gap in gaps]
    spans = [(gap.position, gap.position + 1) for gap in gaps]
    spans += [(word.start, word.end) for word in articles if word]
    spans += [(choice.start, choice.end) for choices in counts for choice in choices or ()]
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span)})
    piece_at = {start: index for index, start in enumerate(cuts)}
    sites = tuple(
        _Site(
            gap.slot,
            piece_at[gap.position],
            gap.is_for_machines,
            counts=choices is not None or (gap.stands_alone and says_quantity(gap.slot)),
            forms=tuple((piece_at[choice.start], choice.forms) for choice in choices or ()),
            article=piece_at[article.start] if article else None,
        )
        for gap, choices, article in zip(gaps, counts, articles, strict=True)
    )
    written = MARK.join(wording.literals)
    pieces = tuple(written[start:end] for start, end in pairwise(cuts))
    return _Analysis(pieces, sites, is_english)


def _count(text: str, gap: Gap, style: Style, is_english: bool) -> list[Choice] | None:
    if not (gap.is_prose and gap.stands_alone):
        return None
    return count_in_english(text, gap, style) if is_english else count_in_any_language(text, gap, style)
