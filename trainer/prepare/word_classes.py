"""Which words are verbs, prepositions and so on: learned, with a head start for some languages."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from babel import Locale, UnknownLocaleError

from .atoms import Atom, Atoms, words_of
from .function_words import function_words

_FUNCTION_CLASSES = (
    "and", "but", "preposition", "genitive", "determiner", "pronoun", "speaker", "relative",
    "subordinator", "negator", "additive",
)  # fmt: skip
_OTHER_CLASSES = (
    "copula", "verb", "with", "range", "from", "to", "particle", "compound", "modal", "auxiliary",
    "before_infinitive", "predicative", "indefinite", "contrastive", "light_verb", "irregular_participle",
    "having", "they", "plural_verb", "oblique", "concessive", "takes_infinitive", "roughly", "directing",
)  # fmt: skip
_BEFORE_ARTICLE = ("all", "both", "half", "minus", "once", "plus", "quite", "such", "twice", "worth")
_USUAL = 4
_SHORT = 4
"""In any language, the commonest words are short."""


def _hint_language(language: str, words: Sequence[str]) -> str | None:
    """English is also what a config.yml says when nobody set it, so there the words decide."""
    if language != "en":
        return language if "verb" in function_words().get(language, {}) else None

    def hits(code: str) -> int:
        known = {
            word
            for name in (*_FUNCTION_CLASSES, "copula")
            for word in function_words()[code].get(name, "").split()
        }
        return sum(word in known for word in words)

    best = max(function_words(), key=hits)
    # Czech has Portuguese's short words ("a", "se", "na", "do"), but not its letters.
    is_western = max("".join(function_words()[best].get(name, "") for name in _FUNCTION_CLASSES)) <= "ÿ"
    foreign = sum(any(letter.isalpha() and letter > "ÿ" for letter in word) for word in words) * is_western
    return best if hits(best) >= 0.12 * len(words) > 1.5 * foreign else None


def _any_of(patterns: str | None) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()) if patterns else "(?!)")


def _cldr_and(language: str) -> list[str]:
    try:
        return Locale.parse(language).list_patterns["standard"]["2"].format("", "").split()[:1]
    except (UnknownLocaleError, ValueError):
        return []


class WordClasses:
    def __init__(self, sentences: Sequence[Atoms], topics: Collection[str], language: str) -> None:
        """`topics` are the slots that every example names, such as a restaurant's name."""
        code = re.split("[-_]", language.lower())[0]
        words = [word for sentence in sentences for word in words_of(sentence) if word.isalpha()]
        self.language = _hint_language(code, words)
        hints = function_words().get(self.language or (code if code != "en" else ""), {})
        self._classes: defaultdict[str, set[str]] = defaultdict(set)
        for name in (*_FUNCTION_CLASSES, *_OTHER_CLASSES):
            self._classes[name] = set(hints.get(name, "").split())
        self._classes["verb"] |= self._classes["copula"]
        self._classes["negator"].update(hints.get("half_negator", "").split())
        conjunctions = hints.get("and", "").split() or [word for word in _cldr_and(code) if word in words]
        self._classes["and"] = set(conjunctions)
        self.conjunction = conjunctions[0] if conjunctions else None
        self.but = next(iter(hints.get("but", "").split()), None)
        self.expansions: dict[str, str] = hints.get("expand", {})
        self.participle = _any_of(hints.get("participle"))
        self.after_and = _any_of(hints.get("not_after_and"))
        self._closer = _any_of(hints.get("closer"))
        self.infinitive = _any_of(hints.get("infinitive"))
        self.adverb = _any_of(hints.get("adverb"))
        self.never_verb = _any_of(hints.get("never_verb"))
        self._own_subject = _any_of(hints.get("own_subject"))
        self.drops_subject: bool = hints.get("drops_subject", not self.language)
        """Whether a sentence may start with its verb."""
        self.topics = frozenset(topics)
        # A sentence that starts with a slot does not tell.
        initials = [each[0].tokens[0].strip()[0] for each in sentences]
        self.has_capitals = sum(map(str.isupper, initials)) >= sum(map(str.islower, initials))
        self._classes["verb"].update(filter(_any_of(hints.get("verb_form")).fullmatch, words))
        self.name = () if self.language == "en" else self._usual_name(sentences)
        """The words by which most sentences begin to speak of the topic: "Kereta {name}"."""
        self._learn_verbs(sentences)
        counts = Counter(word for word in words if not self.has(word, *_FUNCTION_CLASSES, "verb"))
        self.commonest_noun = max(counts, key=counts.__getitem__, default="")
        """In a corpus, what it is about: "restaurant"."""
        if not self.language:
            self._learn_prepositions(sentences)

    def has(self, word: str | Atom, *classes: str) -> bool:
        word = word.word if isinstance(word, Atom) else word
        for name in classes:  # noqa: SIM110 - `any` would start a generator, millions of times
            if word in self._classes[name]:
                return True
        return False

    def is_content(self, atom: Atom) -> bool:
        return not atom.copied and atom.word[:1].isalpha() and not self.has(atom, *_FUNCTION_CLASSES, "verb")

    def is_joint(self, atom: Atom) -> bool:
        return not atom.says and (atom.word in (",", ";", "،") or self.has(atom, "and", "but"))

    def starts_relative(self, atom: Atom) -> bool:
        return self.has(atom, "relative") and any(self.has(word, "verb") for word in atom.words[1:2])

    def has_own_subject(self, atoms: Atoms) -> bool:
        """Whether the first words bring a subject that cannot be the topic: "you'll", "puedes", "es gibt"."""
        words = words_of(atoms[:3])
        return any(self._own_subject.fullmatch("_".join(words[:length])) for length in (1, 2, 3))

    def is_person(self, atom: Atom) -> bool:
        return self.has(atom, "speaker") or self.has_own_subject((atom,))

    def is_participle(self, word: str) -> bool:
        return bool(self.participle.fullmatch(word)) or self.has(word, "irregular_participle")

    def is_past_participle(self, word: str) -> bool:
        is_regular = bool(self.participle.fullmatch(word)) and not word.endswith("ing")
        return is_regular or self.has(word, "irregular_participle")

    def starts_clause(self, atoms: Atoms) -> bool:
        """A personal pronoun and its verb. After "je", which is also "your", the verb must look like one."""
        if self.has_own_subject(atoms):
            return True
        subject, verb = (*words_of(atoms), "", "")[:2]
        is_personal = self.has(subject, "pronoun", "speaker") and not self.has(subject, "relative")
        if not (is_personal and verb[:1].isalpha()):
            return False
        return not self.has(subject, "determiner") or (
            verb[-1] in self.verb_endings and self.language != "en" and len(words_of(atoms)) > 3
        )

    def is_aside(self, phrase: Atoms) -> bool:
        """Whether a phrase is one to which a later phrase would seem to belong: ", delivered to {x}"."""
        return self.starts_relative(phrase[0]) or (
            self.is_joint(phrase[0]) and not self.has(phrase[1], "preposition")
        )

    def starts_with_guess(self, phrase: Atoms) -> bool:
        """Whether its first word is of no known class, and so may be a verb, or belong to the word before."""
        first = next(word for word in (*words_of(phrase), "") if word != ",")
        is_participle = self.language == "en" and (
            self.is_participle(first) or self.has(first, "predicative")
        )
        is_unknown = bool(first) and self.is_content(Atom((first,))) and not self.adverb.fullmatch(first)
        return bool(self.language) and is_unknown and not is_participle

    def ends_in_closer(self, clause: Atoms) -> bool:
        """Whether its last word belongs to the verb, as in German and Dutch: "fährt um {zeit} ab"."""
        last = clause[-1].tokens[0].strip()
        is_infinitive = last.endswith("en") and any(self.has(atom, "takes_infinitive") for atom in clause)
        return is_infinitive or bool(self._closer.fullmatch(last))

    def runs_on(self, phrase: Atoms) -> bool:
        """Whether a phrase holds a clause that was not recognised: "on {day} and serves lunch"."""
        is_range = any(self.has(atom, "range") for atom in phrase)
        return not is_range and any(self.has(atom, "and", "but") for atom in phrase[1:])

    def is_verb_in_plural(self, word: str) -> bool:
        return self.language == "en" and self.has(word + "s", "verb")

    def starts_with_infinitive(self, atoms: Atoms) -> bool:
        """In English. A word that is not listed shows by its object: "notify your manager"."""
        verb, following = (*words_of(atoms), "", "")[:2]
        if self.language != "en" or following in ("", "of"):
            return False
        is_bare = self.is_content(Atom((verb,))) and not verb.endswith(("s", "ed", "ing"))
        is_bare &= not (
            self.adverb.fullmatch(verb) or verb in _BEFORE_ARTICLE or self.is_past_participle(verb)
        )
        has_object = following in ("a", "an", "the", "you", "your", "it", "them")
        return (
            bool(self.infinitive.fullmatch(verb)) or self.is_verb_in_plural(verb) or (is_bare and has_object)
        )

    def is_topic(self, atoms: Atoms) -> bool:
        """Whether these words are no more than the thing that the response is about: "The {name}"."""
        if self.name and words_of(atoms) == self.name:
            return True
        is_named = bool(atoms) and bool(atoms[-1].copied) and atoms[-1].copied <= self.topics
        return is_named and (len(atoms) == 1 or (self.has(atoms[0], "determiner") and len(atoms) <= 3))

    def _usual_name(self, sentences: Sequence[Atoms]) -> tuple[str, ...]:
        openings = [
            words_of(sentence[: at + 2])
            for sentence in sentences
            for at, atom in enumerate(sentence[:-1][:2])
            if atom.copied & self.topics and (at == 0 or self.is_content(sentence[0]))
        ]
        names = Counter(words[:-1] for words in openings).most_common(1)
        if not names or names[0][1] < _USUAL:
            return ()
        name = names[0][0]
        following = Counter(words[-1] for words in openings if words[:-1] == name)
        word, count = following.most_common(1)[0]
        # With no word list, a word that nearly always follows may be a noun, as in "{firma} otobüsü".
        # If it is a verb after all, the sentences merely share it.
        is_noun = not self.language and word.isalpha() and count >= max(_USUAL, 0.75 * following.total())
        return (*name, word) if is_noun else name

    @property
    def is_name_followed(self) -> bool:
        """Whether the topic's name ends in a word of its own, after which no verb need come."""
        return bool(self.name) and self.name[-1].isalpha()

    def _may_be_verb(self, atoms: Atoms, at: int) -> bool:
        is_inflected = self.language != "en" or atoms[at].word.endswith(("s", "ed"))
        is_inflected &= not self.never_verb.fullmatch(atoms[at].word)
        is_small = atoms[at].tokens[0].strip().islower()
        return at < len(atoms) - 1 and is_inflected and is_small and self.is_content(atoms[at])

    def _learn_verbs(self, sentences: Sequence[Atoms]) -> None:
        """A word that follows a subject is a verb, and the words before a verb are a subject."""
        verbs = self._classes["verb"]
        after_and = {
            sentence[at].word
            for sentence in sentences
            for at in range(1, len(sentence))
            if self.has(sentence[at - 1], "and") and self._may_be_verb(sentence, at)
        }
        subjects: set[tuple[str, ...]] = set()
        for sentence in [*sentences] * 3:
            for at in range(1, min(len(sentence), 5)):
                lead, word = sentence[:at], sentence[at].word
                is_pronoun = at == 1 and self.has(lead[0], "pronoun") and not self.has(lead[0], "determiner")
                is_topic = self.is_topic(lead) and not self.is_name_followed
                is_subject = is_pronoun or words_of(lead) in subjects or is_topic
                could_be_subject = (
                    not self.has(lead[-1], "determiner", "preposition") and not lead[-1].is_mark
                )
                # Where a sentence may start with its verb, the word after that is its object.
                could_be_subject &= not (self.drops_subject and self.has(lead[-1], "verb"))
                is_verb = is_subject or (could_be_subject and at <= 2 and word in after_and)
                if (
                    is_verb
                    and self._may_be_verb(sentence, at)
                    and not self.has(sentence[at + 1], "copula", "relative")
                ):
                    verbs.add(word)
                if word in verbs:
                    if could_be_subject and not self.has(lead[0], "verb") and not lead[-1].says:
                        subjects.add(words_of(lead))
                    break
        if self.drops_subject:
            # "no admite mascotas" shows that "admite" is a verb.
            pairs = (pair for sentence in sentences for pair in pairwise(words_of(sentence)))
            verbs |= {b for a, b in pairs if a in verbs and self.has(a, "negator") and b.isalpha()}
        seen = {word[-1] for sentence in sentences for word in words_of(sentence) if word in verbs}
        self.verb_endings = {"s"} if self.language == "en" else seen
        if not self.language:
            return
        nouns = set() if self.language == "en" else set(self._nouns(sentences))
        for sentence in sentences:
            verbs.update(word for word in self._verbs_by_ending(sentence, subjects) if word not in nouns)

    def learn_from_author(self, sentences: Sequence[Atoms]) -> None:
        """What holds of one author's sentences and not of a crowd's.

        The topic has one name ("Dr. {name}"), and a verb follows it after a comma too.
        """
        if not self.name and (name := self._usual_name(sentences)):
            self.name = name
            self._learn_verbs(sentences)
        clauses = [each[at + 1 :] for each in sentences for at, atom in enumerate(each[:-2]) if atom.is_mark]
        for clause in clauses:
            for at in range(1, min(len(clause), 4)):
                if self.is_topic(clause[:at]) and not self.is_name_followed and self._may_be_verb(clause, at):
                    self._classes["verb"].add(clause[at].word)

    def is_definite(self, atom: Atom) -> bool:
        return self.has(atom, "determiner") and not self.has(atom, "indefinite")

    def _nouns(self, sentences: Sequence[Atoms]) -> Iterator[str]:
        """Words that follow an article, a preposition or a full verb."""
        for sentence in sentences:
            for before, atom in pairwise(sentence):
                is_full_verb = self.has(before, "verb") and len(before.word) > 3
                if is_full_verb or self.has(before, "indefinite", "preposition"):
                    yield atom.word

    def _verbs_by_ending(self, sentence: Atoms, subjects: Collection[tuple[str, ...]]) -> Iterator[str]:
        """Words that end as the known verbs do, lead straight to an object, and stand where a verb is due."""
        opening = tuple(takewhile(lambda atom: not self.is_joint(atom), sentence))
        has_subject = any(words_of(opening[:length]) in subjects for length in range(1, 4))
        lacks_verb = has_subject and not any(self.has(atom, "verb") for atom in opening)
        for at in range(1, len(sentence) - 1):
            before, atom, after = sentence[at - 1 : at + 2]
            is_due = (
                self.is_joint(before)
                or self.has(before, "relative")
                or (lacks_verb and at < len(opening) and before.copied)
            )
            leads_on = after.copied or self.has(after, "determiner", "preposition", "contrastive")
            if is_due and leads_on and self._may_be_verb(sentence, at) and atom.word[-1] in self.verb_endings:
                lacks_verb = False
                yield atom.word

    def _learn_prepositions(self, sentences: Sequence[Atoms]) -> None:
        """A short word before a slot: a preposition if it ever follows a noun or slot, else an article."""
        before: defaultdict[str, list[Atom]] = defaultdict(list)
        for sentence in sentences:
            for at in range(1, len(sentence) - 1):
                is_near_slot = any(atom.copied for atom in sentence[at + 1 : at + 3])
                if self.is_content(sentence[at]) and is_near_slot:
                    before[sentence[at].word].append(sentence[at - 1])
        ends = {
            atom.word
            for sentence in sentences
            for atom, following in pairwise(sentence)
            if following.is_mark or self.is_joint(following)
        }
        for word, neighbours in before.items():
            follows_noun = any(atom.word in ends or atom.word == "," for atom in neighbours)
            is_common = len(word) <= _SHORT or len({atom.word for atom in neighbours}) > 1
            if (
                word not in ends
                and is_common
                and (follows_noun or (len(word) <= _SHORT and any(map(self._is_long, neighbours))))
            ):
                self._classes["preposition"].add(word)
        for word in before:
            if len(word) < _SHORT and word not in ends and not self.has(word, "preposition"):
                self._classes["determiner"].add(word)

    def _is_long(self, atom: Atom) -> bool:
        return len(atom.word) > _SHORT and not self.has(atom, "verb")
