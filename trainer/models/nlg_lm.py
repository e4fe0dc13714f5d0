"""NLG-LM: an attentive GRU that shares its dictionary with a language model.

Zhu, Zeng and Huang 2019, "Multi-task Learning for Natural Language Generation in Task-Oriented
Dialogue". Numbers in brackets are its equations; (1) and (8) define the two tasks.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_neural_nlg.generator.encoding import PAD

from .network import Acts, Bidirectional, Network, Sizes, Tensors, cross_entropy, masked_mean

ALPHA = 0.5


class NlgWithoutLm(Network):
    """The NLG task alone (section 3.1)."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        hidden = sizes.hidden
        self.dictionary = nn.Embedding(sizes.vocabulary, sizes.embedding)
        nn.init.normal_(self.dictionary.weight, std=2 * sizes.embedding**-0.5)
        self.dropout = nn.Dropout(sizes.dropout)
        self.encoder = Bidirectional(nn.GRU, sizes.embedding, hidden)
        # W1 in two halves, so that the encoder's is multiplied once and not at every step.
        self.w1_state = nn.Linear(hidden, hidden, bias=False)
        self.w1_input = nn.Linear(hidden, hidden)
        self.b = nn.Linear(hidden, 1, bias=False)
        self.decoder = nn.GRUCell(sizes.embedding + hidden, hidden)
        self.w2 = nn.Linear(2 * hidden, sizes.embedding, bias=False)

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        present = acts.sequence != PAD
        rightward, leftward = self.encoder(self.dropout(self.dictionary(acts.sequence)), present)
        u = rightward + leftward
        is_last = present & (present.long().cumsum(dim=1) == present.long().sum(dim=1, keepdim=True))
        return (u, self.w1_input(u), (present.float() - 1) * 1e4), (
            masked_mean(rightward, is_last) + leftward[:, 0],
        )

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        u, keys, padding = memory
        (h,) = state
        features = []
        for s in self.dropout(self.dictionary(tokens)).unbind(dim=1):
            # As printed, (3) has the softmax and (4) the ReLU, and the weights neither sum to 1 nor can
            # leave 0 once there. They are read here as swapped, which is the usual additive attention.
            e = (self.w1_state(h).unsqueeze(1) + keys).relu()  # (2) (3)
            alpha = (self.b(e).squeeze(-1) + padding).softmax(dim=1)  # (4)
            c = torch.bmm(alpha.unsqueeze(1), u).squeeze(1)
            h = self.decoder(torch.cat([s, c], dim=1), h)
            features.append(torch.cat([h, c], dim=1))
        o = self.w2(self.dropout(torch.stack(features, dim=1)))  # (5)
        return functional.linear(o, self.dictionary.weight), (h,)  # (6); Network.losses is (7)


class NlgLm(NlgWithoutLm):
    """Adds the language-model task (section 3.2), which only training uses."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(sizes)
        self.language_model = nn.GRU(sizes.embedding, sizes.hidden, batch_first=True)

    def losses(self, acts: Acts, tokens: Tensor) -> tuple[Tensor, Tensor]:
        nlg, _ = super().losses(acts, tokens)
        g, _ = self.language_model(self.dropout(self.dictionary(tokens[:, :-1])))
        o = functional.linear(self.dropout(g), self.w2.weight[:, : g.shape[-1]])  # (9)
        lm = cross_entropy(functional.linear(o, self.dictionary.weight), tokens[:, 1:])  # (10) (11)
        return nlg + ALPHA * lm, nlg  # (12)
