"""Decides whether a gap in English text holds a count, and which words then follow its number."""

from enum import Enum, auto

from . import lexicon
from .agreement import clause, is_auxiliary, sentence, verb_after, verb_before
from .counted_noun import Noun, find_noun, is_adjective, takes_an_object
from .layout import EDGE, Choice, Gap, Words
from .nouns import singular
from .plurals import follows_a_label
from .slot_names import mentions, says_name, says_quantity
from .style import Style

# Nearest word first, like the words that they are matched against.
_HEDGES = [tuple(reversed(phrase.split())) for phrase in lexicon.ENGLISH.grammar["hedges"]]
_RANKS = lexicon.listed("ranks")
_COUNTING_DETERMINERS = lexicon.listed("possessives") | {"the", "every"}
_PLURAL_DETERMINERS = lexicon.listed("plural_determiners")
_REFERS_BACK = lexicon.listed("refers_back")
_AFTER_EACH = lexicon.TIME_UNITS | lexicon.PREPOSITIONS | {"", ".", ",", "!", "?", "way", "time"}
_QUOTES = ('"', "“", "'", "‘")


class Role(Enum):
    """Where the number stands in its sentence."""

    SUBJECT = auto()
    OBJECT = auto()
    AFTER_PREPOSITION = auto()
    AFTER_AND = auto()
    UNCLEAR = auto()


def count_in_english(text: str, gap: Gap, style: Style) -> list[Choice] | None:
    """None where the gap holds no count; empty where it does but no word can safely change."""
    noun = find_noun(text, gap, style)
    if noun is None:
        is_party = tuple(word.key for word in gap.before[:2]) in (("for", "table"), ("of", "party"))
        return [] if is_party else None
    lead, has_determiner = _lead(gap.before)
    role = _role(lead)
    if not _counts(gap, noun, role):
        return None
    if _is_tied_to_its_form(gap, noun, lead, has_determiner):
        return []
    earlier = verb_before(lead, noun)
    is_subject = _is_subject(role, lead, noun)
    later = None if is_subject is None else verb_after(noun, is_subject)
    if earlier is not None and later is not None:
        return [*earlier, noun.choice, *later]
    if noun.written == "either":  # the sentence around "item(s)" is nearly always plural
        return [noun.choice._replace(forms={"other": noun.choice.forms["other"]})]
    return []


def _lead(before: Words) -> tuple[Words, bool]:
    """The words before the whole noun phrase, and whether the phrase has a determiner."""
    has_determiner = False
    while True:
        keys = tuple(word.key for word in before[:3])
        hedge = next((hedge for hedge in _HEDGES if keys[: len(hedge)] == hedge), ())
        nearest = before.at(0).key
        if hedge or nearest in lexicon.ADVERBS or nearest in ("*", "_"):
            before = before.after(len(hedge) or 1)
        elif not has_determiner and nearest in _RANKS:
            before = before.after(1)
        elif not has_determiner and nearest in _COUNTING_DETERMINERS:
            before, has_determiner = before.after(1), True
        else:
            return before, has_determiner


def _is_verb(lead: Words) -> bool:
    word, earlier = lead.at(0).key, lead.at(1)
    if word in lexicon.TAKES_A_COUNT or is_auxiliary(lead.at(0)):
        return True
    if word in lexicon.VERBS_AND_LABELS:
        return earlier.key in lexicon.PRONOUNS | lexicon.MODALS | {"to", "please"}
    is_open_class = word.isalpha() and word not in lexicon.FUNCTION_WORDS | lexicon.LABELS | lexicon.NOUNS
    if is_open_class and lead[0].text.islower() and earlier.key in lexicon.MODALS | {"i", "we", "they"}:
        return True
    has_subject = (
        earlier.key in lexicon.PRONOUNS | lexicon.ADVERBS or "'" in earlier.key or is_auxiliary(earlier)
    )
    return _is_participle(word) and (has_subject or (earlier.is_sign and word.endswith("ed")))


