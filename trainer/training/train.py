"""From a dataset and a recipe to a trained network."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module

import torch

from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.generator.encoding import PAD, SPECIAL_TOKENS, UNKNOWN, Codec, EncodedItem
from rasa_neural_nlg.language.tokens import placeholder, tokenize
from rasa_neural_nlg.language.wording import Wording

from ..models.ld_sc_lstm import ScLstm
from ..models.network import Network, Sizes
from ..models.transfer import AutoEncoder
from .batches import Table
from .checkpoint import Checkpoint
from .dataset import Dataset, Pair
from .loop import Epoch, fit
from .recipes import ARCHITECTURES, Recipe

Report = Callable[[str, Epoch], None]


def choose_device(name: str | None) -> torch.device:
    if name in (None, "auto"):
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    kind, _, index = str(name).partition(":")
    if name != "cpu" and not (
        kind == "cuda" and (index or "0").isdecimal() and int(index or 0) < torch.cuda.device_count()
    ):
        raise UserError(
            f"there is no device '{name}' here. Use --device cpu, or cuda where torch finds a GPU."
        )
    return torch.device(str(name))


def sizes_for(codec: Codec, recipe: Recipe) -> Sizes:
    slots = codec.placeholders
    canonical = tuple(
        codec.ids.get(placeholder(slots[at]), 0) if at in slots else 0 for at in range(len(codec.tokens))
    )
    return Sizes(
        len(codec.tokens), codec.pair_count, recipe.embedding, recipe.hidden, recipe.dropout, canonical
    )


def build_network(codec: Codec, recipe: Recipe) -> Network:
    module, name = ARCHITECTURES[recipe.arch].split(".")
    return getattr(import_module(f"..models.{module}", __package__), name)(sizes_for(codec, recipe))


def build_table(codec: Codec, pairs: Sequence[Pair], device: torch.device) -> Table:
    encoded = {act: codec.encode(act) for act in {pair.act for pair in pairs}}
    return Table(
        [encoded[pair.act] for pair in pairs], [codec.token_ids(pair.tokens) for pair in pairs], device
    )


@contextmanager
def set_up(device: torch.device, recipe: Recipe) -> Iterator[None]:
    """Sets torch up for speed. Its settings hold for the whole process, so those of the CPU are put back."""
    threads = torch.get_num_threads()
    if device.type == "cuda":
        torch.cuda.set_device(device.index or 0)
        torch.set_float32_matmul_precision("high")
        torch.backends.cudnn.deterministic = True
    elif recipe.hidden <= 128:
        torch.set_num_threads(1)  # at this size more threads mostly wait for each other
    torch.set_flush_denormal(True)  # a spent act vector is full of them, and they are slow
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def train_network(
    dataset: Dataset,
    recipe: Recipe,
    seed: int,
    device: torch.device,
    report: Report,
    sentences: Sequence[str] = (),
    checkpoint: Checkpoint | None = None,
) -> Network:
    """`sentences` are for the auto-encoder of the transfer model."""
    torch.manual_seed(seed)
    codec = dataset.spec.codec
    train, valid = (build_table(codec, pairs, device) for pairs in (dataset.train, dataset.valid))
    is_resumed = checkpoint and checkpoint.state
    pretrained = _pretrain(sentences, recipe, seed, device, report) if sentences and not is_resumed else None
    network = build_network(codec, recipe).to(device)
    if pretrained and isinstance(network, ScLstm):
        pretrained.transfer_to(network)
    fit(network, train, valid, recipe, seed, partial(report, recipe.arch), checkpoint)
    return network


def _pretrain(
    sentences: Sequence[str], recipe: Recipe, seed: int, device: torch.device, report: Report
) -> AutoEncoder:
    tokenised = [tokenize(Wording.plain(sentence.lower()))[:40] for sentence in sentences]
    common = Counter(token for tokens in tokenised for token in tokens).most_common(3000)
    codec = Codec((*SPECIAL_TOKENS, *(token for token, _ in common)), (), {})
    rows = [codec.token_ids(tokens) for tokens in tokenised]

    def table(part: Sequence[tuple[int, ...]]) -> Table:
        # Each word goes in as a slot of a nameless act, so the input sequence is the sentence itself.
        return Table(
            [tuple(EncodedItem(1, UNKNOWN, word, ()) for word in row if word != PAD) for row in part],
            part,
            device,
        )

    network = AutoEncoder(sizes_for(codec, recipe)).to(device)
    shorter = replace(recipe, epochs=min(recipe.epochs, 15))
    train = [row for at, row in enumerate(rows) if at % 10] or rows
    fit(network, table(train), table(rows[::10]), shorter, seed, partial(report, "auto-encoder"))
    return network
