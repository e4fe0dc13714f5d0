"""Guarantees 1 to 4, over random responses and acts.

Each sentence and each span is written with a word that nothing else has, so the checker knows a reply's
sentences from the text alone. It uses nothing of the composer.
"""

import random
import re
from dataclasses import dataclass, field
from itertools import combinations, count, product

import pytest

from harness import write_bot
from rasa_neural_nlg import Request, Responder

COPIED = ["aa", "bb", "cc", "dd"]
WORDED = {"flag": [True, False], "state": ["pending", "done"]}


@dataclass(eq=False)
class Span:
    word: str
    slot: str
    value: object = None
    is_approved: bool = False

    @property
    def words(self):
        return f" {self.word}" if self.value is not None else f" {self.word} {{{self.slot}}}"

    @property
    def mark(self):
        return f"[[{self.slot}={self.value}:{self.words}]]" if self.value is not None else f"[[{self.words}]]"


@dataclass(eq=False)
class Sentence:
    word: str
    slots: list = field(default_factory=list)
    spans: list = field(default_factory=list)
    stop: str = "."
    stands_alone: bool = False

    def written(self, cut=None):
        spans = (each.words if each.is_approved and each is not cut else each.mark for each in self.spans)
        gaps = "".join(f" {{{slot}}}" for slot in self.slots)
        return f"{self.word}{gaps}{''.join(spans)} stands{self.stop}"

    @property
    def is_loose_question(self):
        return self.stop == "?" and not (self.slots or self.spans)


@dataclass(eq=False)
class Example:
    sentences: list
    values: dict = field(default_factory=dict)
    when: bool = False


class Bot:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.numbers = count()
        self.has_marks, self.has_edits = rng.random() < 0.5, rng.random() < 0.4
        self.speak = rng.random() < 0.15
        self.always = [Sentence(self.word()) for _ in range(rng.choice([0, 0, 1, 2]))]
        self.disclaimer = [Sentence(self.word())] * (rng.random() < 0.3)
        self.shared = [Sentence(self.word())] * (rng.random() < 0.3)
        self.variation = Example([Sentence(self.word(), ["name"]), *self.disclaimer])
        self.examples = [self.example() for _ in range(rng.randint(2, 7))]
        self.examples += [self.example(when=True)] * (rng.random() < 0.3)
        self.joins, self.must_say = rng.random() < 0.85, rng.sample(COPIED, rng.choice([0, 0, 1]))

    def word(self):
        return "Word" + "".join("aeioulmnrs"[int(digit)] for digit in f"{next(self.numbers):03}") + "x"

    def example(self, when=False):
        rng, free = self.rng, self.rng.sample(COPIED, 4)
        values = {slot: rng.choice(each) for slot, each in WORDED.items() if rng.random() < 0.25}
        sentences = []
        for at in range(rng.randint(1, 3)):
            slots = ["name"] * (not at) + [
                free.pop() for _ in range(min(rng.choice([0, 1, 1, 2]), len(free)))
            ]
            sentence = Sentence(self.word(), slots, stands_alone=self.has_edits and at and rng.random() < 0.3)
            if (self.has_marks or self.has_edits) and free and rng.random() < 0.5:
                is_approved = self.has_edits and (not self.has_marks or rng.random() < 0.5)
                sentence.spans.append(Span(self.word().lower(), free.pop(), is_approved=is_approved))
            if self.has_marks and "flag" not in values and rng.random() < 0.15:
                sentence.spans.append(Span(self.word().lower(), "flag", rng.choice(WORDED["flag"])))
            sentences.append(sentence)
        sentences += self.shared
        if rng.random() < 0.35:
            sentences.append(Sentence(self.word(), free[: rng.random() < 0.3], stop="?"))
        return Example(sentences, values, when)

    def entry(self, example, sentences=None, cut=None):
        text = " ".join(each.written(cut) for each in sentences or example.sentences)
        entry = {"text": f"<speak>{text}</speak>" if self.speak else text, "slots": example.values}
        return entry | ({"when": "level > 1"} if example.when else {})

    def files(self):
        approved = []
        for example in self.examples:
            record = {"of": self.entry(example), "status": "approved"}
            for sentence in example.sentences:
                approved += [self.entry(example, cut=s) | record for s in sentence.spans if s.is_approved]
                approved += [self.entry(example, [sentence]) | record | {"slots": {}}] * bool(
                    sentence.stands_alone
                )
        entry = {
            "examples": [self.entry(each) for each in self.examples],
            "always": [each.written() for each in self.always],
            "must_say": self.must_say,
            "join": self.joins,
        }
        return {
            "domain.yml": {"responses": {"utter_x": [{"text": self.entry(self.variation)["text"]}]}},
            "nlg.yml": {"nlg": {"utter_x": entry}},
            "nlg.proposals.yml": {"proposals": {"utter_x": approved}},
        }

    def mentioned(self, examples):
        sentences = [each for example in examples for each in example.sentences]
        slots = {slot for each in sentences for slot in (*each.slots, *(span.slot for span in each.spans))}
        return slots.union(*(each.values for each in examples))


