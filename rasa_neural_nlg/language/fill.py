"""The one function that puts values into a Wording, and so owns the grammar around them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from .articles import article_like, elided, find_article, find_elidable
from .counts import count_in_english
from .currencies import is_amount
from .formats import base_language, plural_category
from .identify import UNKNOWN, has_word_of, language_shown
from .layout import MARK, Choice, Gap, lay_out
from .lexicon import NUMBER_WORDS
from .listing import end_sentence, listed, set_apart
from .markup import escaped, has_tags, is_ssml
from .numbers import as_number
from .plurals import count_in_any_language
from .repeats import without_repeats
from .slot_names import says_quantity
from .sounds import article_for
from .style import Listing, Style
from .tokens import WORD
from .values import GAP, Writer, as_given
from .wording import Wording

__all__ = ["GAP", "fill"]

_MOST_ANALYSES = 8192


class _Site(NamedTuple):
    """A gap, and the pieces of the text that its value governs."""

    slot: str
    piece: int
    reach: tuple[int, int]
    """The pieces between the gap before and the gap after."""
    is_for_machines: bool
    writer: Writer
    forms: tuple[tuple[int, dict[str, str]], ...]
    article: int | None
    listing: Listing | None


class _Analysis(NamedTuple):
    pieces: tuple[str, ...]
    sites: tuple[_Site, ...]
    language: str
    is_english: bool
    has_tags: bool
    apostrophe: str


def fill(wording: Wording, values: Mapping[str, object], style: Style, escapes: bool = False) -> str:
    """A slot that is missing from `values`, or None there, leaves a visible gap.

    Values are escaped in SSML and HTML, and with `escapes`, for a text that goes into those.
    """
    if not (wording.slots or style.is_plain):
        return wording.literals[0]
    if (analysis := style.analyses.get(wording)) is None:
        if len(style.analyses) >= _MOST_ANALYSES:
            style.analyses.clear()
        analysis = style.analyses[wording] = _analyse(wording, style)
    pieces, escapes = list(analysis.pieces), escapes or analysis.has_tags
    for site in analysis.sites:
        value = values.get(site.slot)
        if site.listing:
            pieces[site.piece] = listed(value, site.listing, site.writer, escapes)
        else:
            pieces[site.piece] = as_given(value) if site.is_for_machines else site.writer.write(value)
        if style.is_plain and not (site.is_for_machines or pieces[site.piece].isascii()):
            from .plain import without_emoji

            pieces[site.piece] = without_emoji(pieces[site.piece])
    # Backwards, so that an article sees all that follows it: "an {currency}{amount} fee".
    for site in reversed(analysis.sites):
        at = site.piece
        if site.listing and site.listing.layout != "sentence":
            set_apart(pieces, at)
        elif site.listing and site.listing.stands_for_lines:
            end_sentence(pieces, at)
        elif not site.is_for_machines:
            _fit(site, None if site.listing else values.get(site.slot), pieces, analysis)
        if escapes and not site.listing:
            pieces[at] = escaped(pieces[at], "".join(analysis.pieces[:at]))
    return "".join(pieces)


def _fit(site: _Site, value: object, pieces: list[str], analysis: _Analysis) -> None:
    """Makes a value and the pieces around it suit each other."""
    at = site.piece
    # The currency may be a value too, so this waits until all of them are written.
    if isinstance(value, float | list | dict) or (isinstance(value, str) and value[:1].isdigit()):
        before, after = "".join(pieces[max(at - 3, 0) : at]), "".join(pieces[at + 1 : at + 4])
        if is_amount(before[-8:], after, analysis.language):
            pieces[at] = site.writer._replace(is_money=True).write(value)
    text = pieces[at]
    if site.forms and (category := _category(value, text, site.writer, analysis.is_english)):
        for piece, forms in site.forms:
            pieces[piece] = forms.get(category) or pieces[piece]
    if site.article is not None and not analysis.is_english:
        pieces[site.article] = elided(pieces[site.article], text, analysis.apostrophe)
    elif site.article is not None and text:
        following = "".join(piece[:40] for piece in pieces[at : at + 4])
        if article := article_for(following):
            pieces[site.article] = article_like(pieces[site.article], article)
    if text.isalnum():
        return
    # Only the author's own text is looked at, up to the gaps on either side.
    start, end = site.reach
    before, after = "".join(pieces[start:at]), "".join(pieces[at + 1 : end])
    kept_before, pieces[at], kept_after = without_repeats(before, text, after, analysis.language)
    _cut(pieces, range(at - 1, start - 1, -1), len(before) - len(kept_before))
    _cut(pieces, range(at + 1, end), len(after) - len(kept_after))


def _cut(pieces: list[str], outwards: range, length: int) -> None:
    """Takes `length` characters off the pieces on one side of a gap, nearest first."""
    for at in outwards if length else ():
        piece = pieces[at]
        pieces[at] = piece[length:] if outwards.step > 0 else piece[: max(len(piece) - length, 0)]
        length = max(length - len(piece), 0)


def _category(value: object, text: str, writer: Writer, is_english: bool) -> str | None:
    """The plural category of the number as the user reads it. None where it is no number."""
    if is_english:
        if text == "1" or text.lower() == "one":
            return "one"
        is_number = text.lower() in NUMBER_WORDS or as_number(text.replace(",", "")) is not None
        return "other" if is_number and text != "-1" else None
    if writer.own and writer.own.format == "number" and (number := as_number(value)) is not None:
        return plural_category(number.normalize(), writer.language)
    number = as_number(text)
    return None if number is None else plural_category(number, writer.language)


def _analyse(wording: Wording, style: Style) -> _Analysis:
    """Cuts the text at each gap and at each word that a value may change."""
    if style.is_plain:
        from .plain import plain

        wording = plain(wording)
    text, gaps = lay_out(wording)
    spoken = language_shown(text, style.language) or style.usual_language or style.language
    language = style.language if spoken == UNKNOWN else spoken
    is_english = spoken == style.language and base_language(language) == "en"
    counts = [_count(text, gap, style, is_english) if style.inflects else None for gap in gaps]
    # "a" is a word of many languages, so it takes another word to show that this one is English.
    has_articles = is_english and (has_word_of(text, "en") or len(WORD.findall(text)) <= len(gaps))
    articles = [find_article(text, gap) if has_articles else None for gap in gaps]
    if style.inflects and spoken == style.language and not is_english:
        articles = [find_elidable(text, gap, language) for gap in gaps]
    spans = [(gap.position, gap.position + 1) for gap in gaps]
    spans += [(word.start, word.end) for word in articles if word]
    spans += [(choice.start, choice.end) for choices in counts for choice in choices or ()]
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span)})
    piece_at = {start: index for index, start in enumerate(cuts)}
    holes = [-1, *(piece_at[gap.position] for gap in gaps), len(cuts) - 1]
    sites = tuple(
        _Site(
            gap.slot,
            piece_at[gap.position],
            (holes[at] + 1, holes[at + 2]),
            gap.is_for_machines,
            Writer(
                style.slots.get(gap.slot),
                language,
                counts=choices is not None or (gap.stands_alone and says_quantity(gap.slot)),
                has_words=spoken != UNKNOWN,
            ),
            forms=tuple((piece_at[choice.start], choice.forms) for choice in choices or ()),
            article=piece_at[article.start] if article else None,
            listing=None if gap.is_for_machines else _listing(style, gap.slot, text),
        )
        for at, (gap, choices, article) in enumerate(zip(gaps, counts, articles, strict=True))
    )
    written = MARK.join(wording.literals)
    pieces = tuple(written[start:end] for start, end in pairwise(cuts))
    is_tagged = has_tags(text) or any(site.listing.has_tags for site in sites if site.listing)
    return _Analysis(pieces, sites, language, is_english, is_tagged, "’" if "’" in text else "'")


def _listing(style: Style, slot: str, text: str) -> Listing | None:
    """Speech has no lines."""
    listing = style.slots[slot].listing if slot in style.slots else None
    is_spoken = listing and listing.layout != "sentence" and is_ssml(text)
    return replace(listing, layout="sentence", stands_for_lines=True) if listing and is_spoken else listing


def _count(text: str, gap: Gap, style: Style, is_english: bool) -> list[Choice] | None:
    if not (gap.is_prose and gap.stands_alone):
        return None
    return count_in_english(text, gap, style) if is_english else count_in_any_language(text, gap, style)
