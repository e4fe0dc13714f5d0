"""A list as a sentence, bullets or numbers, with what is left over counted."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from .formats import joined
from .markup import escaped
from .style import Listing
from .values import GAP, Writer, is_present
from .word_lists import word_lists

_BLOCK = re.compile(r"(?is)<(li|p|div|tr)\b.*</\1>")
_SIGN = re.compile(r"[ \t]*[.,;:!?]?[ \t]*")


def items_of(value: object) -> list[object]:
    """A single item stands for a list of one."""
    return list(filter(is_present, value if isinstance(value, list | tuple) else [value]))


def can_list(value: object, listing: Listing) -> bool:
    each = listing.each
    return any(not (each and isinstance(item, dict)) or each(item, False) for item in items_of(value))


def listed(value: object, listing: Listing, writer: Writer, escapes: bool) -> str:
    """An item that lacks what its words need is counted with the rest."""
    items, words = items_of(value), word_lists(writer.language)
    if not (texts := list(islice(_texts(items, listing, writer, escapes), listing.limit))):
        return GAP
    more = []
    if rest := len(items) - len(texts):
        more = [listing.more(rest) if listing.more else words.more[0 if rest == 1 else -1].format(rest=rest)]
        first, _, others = more[0].partition(" ")
        more = [others] if others and first.casefold() in words.and_ else more
    if listing.has_tags and (element := _BLOCK.fullmatch(texts[0])):
        return "".join([*texts, *(f"<{element[1]}>{each}</{element[1]}>" for each in more)])
    if listing.layout == "sentence":
        return _sentence([*texts, *more], writer.language)
    lines = [text.replace("\n", "\n  ") for text in texts]
    if listing.layout == "bullets":
        return "\n".join(f"- {line}" for line in (*lines, *more))
    last = (joined(["", each], writer.language).lstrip(", ") for each in more)
    return "\n".join([*(f"{number}. {line}" for number, line in enumerate(lines, 1)), *last])


def _texts(items: Sequence[object], listing: Listing, writer: Writer, escapes: bool) -> Iterator[str]:
    for item in items:
        if listing.each and (text := listing.each(item, escapes)):
            yield text
        elif not (listing.each and isinstance(item, dict)):
            yield escaped(writer.write(item)) if escapes else writer.write(item)


def _sentence(texts: Sequence[str], language: str) -> str:
    """An item's own commas, or its own "and", must not read as the list's."""
    if any(", " in text for text in texts):
        return joined(texts, language, "; ")
    has_and = any(f" {word} " in text for word in word_lists(language).and_ for text in texts)
    return joined(texts, language, ", " if has_and else None)


def set_apart(pieces: list[str], at: int) -> None:
    """Gives the bullets or numbers at this place lines of their own. What follows becomes part of them."""
    if "".join(pieces[:at]).rstrip(" \t")[-1:] not in ("", "\n"):
        pieces[at - 1 : at + 1] = pieces[at - 1].rstrip(" \t"), "\n" + pieces[at]
    after = _SIGN.sub("", "".join(pieces[at + 1 :]), count=1)
    # In Markdown, only an empty line ends the last item.
    pieces[at] += after if after[:1] in ("", "\n") else "\n\n" + after
    pieces[at + 1 :] = [""] * len(pieces[at + 1 :])


def end_sentence(pieces: list[str], at: int) -> None:
    """Gives the list at this place a full stop, unless it has one or its sentence goes on."""
    following = "".join(pieces[at + 1 :]).lstrip(" \t")[:1]
    if (following in "\n<" or following.isupper()) and not pieces[at].endswith((".", "!", "?", "…", "。")):
        pieces[at] += "."
