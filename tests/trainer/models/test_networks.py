"""Every architecture, through the export and the search, against torch itself."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.generator.arrays import to_arrays
from rasa_neural_nlg.generator.constraints import Unconstrained
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.encoding import END, PAD, START, UNKNOWN
from rasa_neural_nlg.generator.folder import ENCODER, STEP
from rasa_neural_nlg.generator.network import OnnxNetwork
from rasa_neural_nlg.generator.reranker import expected_bleu, paper_score, slot_error, spell_out
from rasa_neural_nlg.generator.sampling import sample
from rasa_neural_nlg.generator.search import beam_search, log_probabilities
from rasa_neural_nlg.generator.stepping import run
from rasa_neural_nlg.trainer.models.network import Acts
from rasa_neural_nlg.trainer.models.transfer import AutoEncoder
from rasa_neural_nlg.trainer.training.dataset import Pair, build_codec
from rasa_neural_nlg.trainer.training.export import export
from rasa_neural_nlg.trainer.training.loop import Trainer, fit, validation_loss
from rasa_neural_nlg.trainer.training.recipes import ARCHITECTURES, Recipe
from rasa_neural_nlg.trainer.training.train import build_network, build_table, sizes_for

PAIRS = [
    Pair(parse_act(act), tuple(f" {word}" for word in text.split()))
    for act, text in [
        ("bye()", "see you"),
        ("offer(name=A) inform(food=pizza)", "{name} serves {food}"),
        ("offer(name=B) inform(food=Thai, area=old town)", "{name} serves {food} food in the {area}"),
    ]
]
CODEC = build_codec(PAIRS, {"food": frozenset({"pizza"}), "area": frozenset({"old town"})})
ACTS = [CODEC.encode(pair.act) for pair in PAIRS]
RECIPE = Recipe(
    "lstm", embedding=12, hidden=16, dropout=0.0, learning_rate=0.03, batch=3, epochs=4, fewest_steps=120
)
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]


def trained(arch, device):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    recipe = replace(RECIPE, arch=arch)
    network, table = build_network(CODEC, recipe).to(device), build_table(CODEC, PAIRS, torch.device(device))
    fit(network, table, table, recipe, 0, lambda epoch: None)
    return network, validation_loss(network, table)


def served(network, **options):
    graphs = export(network, **options)
    return OnnxNetwork(graphs[ENCODER], graphs[STEP])


@pytest.fixture(
    scope="module", params=[(arch, device) for arch in ARCHITECTURES for device in DEVICES], ids="-".join
)
def pair(request):
    network, loss = trained(*request.param)
    assert loss < 0.2
    return network, served(network, whole_sentences=False)


@torch.no_grad()
def torch_logits(network, act, tokens):
    acts = Acts(*map(torch.from_numpy, to_arrays([act]).values()))
    return network.step(torch.tensor([tokens]), *network.encode(acts))[0][0]


def onnx_scores(onnx, act, tokens, rows=1):
    memory, state = onnx.encode(act)
    state, steps = [array.repeat(rows, axis=0) for array in state], []
    for token in tokens:
        scores, state = onnx.step(np.full(rows, token), memory, state)
        steps.append(scores[-1])
    return np.stack(steps)


def search(onnx, act, beam):
    return run(onnx, onnx.encode(act), beam_search(Unconstrained(CODEC), Decoding(beam=beam, max_length=12)))[
        0
    ]


@torch.no_grad()
def test_onnx_matches_torch_on_a_padded_batch(pair):
    network, onnx = pair
    tokens = [START, *CODEC.token_ids(PAIRS[2].tokens)]
    acts = Acts(*map(torch.from_numpy, to_arrays(ACTS).values()))
    padded = network.step(torch.tensor([tokens] * len(ACTS)), *network.encode(acts))[0].log_softmax(-1)
    for act, expected in zip(ACTS, padded.numpy(), strict=True):
        for rows in (1, 4):
            np.testing.assert_allclose(onnx_scores(onnx, act, tokens, rows), expected, atol=1e-4)


@pytest.mark.parametrize(("quantize_from", "tolerance"), [(np.inf, 1e-4), (0, 0.05)])
def test_whole_sentences_score_as_in_torch(pair, quantize_from, tolerance):
    network, rng = pair[0], random.Random(0)
    onnx = served(network, quantize_from=quantize_from)
    for act, count in zip(ACTS, (1, 2, 16), strict=True):
        sentences = [
            rng.choices(range(UNKNOWN, len(CODEC.tokens)), k=rng.randint(0, 9)) for _ in range(count)
        ]
        expected = [
            torch_logits(network, act, [START, *each])
            .log_softmax(-1)[range(len(each) + 1), [*each, END]]
            .sum()
            for each in sentences
        ]
        np.testing.assert_allclose(log_probabilities(onnx, onnx.encode(act), sentences), expected, tolerance)
    assert search(onnx, ACTS[2], 4)[0].tokens == CODEC.token_ids(PAIRS[2].tokens)


def test_the_search_finds_what_was_learned(pair):
    _, onnx = pair
    assert [search(onnx, act, 4)[0].tokens for act in ACTS] == [
        CODEC.token_ids(each.tokens) for each in PAIRS
    ]


def test_a_beam_of_one_is_greedy(pair):
    network, onnx = pair
    tokens = [START]
    while tokens[-1] != END:
        logits = torch_logits(network, ACTS[2], tokens)[-1]
        logits[[PAD, START, UNKNOWN]] = -torch.inf
        tokens.append(int(logits.argmax()))
    (best,) = search(onnx, ACTS[2], 1)
    assert best.tokens == tuple(tokens[1:-1])


def test_samples_come_as_often_as_the_search_says(pair):
    _, onnx = pair
    best = search(onnx, ACTS[1], 2)[0]
    (drawn,) = run(onnx, onnx.encode(ACTS[1]), sample(2000, 12))
    assert drawn.count(list(best.tokens)) / 2000 == pytest.approx(np.exp(best.score), abs=0.05)


class Bigrams:
    """A network whose next token depends on the last alone. Its state is the tokens so far."""

    def __init__(self, probabilities):
        self.scores, self.read = np.log(probabilities, dtype=np.float32), []

    def step(self, tokens, memory, state):
        texts = np.column_stack([*state, tokens])
        self.read += map(tuple, texts.tolist())
        return self.scores[tokens], [texts]

    def run(self, *searches):
        self.read = []
        return run(self, ([], [np.zeros((1, 0), int)]), *searches)


def test_searches_side_by_side_find_what_each_finds_alone_and_share_their_rows():
    size = len(CODEC.tokens)
    network = Bigrams(np.random.default_rng(0).dirichlet(np.full(size, 0.5), size))
    searches = (
        lambda: beam_search(Unconstrained(CODEC), Decoding(beam=5, max_length=9)),
        lambda: sample(40, 12),
    )
    alone = [(*network.run(start()), network.read) for start in searches]
    assert network.run(*(start() for start in searches)) == [result for result, _ in alone]
    assert sorted(network.read) == sorted({text for _, read in alone for text in read})
    assert not {PAD, START, END, UNKNOWN} & {token for drawn in alone[1][0] for token in drawn}


def test_sampling_goes_on_where_every_word_is_unlikely():
    probabilities = np.full((1000, 1000), 0.001)
    probabilities[:, 7] = 0.002
    assert Bigrams(probabilities).run(sample(3, 4)) == [[[7] * 4] * 3]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("arch", ["ld-sc-lstm", "nlg-lm", "checklist-lstm"])
def test_cuda_graphs_give_the_eager_loss(arch):
    recipe, table, losses = (
        replace(RECIPE, arch=arch),
        build_table(CODEC, PAIRS * 4, torch.device("cuda")),
        [],
    )
    for use_graphs in (False, True):
        torch.manual_seed(0)
        trainer = Trainer(build_network(CODEC, recipe).cuda(), table, recipe, use_graphs=use_graphs)
        rng, each_step = random.Random(0), []
        for step, batch in enumerate(batch for _ in range(5) for batch in table.batches(3, rng)):
            trainer.entropy.zero_()
            trainer.schedule(step, 20)
            trainer.update(batch)
            each_step.append(float(trainer.entropy))
        losses.append(each_step)
    assert losses[0][-1] < losses[0][0]
    np.testing.assert_allclose(losses[1], losses[0], rtol=1e-3)


def test_8_bit_weights_find_the_same_sentences(pair):
    network, onnx = pair
    quantized = served(network, quantize_from=0, whole_sentences=False)
    assert (onnx_scores(quantized, ACTS[0], [START]) != onnx_scores(onnx, ACTS[0], [START])).any()
    for act in ACTS:
        own, expected = search(quantized, act, 4)[0], search(onnx, act, 4)[0]
        assert own.tokens == expected.tokens and own.score == pytest.approx(expected.score, abs=0.05)


def test_transfer_moves_the_four_recurrent_matrices_to_their_own_gates():
    recipe = replace(RECIPE, arch="ld-sc-lstm")
    source, target = AutoEncoder(sizes_for(CODEC, recipe)), build_network(CODEC, recipe)
    source.transfer_to(target)
    h = torch.randn(1, 16)
    i, f, o, g = target.from_hidden(h)[:, :64].chunk(4, dim=1)
    cell = torch.nn.LSTMCell(1, 16, bias=False)
    cell.weight_hh.data = source.decoder.weight_hh_l0.data
    expected, _ = cell(torch.zeros(1, 1), (h, h))
    torch.testing.assert_close(o.sigmoid() * (f.sigmoid() * h + i.sigmoid() * g.tanh()).tanh(), expected)


def test_known_values_differ_in_the_encoding_and_unknown_ones_fall_together():
    pizza, thai, greek = (
        CODEC.encode(parse_act(f"inform(food={food})")) for food in ("Pizza", "Thai", "Greek")
    )
    assert pizza != thai == greek


def test_the_papers_reranker_puts_a_slot_error_behind_any_probability():
    assert slot_error(["name", "name", "area"], ["name", "food"]) == 1.5
    assert paper_score(-60.0, 0.0) > paper_score(-0.1, slot_error(["name"], ["name", "food"]))


def bleu_of_words(sentences, samples, references, word_cost):
    ids = {word: at for at, word in enumerate(sorted(set().union(*sentences, *samples)))}
    sentences, samples = ([[ids[word] for word in text] for text in part] for part in (sentences, samples))
    return expected_bleu(sentences, samples, np.arange(1, len(ids) + 1)[:, None], references, word_cost)


def test_a_placeholder_counts_for_as_many_words_as_its_values_have():
    texts = [CODEC.token_ids(each.tokens) for each in PAIRS]
    words = [" ".join(each.tokens).replace("{name}", "The Old Mill").split() for each in PAIRS]
    gains = expected_bleu(texts, texts[1:], spell_out(CODEC, {"name": 3}), 2, 0.7)
    assert gains == pytest.approx(bleu_of_words(words, words[1:], 2, 0.7))


def test_expected_bleu_prefers_the_consensus_and_gives_nothing_for_repeats():
    samples = [text.split() for text in ("it is a fine old pub", "it is a fine pub", "a fine pub it is")]
    sentences = [
        text.split() for text in ("it is a fine pub", "that was one odd inn", "it is a fine pub a fine pub")
    ]
    consensus, odd, repeated = bleu_of_words(sentences, samples, references=2, word_cost=0.7)
    assert consensus > max(odd, repeated)


def test_expected_bleu_agrees_with_counting_each_n_gram():
    rng = random.Random(0)

    def grams(words, order):
        return Counter(tuple(words[at : at + order]) for at in range(len(words) - order + 1))

    for _ in range(30):
        sentences = [rng.choices("abc", k=rng.randint(1, 9)) for _ in range(4)]
        samples = [rng.choices("abcd", k=rng.randint(0, 9)) for _ in range(7)]
        expected = np.array([-0.7 * len(words) for words in sentences])
        for order in (1, 2, 3, 4):
            matches = np.array([
                sum(
                    1 - (1 - sum(grams(each, order)[gram] > use for each in samples) / 7) ** 3
                    for gram, count in grams(words, order).items()
                    for use in range(count)
                )
                for words in sentences
            ])  # fmt: skip
            total = sum(grams(words, order).total() for words in sentences)
            expected += matches * (total + 1) / (matches.sum() + 1) / 4
        np.testing.assert_allclose(bleu_of_words(sentences, samples, 3, 0.7), expected)
