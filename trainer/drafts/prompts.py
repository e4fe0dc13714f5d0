"""What an LLM is asked. A prompt holds only text from the domain and nlg.yml."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.formats import base_language, find_locale

from .draft import ASKED_AGAIN, Draft, Values
from .questions import Question
from .reference import Reference, tied_values

_TONE_SAMPLES = 3
_MOST_OPTIONAL = 4
# Small models follow examples better than rules. These would pull another language toward English.
_ENGLISH_LESSONS = (
    ("Your parcel reaches {town} on {day}.", "Your parcel will arrive in {town} on {day}."),
    ("Which size do you need?", "What size are you looking for?"),
    ("Sorry, I can't find that song.", "I'm sorry, I couldn't locate that song."),
    ("Lesson moved. It now starts at {hour}.", "Your lesson has been moved and now begins at {hour}."),
)


@dataclass(frozen=True)
class Task:
    """One request, and what its answer must say."""

    prompt: str
    copied: frozenset[str]
    values: Values
    sources: tuple[Example, ...]
    stand_in: Draft | None = None
    """For a sentence that `approve` would ask for: the draft whose text it is to be."""
    when: str | None = None


def _rewording(text: object) -> str:
    return f"Reword this chatbot message:\n{text}"


def opening(bot: Bot, language: str | None = None) -> list[tuple[str, str]]:
    """The messages before each task. They are the same for a whole language, so a server can cache them."""
    code = language or bot.settings.style.language
    locale = find_locale(code)
    texts = [
        each.variations[0].text
        for each in bot.responses.values()
        if each.variations and each.language == language
    ]
    samples = [text for text in texts if 25 < len(text) < 120 and "\n" not in text][:_TONE_SAMPLES]
    system = (
        f"You reword the messages of a chatbot, in {locale.english_name if locale else code}. Keep the "
        "meaning and the tone. Copy each {placeholder}, number and link exactly. A question stays a "
        "question. Add no fact, and do not answer the message. Reply with the new message only."
    )
    messages = [("system", "\n".join([system, "The chatbot sounds like this:" * bool(samples), *samples]))]
    for text, answer in _ENGLISH_LESSONS if base_language(code) == "en" else ():
        messages += [("user", _rewording(text)), ("assistant", answer)]
    return messages


def tasks_for(reference: Reference, count: int) -> list[Task]:
    """`count` rewordings, and up to as many examples for combinations of slots that none covers."""
    examples = [each for each, phrasing in reference.examples.items() if phrasing.words]
    rewordings = [
        Task(_rewording(each.wording), frozenset(each.wording.slots), tuple(tied_values(each)), (each,))
        for each in islice(cycle(examples), count)
    ]
    uncovered = islice(_uncovered(reference, examples), count if examples else 0)
    return [
        *rewordings,
        *(_asking_again(each) for each in rewordings[:1] if is_lone_question(reference)),
        *uncovered,
    ]


def is_lone_question(reference: Reference) -> bool:
    """Whether it asks in one way only, so that a user who is asked again hears the same words."""
    asks = reference.response.name.startswith("utter_ask_") or any(
        e.asks for e in reference.examples.values()
    )
    return asks and len(reference.script.examples) == 1 and reference.response.writing.conditions == [None]


def _asking_again(rewording: Task) -> Task:
    """An apology would add to what the author says, so the screen would drop it."""
    request = (
        "Ask for the same thing in clearly different words, with no apology and no mention of asking again:"
    )
    return replace(rewording, prompt=f"{request}\n{rewording.sources[0].wording}", when=ASKED_AGAIN)


def missing_sentence(question: Question, reference: Reference) -> Task:
    """For a question that asks the author to type a sentence."""
    assert question.missing
    (slot, key), draft, script = question.missing, question.draft, reference.script
    examples = sorted(
        reference.examples,
        key=lambda each: (slot not in each.slots, each.worded.get(slot, ANY) != key, len(each.slots)),
    )
    copied = frozenset(draft.example().wording.slots)
    what = f"what it says about {{{slot}}}" if key == ANY else f"in everyday words that {slot} is {key}"
    if draft.only_follows:
        request = f"Write one short sentence like this chatbot message. Say {what}, and nothing else:"
        # As a part of an example, it is weighed with the parser's drafts, and so comes before the typing.
        written = (each for each in script.writing.written if each.condition == script.condition)
        sources = sorted(written, key=lambda each: each.place != examples[0].origin)
        draft = replace(draft, of=next(iter(sources), None))
    else:
        request = f"Change this chatbot message so that it says {what}:"
    lines = [request, str(examples[0].wording), _placeholders(copied)]
    return Task("\n".join(lines), copied, draft.values, (examples[0],), draft)


def _placeholders(slots: Iterable[str]) -> str:
    names = ", ".join(f"{{{slot}}}" for slot in sorted(slots))
    return f"Use these placeholders and no others: {names}." if names else "Use no placeholder."


def _uncovered(reference: Reference, examples: list[Example]) -> Iterator[Task]:
    script = reference.script
    if not script.composes:
        return
    optional = [slot for slot in script.slots if slot not in script.required]
    covered = {each.slots for each in script.examples}
    sizes = range(min(len(optional), _MOST_OPTIONAL) + 1)
    wanted = [script.required.union(extra) for size in sizes for extra in combinations(optional, size)]
    random.Random(script.key).shuffle(wanted)
    # An example tied to one value would teach wording that is wrong for the others.
    general = [each for each in examples if len(each.worded) == len(list(tied_values(each)))]
    for slots in (each for each in wanted if each and each not in covered):
        sources: dict[str, Example] = {}
        for slot in sorted(slots):
            if having := [each for each in general if slot in each.slots]:
                sources[slot] = min(having, key=lambda each: (len(each.slots - slots), -len(each.slots)))
        if sources.keys() == slots:
            yield _combination(sources)


def _combination(sources: dict[str, Example]) -> Task:
    worded = tuple((slot, each.worded[slot]) for slot, each in sources.items() if slot in each.worded)
    copied = sources.keys() - dict(worded)
    examples = tuple(dict.fromkeys(sources.values()))
    lines = ["Merge these chatbot messages into one:", *(str(each.wording) for each in examples)]
    lines.append(_placeholders(copied))
    lines += [f"Keep the words that say that {slot} is {key}." for slot, key in worded]
    if surplus := {slot for each in examples for slot in each.slots} - sources.keys():
        lines.append(f"Leave out what they say about: {', '.join(sorted(surplus))}.")
    return Task("\n".join(lines), frozenset(copied), worded, examples)
