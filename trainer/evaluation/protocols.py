"""Each benchmark's official protocol: its references, its tokens, its BLEU and its slot error."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from rasa_neural_nlg.acts import DialogueAct
from rasa_neural_nlg.examples import Example

from ..sources.corpus_table import Row
from . import bleu
from .e2e_slots import E2E_SLOTS, NAME_SLOTS, E2EChecker
from .ngrams import Pair
from .rnnlg_slots import rnnlg_errors
from .rnnlg_text import delexicalise, normalise, normalise_output, relexicalise
from .signature import signature
from .slot_errors import CopiedValues, SlotErrors
from .tokenizers import coco_tokens, mteval_tokens, nltk_tokens


class Case(NamedTuple):
    """One output is expected for each."""

    act: DialogueAct
    references: tuple[str, ...]


def retokenise(pairs: Sequence[Pair], tokens: Callable[[str], str]) -> list[Pair]:
    tokens = cache(tokens)
    return [Pair(tokens(pair.output), tuple(map(tokens, pair.references))) for pair in pairs]


class Protocol:
    """For a corpus with no scorer of its own: one output for each distinct act, scored by sacrebleu."""

    name = "sacrebleu"

    def __init__(self, examples: Sequence[Example], training_acts: Iterable[DialogueAct] = ()) -> None:
        self.training_acts = frozenset(training_acts)
        self.cases = self.group(examples)

    def group(self, examples: Sequence[Example]) -> list[Case]:
        texts = defaultdict(list)
        for example in examples:
            texts[example.act].append(example.text)
        return [Case(act, tuple(references)) for act, references in texts.items()]

    def novelty_key(self, act: DialogueAct) -> Hashable:
        """An act is seen when a training act has the same key."""
        return signature(act)

    def clean(self, act: DialogueAct, output: str) -> str:
        """The output in the form that the references have."""
        return output

    def nist_pairs(self, pairs: list[Pair]) -> list[Pair]:
        return retokenise(pairs, mteval_tokens)

    def caption_pairs(self, pairs: list[Pair]) -> list[Pair]:
        """The tokens for METEOR, ROUGE-L and CIDEr."""
        return retokenise(pairs, coco_tokens)

    def bleu(self, pairs: list[Pair]) -> tuple[float, str | None]:
        """The score, and its signature if it is sacrebleu's."""
        return bleu.sacrebleu(pairs)

    def slot_errors(self, case: Case, cleaned: str) -> dict[str, SlotErrors]:
        return {"slot_error": self._copied_values.errors(case.act, case.references, cleaned)}

    @cached_property
    def _copied_values(self) -> CopiedValues:
        return CopiedValues(set(self.cases))


class E2E(Protocol):
    name = "e2e"

    def novelty_key(self, act: DialogueAct) -> Hashable:
        return frozenset((item.slot, None if item.slot in NAME_SLOTS else item.value) for item in act)

    def slot_errors(self, case: Case, cleaned: str) -> dict[str, SlotErrors]:
        return {"slot_error": self._checker.errors(case.act, cleaned)}

    @cached_property
    def _checker(self) -> E2EChecker:
        return E2EChecker(self.training_acts | {case.act for case in self.cases})


class DSTC2(Protocol):
    """The ld-sc-LSTM paper's: the COCO caption scorer, with each turn's own text as its one reference."""

    name = "dstc2"

    def group(self, examples: Sequence[Example]) -> list[Case]:
        return [Case(example.act, (example.text,)) for example in examples]

    def bleu(self, pairs: list[Pair]) -> tuple[float, str | None]:
        return bleu.corpus_bleu(self.caption_pairs(pairs)), None


def rnnlg_cases(
    acts: Sequence[DialogueAct], pool: Iterable[Example], key: Callable[[DialogueAct], Hashable] = signature
) -> list[Case]:
    """An act's references are all the pool's sentences with its key, refilled with its own values."""
    wordings = defaultdict(list)
    for example in pool:
        wordings[key(example.act)].append(delexicalise(example.act, normalise(example.text)))
    cases = {}
    for act in set(acts):
        group = wordings[key(act)]
        refilled = {wording: relexicalise(act, wording) for wording in set(group)}
        cases[act] = Case(act, tuple(refilled[wording] for wording in group))
    return [cases[act] for act in acts]


class RNNLG(Protocol):
    name = "rnnlg"

    def group(self, examples: Sequence[Example]) -> list[Case]:
        return rnnlg_cases([example.act for example in examples], examples)

    def clean(self, act: DialogueAct, output: str) -> str:
        return normalise_output(act, output)

    def nist_pairs(self, pairs: list[Pair]) -> list[Pair]:
        return pairs

    def caption_pairs(self, pairs: list[Pair]) -> list[Pair]:
        return pairs

    def bleu(self, pairs: list[Pair]) -> tuple[float, str | None]:
        return bleu.corpus_bleu(pairs), None

    def slot_errors(self, case: Case, cleaned: str) -> dict[str, SlotErrors]:
        total, copied = rnnlg_errors(case.act, cleaned)
        return {"slot_error": total, "copied_slot_error": copied}


_FEWSHOTWOZ_PLURALS = (
    "childs constraints dimensions drives familys includes kids laptops ports prices products ratings "
    "restaurants specifications televisions watts"
)


class FewShotWOZ(RNNLG):
    name = "fewshotwoz"

    def clean(self, act: DialogueAct, output: str) -> str:
        """With the official scorer's faults: it patches inside words, and gives every "range" a suffix."""
        text = nltk_tokens(output)
        for plural in _FEWSHOTWOZ_PLURALS.split():
            text = text.replace(plural, f"{plural[:-1]} -s")
        return text.replace("range", "range -s")

    def bleu(self, pairs: list[Pair]) -> tuple[float, str | None]:
        return bleu.pooled_bleu(pairs, bleu.fewshotwoz_formula)(range(len(pairs))), None

    def select(self, act: DialogueAct, candidates: Sequence[str]) -> str:
        """The official choice among samples: the first with the fewest errors in copied slots."""
        return min(
            candidates, key=lambda text: rnnlg_errors(act, self.clean(act, text))[1].errors, default=""
        )


def detect(rows: Sequence[Row], examples: Sequence[Example]) -> type[Protocol]:
    if all(row.is_dstc_turn for row in rows):
        return DSTC2
    if all(row.handcrafted is not None for row in rows):
        return FewShotWOZ if all(row.handcrafted == row.text for row in rows) else RNNLG
    slots = {item.slot for example in examples for item in example.act}
    # Other corpora borrow E2E's notation, or its plainer slot names, but not both with its own names.
    has_own_names = slots & {"eatType", "familyFriendly", "customer rating"}
    return E2E if has_own_names and slots <= E2E_SLOTS else Protocol