def _is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith(("ed", "ing")) and word not in lexicon.LABELS


def _role(lead: Words) -> Role:
    previous = lead.at(0)
    if _is_verb(lead) or (previous.key in ("me", "you", "him", "us", "them", "there") and lead.at(1).text):
        return Role.OBJECT
    if follows_a_label(lead):
        return Role.UNCLEAR
    if previous.key in ("and", "or", "plus", "&"):
        return Role.AFTER_AND
    if previous.key in lexicon.PREPOSITIONS or previous.key == "like" or _is_participle(previous.key):
        return Role.AFTER_PREPOSITION
    return Role.SUBJECT if previous.is_sign or previous.key in lexicon.CLAUSE_OPENERS else Role.UNCLEAR


def _counts(gap: Gap, noun: Noun, role: Role) -> bool:
    """Whether the number is a quantity of the noun, rather than a name, or the subject of a verb."""
    is_quantity = says_quantity(gap.slot)
    is_echoed = mentions(gap.slot, noun.lemma)
    is_unit = noun.lemma in lexicon.MEASURES and noun.lemma not in lexicon.ALSO_VERBS
    if noun.written == "either":
        return is_quantity or role is not Role.UNCLEAR or not follows_a_label(gap.before)
    if says_name(gap.slot) and not (is_echoed and noun.written == "other") and not _is_amount(noun):
        return False
    if role is Role.UNCLEAR:
        is_named = follows_a_label(gap.before) and gap.before.at(0).key not in lexicon.VERBS_AND_LABELS
        # A capital at the start of a sentence may be a product's: "Xbox 1 games".
        is_evident = is_quantity or (_is_amount(noun) and gap.before.at(0).text.islower())
        return noun.is_known and is_evident and (not is_named or (is_quantity and is_echoed))
    if noun.written == "one":
        return is_quantity or noun.lemma in lexicon.TIME_UNITS or (role is Role.OBJECT and gap.slot == "n")
    if is_echoed or is_unit:
        return True
    if role is Role.OBJECT and gap.before.at(0).key not in lexicon.REPORTING_VERBS - {"found"}:
        return noun.is_known or not (takes_an_object(noun.rest) or _is_verb_form(noun))
    # From here on the number may end a subject, with its verb next: "Pressing {n} returns you".
    following = noun.rest.at(0)
    if not noun.is_known:
        is_noun = following.key in ("are", "were", "have", "left", "remaining", "available", "of")
        is_likely = _extends_a_list(gap.before) or (is_quantity and role is not Role.AFTER_PREPOSITION)
        is_noun |= is_likely and not takes_an_object(noun.rest)
        return is_noun and not _is_verb_form(noun)
    if not all(map(is_adjective, noun.modifiers)):  # "For a party of {n} group bookings apply"
        starts_clause = is_auxiliary(following) or following.key in lexicon.PLAIN_VERBS
        is_verb_first = singular(noun.modifiers[0].key) in lexicon.ALSO_VERBS
        return not (role is Role.AFTER_PREPOSITION and (starts_clause or is_verb_first))
    return noun.lemma not in lexicon.ALSO_VERBS or bool(noun.modifiers) or not _reads_as_verb(gap, noun)


def _is_amount(noun: Noun) -> bool:
    return noun.written == "other" and (noun.lemma in lexicon.TIME_UNITS or noun.lemma in ("star", "mile"))


def _is_verb_form(noun: Noun) -> bool:
    return noun.lemma in lexicon.PLAIN_VERBS - {"like"} and not noun.modifiers


