"""What a corpus's model needs to know of its text beyond the network."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from rasa_neural_nlg.acts import value_key
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import placeholder, slot_of, tokenize

from ..prepare.align import resembles
from ..prepare.atoms import atomise
from ..prepare.word_classes import WordClasses


def word_classes(examples: Sequence[Example]) -> WordClasses:
    return WordClasses([atomise(example) for example in examples[:200]], (), "en")


def language_of(examples: Sequence[Example]) -> str:
    """A corpus does not name its language, and English grammar must touch no other."""
    return word_classes(examples).language or "und"


def value_words(examples: Sequence[Example]) -> dict[str, int]:
    """See `Decoding.value_words`. Past four, more words change no n-gram at a value's edges."""
    counts = defaultdict(list)
    for item in (item for example in examples for item in example.act if item.value):
        counts[item.slot].append(len(value_key(item.value).split()))
    means = {slot: min(round(fmean(each)), 4) for slot, each in counts.items()}
    return {slot: mean for slot, mean in means.items() if mean > 1}


def spare_wording(examples: Sequence[Example]) -> tuple[str, ...]:
    """The commonest way in which the corpus names a slot beside its value: "and a {value} {slot}"."""
    classes = word_classes(examples)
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
