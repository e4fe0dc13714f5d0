"""The responses that moved texts become, and the names that they and their arguments may take."""

import keyword
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import libcst as cst

from rasa_neural_nlg.bot.project import SDK_ARGUMENTS, Bot
from rasa_neural_nlg.bot.response import Response
from rasa_neural_nlg.bot.variations import Variation
from rasa_neural_nlg.bot.writing import Writing
from rasa_neural_nlg.compose.material import phrase_pattern
from rasa_neural_nlg.errors import Place
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.identify import language_shown
from rasa_neural_nlg.language.style import SlotStyle
from rasa_neural_nlg.language.wording import Wording

from .expressions import Parts, Unmovable, Value, code_of, has_words, joined, may_have_effects
from .names import argument_names, numbered, response_names
from .scopes import last_name

GENERATOR_PARAMETERS = frozenset({"utter_action", "tracker", "output_channel", "filled_slots", "self"})
"""Rasa fails on an argument of such a name, once there is a response to generate."""
# Rasa hands every argument on to the generator, the channel and the logged event.
_RESERVED = SDK_ARGUMENTS.union(GENERATOR_PARAMETERS, keyword.kwlist, {
    "assistant_id", "button_type", "channel", "condition", "context", "domain_responses", "id", "language",
    "json_message", "message", "metadata", "model_id", "neural_nlg", "quick_replies", "recipient_id",
    "response", "timestamp", "turn",
})  # fmt: skip
_ASKED_FOR_BY_RASA = re.compile(
    r"utter_(?:ask_.*|.*_rasa|.*_rejection|default|restart|back|session_start|can_do_something_else|"
    r"cannot_handle|corrected_previous_input|free_chitchat_response|human_handoff_not_available|"
    r"inform_\w+|no_knowledge_base|no_relevant_answer_found|skip_question_answer|user_input_\w+)"
)
# Rasa decodes \u escapes before it parses a domain, and then refuses control characters.
_UNSAFE_IN_YAML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]|\\[uU]"
)
_TRIAL_NUMBERS = (1000, -1234567)


def wording_of(parts: Parts) -> Wording:
    return Wording.join(
        Wording.plain(p) if isinstance(p, str) else Wording(("", ""), (p.name,)) for p in parts
    )


