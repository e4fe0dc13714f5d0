"""What a corpus's model needs to know of its text beyond the network."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rasa_neural_nlg.acts import Item, value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.rules import SlotRules
from rasa_neural_nlg.language.identify import UNKNOWN, language_of_text
from rasa_neural_nlg.language.tokens import placeholder, slot_of
from rasa_neural_nlg.language.word_lists import word_lists

from .slot_words import resembles


def language_of(examples: Sequence[Example]) -> str:
    """A corpus does not name its language, and English grammar must touch no other."""
    texts = (" ".join(example.wording.literals) for example in examples[:200])
    return language_of_text(" . ".join(texts)) or UNKNOWN


def value_words(items: Counter[Item], rules: SlotRules) -> dict[str, int]:
    """See `Decoding.value_words`. Past four, more words change no n-gram at a value's edges."""
    uses, words = Counter[str](), Counter[str]()
    for item, count in items.items():
        if rules.is_copied(item):
            uses[item.slot] += count
            words[item.slot] += count * len(value_key(item.value).split())
    means = {slot: min(round(words[slot] / count), 4) for slot, count in uses.items()}
    return {slot: mean for slot, mean in means.items() if mean > 1}


def spare_wording(sentences: Sequence[Sequence[str]], language: str) -> tuple[str, ...]:
    """The commonest way in which the corpus names a slot beside its value: "and a {value} {slot}"."""
    words = word_lists(language)
    joints = words.and_ | words.with_
    slots_after = defaultdict(set)
    for tokens in sentences[:2000]:
        for joint, article, value, name in zip(*(tokens[at:] for at in range(4)), strict=False):
            is_joined = joint.strip() in joints and article.strip() in words.determiners
            if is_joined and (slot := slot_of(value)) and resembles(name.strip(), slot):
                slots_after[joint, article].add(slot)
    lead = max(slots_after, key=lambda each: len(slots_after[each]), default=None)
    return (*lead, placeholder("value"), placeholder("slot")) if lead and len(slots_after[lead]) > 1 else ()
