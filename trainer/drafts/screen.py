"""Screen: keeps the drafts that mean what the author's text does, and orders them by how new they are."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property

from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.compose.marks import Claim
from rasa_neural_nlg.compose.spelling import unwrapped
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.language.tokens import folded, tokenize
from rasa_neural_nlg.language.wording import Wording

from ..hub import NoModel
from .draft import Draft, Flaw
from .entailment import Entailment, load_entailment
from .reference import Reference, tied_values

THRESHOLD = 0.9
"""Fixed on benchmarks/rewordings/tuning.tsv."""
_MOST_ORIGINALS = 3


class Screen:
    """Loads the model for the first draft. With none to load, rough rules stand in for it."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    @cached_property
    def _model(self) -> Entailment | None:
        try:
            return load_entailment()
        except NoModel as error:
            self.notes.append(f"Drafts were not screened for meaning. {error}")
            return None

    def flaw(self, draft: Draft, reference: Reference) -> Flaw | None:
        if self._model is None:
            return reference.likely_flaw(draft)
        return None if _keeps_meaning(self._model, draft, reference) else Flaw.MEANING


def _keeps_meaning(model: Entailment, draft: Draft, reference: Reference) -> bool:
    wording = draft.example().wording
    new, claims = _shown(wording), _claims(wording, draft.values)
    examples = sorted(reference.examples, key=lambda each: -_likeness(each.wording, wording))
    written = {_shown(each.wording): _claims(each.wording, tied_values(each)) for each in examples}
    if originals := [text for text, own in written.items() if own == claims]:
        # One direction finds what was added, and the other what was dropped.
        return any(model.least((each, new), (new, each)) >= THRESHOLD for each in originals[:_MOST_ORIGINALS])
    sources = [next((text for text, own in written.items() if claim in own), "") for claim in sorted(claims)]
    if all(sources):  # it says a part of an example, or parts of several, so it may drop the rest
        return model.least((" ".join(dict.fromkeys(sources or written)), new)) >= THRESHOLD
    # No example has one of its values, so what follows from an example does not say that value.
    return all(model.least((each, new)) < THRESHOLD for each in list(written)[:_MOST_ORIGINALS])


def _shown(wording: Wording) -> str:
    """With placeholders, so that the model sees no user's value and no variable's."""
    return unwrapped(str(wording))[1]


def _claims(wording: Wording, values: Iterable[Claim]) -> set[Claim]:
    """A copied value counts as any, since the model sees only its placeholder."""
    return set((dict(values) | dict.fromkeys(wording.slots, ANY)).items())


def most_different_first(drafts: Iterable[Draft], examples: Iterable[Example]) -> list[Draft]:
    """Each is the least like the author's examples and the drafts before it."""
    wordings = {draft: draft.example().wording for draft in drafts}
    known = [each.wording for each in examples]
    nearest = {
        draft: max((_likeness(each, wording) for each in known), default=0.0)
        for draft, wording in wordings.items()
    }
    ordered = []
    while nearest:
        ordered.append(first := min(nearest, key=nearest.__getitem__))
        del nearest[first]
        for draft in nearest:
            nearest[draft] = max(nearest[draft], _likeness(wordings[first], wordings[draft]))
    return ordered


def _likeness(one: Wording, other: Wording) -> float:
    first, second = ([folded(token.strip()) for token in tokenize(each)] for each in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio()
