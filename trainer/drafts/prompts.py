"""What an LLM is asked. A prompt holds only text from the domain and nlg.yml."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, cycle, islice

from rasa_neural_nlg.bot.project import Bot
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.formats import base_language, find_locale

from .draft import Values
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


def _rewording(text: object) -> str:
    return f"Reword this chatbot message:\n{text}"


def opening(bot: Bot) -> list[tuple[str, str]]:
    """The messages before each task. They never change, so a server can cache them."""
    code = bot.settings.style.language
    locale = find_locale(code)
    texts = [each.variations[0].text for each in bot.responses.values() if each.variations]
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
    return rewordings + list(islice(_uncovered(reference, examples), count if examples else 0))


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
    lines.append(f"Use these placeholders and no others: {', '.join(f'{{{s}}}' for s in sorted(copied))}.")
    lines += [f"Keep the words that say that {slot} is {key}." for slot, key in worded]
    if surplus := {slot for each in examples for slot in each.slots} - sources.keys():
        lines.append(f"Leave out what they say about: {', '.join(sorted(surplus))}.")
    return Task("\n".join(lines), frozenset(copied), worded, examples)