class Responses:
    def __init__(self, bot: Bot, in_yaml: set[str], in_python: set[str]) -> None:
        """The sets hold the words of the project's files. A name that is among them may mean something."""
        self.texts: dict[str, list[str]] = {}
        self.settings: dict[str, dict[str, Any]] = {"nlg": {}, "slots": {}}
        """What nlg.yml must gain."""
        self._bot, self._words, self._style = bot, in_yaml | in_python, bot.settings.style
        self._never = phrase_pattern(bot.settings.never)
        self._names: dict[tuple[tuple[Wording, ...], bool], str] = {
            ((each.variations[0].wording,), False): name
            for name, each in bot.responses.items()
            if not (each.entry or each.writing.proposals or each.has_variables or "/" in name)
            if not (each.rasa_name in bot.translations or _ASKED_FOR_BY_RASA.fullmatch(name))
            if [variation.fields.keys() for variation in each.variations] == [{"text"}]
        }
        self._untried: dict[str, Iterator[str]] = {}
        self._plain = set(in_yaml)
        """The names that a new format would change."""

    def check(self, parts: Parts) -> None:
        """Raises Unmovable unless a response can hold this text."""
        if not has_words(parts):
            first = parts[0].source if parts and isinstance(parts[0], Value) else None
            if isinstance(first, cst.Call) and (name := last_name(first.func)) not in ("", "str"):
                raise Unmovable(f"it is what {name}() returns, which the code does not show")
            raise Unmovable("it has no words of its own, only values from elsewhere")
        wording = wording_of(parts)
        text = "\n".join(wording.literals)
        if wording.slots and re.search(r"[{}]|0\[", text):
            raise Unmovable("Rasa does not fill a response that also has braces or '0['")
        if _UNSAFE_IN_YAML.search(text):
            raise Unmovable("it has a control character or '\\u', which Rasa misreads in a domain")
        if self._never and (found := self._never.search(text)):
            raise Unmovable(f"it says '{found[0]}', which nlg.yml lists under never")

    def named(self, parts: Parts, taken: Collection[str], *, is_whole: bool = True) -> Parts:
        """With an argument's name on each value. Only a text that `is_whole` shows its language's formats."""
        values = {at: part for at, part in enumerate(parts) if isinstance(part, Value)}
        are_steady = not any(may_have_effects(value.source) for value in values.values())
        keys = {at: code_of(value.passed) if are_steady else at for at, value in values.items()}
        firsts = {key: at for at, key in reversed(keys.items())}
        choices = {
            at: argument_names(values[at].source, self._before(parts, at), self._style.language)
            for at in sorted(firsts.values())
        }
        shared = Counter(short for short, _ in choices.values())
        used = set(taken)
        may_format = is_whole and not any(
            each.may_be_empty for each in values.values()
        )  # see `verbatim` below
        for at, (short, longer) in choices.items():
            has_format = may_format and values[at].groups_digits and self._groups_alike(parts)
            names = [longer] if shared[short] > 1 else [short, longer]
            name = next(n for n in numbered(names) if n not in used and self._is_free(n, has_format))
            used.add(name)
            if has_format:
                self.settings["slots"][name] = {"format": "number"}
            else:
                self._plain.add(name)
            values[at] = replace(
                values[at], name=name, passed=values[at].source if has_format else values[at].passed
            )
        return [values[firsts[keys[at]]] if at in values else part for at, part in enumerate(parts)]

    @staticmethod
    def _before(parts: Parts, at: int) -> str:
        return text if at and isinstance(text := parts[at - 1], str) else ""

    def _is_free(self, name: str, has_format: bool) -> bool:
        others = self._plain if has_format else self.settings["slots"]
        has_settings = name in self._bot.settings.slots or name == self._bot.language_slot
        return not (name in _RESERVED or has_settings or name in others)

    def _groups_alike(self, parts: Parts) -> bool:
        """Whether `format: number` writes what Python's comma does, in the language of this text."""
        wording = wording_of([replace(p, name="n") if isinstance(p, Value) else p for p in parts])
        style = replace(self._style, slots={"n": SlotStyle("number")})
        # A text too short to tell takes the language of the others, which this patch adds to.
        return language_shown(" ".join(wording.literals), style.language) == style.language and all(
            fill(wording, {"n": number}, style).count(f"{number:,}") >= len(wording.slots)
            for number in _TRIAL_NUMBERS
        )

    def add(self, parts: Parts, owner: str, earlier: Parts | None = None) -> str:
        """The name of the response with this text. `earlier` is its start, where that is a response too."""
        wording = wording_of(joined(parts))
        start = " ".join(wording_of(earlier or []).literals)
        return self._name((wording,), self._would_show_a_gap(wording, parts), owner, start)

    def add_variations(self, texts: list[str], owner: str) -> str:
        return self._name(tuple(map(Wording.plain, texts)), False, owner, "")

    def _name(self, wordings: tuple[Wording, ...], is_verbatim: bool, owner: str, start: str) -> str:
        if (key := (wordings, is_verbatim)) not in self._names:
            stems = response_names(" ".join(wordings[0].literals), start, owner, self._style.language)
            prefix = "utter_say_" if _ASKED_FOR_BY_RASA.fullmatch(f"utter_{stems[-1]}_2") else "utter_"
            untried = self._untried.setdefault(stems[-1], numbered([prefix + stem for stem in stems]))
            name = self._names[key] = next(filter(self._is_unused, untried))
            self.texts[name] = list(map(str, wordings))
            if is_verbatim:
                self.settings["nlg"][name] = {"verbatim": True}
        return self._names[key]

    def _is_unused(self, name: str) -> bool:
        is_known = name in self.texts or name in self._words or name.removeprefix("utter_") in self._words
        return not (is_known or _ASKED_FOR_BY_RASA.fullmatch(name))

    def _would_show_a_gap(self, wording: Wording, parts: Parts) -> bool:
        """As "It is {not_yet} ready" would, where the code means the value to be empty at times."""
        if not (names := {part.name for part in parts if isinstance(part, Value) and part.may_be_empty}):
            return False
        variation = Variation({"text": str(wording)}, Place(self._bot.folder))
        return not names.isdisjoint(
            Response("", Writing([variation], None, [], [], self._style, ())).never_empty
        )
