"""Finds placeholders that only address the user ("Hello {name},"), and takes them out."""

import re
from functools import lru_cache

from .wording import Wording

_GAP = "ǂ"  # a letter, as most values are, and one that no pattern names
_SENTENCE_START = r"(?:^|[.!?\n,])[^\w\n]*(?:(?:oh|ah|well|and) )?"
_HELLO = (
    r"hello|hi|hey|hiya|howdy|greetings|thanks|thank you|welcome back|goodbye|bye|"
    r"good (?:morning|afternoon|evening|night|day)|(?:hi|hey|hello|thanks) (?:there|again)|well done|"
    r"congratulations|hallo|hoi|bedankt|dank ?je(?: ?wel)?|goede(?:morgen|middag|navond)|danke|"
    r"guten (?:tag|morgen|abend)|tschüss|bonjour|bonsoir|salut|merci|au revoir|hola|gracias|adiós|"
    r"buenos días|buenas (?:tardes|noches)|ciao|grazie|buongiorno|buonasera|olá|oi|obrigad[oa]|bom dia|"
    r"hej|hei|tack|cześć|ahoj|merhaba|привет|здравствуйте"
)
# These address only a person's name: Dutch "Dag {n}" is "Day 3", and "OK {city}" repeats an answer.
_COURTESY = (
    r"welcome(?: aboard)?|sorry|i['’]m sorry|ok|oké?|okay|alright|sure|great|perfect|cheers|congrats|"
    r"no problem|take care|happy birthday|(?:good|great|nice) (?:job|work|luck)|you['’]re welcome|"
    r"thanks (?:a lot|so much)|thank you (?:so|very) much|see you(?: soon| later)?|"
    r"(?:it['’]s )?(?:nice|good|great|glad|pleased) to (?:meet|see) you(?: again)?|how are you(?: today)?|"
    r"how (?:can|may) i help you(?: today)?|dag|welkom(?: terug)?|willkommen|bienvenue|bienvenid[oa]"
)
_GREETS = re.compile(rf"{_SENTENCE_START}(?:{_HELLO}),? $", re.IGNORECASE)
_IS_COURTEOUS = re.compile(rf"{_SENTENCE_START}(?:{_HELLO}|{_COURTESY}),? $", re.IGNORECASE)
_THANKS_FOR_AN_ANSWER = re.compile(r"(?:thank|dank|merci|gra[cz]i|tack|obrigad)[^.!?]*, $", re.IGNORECASE)
_PERSON = re.compile(
    r"(?:(?:user|customer|client|guest|member|caller|patient|student|first|last|sur|given|full|nick|preferred"
    r"|display|f)[_ -]?)*(?:name|naam|voornaam|vorname|nombre|nom|prénom|prenom|nome|namn|navn)"
    r"(?:[_ -]?slot)?|user|customer",
    re.IGNORECASE,
)
# In "Meet your driver, {name}.", the name is someone else's.
_INTRODUCES = re.compile(
    r"\b(?:advis[eo]r|agent|assistant|called|choice|coach|colleague|contact|courier|doctor|driver|favou?rite|"
    r"friend|guide|host|hotel|instructor|manager|match|name|named|one|option|owner|partner|payee|pick|place|"
    r"product|recipient|representative|restaurant|specialist|suggestion|teacher|technician|trainer|"
    r"winner), $",
    re.IGNORECASE,
)
_EMOJI = r"[\u2600-\u27bf\U0001f300-\U0001faff]|[:;]-?\)"
_PAUSE = re.compile(rf" ?[,.!?:…](?!\w)|[ \t]*(?:\n|$)| ?(?:{_EMOJI})")
_RUNS_ON = re.compile(r" (?:[-–—] |(?:how|what|I|welcome|nice|thanks|good|glad|here|your)\b)")
_TURNS_TO_USER = re.compile(r", (?=(?:you|your|I|we|here|please|thanks?|welcome|how|what|can|could|would)\b)")
_SALUTATION = re.compile(r"(?:^|(?<=[.!?] )|(?<=\n))(Dear )?$")


@lru_cache(maxsize=4096)
def without_address(wording: Wording, slot: str) -> Wording | None:
    """The wording less `slot`, if that slot does nothing but address the user."""
    if wording.slots.count(slot) != 1:
        return None
    at = wording.slots.index(slot)
    before, after = wording.literals[at : at + 2]
    if (emphasis := re.search(r"[*_]+$", before)) and after.startswith(emphasis[0]):
        before, after = before[: emphasis.start()], after[len(emphasis[0]) :]
    # A stand-in for the neighbouring gaps keeps the patterns from taking them for the text's ends.
    earlier = "".join(literal + _GAP for literal in wording.literals[:at])
    later = _GAP * (at + 1 < len(wording.slots))
    is_person = bool(_PERSON.fullmatch(slot))
    if is_person and later and after == " " and _PERSON.fullmatch(wording.slots[at + 1]):
        text = earlier + before + later if _IS_COURTEOUS.search(earlier + before) else None
    else:
        text = _closed_up(earlier + before, after + later, is_person)
    if text is None:
        return None
    text = text[len(earlier) : len(text) - len(later)]
    literals = (*wording.literals[:at], text, *wording.literals[at + 2 :])
    return Wording(literals, wording.slots[:at] + wording.slots[at + 1 :])


def _closed_up(before: str, after: str, is_person: bool) -> str | None:
    pauses = bool(_PAUSE.match(after))
    if not is_person:
        greets = pauses and _GREETS.search(before) and not _THANKS_FOR_AN_ANSWER.search(before)
        return before.rstrip(", ") + after if greets else None
    if (pauses and _IS_COURTEOUS.search(before)) or (_RUNS_ON.match(after) and _GREETS.search(before)):
        return before.rstrip(", ") + after
    ends_sentence = pauses and not after.lstrip().startswith((",", ":"))
    if ends_sentence and before.endswith(", ") and not _names_another(before):
        return before[:-2] + after
    if opening := _SALUTATION.search(before):
        comma = re.match(r",\s*(?=\w\w|I )", after) if opening[1] else _TURNS_TO_USER.match(after)
        if comma:
            rest = after[comma.end() :]
            return before[: opening.start()] + rest[0].upper() + rest[1:]
    return None


def _names_another(before: str) -> bool:
    """Whether the name is an apposition, or the last entry of a list of details."""
    sentence = re.split(r"[.!?\n]\s", before)[-1]
    speaks_to_user = re.search(rf"\byour?\b|^\W*(?:{_HELLO}|{_COURTESY})\b", sentence, re.IGNORECASE)
    is_listed = ":" in sentence or (sentence.endswith(_GAP + ", ") and not speaks_to_user)
    return is_listed or bool(_INTRODUCES.search(sentence)) or not sentence.strip(", ")
