"""Finds the English verbs that must change with a counted noun.

Each function gives None where some verb may have to change and it cannot tell which. The noun then
stays too, since "1 item are" is no better than "1 items are".
"""

from itertools import takewhile

from . import lexicon
from .counted_noun import Noun, takes_an_object
from .layout import Choice, Word, Words
from .nouns import cased_like, plural, singular

_PAIRS = [(one, other) for other, one in lexicon.AUXILIARIES.items()]
_AUXILIARIES = {
    written: (one, other)
    for one, other in _PAIRS
    for written in (one, other, f"{one}/{other}", f"{other}/{one}")
} | {
    "there's": ("there's", "there are"),
    "there're": ("there's", "there're"),
    "here's": ("here's", "here are"),
}
_VERBS = {form: (plural(verb), verb) for verb in lexicon.PLAIN_VERBS for form in (verb, plural(verb))}
_RELATIVES = lexicon.listed("relatives")
_PLURAL_PRONOUNS = lexicon.listed("plural_pronouns")
_QUESTION_WORDS = lexicon.listed("question_words")
_STATE_VERBS = lexicon.listed("state_verbs")
_ALSO_NOUNS = lexicon.listed("also_nouns")
_JOINS_VERBS = ("and", "but", "or")
_OWN_SUBJECT = lexicon.CLAUSE_OPENERS - {"but", "yet"} | _RELATIVES | {"i", "we", "he", "she"}
_NEW_CLAUSE = ("and", "because", "but", "so")
_BEFORE_A_NOUN = lexicon.DETERMINERS | lexicon.PREPOSITIONS | lexicon.ADJECTIVES
_NO_AGREEMENT = lexicon.MODALS | lexicon.PAST_VERBS | lexicon.AFTER_A_NOUN | lexicon.ADJECTIVES


def is_auxiliary(word: Word) -> bool:
    return word.key in _AUXILIARIES


def _choice(word: Word) -> Choice:
    one, other = _AUXILIARIES.get(word.key) or _VERBS[word.key]
    forms = {"one": cased_like(word.text, one), "other": cased_like(word.text, other)}
    return Choice(word.start, word.end, forms)


def clause(words: Words) -> Words:
    """The words up to the first sign that ends a clause, whichever way they run."""
    return Words(takewhile(lambda word: word.text not in tuple(".!?;:,\n()—–"), words))


def sentence(words: Words) -> Words:
    return Words(takewhile(lambda word: word.text not in tuple(".!?\n"), words))


def _skip_adverbs(words: Words) -> Words:
    while words.at(0).key in lexicon.ADVERBS:
        words = words.after(1)
    return words


def verb_before(lead: Words, noun: Noun) -> list[Choice] | None:
    """The verb of "there are", "here are" and "are there". `lead` runs back from the noun phrase."""
    first, lead = lead.at(0), _skip_adverbs(lead.after(1))
    if first.key in ("there's", "there're", "here's"):
        return [_choice(first)]
    if first.key == "there" and is_auxiliary(lead.at(0)):
        return [_choice(lead[0])]
    if first.key == "been" and is_auxiliary(lead.at(0)):
        first, lead = lead[0], _skip_adverbs(lead.after(1))
    if first.key == "be" and lead.at(0).key == "to" and lead.at(2).key == "there":
        return [_choice(lead[1])] if lead[1].key in _VERBS else None
    if not is_auxiliary(first):
        return []
    subject = lead.at(0)
    if subject.key in ("there", "here", "below", "attached", "following"):
        return [_choice(first)]
    if subject.key in _PLURAL_PRONOUNS and _AUXILIARIES[first.key][1] in ("are", "were"):
        return None
    asks = subject.is_sign or subject.key in _QUESTION_WORDS
    if asks and noun.rest.at(len(sentence(noun.rest))).text == "?" and _agrees_as_written(first, noun):
        return _inverted(first, noun)
    return None if first.key in ("are", "were") and not _has_subject(clause(lead)) else []


def _has_subject(lead: Words) -> bool:
    """False for the start of "In your cart are {n} items"."""
    has_plural = any(singular(word.key) or word.key in ("you", "we", "and") for word in lead)
    return lead.at(0).key in lexicon.PRONOUNS or (has_plural and lead[-1].key not in lexicon.PREPOSITIONS)


def _inverted(verb: Word, noun: Noun) -> list[Choice] | None:
    """The verb that opens a question. In "Have {n} minutes?", it has another subject."""
    rest = clause(noun.rest)
    main = _skip_adverbs(rest).at(0).key
    plural_form = _AUXILIARIES[verb.key][1]
    if plural_form.startswith("have") and not (main.endswith(("ed", "been")) or main in lexicon.PAST_VERBS):
        return []
    has_main_verb = not plural_form.startswith("do") or main in lexicon.PLAIN_VERBS
    return [_choice(verb)] if has_main_verb and all(w.key not in ("and", "or") for w in rest) else None


