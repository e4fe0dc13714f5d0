"""What a corpus shows about asking for a slot, and about stating and asking in one act."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.generator.meaning import word_of
from rasa_neural_nlg.generator.rules import statement_and_question
from rasa_neural_nlg.language.tokens import slot_of

from .sentences import Sentence

_FEWEST = 50
"""Statements of a type that never stands alone are repeated up to this many, or they would not be learned."""
_MOSTLY = 0.7


def asking_words(sentences: Iterable[Sentence]) -> dict[str, frozenset[str]]:
    """By slot, the words that set its questions apart from the others, if most of them have one."""
    questions, everywhere = defaultdict[str, list[set[str]]](list), Counter[str]()
    for act, tokens in sentences:
        if asked := {item.slot for item in act.items if item.value is None and item.slot}:
            everywhere.update(words := set(filter(str.isalpha, map(word_of, tokens))))
            for slot in asked:
                questions[slot].append(words)
    found = {}
    for slot, texts in questions.items():
        counts = Counter(word for words in texts for word in words)
        own = frozenset(word for word, count in counts.items() if count >= _MOSTLY * everywhere[word])
        if sum(not own.isdisjoint(words) for words in texts) >= _MOSTLY * len(texts):
            found[slot] = own
    return found


def asked_with(acts: Iterable[DialogueAct]) -> frozenset[tuple[str, str]]:
    pairs = set()
    for statement, question in map(statement_and_question, acts):
        pairs |= {(asked.slot, kind) for asked in question for kind in [i.kind for i in statement] or [""]}
    return frozenset(pairs)


def lone_statements(sentences: Sequence[Sentence]) -> list[Sentence]:
    """For act types that come only with a question, their sentences without it."""
    if not (cut := list(_without_questions(sentences))):
        return []
    acts = {each.act for each in sentences}
    alone = {item.kind for act in acts if not statement_and_question(act)[1] for item in act}
    cut = [each for each in cut if not {item.kind for item in each.act} <= alone]
    return cut * max(_FEWEST // len(cut), 1) if cut else []


def _without_questions(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    for act, tokens in sentences:
        if tokens[-1].strip() == "?":
            statement, question = statement_and_question(act)
            end = max((at for at, token in enumerate(tokens, 1) if token.strip() in (".", "!")), default=0)
            is_bare = all(item.value is None for item in question) and not any(map(slot_of, tokens[end:]))
            if end and statement and question and is_bare:
                yield Sentence(DialogueAct(statement), tokens[:end])
