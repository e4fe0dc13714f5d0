"""Dataset: what the training loop is given, whatever the source."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.generator.encoding import SPECIAL_TOKENS, Codec, kind_token, labelled, value_tokens
from rasa_neural_nlg.generator.folder import Learned, Spec
from rasa_neural_nlg.language.tokens import placeholder, slot_of

_MOST_PAIRS, _SHARED_PAIRS = 400, 127
"""Each step of the network takes time for each pair that it tells apart, so a large bot's share numbers."""


class Pair(NamedTuple):
    act: DialogueAct
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Dataset:
    spec: Spec
    train: Sequence[Pair]
    valid: Sequence[Pair]
    notes: tuple[str, ...] = ()
    """What the user should know about how the data was read."""


def pairs_of(acts: Iterable[DialogueAct]) -> frozenset[tuple[str, str]]:
    return frozenset((item.kind, name) for act in acts for name, item in labelled(act))


def build_codec(
    pairs: Sequence[Pair],
    known: Mapping[str, Set[str]],
    scripts: Collection[Learned] = (),
    rarest: int = 1,
) -> Codec:
    """A word that occurs fewer than `rarest` times is left out, and so is never written."""
    counts = Counter(token for pair in pairs for token in pair.tokens)
    tokens = {token for token, count in counts.items() if count >= rarest or slot_of(token)}
    act_pairs = set(pairs_of({pair.act for pair in pairs}))
    for script in scripts:
        act_pairs |= script.pairs
    tokens.update(kind_token(kind) for kind, _ in act_pairs)
    tokens.update(placeholder(name) for _, name in act_pairs if name)
    tokens.update(token for keys in known.values() for key in keys for token in value_tokens(key))
    ordered, width = sorted(act_pairs), 0
    if scripts and len(ordered) > _MOST_PAIRS:
        # A script's own pairs are neighbours, and so get different numbers.
        ordered = list(dict.fromkeys([*(pair for each in scripts for pair in sorted(each.pairs)), *ordered]))
        width = _SHARED_PAIRS
    return Codec(
        (*SPECIAL_TOKENS, *sorted(tokens - set(SPECIAL_TOKENS))),
        tuple(ordered),
        {slot: frozenset(keys) for slot, keys in known.items()},
        width,
    )
