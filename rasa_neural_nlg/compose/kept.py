"""Finds the sentences that no reply may lose, and the question that replies should end with."""

from collections.abc import Sequence

from .material import Passage
from .spelling import Sentence, sentences_of, unwrapped


def sentences_in(passage: Passage, language: str) -> tuple[Sentence, ...]:
    return sentences_of(unwrapped(passage.text)[1], language)


def shared_sentences(examples: Sequence[Passage], language: str) -> list[Passage]:
    """Those that all of two or more examples have. A value that all are for still binds them."""
    if len(examples) < 2:
        return []
    keys = [{sentence.key for sentence in sentences_in(each, language)} for each in examples]
    values = tuple(claim for claim in examples[0].values if all(claim in each.values for each in examples))
    return [
        Passage(
            sentence.text,
            values,
            leads=all(sentences_in(e, language)[0].key == sentence.key for e in examples),
        )
        for sentence in sentences_in(examples[0], language)
        if sentence.key and all(sentence.key in each for each in keys)
    ]


def closing_statements(
    variations: Sequence[Passage], examples: Sequence[Passage], language: str
) -> list[Passage]:
    """Disclaimers: they end a variation of several sentences, have no slot, and are in no example."""
    written = {sentence.key for each in examples for sentence in sentences_in(each, language)}
    closing = {}
    for _, *later in (sentences_in(each, language) for each in variations):
        for last in later[-1:]:
            if not (last.has_slot or last.asks or last.key in written):
                closing[last.key] = Passage(last.text, leads=False)
    return list(closing.values())


def usual_question(passages: Sequence[Passage], language: str) -> Passage | None:
    """If all of these end by asking, the bot waits for an answer, and any reply had better ask too."""
    split = [(each, sentences_in(each, language)) for each in passages]
    if not all(sentences[-1].asks for _, sentences in split):
        return None
    free = (s[-1] for each, s in split if len(s) > 1 and not (s[-1].has_slot or each.values))
    return next((Passage(sentence.text) for sentence in free), None)
