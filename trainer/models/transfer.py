"""The sentence auto-encoder that transfer-ld-sc-LSTM starts from (ld-sc-LSTM paper, section 4.6)."""

import torch
from torch import Tensor, nn

from rasa_neural_nlg.generator.encoding import PAD

from .ld_sc_lstm import ScLstm
from .lstm import run_lstm
from .network import Acts, Bidirectional, Network, Sizes, Tensors, masked_mean


class AutoEncoder(Network):
    """Reads the sentence itself in place of an act, and writes it again with a plain LSTM."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.embed = nn.Embedding(sizes.vocabulary, sizes.embedding)
        self.dropout = nn.Dropout(sizes.dropout)
        self.encoder = Bidirectional(nn.LSTM, sizes.embedding, sizes.hidden)
        self.to_hidden = nn.Linear(2 * sizes.hidden, sizes.hidden)
        self.to_cell = nn.Linear(2 * sizes.hidden, sizes.hidden)
        self.decoder = nn.LSTM(sizes.embedding, sizes.hidden, batch_first=True)
        self.output = nn.Linear(sizes.hidden, sizes.vocabulary)

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        present = acts.sequence != PAD
        read = self.encoder(self.dropout(self.embed(acts.sequence)), present)
        x = self.dropout(masked_mean(torch.cat(read, dim=-1), present))
        return (), (self.to_hidden(x).tanh(), self.to_cell(x).tanh())

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        outputs, h, c = run_lstm(self.decoder, self.dropout(self.embed(tokens)), *state)
        return self.output(self.dropout(outputs)), (h, c)

    @torch.no_grad()
    def transfer_to(self, network: ScLstm) -> None:
        """W_hi, W_hf, W_ho and W_hg, and nothing else."""
        i, f, g, o = self.decoder.get_parameter("weight_hh_l0").chunk(4)  # torch's order
        network.from_hidden.weight[: 4 * network.sizes.hidden] = torch.cat([i, f, o, g])
