"""Both papers' losses, on networks so small that the numbers can be worked out by hand."""

import math

import pytest
import torch

from rasa_neural_nlg.generator.encoding import END, PAD, START
from rasa_neural_nlg.trainer.models.ld_sc_lstm import LdScLstm, ScLstm
from rasa_neural_nlg.trainer.models.network import Acts, Sizes
from rasa_neural_nlg.trainer.models.nlg_lm import NlgLm, NlgWithoutLm

KIND, WORD = 4, 5
SIZES = Sizes(vocabulary=6, pairs=3, embedding=1, hidden=1, dropout=0.0)
# An act of two slots whose input has three tokens, and a sentence of one word. Padding must add nothing.
ACTS = Acts(
    torch.tensor([[2, 3, PAD]]),
    torch.zeros(1, 3, 4, dtype=torch.long),
    torch.tensor([[START, KIND, END, PAD]]),
)
TOKENS = torch.tensor([[START, WORD, END, PAD]])


def blank(architecture):
    network = architecture(SIZES).requires_grad_(False)
    for weights in network.parameters():
        weights.zero_()
    return network


@pytest.mark.parametrize(("architecture", "loss"), [(NlgWithoutLm, 2.7597), (NlgLm, 2.7597 + 0.5 * 3.2963)])
def test_nlg_lm_equations_7_11_and_12(architecture, loss):
    """A blank GRU halves its state at each step. With the bias below it then adds 0.4: 0.4, 0.6, 0.7.

    So u is (0.4 + 0.7, 0.6 + 0.6, 0.7 + 0.4), the attention is 1 : 2 : 1, and c is 1.15. The decoder's state
    falls from 1.4 to 0.7 and 0.35, and o = 2h + c is 2.55 and 1.85. That is the word's logit; 5 are 0.

    (7)   ln(e^2.55 + 5) - 2.55 + ln(e^1.85 + 5) = 2.7597
    (11)  ln(e^0.8 + 5) - 0.8 + ln(e^1.2 + 5) = 3.2963, since the language model's o is 2 x 0.4 and 2 x 0.6
    """
    network = blank(architecture)
    for module in network.modules():
        if isinstance(module, torch.nn.GRU):
            module.bias_ih_l0[2] = math.atanh(0.8)
    network.dictionary.weight[WORD] = 1
    network.w1_input.weight.fill_(1)
    network.b.weight.fill_(10 * math.log(2))
    network.w2.weight.copy_(torch.tensor([[2.0, 1.0]]))
    assert list(map(float, network.losses(ACTS, TOKENS))) == pytest.approx([loss, 2.7597], abs=1e-4)


@pytest.mark.parametrize("architecture", [ScLstm, LdScLstm])
def test_ld_sc_lstm_equation_13(architecture):
    """The reading gate keeps 3/4 of d, so its norm goes from 1.41421 to 1.06066 and 0.79550.

    Cross entropy: the word has 3/8 and the end 1/8, so ln(8/3) + ln(8) = 3.06027.
    The changes: 0.0001 x (100^0.35355 + 100^0.26517) = 0.0001 x (5.0945 + 3.3910) = 0.00085.
    """
    network = blank(architecture)
    network.from_word.bias[4:] = math.log(3)
    network.output.bias[WORD] = math.log(3)
    expected = [3.06027 + 0.79550 + 0.00085, 3.06027]
    assert list(map(float, network.losses(ACTS, TOKENS))) == pytest.approx(expected, abs=2e-5)
