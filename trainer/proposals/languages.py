"""The few words of a language that the checks on a draft need."""

from typing import NamedTuple

from rasa_neural_nlg.text import lexicon
from rasa_neural_nlg.text.formats import base_language
from rasa_neural_nlg.text.lexicon import words

from ..prepare.function_words import negators


class Language(NamedTuple):
    numbers: frozenset[str] = frozenset()
    """Without "one", which is more often an article or a pronoun."""
    joints: frozenset[str] = frozenset()
    """Words that begin a new clause."""
    light: frozenset[str] = frozenset()
    """Words that state nothing alone."""
    openers: frozenset[str] = frozenset()
    """Other everyday words, which are no name when they begin a sentence."""
    negations: frozenset[str] = frozenset()


_ENGLISH = Language(
    numbers=words("""
        zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
        million billion dozen half twice double percent
    """),
    joints=words("and but or while whereas although though because so"),
    light=words("""
        a an the is are am be it it's i i'm you you're we they that that's this there there's which its your
        my our of in at on to for with as also too and please has have do does
    """),
    openers=lexicon.FUNCTION_WORDS
    | lexicon.PLAIN_VERBS
    | words("""
        absolutely actually additionally ah alas all almost already alright altogether always amazing another
        anything anytime anyway apologies apparently available awesome based best better bon booked brilliant
        bye call care certainly check cheers choose click come coming confirmed congratulations consider count
        craving currently dear definitely delighted dining don't done eating either enjoy enter everything
        exactly excellent excuse expect fancy fantastic farewell feel finally find fine first fortunately
        found give glad go going good goodbye got great greetings hang happy head hello here here's hey hi hmm
        hold hope how however i've just keep kindly last later leave let located look looking looks lovely
        luckily make many maybe meanwhile might more most name need next nice noted now of oh ok okay once one
        only oops otherwise our pardon pay perfect perhaps pick plan plus ready really remember right sadly
        say searching see seems select send serving share simply situated so something soon sorry sounds
        splendid start stay still successfully super sure take talk tell thank thanks then they're think time
        today try type understood unfortunately until use visit wait want we're we've welcome well what
        what's whatever when whenever where whereabouts which who whom why wishing wonderful wow yes you've
    """),
)


def _language(*groups: str) -> Language:
    return Language(*map(words, groups))


_LANGUAGES = {
    "en": _ENGLISH,
    "de": _language(
        "null zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig hundert tausend",
        "und aber oder während weil",
        "der die das ein eine einen ist sind es ich du sie wir in im an am zu von mit für auch bitte",
        "hallo danke gern gerne leider super prima gut okay alles hier was wie wo wann welche ihr ihre dein",
    ),
    "es": _language(
        "cero dos tres cuatro cinco seis siete ocho nueve diez once doce veinte treinta cien mil",
        "y pero o mientras porque",
        "el la los las un una es son está están yo tú usted en de del a al con por para también",
        "hola gracias claro perfecto genial vale bueno lo aquí qué cómo dónde cuándo cuál tu su he hay",
    ),
    "fr": _language(
        "zéro deux trois quatre cinq six sept huit neuf dix onze douze vingt trente cent mille",
        "et mais ou tandis car",
        "le la les un une est sont je tu vous il nous c'est en de du des à au avec pour dans aussi",
        "bonjour merci parfait super bien très voici voilà que quel quelle où quand comment votre j'ai",
    ),
    "it": _language(
        "zero due tre quattro cinque sette otto nove dieci undici dodici venti trenta cento mille",
        "e ma o mentre perché",
        "il lo la i gli le un una è sono io tu lei in di a da con per anche",
        "ciao grazie certo perfetto ottimo bene ecco mi che cosa come dove quando quale ho",
    ),
    "nl": _language(
        "nul twee drie vier vijf zes zeven acht negen tien elf twaalf twintig dertig honderd duizend",
        "en maar of terwijl want omdat",
        "de het een is zijn ik je jij u we er dat dit in op aan te van met voor ook",
        "hallo hoi bedankt dank graag helaas prima goed mooi top oké hier wat hoe waar wanneer welke jouw uw",
    ),
    "pt": _language(
        "zero dois duas três quatro cinco seis sete oito nove dez onze doze vinte trinta cem mil",
        "e mas ou enquanto porque",
        "o a os as um uma é são está eu você em no na de do da com por para também",
        "olá oi obrigado obrigada claro perfeito ótimo bom aqui que como onde quando qual seu sua há",
    ),
}


def language_for(code: str) -> Language:
    """With no list for a language, every word counts as one that states something."""
    base = base_language(code)
    return _LANGUAGES.get(base, Language())._replace(negations=negators(base))
