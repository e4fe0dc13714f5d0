"""Checklist LSTM, the default for corpora.

The sc-LSTM has to learn which slots it has said. For copied slots that can be read off the tokens, so
this network is simply told. As nothing is fed back from the attention, each layer runs over a whole
sentence in one call, which makes training several times faster.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_neural_nlg.generator.encoding import PAD

from .lstm import run_lstm
from .network import Acts, Bidirectional, Network, Sizes, Tensors, masked_mean


class ChecklistLstm(Network):
    canonical: Tensor

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width, hidden = sizes.embedding, sizes.hidden
        self.register_buffer("canonical", torch.tensor(sizes.canonical))
        self.embed = nn.Embedding(sizes.vocabulary, width)
        nn.init.normal_(self.embed.weight, std=width**-0.5)
        self.scale = width**0.5
        self.dropout = nn.Dropout(sizes.dropout)
        self.encoder = Bidirectional(nn.LSTM, width, width)
        self.to_memory = nn.Linear(2 * width, width)
        self.lower = nn.LSTM(3 * width, hidden, batch_first=True)
        self.to_query = nn.Linear(hidden, width)
        self.said_bias = nn.Linear(hidden, 1)
        self.upper = nn.LSTM(hidden + width, hidden, batch_first=True)
        self.to_word = nn.Linear(hidden + 2 * width, width)
        self.word_bias = nn.Parameter(torch.zeros(sizes.vocabulary))

    def encode(self, acts: Acts) -> tuple[Tensors, Tensors]:
        present = acts.sequence != PAD
        words = self.dropout(self.embed(acts.sequence) * self.scale)
        read = self.to_memory(torch.cat(self.encoder(words, present), dim=-1)) + words  # (B, L, E)
        slots = self.canonical[acts.sequence]
        summary = masked_mean(read, present)
        zeros = summary[:, :1].expand(-1, self.lower.hidden_size) * 0
        memory = (read, summary, torch.where(slots > 0, slots, -1).float(), (present.float() - 1) * 1e4)
        return memory, (present.float() * 0, zeros, zeros + 0, zeros - 0, zeros * 1)

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        read, summary, slots, padding = memory
        said_before, h1, c1, h2, c2 = state
        says = (self.canonical[tokens].float().unsqueeze(2) == slots.unsqueeze(1)).float()  # (B, T, L)
        said = (said_before.unsqueeze(1) + says.cumsum(dim=1)).clamp(max=1)
        unsaid = torch.bmm((1 - said) * (slots > 0).float().unsqueeze(1), read) * 0.5  # (B, T, E)
        words = self.dropout(self.embed(tokens) * self.scale)
        inputs = torch.cat([words, unsaid, summary.unsqueeze(1).expand_as(words)], dim=-1)
        lower, h1, c1 = run_lstm(self.lower, inputs, h1, c1)
        lower = self.dropout(lower)
        affinity = torch.bmm(self.to_query(lower), read.transpose(1, 2)) / self.scale
        attention = (affinity + said * self.said_bias(lower) + padding.unsqueeze(1)).softmax(dim=-1)
        context = torch.bmm(attention, read)
        upper, h2, c2 = run_lstm(self.upper, torch.cat([lower, context], dim=-1), h2, c2)
        features = self.dropout(torch.cat([upper + lower, context, unsaid], dim=-1))
        logits = functional.linear(self.to_word(features), self.embed.weight, self.word_bias)
        return logits, (said[:, -1], h1, c1, h2, c2)