def verb_after(noun: Noun, is_subject: bool) -> list[Choice] | None:
    """The verb of "{n} seats are left", and of "{n} hotels that match"."""
    rest = _skip_adverbs(noun.rest)
    if rest.at(0).text == "," and rest.at(1).key in ("which", "who"):
        rest = rest.after(1)
    elif is_subject and _has_verb_after_an_aside(noun):
        return None
    rest = _predicate(rest) if is_subject else clause(rest)
    if rest.at(0).key in _RELATIVES:
        rest = _skip_adverbs(rest.after(1))
        has_own_subject = rest.at(0).key in lexicon.PRONOUNS | lexicon.DETERMINERS
        if is_subject and any(map(is_auxiliary, rest[1:])):
            return None
        return [] if has_own_subject else _verb(rest, noun)
    if is_subject:
        return _verb(rest, noun)
    # Further on, "that are" may belong to this noun or to a nearer one.
    verbs = [
        _skip_adverbs(rest.after(at + 1)).at(0) for at, word in enumerate(rest) if word.key in _RELATIVES
    ]
    return None if any(_agrees_as_written(verb, noun) for verb in verbs) else []


def _predicate(words: Words) -> Words:
    """The clause, with any verbs that go on after a comma: "are locked, and need a reset"."""
    taken = clause(words)
    while taken and (later := words.after(len(taken))).at(0).text == ",":
        verb = _skip_adverbs(later.after(1 + (later.at(1).key in _JOINS_VERBS))).at(0)
        if later.at(1).key not in _JOINS_VERBS or not _is_surely_finite(verb):
            break
        taken = Words([*taken, later[0], *clause(later.after(1))])
    return taken


def _is_surely_finite(verb: Word) -> bool:
    """Whether it is hardly an order or an infinitive."""
    lemma = (_AUXILIARIES.get(verb.key) or _VERBS.get(verb.key) or ("", ""))[1]
    return lemma in _STATE_VERBS or lemma.startswith(("are", "were", "have"))


def _has_verb_after_an_aside(noun: Noun) -> bool:
    """As in "{n} invoices, all from May, are overdue"."""
    rest = sentence(noun.rest)
    resumed = (_skip_adverbs(rest.after(at + 1)) for at, word in enumerate(rest) if word.is_sign)
    return any(_agrees_as_written(words.at(0), noun) for words in resumed)


def _agrees_as_written(verb: Word, noun: Noun) -> bool:
    forms = _AUXILIARIES.get(verb.key) or _VERBS.get(verb.key)
    return forms is not None and verb.key != forms[1 if noun.written == "one" else 0]


def _verb(rest: Words, noun: Noun) -> list[Choice] | None:
    """`rest` follows a subject."""
    first = rest.at(0)
    if first.is_sign or first.key in ("and", "or", "plus") or first.key in lexicon.MODALS:
        return []
    if is_auxiliary(first) or first.key in _VERBS:
        return _agreeing(rest, noun)
    if not (first.key in _NO_AGREEMENT | lexicon.PREPOSITIONS or first.key.endswith(("ed", "ing"))):
        return None
    if first.key in lexicon.ADJECTIVES and takes_an_object(rest.after(1)):  # "{n} votes separate them"
        return None
    for at, word in enumerate(rest[1:], 1):
        if (
            word.key in lexicon.PRONOUNS - {"you", "it"}
            or word.key in lexicon.MODALS
            or word.key in _NEW_CLAUSE
        ):
            return []
        if word.key in _RELATIVES or word.key in lexicon.CLAUSE_OPENERS:
            return None
        if is_auxiliary(word) and rest[at - 1].key != "to":
            # In "{n} days before you are due", the verb has a subject of its own.
            has_subject = any(each.key in ("you", "before", "after", "till") for each in rest[:at])
            return None if has_subject else _agreeing(rest.after(at), noun)
        if word.key in _VERBS and rest[at - 1].key not in _BEFORE_A_NOUN:
            return None
    return []


def _agreeing(rest: Words, noun: Noun) -> list[Choice] | None:
    """`rest` starts with the verb."""
    if not _agrees_as_written(rest[0], noun):
        return []  # "{n} nights is the minimum" speaks of an amount
    is_copula = rest[0].key in ("are", "were", "aren't", "weren't", "is", "was")
    complement = takewhile(lambda word: word.key not in lexicon.PREPOSITIONS | {"and", "but"}, rest[1:])
    if is_copula and any(singular(word.key) for word in complement):  # "are gifts"
        return None
    if any(word.key in _PLURAL_PRONOUNS for word in rest):
        return None
    choices = [_choice(rest[0])]
    for at, word in enumerate(rest):
        later = _skip_adverbs(rest.after(at + 1))
        if word.key in _JOINS_VERBS and _agrees_as_written(later.at(0), noun):
            is_shared = _shares_the_subject(Words(rest[:at]), later)
            if is_shared is None:
                return None
            choices += [_choice(later[0])] * is_shared
    return choices


def _shares_the_subject(earlier: Words, later: Words) -> bool | None:
    """Whether the word after "and" is a second verb, as in "are affected and need a reset"."""
    verb, following = later[0], later.at(1)
    if any(word.key in _OWN_SUBJECT for word in earlier):
        return None
    if _is_surely_finite(verb):
        return None if verb.key == "have" and earlier[0].key.startswith("do") else True
    # After "have to pay" and "do not qualify", the next verb may be an infinitive too.
    if earlier[0].key.startswith("do") or any(word.key == "to" for word in earlier):
        return None
    if is_auxiliary(verb) or takes_an_object(later.after(1)):
        return True
    if is_auxiliary(following) or following.key in lexicon.MODALS:  # "and support is on it"
        return False
    return None if verb.key in lexicon.NOUNS | lexicon.ALSO_VERBS | _ALSO_NOUNS else True
