"""Text for voice and SMS: without Markdown, HTML or emoji. Imported only for a channel that asks for it."""

import html
import re
from collections.abc import Iterator, Sequence

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .markup import HTML_TAG, is_ssml
from .wording import Wording

_FIRST_GAP = 0xF0000
"""A gap goes through the parser as one character of private use, as a link's address may change its place."""
_GAP = re.compile("([\U000f0000-\U000ffffd])")
_PICTURE = r"(?![©®™‼⁉↔-↙])[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_EMOJI = regex.compile(
    rf"(?P<before>[ \t]?)(?:{_PICTURE}[\p{{Emoji_Modifier}}\ufe0f\u200d\U000e0020-\U000e007f]*[ \t]?)+"
    r"(?P<sign>(?=[.,;:!?)\n]|\Z))?"
)
_KEYCAP = re.compile("[\ufe0f\u20e3]")
_ADDRESS = re.compile(r"""(?i)\b(?:href|src)\s*=\s*["']?([^"'\s>]+)""")
_BLOCK = re.compile(r"(?i)</?(?:hr|p|ul|ol|li|div|table|tr|h\d)\b")


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


_MARKDOWN = _Markdown("commonmark").enable("strikethrough").disable(["code", "html_block", "reference"])


def without_emoji(text: str) -> str:
    """A text of nothing else stays, as "⭐⭐⭐" is then all that is said."""

    def joint(found: "regex.Match[str]") -> str:
        starts_line = text[found.start() - 1 : found.start()] in ("", "\n")
        has_space = found["before"] or found[0][-1] in " \t"
        return " " if has_space and found["sign"] is None and not starts_line else ""

    bare = _KEYCAP.sub("", _EMOJI.sub(joint, text))
    return bare if bare.strip() else text


def plain(wording: Wording) -> Wording:
    """SSML keeps its tags. A link keeps its address."""
    gaps = (chr(_FIRST_GAP + at) for at in range(len(wording.slots)))
    text = Wording(tuple(_GAP.sub("", each) for each in wording.literals), wording.slots).interleave(gaps)
    parts = _GAP.split(without_emoji(_without_markdown(text, is_ssml(text))).strip() or text)
    return Wording(tuple(parts[::2]), tuple(wording.slots[ord(gap) - _FIRST_GAP] for gap in parts[1::2]))


def _without_markdown(text: str, keeps_tags: bool) -> str:
    written, number, line = "", "", 0
    for block in _MARKDOWN.parse(text):
        if block.type == "list_item_open":
            number += f"{block.info}{block.markup} " if block.info else ""
        elif block.map and block.type in ("inline", "fence"):
            words = "".join(_words(block.children, keeps_tags)) if block.children else block.content.rstrip()
            written += "\n" * min(block.map[0] - line + 1, 2) + number + words
            number, line = "", block.map[1]
    return written + number


def _words(tokens: Sequence[Token], keeps_tags: bool) -> Iterator[str]:
    opened: list[tuple[int, str]] = []
    """For each link or emphasis that is open: where its words begin, and any address."""
    words: list[str] = []
    for at, token in enumerate(tokens):
        is_html = token.type == "html_inline" and not keeps_tags and HTML_TAG.fullmatch(token.content)
        tag = token.content.casefold() if is_html else ""
        if token.nesting > 0 or re.match(r"<a\s", tag):
            address = token.attrs.get("href") or "".join(_ADDRESS.findall(token.content)[:1])
            opened.append((len(words), str(address)))
        elif opened and (token.nesting < 0 or tag == "</a>"):
            start, address = opened.pop()
            inner = "".join(words[start:])
            following = "".join(each.content for each in tokens[at + 1 : at + 2] if each.type == "text")
            if token.markup == "*" and re.match(r"[\w#]|" + _GAP.pattern, following):
                inner = f"*{inner}*"  # as in "Dial *123*1#"
            words[start:] = [_linked(inner, address)]
        elif token.type == "image":
            words.append(_linked(token.content, str(token.attrs["src"])))
        elif token.type in ("softbreak", "hardbreak") or tag.startswith("<br"):
            words.append("\n")
        elif _BLOCK.match(tag):
            words.append("\n" * (next(filter(None, reversed(words)), "\n")[-1] != "\n"))
        elif tag:
            words.append("".join(_ADDRESS.findall(token.content)))
        else:
            escapes = keeps_tags and token.type != "html_inline"
            words.append(html.escape(token.content, quote=False) if escapes else token.content)
    return iter(words)


def _linked(words: str, address: str) -> str:
    address = re.sub("^(?:mailto|tel):", "", address)
    return f"{words} ({address})" if words and address and words != address else words or address