def read(bot, text, slots):
    """Guarantee 1: the reply's sentences, each with its example and the spans that it has."""
    if bot.speak:
        assert text.count("speak>") == 2
        text = re.fullmatch("<speak>(.*)</speak>", text)[1]
    owners = {
        each.word: (each, example) for example in (bot.variation, *bot.examples) for each in example.sentences
    }
    owners |= {each.word: (each, None) for each in (*bot.always, *bot.shared, *bot.disclaimer)}
    found = []
    for written in re.split(r"(?<=[.?]) ", text):
        sentence, example = owners[written.split()[0]]
        spans = [each for each in sentence.spans if each.word in written]
        expected = Sentence(sentence.word, sentence.slots, stop="").written().removesuffix(" stands")
        expected += "".join(each.words for each in spans) + f" stands{sentence.stop}"
        assert written == expected.format(
            **{slot: value for slot, value in slots.items() if value is not None}
        )
        found.append((sentence, example, spans))
    return found


def check_context(bot, found, slots, is_when):
    """Guarantee 2."""
    sentences = [sentence for sentence, _, _ in found]
    assert len(set(sentences)) == len(sentences)
    body = [each for each in found if each[1] and each[0].stop == "."]
    assert sentences[: len(body)] == [each[0] for each in body]
    assert all(each.stop == "." for each in sentences[:-1])
    assert body[0][0] is body[0][1].sentences[0] and body[0][1].when == is_when
    assert not (is_when and any(example is bot.variation for _, example, _ in body))
    for sentence, example, spans in (each for each in found if each[1]):
        assert all(span.value is None or slots[span.slot] == span.value for span in spans)
        assert is_when or not example.when
        if sentence.stands_alone:
            continue
        assert all(slots[slot] == value for slot, value in example.values.items())
        own = [each for each in example.sentences if each not in bot.shared + bot.disclaimer]
        order = [each for each in sentences if each not in bot.always + bot.shared + bot.disclaimer]
        at, place = own.index(sentence), order.index(sentence)
        if at and not sentence.is_loose_question:
            assert place and order[place - 1] is own[at - 1]
        if (following := own[at + 1 : at + 2]) and following[0].stop == "." and not following[0].slots:
            assert order[place + 1 : place + 2] == following or any(s.is_approved for s in following[0].spans)
    for slot in COPIED:
        assert sum(slot in each.slots or any(s.slot == slot for s in spans) for each, _, spans in found) <= 1
    assert bot.joins or len({example for _, example, _ in body}) == 1


def said_by(bot, found):
    """A value in words counts only by its whole example, or a mark."""
    sentences = [sentence for sentence, _, _ in found]
    said = {
        slot for sentence, _, spans in found for slot in (*sentence.slots, *(each.slot for each in spans))
    }
    for example in {example for _, example, _ in found if example}:
        if all(each in sentences or each.is_loose_question for each in example.sentences):
            said.update(example.values)
    return said


def most_by_whole_examples(bot, slots):
    """What joining whole examples could say, by trying every set of them: worded values, then all slots."""
    usable = [
        each
        for each in bot.examples
        if not each.when and all(slots[slot] == value for slot, value in each.values.items())
        if all(slots[slot] is not None for one in each.sentences for slot in one.slots)
        if not any(span.is_approved for one in each.sentences for span in one.spans)
    ]
    best = (0, 1)
    for chosen in (each for size in range(1, 4 if bot.joins else 2) for each in combinations(usable, size)):
        copied = [slot for each in chosen for one in each.sentences for slot in one.slots if slot != "name"]
        if len(set(copied)) == len(copied) and sum(each.sentences[-1].stop == "?" for each in chosen) < 2:
            worded = set().union(*(each.values for each in chosen))
            best = max(best, (len(worded), len(worded) + len(copied) + 1))
    return best


@pytest.mark.parametrize("seed", range(150))
def test_every_allowed_reply_keeps_the_guarantees(seed, tmp_path):
    bot = Bot(seed)
    responder = Responder.load(write_bot(tmp_path, bot.files()))
    choices = {slot: [None, f"({slot})"] for slot in COPIED} | {
        s: [None, *each] for s, each in WORDED.items()
    }
    everything = list(product(*choices.values(), [0, 2]))
    for *values, level in bot.rng.sample(everything, 40):
        slots = dict(zip(choices, values, strict=True)) | {"name": "Nido", "level": level}
        is_when = level > 1 and bot.examples[-1].when
        plan = responder.plan(Request("utter_x", slots))
        is_set = {
            slot
            for slot in bot.mentioned([e for e in bot.examples if is_when or not e.when])
            if slots[slot] is not None
        }
        assert plan.options
        for text in (responder.text(plan, option.wording) for option in plan.options):
            kept = bot.always + bot.disclaimer * (not is_when)
            kept += bot.shared * all(not each.values for each in bot.examples[:1])
            assert all(text.count(each.word) == 1 for each in kept), text  # guarantee 3
            if plan.reason.value in ("required_unset", "no_candidate"):
                assert is_when or not set(bot.must_say).isdisjoint(is_set)
                continue
            found = read(bot, text, slots)
            check_context(bot, found, slots, is_when)
            said = said_by(bot, found)  # guarantee 4
            assert "name" in said and is_set & set(bot.must_say) <= said
            assert is_set - said <= set(plan.unsaid) <= is_set - (said - WORDED.keys()), text
            if not (is_when or bot.must_say):
                assert (len(said & WORDED.keys()), len(said)) >= most_by_whole_examples(bot, slots), text
