"""Recipe: an architecture with its sizes and schedule. The papers' settings are the presets."""

from dataclasses import dataclass, replace

from rasa_neural_nlg.errors import UserError

ARCHITECTURES = {
    "lstm": "lstm.Lstm",
    "sc-lstm": "ld_sc_lstm.ScLstm",
    "ld-sc-lstm": "ld_sc_lstm.LdScLstm",
    "transfer-ld-sc-lstm": "ld_sc_lstm.LdScLstm",
    "nlg-lm": "nlg_lm.NlgLm",
    "nlg-without-lm": "nlg_lm.NlgWithoutLm",
    "checklist-lstm": "checklist.ChecklistLstm",
}
"""The class of each, under `models`. They are named rather than imported, since they need torch."""
TRANSFER = "transfer-ld-sc-lstm"
_MOST_POSITIONS = 14_000


@dataclass(frozen=True)
class Recipe:
    arch: str
    embedding: int
    hidden: int
    dropout: float
    learning_rate: float
    batch: int
    epochs: int
    """At most; training stops early when the validation loss does not fall for `patience` epochs."""
    patience: int = 3
    optimizer: str = "AdamW"
    weight_decay: float = 0.0
    fewest_steps: int = 0
    most_steps: int = 1_000_000
    jitter: float = 1.25
    """A batch mixes sentences up to this factor longer or shorter. More costs padding."""
    as_in_paper: bool = False
    """A constant learning rate, no weight averaging, no data repair, and no constraints in the search."""

    def for_length(self, tokens: float) -> "Recipe":
        """A step takes as long as its sentences, and a bot's network only chooses, so long ones get fewer."""
        return replace(self, most_steps=min(self.most_steps, max(int(_MOST_POSITIONS / tokens), 50)))


def for_bot(arch: str | None) -> Recipe:
    return Recipe(arch or "ld-sc-lstm", 48, 96, 0.0, 0.012, 48, epochs=12, fewest_steps=150, most_steps=700)


def for_corpus(arch: str | None) -> Recipe:
    return Recipe(
        arch or "checklist-lstm", 96, 128, 0.3, 0.005, 64, epochs=20,
        patience=6, weight_decay=0.2, fewest_steps=600, most_steps=3000, jitter=1.06,
    )  # fmt: skip


def _nlg_lm(dropout: float, learning_rate: float, embedding: int, hidden: int) -> Recipe:
    return Recipe(
        "nlg-lm",
        embedding,
        hidden,
        dropout,
        learning_rate,
        20,
        epochs=60,
        optimizer="Adamax",
        as_in_paper=True,
    )


PRESETS = {
    # The paper fixes Adam and the dropout, and tunes the sizes without saying what it chose.
    "ld-sc-lstm": Recipe(
        "ld-sc-lstm", 128, 256, 0.5, 0.001, 32, 60, 3, "Adam", fewest_steps=600, as_in_paper=True
    ),
    # Table 3 of the NLG-LM paper.
    "nlg-lm-e2e": _nlg_lm(0.4, 0.005, 100, 512),
    "nlg-lm-tv": _nlg_lm(0.2, 0.001, 50, 128),
    "nlg-lm-laptop": _nlg_lm(0.2, 0.001, 50, 512),
    "nlg-lm-hotel": _nlg_lm(0.3, 0.005, 200, 256),
    "nlg-lm-restaurant": _nlg_lm(0.3, 0.001, 50, 512),
}


def preset(name: str, arch: str | None) -> Recipe:
    if name not in PRESETS:
        raise UserError(f"unknown preset '{name}'. Use one of: {', '.join(PRESETS)}.")
    return replace(PRESETS[name], arch=arch or PRESETS[name].arch)


def check_architecture(arch: str | None, has_pretraining_text: bool) -> None:
    if arch is not None and arch not in ARCHITECTURES:
        raise UserError(f"unknown architecture '{arch}'. Use one of: {', '.join(ARCHITECTURES)}.")
    if (arch == TRANSFER) != has_pretraining_text:
        raise UserError(f"--arch {TRANSFER} and --pretrain TEXT, a file of sentences, go together.")
