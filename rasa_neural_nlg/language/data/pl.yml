and: i oraz
or: lub albo
prepositions: bez blisko dla do koło między na nad o obok od po pod przed przez przy u w we z za ze
determiners: nasz nasza nasze ta ten twoja twoje twój
copulas: był była było jest są
pronouns: ja my on ona one ono tu tutaj ty
back_references: on ona one ono
clause_openers: ale bo gdy jednak jeśli jeżeli która które który lecz ponieważ więc że
negations: ani bez brak nie nigdy żaden żadnych
abbreviations: al godz itd itp ok prof tel tys ul zł
letters: ąćęłńóśźż
related: bs hr sk sl sr
yes_no: [tak, nie]
more: ["jeszcze {rest}"]
open_ends: [lub więcej, lub mniej, lub później, lub wcześniej]
currencies: zł
greetings: [cześć]
common: będzie chcesz ci co czy dziękuję jak jeszcze już ma mam masz mogę może proszę się tak teraz to tylko
labels: pokój wersja