def _reads_as_verb(gap: Gap, noun: Noun) -> bool:
    """As in "a score of {n} places you third", where no verb came before and something follows."""
    earlier = clause(gap.before)
    if takes_an_object(noun.rest) and noun.rest.at(0).key not in ("i", "we", "they"):
        return True
    if any(word.key in lexicon.TAKES_A_COUNT | lexicon.PRONOUNS | lexicon.MODALS for word in earlier):
        return False
    if noun.rest.at(0).key.endswith("ed") or noun.rest.at(0).key in ("left", "remaining", "available"):
        return False
    following = noun.rest.at(0).key
    if not earlier and following in ("!", "."):  # "{player} wins!"
        return gap.before.at(0).text not in (":", ",") and not (gap.slot == "n" or says_quantity(gap.slot))
    is_phrasal = (noun.lemma, following) in (("result", "in"), ("point", "to"), ("lead", "to"))
    has_verb = any(is_auxiliary(word) or word.key in lexicon.MODALS for word in clause(noun.rest))
    return is_phrasal or (bool(earlier) and bool(clause(noun.rest)) and not has_verb)


def _is_plural_noun(word: str) -> bool:
    return singular(word) in lexicon.NOUNS or word in lexicon.ALWAYS_PLURAL


def _is_tied_to_its_form(gap: Gap, noun: Noun, lead: Words, has_determiner: bool) -> bool:
    """Whether something other than this number decides the noun."""
    previous, following = lead.at(0), noun.rest.at(0)
    if noun.written == "either":
        return False
    is_range = previous.key in ("to", "and", "or", "of", "in", "-", "–", "/", "by", "x") and (
        lead.at(1).is_number or lead.at(1).key in lexicon.NUMBER_WORDS
    )
    is_quoted = previous.text in _QUOTES and previous.end == gap.position
    is_partitive = has_determiner and previous.key in ("of", "among", "between")
    shares_number = following.key in ("and", "or", "/", "&") and _is_plural_noun(noun.rest.at(1).key)
    multiplies = noun.lemma == "time" and (
        following.is_number
        or following.key in ("the", "your", "as", "more", "less")
        or following.key[-2:] == "er"
    )
    is_attribute = noun.written == "one" and (has_determiner or previous.key in ("a", "an"))
    is_plural = previous.key in _PLURAL_DETERMINERS or (
        noun.lemma not in lexicon.TIME_UNITS and any(word.key in _REFERS_BACK for word in sentence(noun.rest))
    )
    is_plural |= following.key in ("each", "all") and noun.rest.at(1).key not in _AFTER_EACH
    return any((is_range, is_quoted, is_partitive, shares_number, multiplies, is_attribute, is_plural))


def _extends_a_list(lead: Words) -> bool:
    """As in "2 adults and {n} children", where a verb belongs to both."""
    earlier = clause(lead.after(1))
    follows_a_count = singular(earlier.at(0).key) is not None and any(word.is_number for word in earlier[1:3])
    return follows_a_count and lead.at(0).key in (",", "and", "or", "plus", "&")


def _is_subject(role: Role, lead: Words, noun: Noun) -> bool | None:
    """Whether a verb after the noun agrees with it alone. None where that cannot be told."""
    rest, earlier = clause(noun.rest), clause(lead.after(1))
    following = next((word for word in rest if word.key not in lexicon.ADVERBS), EDGE)
    has_verb = is_auxiliary(following) or following.key in lexicon.PLAIN_VERBS
    extends_a_list = _extends_a_list(lead)
    if role is Role.SUBJECT:
        # A length of time opens many a sentence without being its subject: "{n} days ago you were".
        is_time = noun.lemma in lexicon.TIME_UNITS and following.key != "of"
        return None if extends_a_list and has_verb else has_verb or not (is_time or extends_a_list)
    if role is Role.AFTER_AND and (has_verb or any(map(is_auxiliary, rest))):
        if any(word.key in lexicon.TAKES_A_COUNT or is_auxiliary(word) for word in earlier):
            return True if has_verb and not extends_a_list else None
        return False if extends_a_list else None
    if not has_verb:
        return False
    if lead.at(0).key in lexicon.REPORTING_VERBS:
        return True
    # In "Since {year} orders have doubled", no earlier word could be the verb's subject.
    return None if not earlier or role is Role.UNCLEAR else False
