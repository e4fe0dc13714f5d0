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
    bfloat16: bool = False
    """Whether to multiply in 16 bits on a processor that has instructions for it. The weights keep 32."""
    as_in_paper: bool = False
    """A constant learning rate, no weight averaging, no data repair, and no constraints in the search."""
    copied_slots: tuple[str, ...] | None = None
    """The only slots that a paper delexicalises. The network writes the others' values word by word."""
    worded_slots: tuple[str, ...] = ()
    """The slots that a paper leaves out where it delexicalises "all slots except" some."""
    reranks: bool = True
    """Whether a paper's decoding reorders the beam by slot errors."""

    def resized(self, hidden: int | None, batch: int | None, epochs: int | None) -> "Recipe":
        """With `epochs`, that many passes over the data, however few or many steps they take."""
        recipe = replace(self, hidden=hidden or self.hidden, batch=batch or self.batch)
        return (
            replace(recipe, epochs=epochs, fewest_steps=0, most_steps=Recipe.most_steps) if epochs else recipe
        )

    def for_length(self, tokens: float) -> "Recipe":
        """A step takes as long as its sentences, and a bot's network only chooses, so long ones get fewer."""
        return replace(self, most_steps=min(self.most_steps, max(int(_MOST_POSITIONS / tokens), 50)))


def for_bot(arch: str | None) -> Recipe:
    return Recipe(arch or "ld-sc-lstm", 48, 96, 0.0, 0.012, 48, epochs=12, fewest_steps=150, most_steps=700)


def for_corpus(arch: str | None) -> Recipe:
    return Recipe(
        arch or "checklist-lstm", 96, 128, 0.3, 0.005, 64, epochs=20,
        patience=6, weight_decay=0.2, fewest_steps=600, most_steps=3000, jitter=1.06, bfloat16=True,
    )  # fmt: skip


def _nlg_lm(dropout: float, learning_rate: float, embedding: int, hidden: int, *worded: str) -> Recipe:
    return Recipe(
        "nlg-lm", embedding, hidden, dropout, learning_rate, 20, epochs=60,
        optimizer="Adamax", jitter=1.06, bfloat16=True, as_in_paper=True, worded_slots=worded, reranks=False,
    )  # fmt: skip


PRESETS = {
    # The paper fixes Adam and the dropout, and tunes the sizes without saying what it chose.
    "ld-sc-lstm": Recipe(
        "ld-sc-lstm", 128, 256, 0.5, 0.001, 32, 60, 3, "Adam", fewest_steps=600, as_in_paper=True
    ),
    # Table 3 and section 4.1 of the NLG-LM paper. Its "request" is an act type here, and has no values.
    "nlg-lm-e2e": replace(_nlg_lm(0.4, 0.005, 100, 512), copied_slots=("name", "near")),
    "nlg-lm-tv": _nlg_lm(0.2, 0.001, 50, 128, "hasusbport"),
    "nlg-lm-laptop": _nlg_lm(0.2, 0.001, 50, 512, "isforbusinesscomputing"),
    "nlg-lm-hotel": _nlg_lm(0.3, 0.005, 200, 256, "acceptscreditcards", "dogsallowed", "hasinternet"),
    "nlg-lm-restaurant": _nlg_lm(0.3, 0.001, 50, 512, "kidsallowed"),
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
