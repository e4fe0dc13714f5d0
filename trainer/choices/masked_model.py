"""Runs a masked language model: how likely words are in their place, and which words are alike."""

import math
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import torch
import transformers
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .teacher import BLANK, Question

_BATCH, _FEWEST_ROWS, _GUESSES = 96, 8, 200
_MOST_TOKENS = 60
"""Of a sentence. Seven and an opening must fit the model's 512."""
_Masked = tuple[tuple[int, ...], int]
"""Tokens, and the place of the one that is asked for."""


class MaskedModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
        # bfloat16 is faster only where the CPU has instructions for it.
        dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self._model = transformers.AutoModelForMaskedLM.from_pretrained(
            folder, local_files_only=True, use_safetensors=True, dtype=dtype
        ).requires_grad_(False)
        self._mask = self._tokenizer.mask_token

    def likelihoods(self, questions: Sequence[Question], opening: str = "", together: int = 1) -> list[float]:
        """The pseudo-log-likelihood of each one's spans: PLL-word-l2r, of Kauf and Ivanova 2023.

        The model reads `opening`, and then `together` sentences in a row.
        """
        asked: dict[_Masked, list[tuple[int, int]]] = {}
        for number, question in enumerate(questions):
            for masked, token in self._masked(question):
                asked.setdefault(masked, []).append((number, token))
        # Versions of one sentence are neighbours here, and in one row they would give each other away.
        order = list(asked)
        count = max(math.ceil(len(order) / together), min(len(order), _FEWEST_ROWS))
        rows = sorted(
            (order[at::count] for at in range(count)), key=lambda row: sum(len(each[0]) for each in row)
        )
        sums, size = [0.0] * len(questions), _BATCH // together
        for batch in (rows[at : at + size] for at in range(0, count, size)):
            for masked, found in zip(chain(*batch), self._log_probabilities(batch, opening), strict=True):
                for number, token in asked[masked]:
                    sums[number] += float(found[token])
        return [round(each, 2) for each in sums]

    def _masked(self, question: Question) -> list[tuple[_Masked, int]]:
        def moved(at: int) -> int:
            return at + question.text.count(BLANK, 0, at) * (len(self._mask) - 1)

        spans = [(moved(start), moved(end)) for start, end in question.spans]
        encoded = self._encoded(question.text)
        tokens, words = encoded["input_ids"], encoded.word_ids()
        owners = [
            next((at for at, (start, end) in enumerate(spans) if max(start, first) < min(end, last)), None)
            for first, last in encoded["offset_mapping"]
        ]
        places, mask = list(zip(words, owners, strict=True)), self._tokenizer.mask_token_id
        return [
            (
                (
                    tuple(mask if n >= at and places[n] == place else each for n, each in enumerate(tokens)),
                    at,
                ),
                tokens[at],
            )
            for at, place in enumerate(places)
            if place[1] is not None
        ]

    def _encoded(self, text: str) -> transformers.BatchEncoding:
        return self._tokenizer(
            text.replace(BLANK, self._mask),
            add_special_tokens=False,
            return_offsets_mapping=True,
            truncation=True,
            max_length=_MOST_TOKENS,
        )

    def _log_probabilities(self, batch: Sequence[Sequence[_Masked]], opening: str) -> Tensor:
        """(N, V), for the N sentences of all rows."""
        rows, places = list[Tensor](), list[tuple[int, int]]()
        start = [self._tokenizer.cls_token_id, *self._encoded(opening)["input_ids"]]
        for sentences in batch:
            row = list(start)
            for own, at in sentences:
                places.append((len(rows), len(row) + at))
                row += own
            rows.append(torch.tensor([*row, self._tokenizer.sep_token_id]))
        tokens = pad_sequence(rows, batch_first=True, padding_value=self._tokenizer.pad_token_id)
        # The output layer costs five times as much as the others, so it is given only the masked places.
        with self._model.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0][torch.tensor(places).unbind(1)]
        ):
            output = self._model(tokens, attention_mask=tokens != self._tokenizer.pad_token_id)
        return output.logits.float().log_softmax(-1)

    def guesses(self, question: Question, opening: str) -> list[str]:
        """The likeliest whole words for the question's first span."""
        rows = [[masked] for masked, _ in self._masked(question)[:1]]
        found = (
            self._log_probabilities(rows, opening)[0].argsort(descending=True)[:_GUESSES].tolist()
            if rows
            else []
        )
        words = [word for each in found if (word := str(self._tokenizer.decode([each])).strip()).isalnum()]
        return [
            word
            for word, row in zip(words, self._tokens(words), strict=True)
            if len(row) == 1 and row[0] in found
        ]

    def words(self, count: int) -> list[str]:
        """Its commonest tokens, of all languages."""
        texts = self._tokenizer.batch_decode([[each] for each in range(min(count, len(self._tokenizer)))])
        return [word for text in texts if (word := text.strip()).isalpha()]

    def _tokens(self, words: Sequence[str]) -> list[list[int]]:
        return (
            self._tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
            if words
            else []
        )

    def likenesses(self, words: Sequence[str], examples: Sequence[str]) -> list[tuple[int, float]]:
        """For each word: how many tokens it takes, and how like the nearest examples its embedding is."""
        rows = self._tokens([*examples, *words])
        starts = torch.tensor([0, *map(len, rows[:-1])]).cumsum(0)
        table = self._model.get_input_embeddings().weight
        vectors = functional.embedding_bag(torch.tensor([*chain(*rows)]), table, starts).float()
        vectors = functional.normalize(vectors - vectors.mean(0))
        cosines = (
            (vectors[len(examples) :] @ vectors[: len(examples)].T)
            .topk(min(len(examples), 12))
            .values.mean(1)
        )
        return list(zip(map(len, rows[len(examples) :]), cosines.tolist(), strict=True))
