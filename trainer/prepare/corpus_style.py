"""What a corpus's model needs to know of its text beyond the network: its language, and a spare phrase."""

from collections import defaultdict
from collections.abc import Sequence

from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.text.tokens import placeholder, slot_of, tokenize

from .align import resembles
from .atoms import atomise
from .word_classes import WordClasses


def _classes(examples: Sequence[Example]) -> WordClasses:
    return WordClasses([atomise(example) for example in examples[:200]], (), "en")


def language_of(examples: Sequence[Example]) -> str:
    """A corpus does not name its language, and English grammar must touch no other."""
    return _classes(examples).language or "und"


def spare_wording(examples: Sequence[Example]) -> tuple[str, ...]:
    """The commonest way in which the corpus names a slot beside its value: "and a {value} {slot}"."""
    classes = _classes(examples)
    slots_after = defaultdict(set)
    for tokens in (tokenize(example.wording) for example in examples[:2000]):
        for joint, article, value, name in zip(*(tokens[at:] for at in range(4)), strict=False):
            is_joined = classes.has(joint.strip(), "and", "with") and classes.has(
                article.strip(), "determiner"
            )
            if is_joined and (slot := slot_of(value)) and resembles(name.strip(), slot):
                slots_after[joint, article].add(slot)
    lead = max(slots_after, key=lambda each: len(slots_after[each]), default=None)
    return (*lead, placeholder("value"), placeholder("slot")) if lead and len(slots_after[lead]) > 1 else ()
