"""ld-sc-LSTM and its sc-LSTM baseline.

Sharma, He, Suleman, Schulz and Bachman 2016, "Natural Language Generation in Dialogue using
Lexicalized and Delexicalized Data". Numbers in brackets are its equations.
"""

import torch
from torch import Tensor, nn

from rasa_neural_nlg.generator.encoding import PAD

from .network import Acts, Bidirectional, Network, Sizes, Tensors, cross_entropy, masked_mean

ETA, XI = 1e-4, 100.0


def one_hot_pairs(pairs: Tensor, count: int) -> Tensor:
    """m_t: (B, M) -> (B, M, count), all zero for padding."""
    return (pairs.unsqueeze(-1) == torch.arange(1, count + 1, device=pairs.device)).float()


class ScLstm(Network):
    """The decoder alone (section 4.7): it knows which slots to say, but not their values."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.embed = nn.Embedding(sizes.vocabulary, sizes.embedding)
        self.dropout = nn.Dropout(sizes.dropout)
        # Each holds the matrices of the gates i, f, o, then g, then the reading gate r.
        self.from_word = nn.Linear(sizes.embedding, 4 * sizes.hidden + sizes.pairs)
        self.from_hidden = nn.Linear(sizes.hidden, 4 * sizes.hidden + sizes.pairs, bias=False)
        self.from_act = nn.Linear(sizes.pairs, sizes.hidden, bias=False)
        self.output = nn.Linear(sizes.hidden, sizes.vocabulary)
        # Open forget and reading gates let the act last until the network learns to spend it.
        with torch.no_grad():
            self.from_word.bias[sizes.hidden : 2 * sizes.hidden] = 1.0
            self.from_word.bias[4 * sizes.hidden :] = 3.0

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        d = one_hot_pairs(acts.pairs, self.sizes.pairs).sum(dim=1).clamp(max=1)  # (10)
        h = d[:, :1].expand(-1, self.sizes.hidden) * 0
        return (), (h, h + 0, d)

    def _decode(self, tokens: Tensor, state: Tensors) -> tuple[Tensor, Tensor, Tensors]:
        """Also returns d after each token, (B, T, pairs)."""
        h, c, d = state
        size = self.sizes.hidden
        hs, ds = [], []
        for word in self.from_word(self.dropout(self.embed(tokens))).unbind(dim=1):
            # With α = 1, as in section 4.5, the reading gate has the same form as the others.
            gates, g, r = (word + self.from_hidden(h)).split([3 * size, size, self.sizes.pairs], dim=1)
            i, f, o = gates.sigmoid().split(size, dim=1)  # (1) (2) (3)
            d = r.sigmoid() * d  # (7) (8)
            c = f * c + i * g.tanh() + self.from_act(d).tanh()  # (4) (9)
            h = o * c.tanh()  # (6)
            hs.append(h)
            ds.append(d)
        return self.output(self.dropout(torch.stack(hs, dim=1))), torch.stack(ds, dim=1), (h, c, d)

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        logits, _, state = self._decode(tokens, state)
        return logits, state

    def losses(self, acts: Acts, tokens: Tensor) -> tuple[Tensor, Tensor]:
        _, state = self.encode(acts)
        logits, ds, _ = self._decode(tokens[:, :-1], state)
        entropy = cross_entropy(logits, tokens[:, 1:])
        real = tokens[:, 1:] != PAD
        is_last = real & ~torch.cat([real[:, 1:], torch.zeros_like(real[:, :1])], dim=1)
        changes = ds - torch.cat([state[2].unsqueeze(1), ds[:, :-1]], dim=1)
        left_unsaid = (ds.norm(dim=-1) * is_last).sum(dim=1)
        haste = (ETA * XI ** changes.norm(dim=-1) * real).sum(dim=1)
        return entropy + left_unsaid + haste, entropy  # (13)


class LdScLstm(ScLstm):
    """Adds the encoder that reads each slot together with the words of its value (section 4.1)."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(sizes)
        self.encoder = Bidirectional(nn.LSTM, sizes.pairs + sizes.embedding, sizes.hidden)  # (1) to (6)
        self.to_hidden = nn.Linear(2 * sizes.hidden, sizes.hidden)
        self.to_cell = nn.Linear(2 * sizes.hidden, sizes.hidden)

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        m = one_hot_pairs(acts.pairs, self.sizes.pairs)
        e = masked_mean(self.embed(acts.values), acts.values != PAD)
        present = acts.pairs != PAD
        z = torch.cat([m, self.dropout(e)], dim=-1)
        x = self.dropout(masked_mean(torch.cat(self.encoder(z, present), dim=-1), present))
        d = m.sum(dim=1).clamp(max=1)  # (10)
        return (), (self.to_hidden(x).tanh(), self.to_cell(x).tanh(), d)  # (11) (12)
