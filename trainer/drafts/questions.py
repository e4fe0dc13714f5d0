"""What to ask an author next about one response: the draft that helps most, or for a missing sentence."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.project import Response
from rasa_neural_nlg.bot.proposals import AUTHOR
from rasa_neural_nlg.bot.written_examples import WrittenExample
from rasa_neural_nlg.compose.marks import BadNotation, Claim, parse_marks

from .cuts import edits_for
from .draft import Draft
from .parser import parser_for
from .ranking import Gain, Standing, badness
from .swaps import swaps_for

_WORTH_ASKING, _WORTH_TYPING = 0.05, 0.2
"""The least gain for each combination, where no reply is completed."""
_TRIALS, _FINALISTS, _MOST_DRAFTS = 1200, 6, 150
_Open = tuple[Draft, WrittenExample]
_MOST_TYPED = 2
_TYPING_EFFORT = 4
"""A sentence to type must help this many times as much as a draft, to be asked for first."""


@dataclass(frozen=True)
class Question:
    draft: Draft
    gain: Gain
    missing: Claim | None = None
    """What the author is to write a sentence for. The draft then only stands in for that sentence."""
    helpers: tuple[WrittenExample, ...] = ()
    """Other edits of its example, without which it shows no gain yet."""

    @property
    def priority(self) -> float:
        return self.gain.score / (1 + len(self.helpers)) / (_TYPING_EFFORT if self.missing else 1)


def drafts_for(response: Response) -> Iterator[Draft]:
    """Every edit that can be drafted, whether or not it helps."""
    parser = parser_for(response.writing.language)
    for script in response.scripts:
        for draft in (*edits_for(script, parser), *swaps_for(script)):
            with suppress(BadNotation):  # a value with brackets in it cannot stand in a mark
                parse_marks(draft.text)
                yield draft


class Questions:
    def __init__(self, standing: Standing, waiting: Sequence[Draft], decided: Collection[str]) -> None:
        """`decided` holds the ids of drafts that are not to be asked about."""
        self.standing, self._waiting, self.closed = standing, waiting, set(decided)

    @cached_property
    def _drafts(self) -> dict[str, _Open]:
        drafts = {each.id: each for each in (*drafts_for(self.standing.response), *self._waiting)}
        return {key: (each, each.example()) for key, each in drafts.items()}

    def open_drafts(self) -> list[_Open]:
        return [pair for key, pair in self._drafts.items() if key not in self.closed]

    def completing(self, most: int) -> list[Draft]:
        """Those that alone make replies say more, the most helpful first."""
        drafts = self.open_drafts()
        sample = self.standing.sampled(_TRIALS // max(len(drafts), 1))
        gains = [(sample.gain([example]), draft) for draft, example in drafts[:_MOST_DRAFTS]]
        gains.sort(key=lambda pair: -pair[0].score)
        return [draft for gain, draft in gains if gain.said > 0][:most]

    def approve(self, draft: Draft) -> None:
        self.closed.add(draft.id)
        self.standing = self.standing.after(draft.example())

    def best(self, may_type: bool = True) -> Question | None:
        """None once the rest add little."""
        drafts = self.open_drafts() if self.standing.room else []
        typed = [*self._sentences_to_type()] if may_type and self.standing.room else []
        # A sample shows the likely drafts. All combinations are tried only if none of those is worth it.
        for trials in (_TRIALS, _TRIALS * 10):
            sample = self.standing.sampled(trials // max(len(drafts), 1))
            found = filter(self._is_worth_it, [*self._best_drafts(drafts, sample), *typed])
            if best := max(found, key=lambda each: each.priority, default=None):
                return best
        return None

    def _is_worth_it(self, question: Question) -> bool:
        if question.missing and not (
            question.gain.completed > 0 or question.gain.said > 0 or self._may_polish
        ):
            return False
        least = _WORTH_TYPING if question.missing else _WORTH_ASKING * (1 + len(question.helpers))
        return question.gain.completed > 0 or question.gain.score >= least * sum(self.standing.weights)

    @property
    def _may_polish(self) -> bool:
        """Whether to ask for a sentence that only shortens replies. Those that complete them come first."""
        standing = self.standing
        typed = sum(each.only_follows for each in standing.response.writing.approved)
        return typed < _MOST_TYPED and standing.in_full == len(standing.combinations)

    def _best_drafts(self, drafts: list[_Open], sample: Standing) -> Iterator[Question]:
        scores = {draft.id: sample.gain([example]).score for draft, example in drafts}
        drafts = sorted(drafts, key=lambda pair: -scores[pair[0].id])
        for draft, example in drafts[:_FINALISTS]:
            yield Question(draft, self.standing.gain([example]))
        # Two edits of one example may help only together, as where both of its slots are unset.
        by_example = defaultdict(list)
        for pair in drafts:
            by_example[pair[0].of].append(pair)
        for edits in (each for each in by_example.values() if len(each) > 1):
            score = sample.gain([example for _, example in edits]).score
            if score > 1.2 * sum(max(scores[draft.id], 0) for draft, _ in edits):
                for spare in reversed(edits[1:]):
                    rest = [each for each in edits if each is not spare]
                    if (without := sample.gain([example for _, example in rest]).score) >= 0.9 * score:
                        edits, score = rest, without
                examples = [example for _, example in edits]
                yield Question(edits[0][0], self.standing.gain(examples), helpers=tuple(examples[1:]))

    def _sentences_to_type(self) -> Iterator[Question]:
        """For an optional slot, one to add to a reply. For a required slot's value, a whole reply."""
        standing, drafts = self.standing, {}
        for (script, act, _), reply in zip(standing.combinations, standing.replies, strict=True):
            material = script.material
            for slot, key in script.composer.held(act) if badness(reply) else ():
                values = ((slot, key),) if (slot, key) in material.worded else ()
                follows = slot not in script.required
                if slot not in material.tested | material.units and (follows or (values and not reply.costs)):
                    copied = [slot] * (not values) + sorted(script.required - {slot}) * (not follows)
                    text = (
                        " ".join([*[f"‹{slot}›"] * bool(values), *(f"{{{each}}}" for each in copied)]) + "."
                    )
                    draft = Draft(script.response, text, AUTHOR, values, script.when, only_follows=follows)
                    drafts[draft] = (slot, key if values else ANY)
        for draft, missing in drafts.items():
            if draft.id not in self.closed:
                yield Question(draft, standing.gain([draft.example()]), missing)
