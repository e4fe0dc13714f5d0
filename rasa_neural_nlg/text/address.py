"""Finds placeholders that only address the user ("Hello {name},"), and takes them out."""

import re

from .wording import Wording

_GREETING = re.compile(
    r"(?:^|[.!?\n]\s*)[¡¿]?(?:hello|hi|hey|hiya|howdy|greetings|thanks|thank you|welcome(?: back)?|goodbye|"
    r"bye|sorry|ok|okay|good (?:morning|afternoon|evening|night|day)|(?:hi|hey|hello) (?:there|again)|"
    r"well done|congratulations|hallo|hoi|dag|bedankt|dank je|welkom|goede(?:morgen|middag|navond)|danke|"
    r"guten (?:tag|morgen|abend)|willkommen|tschüss|bonjour|bonsoir|salut|merci|bienvenue|au revoir|hola|"
    r"gracias|adiós|buenos días|buenas (?:tardes|noches)|ciao|grazie|buongiorno|buonasera|olá|oi|bom dia|"
    r"hej|hei|tack|cześć|ahoj|merhaba|привет|здравствуйте) $",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"(?:(?:user|customer|client|guest|member|caller|first|given|full|nick|preferred|display)[_ -]?)*"
    r"(?:name|naam|voornaam|vorname|nombre|nom|prénom|prenom|nome|namn|navn)(?:[_ -]?slot)?|user|customer",
    re.IGNORECASE,
)
_PAUSE = re.compile(r" ?[,.!?:](?!\w)|\s*$|\s+(?=[^\w\s{(])")


def without_address(wording: Wording, slot: str) -> Wording | None:
    """The wording less `slot`, if that slot does nothing but address the user."""
    if wording.slots.count(slot) != 1:
        return None
    at = wording.slots.index(slot)
    before, after = wording.literals[at : at + 2]
    is_last = at + 1 == len(wording.slots)
    if not _PAUSE.match(after) or (not is_last and not after.strip()):
        return None
    is_person = bool(_PERSON.fullmatch(slot))
    greets = bool(_GREETING.search(before))
    ends_sentence = not after.lstrip().startswith((",", ":"))
    if greets and is_person:
        text = before[:-1] + after
    elif is_person and before.endswith(", ") and (ends_sentence or _GREETING.search(before[:-2] + " ")):
        text = before[:-2] + after
    elif greets and not re.search(r"(?i)(sorry|ok|okay) $", before):
        text = before[:-1] + after
    elif is_person and at == 0 and not before and re.match(r", (?:you|your|I|we|here|please)\b", after):
        text = after[2].upper() + after[3:]
    else:
        return None
    literals = (*wording.literals[:at], text, *wording.literals[at + 2 :])
    return Wording(literals, wording.slots[:at] + wording.slots[at + 1 :])
