"""The settings of a model's search and reranker. They are stored with it."""

import msgspec


class Decoding(msgspec.Struct, frozen=True):
    beam: int = 10
    max_length: int = 80
    constrained: bool = True
    """False for the papers' own decoding, which leaves slot errors to the reranker."""
    reranks: bool = True
    """Without constraints: whether slot errors reorder the beam, as in the ld-sc-LSTM paper."""
    reward: float = 0.0
    """Nats by which the beam favours a hypothesis for each slot that it has said."""
    insists: bool = False
    """Whether to try each needed token after each hypothesis, however unlikely the network finds it."""
    word_bonus: float = 0.0
    """Nats for each word, against the beam's liking for short sentences."""
    echo_cost: float = 0.0
    """Nats for each word that ends a run of four said before, so that the bonus cannot pay for a loop."""
    margin: float | None = None
    """A candidate this many nats behind the best is rejected."""
    samples: int = 0
    """If not 0, rerank by expected BLEU against this many samples. See `expected_bleu` for the next two."""
    references: float = 1.0
    word_cost: float = 1.0
    value_words: dict[str, int] = {}
    """By slot, how many words its values tend to have, where that is more than one."""
    trust: float = 0.0
    """The weight of the search's own score beside expected BLEU, which alone can favour a patchwork."""
    usual_length: tuple[float, float] = (0.0, 0.0)
    """The tokens in a sentence with no slots, and those that each slot adds."""
    length_cost: float = 0.0
    """What the reranker takes off for each token by which a sentence is longer or shorter than usual."""

    def length_penalty(self, tokens: int, slots: int) -> float:
        return self.length_cost * abs(tokens - self.usual_length[0] - slots * self.usual_length[1])
