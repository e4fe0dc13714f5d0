"""Preparing a corpus whose sentences are all right, and say their values in many ways."""

import random
from collections import Counter

import pytest

from benchmarks.paraphrases import errors, write_corpus
from rasa_neural_nlg.acts import ANY, parse_act
from rasa_neural_nlg.generator.constraints import OpenConstraints
from rasa_neural_nlg.generator.meaning import Phrase, Reader, Reading
from rasa_neural_nlg.generator.unseen import Splitter
from rasa_neural_nlg.language.tokens import tokenize
from rasa_neural_nlg.trainer.corpus.delexicalise import delexicalise
from rasa_neural_nlg.trainer.corpus.text import Text
from rasa_neural_nlg.trainer.training.corpus_data import prepare_corpus


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    write_corpus(folder := tmp_path_factory.mktemp("records"), acts=700)
    return prepare_corpus(folder, None, None, None, 0)[0]


def test_paraphrases_are_kept_and_no_slot_is_taken_for_unsaid(dataset):
    assert len(dataset.train) >= 0.99 * 2100
    assert not dataset.spec.rules.unsaid


def test_commas_part_a_list_but_not_a_date_or_a_title(dataset):
    act = parse_act("suggest(title[Hello, Dolly], due[May 5, 2019], genres[polka, jazz, ska, soul])")
    (part,) = Splitter(dataset.spec, dataset.spec.rules).split(act)
    assert [item.value for item in part.act] == [
        "Hello, Dolly",
        "May 5, 2019",
        ("polka", "ska"),
        "jazz",
        "soul",
    ]
    assert not part.extra


@pytest.mark.parametrize("slot", ["rating", "genres"])
def test_a_slot_that_is_said_in_words_is_also_learned_with_a_new_value(dataset, slot):
    hidden = [tokens for act, tokens in dataset.train if any(item[1:] == (slot, ANY) for item in act)]
    assert len(hidden) > 5 and all(f" {{{slot}}}" in tokens for tokens in hidden)


@pytest.mark.parametrize(
    ("slots", "text", "is_accepted"),
    [
        ("genres[folk rock, jazz]", "Uno is a jazz folk rock album.", True),
        ("genres[folk rock, jazz]", "Uno is a folk rock album.", False),
        ("genres[folk rock, jazz]", "Uno is a jazz rock album.", False),
        ("genres[rock]", "Uno is a folk rock album.", False),
        ("genres[rap/hip hop]", "Uno is a hip hop album.", True),
        ("rating[good]", "You said that you liked Uno. Do you often play a record?", True),
        ("rating[poor]", "You said that you hated Uno. Do you often play a record?", True),
        ("rating[poor]", "You said that you liked Uno. Do you often play a record?", False),
        ("rating[poor]", "Do you often play Uno?", False),
        ("on_cd[no], on_vinyl[no]", "Uno is not out on vinyl or CD.", True),
        ("on_cd[no], on_vinyl[no]", "Uno is not out on vinyl.", False),
    ],
)
def test_the_search_holds_a_paraphrase_to_its_act(dataset, slots, text, is_accepted):
    spec, act = dataset.spec, parse_act(f"verify(title[Uno], {slots})")
    tokens = spec.codec.token_ids(tokenize(delexicalise(text, {"title": "Uno"})))
    assert OpenConstraints(spec.rules, spec.rules.itemised(act), spec.codec).accepts(tokens) == is_accepted
    assert (not errors(act, text)[1]) == is_accepted


def test_a_corpus_is_read_at_once_as_the_search_reads_word_by_word():
    rng = random.Random(0)
    for _ in range(200):
        texts = {tuple(rng.choices("abc", k=rng.randint(1, 3))) for _ in range(6)}
        phrases = [
            Phrase(words, rng.choice(["one", "list"]), str(at)) for at, words in enumerate(sorted(texts))
        ]
        rng.shuffle(phrases)
        sentences = [rng.choices("abcxxx.", k=rng.randint(1, 14)) for _ in range(4)]
        reader, expected = Reader(phrases, ["list"]), Counter()
        for number, words in enumerate(sentences):
            reading = Reading()
            for word in (*words, "."):
                reading, closed = reader.advance(reading, word)
                expected.update((number, phrases.index(each)) for each in closed)
        assert Counter(zip(*Text(sentences).mentions(phrases, ["list"]), strict=True)) == expected
