"""The checklist LSTM for one act and one token at a time, with its products multiplied out ahead.

The layers read the act only as weighted sums of its L vectors, and L is far below their width. So the encoder
multiplies those vectors by the layers' matrices once, and the embedding is multiplied once for all acts.
That spares two fifths of a step's arithmetic. The results are the same, up to rounding.
"""

import torch
from torch import Tensor, nn

from ..models.checklist import ChecklistLstm
from ..models.network import Acts, Network, Tensors


def _cell(gates: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
    i, f, g, o = gates.split(int(c.shape[1]), dim=1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c


def _weights(lstm: nn.LSTM, input_widths: list[int]) -> Tensors:
    """The matrix of each part of the input, that of the state, and the bias."""
    inputs, state, bias, state_bias = lstm.parameters()
    return *inputs.T.split(input_widths), state.T, bias + state_bias


class FoldedChecklist(Network):
    def __init__(self, network: ChecklistLstm) -> None:
        super().__init__()
        self.network = network
        width, hidden = network.embed.embedding_dim, network.lower.hidden_size
        word, self.lower_unsaid, self.lower_summary, self.lower, bias = _weights(network.lower, [width] * 3)
        self.lower_word = network.embed.weight * network.scale @ word + bias
        below, self.upper_context, state, self.upper_bias = _weights(network.upper, [hidden, width])
        self.upper = torch.cat([below, state])
        self.word, self.word_context, self.word_unsaid = network.to_word.weight.T.split(
            [hidden, width, width]
        )
        self.output, self.canonical = network.embed.weight.T, network.canonical[:, None].float()
        # Only parameters are exported as weights, and can be put in 8 bits.
        for name, tensor in [*vars(self).items()]:
            if isinstance(tensor, Tensor):
                setattr(self, name, nn.Parameter(tensor.contiguous()))

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        network = self.network
        (read, summary, slots, padding), (said, *state) = network.encode(acts)
        unsaid = read * (slots > 0).unsqueeze(2) * 0.5
        # The first token is no slot, so it stays unsaid, and its row can carry a constant.
        is_first = (torch.ones_like(slots).cumsum(1) == 1).unsqueeze(2)
        keys = read / network.scale
        memory = (
            slots.unsqueeze(1),
            unsaid @ self.lower_unsaid + is_first * (summary @ self.lower_summary).unsqueeze(1),
            (keys @ network.to_query.weight).transpose(1, 2),
            (keys @ network.to_query.bias + padding).unsqueeze(1),
            read @ self.upper_context + self.upper_bias,  # as the attention sums to 1
            torch.cat([read @ self.word_context + network.to_word.bias, unsaid @ self.word_unsaid], dim=1),
        )
        return memory, (1 - said, *state)

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        """For one token a row, and the memory of one act."""
        slots, to_lower, keys, key_bias, to_upper, to_word = (array[0] for array in memory)
        tokens, (unsaid, h1, c1, h2, c2) = tokens.view(-1), state
        unsaid = unsaid.masked_fill(self.canonical[tokens] == slots, 0)
        h1, c1 = _cell(torch.addmm(h1 @ self.lower + self.lower_word[tokens], unsaid, to_lower), c1)
        # A softmax is the same for `said` as for `said - 1`.
        attention = (torch.addmm(key_bias, h1, keys) - unsaid * self.network.said_bias(h1)).softmax(dim=1)
        h2, c2 = _cell(torch.addmm(torch.cat([h1, h2], dim=1) @ self.upper, attention, to_upper), c2)
        word = torch.addmm((h1 + h2) @ self.word, torch.cat([attention, unsaid], dim=1), to_word)
        return (word @ self.output + self.network.word_bias).unsqueeze(1), (unsaid, h1, c1, h2, c2)
