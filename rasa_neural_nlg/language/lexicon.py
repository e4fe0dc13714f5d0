"""The words that the English rules share. `data/en.yml` holds and explains the lists."""

from .word_lists import word_lists

ENGLISH = word_lists("en")


def listed(name: str) -> frozenset[str]:
    return frozenset(ENGLISH.grammar[name])


def paired(name: str) -> dict[str, str]:
    """From each singular to its plural."""
    return dict(pair.split("/") for pair in ENGLISH.grammar[name])


TIME_UNITS = listed("time_units")
MEASURES = TIME_UNITS | listed("measures")
NOUNS = TIME_UNITS | listed("nouns")
ALSO_VERBS = listed("also_verbs")
ALWAYS_PLURAL = listed("always_plural")
PLURAL_MODIFIERS = listed("plural_modifiers")
MONTHS = listed("months")
SCALES = listed("scales")
NUMBER_WORDS = {word: number for number, word in enumerate(ENGLISH.grammar["numerals"])}
LABELS = ENGLISH.labels

ADJECTIVES = listed("adjectives")
ADVERBS = listed("adverbs")
AFTER_A_NOUN = listed("after_a_noun")
PREPOSITIONS = ENGLISH.prepositions
DETERMINERS = ENGLISH.determiners
PRONOUNS = ENGLISH.pronouns
CLAUSE_OPENERS = ENGLISH.clause_openers - {"which", "who"}  # these may also open a question

AUXILIARIES = {other: one for one, other in paired("auxiliaries").items()}
MODALS = listed("modals")
PLAIN_VERBS = listed("plain_verbs")
PAST_VERBS = listed("past_verbs")
TAKES_A_COUNT = PAST_VERBS | listed("takes_a_count")
VERBS_AND_LABELS = listed("verbs_and_labels")
REPORTING_VERBS = listed("reporting_verbs")

FUNCTION_WORDS = listed("other_function_words").union(
    ENGLISH.and_, ENGLISH.or_, ENGLISH.clause_openers, PREPOSITIONS, DETERMINERS, PRONOUNS, MODALS, ADVERBS,
    AUXILIARIES, AUXILIARIES.values(),
)  # fmt: skip
