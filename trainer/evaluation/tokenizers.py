"""The official scorers' tokenisers. Each lower-cases a sentence and puts spaces between its tokens."""

import re

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_MTEVAL = Tokenizer13a()
_CLITIC = re.compile(r"(?<=[^\s'])(n't|'(?:s|m|d|ll|re|ve))(?!\w)|(?<=\bcan)(not)\b")
_ABBREVIATION = r"\b(?:(?:[a-z]\.){2,}(?![a-z])|(?:st|rd|ave|mr|mrs|dr|etc)\.)"
_PTB_TOKEN = re.compile(
    rf"{_ABBREVIATION}|n't\b|'(?:s|m|d|ll|re|ve)\b|(?<!\w)-\d+(?:[.,:]\d+)*|\d*(?:[.,:]\d+)+(?:-\w+)*"
    r"|[^\W\d]\w*(?:[.!?][^\W\d]\w*)+|\w+(?:[-/']\w+)*|[^\s'\"`.?!,:;–—…“”‘-]"
)
_PTB_SPELLING = {"£": "#", "€": "$", "(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-"}
# Before a lower-case word, NLTK reads "5." as an ordinal and "b." as an initial.
_NLTK_INNER_STOP = rf"(?:{_ABBREVIATION}|(?<!\S)(?:\d[\d.,-]*|[a-z])\.)(?=\s+[a-z])"
_NLTK_MARK = re.compile(
    rf"{_NLTK_INNER_STOP}|(\.{{2,}}|--|[;@#$%&?!*()\[\]{{}}<>]|[:,](?!\d)|[.'](?=[\"')]*(?:\s|$)))"
)


def _split_clitics(text: str) -> str:
    return _CLITIC.sub(r" \g<0>", text)


def mteval_tokens(text: str) -> str:
    return _MTEVAL(text.lower())


def coco_tokens(text: str) -> str:
    """Stanford's PTB tokeniser without Java, less the punctuation that the COCO scorer drops."""
    tokens = _PTB_TOKEN.findall(_split_clitics(text.lower().replace("’", "'")))
    return " ".join(_PTB_SPELLING.get(token, token) for token in tokens)


def nltk_tokens(text: str) -> str:
    """NLTK's `word_tokenize`. A rule finds the ends of sentences, where NLTK needs a downloaded model."""
    text = _NLTK_MARK.sub(lambda match: f" {match[1]} " if match[1] else match[0], text.lower())
    text = re.sub(r'(?<![^\s(\[{<])"(?=\S)', " `` ", text).replace('"', " '' ")
    return " ".join(_split_clitics(text).split())
