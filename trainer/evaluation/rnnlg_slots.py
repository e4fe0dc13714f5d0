"""RNNLG's slot error, ERR: it counts placeholders and keywords, and cannot tell yes from no."""

from collections import Counter

from rasa_neural_nlg.acts import DialogueAct

from .rnnlg_text import delexicalise, placeholder, slot_name
from .signature import ORDINARY, value_class
from .slot_errors import SlotErrors

_CATEGORICAL = (
    "accessories address area audio battery batteryrating color count design dimension drive driverange "
    "ecorating family food goodformeal hdmiport memory name near phone platform postcode powerconsumption "
    "price pricerange resolution screensize screensizerange utility warranty weight weightrange"
)
_SLOT_OF_PLACEHOLDER = {placeholder(slot): slot for slot in _CATEGORICAL.split()}
_SLOT_OF_KEYWORD = {
    keyword: slot
    for slot, keywords in {
        "acceptscreditcards": "card cards",
        "dogsallowed": "dog dogs puppy",
        "hasinternet": "internet wifi",
        "hasusbport": "usb",
        "isforbusinesscomputing": "business general home nonbusiness personal",
        "kidsallowed": "child children kid kids",
    }.items()
    for keyword in keywords.split()
}
_UNCHECKED_KINDS = ("?select", "suggest")


def rnnlg_errors(act: DialogueAct, sentence: str) -> tuple[SlotErrors, SlotErrors]:
    """All errors (T.ERR) and those of copied slots (A.ERR) in a normalised sentence, over the same slots."""
    if act.items[0].kind in _UNCHECKED_KINDS:
        return SlotErrors(), SlotErrors()
    tokens = delexicalise(act, sentence).split()
    classes = [(slot_name(item.slot), value_class(item)) for item in act]
    copied = _compare([slot for slot, kind in classes if kind == ORDINARY], tokens, _SLOT_OF_PLACEHOLDER)
    worded = _compare(
        [slot for slot, kind in classes if kind not in (ORDINARY, "?")], tokens, _SLOT_OF_KEYWORD
    )
    total = SlotErrors.total([copied, worded])
    return total, copied._replace(slots=total.slots)


def _compare(slots: list[str], tokens: list[str], slot_of: dict[str, str]) -> SlotErrors:
    expected = Counter(slot for slot in slots if slot in slot_of.values())
    observed = Counter(slot_of[token] for token in tokens if token in slot_of)
    return SlotErrors(expected.total(), (expected - observed).total(), (observed - expected).total())
