"""The LSTM baseline of the ld-sc-LSTM paper (section 4.7)."""

import torch
from torch import Tensor, nn

from .ld_sc_lstm import one_hot_pairs
from .network import Acts, Network, Sizes, Tensors


def run_lstm(lstm: nn.LSTM, inputs: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """With the batch as the first axis of the state too, as the search needs."""
    outputs, (h, c) = lstm(inputs, (h.unsqueeze(0).contiguous(), c.unsqueeze(0).contiguous()))
    return outputs, h[0], c[0]


class Lstm(Network):
    """The act vector d_0 goes to the LSTM at every step, and to the softmax layer."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.embed = nn.Embedding(sizes.vocabulary, sizes.embedding)
        self.dropout = nn.Dropout(sizes.dropout)
        self.decoder = nn.LSTM(sizes.embedding + sizes.pairs, sizes.hidden, batch_first=True)
        self.output = nn.Linear(sizes.hidden + sizes.pairs, sizes.vocabulary)

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        d = one_hot_pairs(acts.pairs, self.sizes.pairs).sum(dim=1).clamp(max=1)  # (10)
        h = d[:, :1].expand(-1, self.sizes.hidden) * 0
        return (d,), (h, h + 0)

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        d = memory[0].unsqueeze(1).expand(-1, tokens.shape[1], -1)
        outputs, h, c = run_lstm(
            self.decoder, torch.cat([self.dropout(self.embed(tokens)), d], dim=-1), *state
        )
        return self.output(torch.cat([self.dropout(outputs), d], dim=-1)), (h, c)
