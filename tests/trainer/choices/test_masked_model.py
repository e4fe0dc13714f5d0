"""The teacher's arithmetic, on a tiny model with random weights, and what is said when it cannot be had."""

import pytest
import torch
import transformers

from rasa_neural_nlg.trainer import hub
from rasa_neural_nlg.trainer.choices.masked_model import MaskedModel
from rasa_neural_nlg.trainer.choices.teacher import BLANK, TEACHER, Question
from rasa_neural_nlg.trainer.choices.vocabulary import wide_vocabulary

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "seu", "sua", "mes", "##a", "livro", "saiu", "."]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=len(TOKENS), initializer_range=0.7, **sizes)
    (model := transformers.BertForMaskedLM(config).eval()).save_pretrained(folder)
    transformers.BertTokenizer({token: at for at, token in enumerate(TOKENS)}).save_pretrained(folder)
    return model.requires_grad_(False), TEACHER.load(str(folder), MaskedModel)


def test_each_token_is_scored_with_the_rest_of_its_word_masked(tiny):
    plain, model = tiny

    def log_probability(tokens, at, token):
        ids = torch.tensor([[TOKENS.index(each) for each in f"[CLS] livro . {tokens} [SEP]".split()]])
        return plain(ids).logits[0, 3 + at].log_softmax(-1)[TOKENS.index(token)].item()

    expected = [
        log_probability("[MASK] [MASK] mes ##a saiu", 1, "sua")
        + log_probability("[MASK] sua [MASK] [MASK] saiu", 2, "mes")
        + log_probability("[MASK] sua mes [MASK] saiu", 3, "##a"),
        log_probability("[MASK] livro", 0, "seu"),
        0,
    ]
    questions = [
        Question(f"{BLANK} sua mesa saiu", ((2, 5), (6, 10))),
        Question("seu livro", ((0, 3),)),
        Question("livro", ()),
    ]
    assert model.likelihoods(questions, "livro.") == pytest.approx(expected, abs=0.2)


def test_a_language_with_no_word_list_gets_the_models_own_words_and_numbers(tiny):
    assert set(wide_vocabulary(tiny[1], "xx", ["livro"], 500)) >= {"1", "100"}


@pytest.mark.parametrize(
    ("lacking", "fix"), [("extra", r"pip install '.\[alternatives\]'$"), ("hub", "Cannot download")]
)
def test_a_missing_teacher_is_explained(monkeypatch, lacking, fix):
    def refuse(*_):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    if lacking == "extra":
        monkeypatch.setattr(hub, "find_spec", lambda name: None)
    with pytest.raises(hub.NoModel, match=fix):
        TEACHER.load("our/model", MaskedModel)
