"""Finds lists of things, "has {n} rooms, a garden and no lift", so that any of them can be listed.

Each subject has lists of its own: what "the wind will reach" is not what "the temperature will reach".
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise

from .atoms import Atom, Atoms, merge, slots_of, words_of
from .word_classes import WordClasses


class Lists:
    def __init__(self, clauses: Iterable[Atoms], classes: WordClasses, owner: str) -> None:
        """`clauses` are the predicates of one subject, and `owner` tells its lists from any other's."""
        self._classes, self._owner, clauses = classes, owner, list(clauses)
        self._after_verbs = {b.word for each in clauses for a, b in pairwise(each) if classes.has(a, "verb")}
        self._after_articles = {
            b.word for each in clauses for a, b in pairwise(each) if classes.has(a, "determiner")
        }
        self.items: dict[str, dict[Atom, None]] = {}
        """By the owner and the verb or preposition that they follow."""
        for clause in clauses:
            self._fold_lists(clause)

    def fold(self, clause: Atoms) -> Atoms:
        """The clause with one atom in place of each list, and of each lone thing that could head one."""
        clause = self._fold_lists(clause)
        at = 0
        while at < len(clause):
            if clause[at].says and (start := self._item_start(clause, at)) is not None:
                word, end = self._governor(clause, start), self._item_end(clause, at)
                item = merge(clause[start:end])
                is_alone = end == len(clause) or not self._classes.has(clause[end], "and")
                if (
                    word in self.items
                    and is_alone
                    and self._belongs(item, clause[start - 1], self.items[word])
                    and self._is_item(clause[start:end])
                ):
                    self.items[word][item] = None
                    clause, at = (*clause[:start], Atom((" []",), governor=word), *clause[end:]), start
            at += 1
        return clause

    def _governor(self, clause: Atoms, start: int) -> str:
        """A preposition means little alone, so "a table for" and "booked for" keep their lists apart."""
        word = clause[start - 1]
        is_weak = self._classes.has(word, "preposition", "speaker") and not self._classes.has(word, "with")
        return " ".join((self._owner, *words_of(clause[max(start - 1 - is_weak, 0) : start])))

    def _takes_any_thing(self, governor: Atom) -> bool:
        classes = self._classes
        is_verb = not classes.has(governor, "preposition", "copula")
        return is_verb or classes.has(governor, "with")

    def _belongs(self, item: Atom, governor: Atom, items: Collection[Atom]) -> bool:
        classes = self._classes
        if self._takes_any_thing(governor):
            return len(item.words) > 1 or item.is_worded or item in items
        return item.slots <= slots_of(items) and not classes.has(item, "determiner")

    def _item_start(self, clause: Atoms, anchor: int) -> int | None:
        """Just after the verb or preposition that governs the anchor."""
        classes = self._classes
        for at in range(anchor - 1, max(anchor - 6, -1), -1):
            if clause[at].is_anchor or classes.is_joint(clause[at]):
                break
            follows_modal = at > 0 and classes.has(clause[at - 1], "modal")
            if classes.has(clause[at], "modal"):
                break
            if follows_modal or classes.has(clause[at], "verb", "preposition"):
                is_negated = any(classes.has(atom, "negator") for atom in clause[: at + 1])
                if is_negated or classes.has(clause[at], "range"):
                    return None
                return at + 1 + (clause[at + 1].word == "you")  # "gives you {data} and ..."
        return None

    def _parallel_start(self, clause: Atoms, anchor: int, following: Atoms) -> int | None:
        """After an unknown verb, "expect a high of {x} and a low of {y}" shows its own start."""
        classes = self._classes
        for at in range(anchor - 1, max(anchor - 5, 0), -1):
            if clause[at].is_anchor or classes.is_joint(clause[at]):
                break
            if classes.has(clause[at], "determiner") and classes.has(following[0], "determiner"):
                is_negated = any(classes.has(atom, "negator") for atom in clause[:at])
                return at if classes.is_content(clause[at - 1]) and not is_negated else None
        return None

    def _item_end(self, clause: Atoms, anchor: int) -> int:
        classes, end = self._classes, anchor + 1
        while end < len(clause) and not classes.is_joint(clause[end]):
            starts_phrase = classes.has(clause[end], "preposition") and slots_of(clause[end : end + 5])
            if starts_phrase or (end == len(clause) - 1 and classes.ends_in_closer(clause)):
                break
            end += 1
        return end

    def _is_item(self, atoms: Atoms) -> bool:
        classes = self._classes
        if sum(atom.is_anchor for atom in atoms) != 1 or classes.has(
            atoms[0], "preposition", "relative", "subordinator"
        ):
            return False
        is_clause = any(
            classes.has(atom, "copula") or atom.word == "," for atom in atoms
        ) or classes.starts_clause(atoms)
        # "been delayed", "sold by {shop}" and "add a link" start with a verb, known or not.
        first, second = (*words_of(atoms), "")[:2]
        has_verb = (
            first == "been"
            or (classes.is_past_participle(first) and classes.has(second, "preposition"))
            or (classes.is_content(Atom((first,))) and classes.has(second, "determiner") and first != "only")
        )
        if is_clause or has_verb or slots_of(atoms) & classes.topics:
            return False
        # "not allow pets" is no thing, but "no lift" is.
        return not classes.has(atoms[0], "verb", "negator") or classes.has(atoms[0], "determiner")

    def _starts_thing(self, item: Atoms, governor: Atom) -> bool:
        """An unknown word after "and" may as well be a verb. In English, a verb shows by its ending."""
        classes, word = self._classes, item[0].word
        if word[0] == "{" or word[0].isdecimal() or classes.has(word, "determiner"):
            return True
        # "assigned to {agent} and due {day}" is no list.
        if classes.has(governor, "preposition") and not classes.has(governor, "with"):
            return False
        is_alone = len(words_of(item)) == 1
        is_capitalised = item[0].tokens[0].strip()[0].isupper()
        if is_alone or is_capitalised or word in self._after_verbs:
            return True
        second = words_of(item)[1]
        has_object = second[0] == "{" or classes.has(second, "preposition", "determiner")
        may_be_verb = classes.language != "en" or (classes.starts_with_infinitive(item) and second[0] != "{")
        if not self._takes_any_thing(governor) or (has_object and may_be_verb):
            return False
        return classes.language is not None and word[-1] not in classes.verb_endings

    def _is_the_thing_itself(self, item: Atoms) -> bool:
        """In "one {size} pizza and a {drink}", the pizza is no item that could be left out."""
        classes = self._classes
        return item[-1].word == classes.commonest_noun and item[-1].word in self._after_articles

    def _fold_lists(self, clause: Atoms) -> Atoms:
        for at, atom in enumerate(clause):
            if self._classes.has(atom, "and") and not atom.says and (folded := self._fold_at(clause, at)):
                return self._fold_lists(folded)
        return clause

    def _fold_at(self, clause: Atoms, conjunction: int) -> Atoms | None:
        anchors = [at for at, atom in enumerate(clause) if atom.says]
        if not anchors or anchors[-1] < conjunction:
            return None
        end = self._item_end(clause, next(at for at in anchors if at > conjunction))
        items = [clause[conjunction + 1 : end]]
        right = conjunction - (clause[conjunction - 1].word == ",")
        while before := [at for at in anchors if at < right]:
            commas = [at for at in range(before[-1]) if clause[at].word == ","]
            start = self._item_start(clause, before[-1]) or self._parallel_start(clause, before[-1], items[0])
            if start is not None:
                items.insert(0, clause[start:right])
                break
            if not commas:
                return None
            items.insert(0, clause[commas[-1] + 1 : right])
            right = commas[-1]
        else:
            return None
        has_joint = any(self._classes.is_joint(atom) for item in items for atom in item)
        if has_joint or not all(map(self._is_item, items)):
            return None
        are_things = all(self._starts_thing(item, clause[start - 1]) for item in items[1:])
        if not are_things or self._is_the_thing_itself(items[0]):
            return None
        # After "is" only adjectives make a list. Anything longer is likelier a clause with an unknown verb.
        if self._classes.has(clause[start - 1], "copula") and any(
            len(words_of(item)) > 2 for item in items[1:]
        ):
            return None
        # In "no pool and gym" the denial may cover both.
        is_denied = [self._classes.has(item[0], "negator") for item in items]
        is_bare = [self._classes.is_content(replace(item[0], says=frozenset())) for item in items]
        if any(denied and any(is_bare[at + 1 :]) for at, denied in enumerate(is_denied)):
            return None
        governor = self._governor(clause, start)
        self.items.setdefault(governor, {}).update(dict.fromkeys(map(merge, items)))
        return (*clause[:start], Atom((" []",), governor=governor), *clause[end:])
