"""Keeps what one user said or was told from reaching another.

The project's own text is the only thing known to be public. A count of senders proves nothing,
since one person can have many sender ids.
"""

import re
from collections.abc import Iterable, Iterator

from rasa_neural_nlg.acts import ANY, value_key
from rasa_neural_nlg.bot.importers import training_files
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.bot.proposals import PROPOSALS_FILE
from rasa_neural_nlg.bot.stories import read_training_data
from rasa_neural_nlg.bot.yaml_file import read_text
from rasa_neural_nlg.language import lexicon
from rasa_neural_nlg.language.formats import base_language
from rasa_neural_nlg.language.tokens import WORD, folded
from rasa_neural_nlg.language.word_lists import word_lists
from rasa_neural_nlg.language.wording import Wording

from ..corpus.delexicalise import delexicalise

FEWEST_SENDERS = 3
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?…:\n。！？]|[^\w\s,;&+/)\0\"'’”-])[\s\"'“„«(¿¡*_•-]*$")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Mx|Dr|Prof|St)\.\s*$")
_ALWAYS_CAPITAL = frozenset({"i", "i'm", "i'll", "i've", "i'd", "ok"})
_FEW_WORDS = 4


class ProjectText:
    """What the project's own files say."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.language = word_lists(bot.settings.style.language)
        data = read_training_data(bot.folder, bot.domain)
        self.values = {slot: set(map(value_key, values)) for slot, values in data.values.items()}
        """By slot, the keys of its values."""
        variations = (each for response in bot.responses.values() for each in response.variations)
        self._variables = {name: value for each in variations for name, value in each.variables.items()}
        self._speakers: dict[str, set[str]] = {}
        texts = [text for each in bot.responses.values() for v in each.variations for text in v.templates()]
        for name, response in bot.responses.items():
            for example in (example for script in response.scripts for example in script.examples):
                for slot, item in example.act.named().items():
                    self.values.setdefault(slot, set()).update({value_key(item.value)} - {ANY})
                if not (example.origin and example.origin.path.name == PROPOSALS_FILE):
                    texts += example.wording.literals
                    self._speakers.setdefault(_skeleton(example.wording), set()).add(name)
        for slot, style in bot.settings.style.slots.items():
            self.values.setdefault(slot, set()).update(style.labels)
        for slot, fields in bot.domain.slots.items():
            if fields.get("type") == "bool":
                self.values.setdefault(slot, set()).update(("true", "false"))
        texts = [re.sub(r"\{[^{}]*\}", "\0", text) for text in texts]
        self._names = {word for text in texts for word, opens in _capitalised(text) if not opens}
        self._said = {folded(word) for text in texts for word in WORD.findall(text)}
        self._said |= self.language.light | self.language.joints | self.language.negations
        self._said |= self.language.openers
        if base_language(bot.settings.style.language) == "en":
            self._said |= lexicon.FUNCTION_WORDS | lexicon.PLAIN_VERBS
        # Training data names made-up people, so only its lower-case words count as ordinary.
        training = " ".join(map(read_text, training_files(bot.folder)))
        self._ordinary = self._said | {folded(word) for word in set(WORD.findall(training)) if word.islower()}

    def public_key(self, slot: str, value: object) -> str:
        """A logged value's key if the project has that value too, and otherwise ANY."""
        known = self.values.get(slot)
        return key if known and (key := value_key(value)) in known else ANY

    def said_by(self, wording: Wording) -> set[str]:
        """The responses that have this very wording."""
        return self._speakers.get(_skeleton(wording), set())

    def has_variable(self, wording: Wording) -> bool:
        """Whether it spells out a value from the environment. A rephraser may repeat another response's."""
        return any(delexicalise(text, self._variables).slots for text in wording.literals)

    def unknown_names(self, wording: Wording, *, may_be_private: bool = True) -> list[str]:
        """The capitalised words that the project does not account for.

        An unknown word that opens a sentence is seldom a name, and counts only where it may be private.
        """
        return [
            word
            for word, opens in _capitalised("\0".join(wording.literals))
            if word not in self._names
            and folded(word) not in _ALWAYS_CAPITAL
            and not (opens and (not may_be_private or folded(word) in self._ordinary))
        ]

    def new_words(self, wording: Wording) -> set[str]:
        return _words_in(" ".join(wording.literals)) - self._said


def _skeleton(wording: Wording) -> str:
    return " ".join(WORD.findall(folded(str(wording)))) or str(wording)


def _capitalised(text: str) -> Iterator[tuple[str, bool]]:
    """Each word with a capital, and whether it begins a sentence."""
    for word in WORD.finditer(text):
        if word[0] != word[0].lower():
            before = text[max(word.start() - 20, 0) : word.start()]
            opens = bool(_OPENS_SENTENCE.search(before)) and not _TITLE.search(before)
            yield re.sub(r"['’]s$", "", word[0]), opens


def _words_in(text: str) -> set[str]:
    return {word.removesuffix("'s") for word in WORD.findall(folded(text))}


def _texts_in(value: object) -> Iterator[str]:
    parts = [value]
    for part in parts:
        if isinstance(part, dict | list | tuple):
            parts += part.values() if isinstance(part, dict) else part
        else:
            yield str(part)


def echoes(words: set[str], values: Iterable[object], messages: Iterable[str]) -> tuple[bool, bool]:
    """Whether any of the words is in a conversation's values, and whether one is in its free text."""
    if not words:
        return False, False
    texts = [text for value in values for text in ([value] if isinstance(value, str) else _texts_in(value))]
    everything = folded("\n".join([*texts, *messages]))
    if not any(word in everything for word in words):
        return False, False
    # A slot that holds a whole message is free text: anyone may have typed "lovely" into it.
    short = "\n".join(text for text in texts if text.count(" ") < _FEW_WORDS)
    return not words.isdisjoint(_words_in(short)), not words.isdisjoint(_words_in(everything))
