and: "och"
or: "eller"
with: med inklusive
prepositions: >-
  av bakom efter från för före genom hos i inklusive inom med mellan mot nära om per på till under utan via
  vid över
genitives: av
determiners: denna detta din dina ditt egen eget egna en er ert ett inga ingen inget vår våra vårt
copulas: var är
pronouns: de den det du han hon här jag ni vi
back_references: han hon
clause_openers: att eftersom men när som så
negations: aldrig ej inga ingen inget inte utan
abbreviations: ca etc exkl inkl osv resp tel
articles: en ett
letters: åäöé
yes_no: [ja, nej]
more: ["{rest} till"]
open_ends: [eller mer, eller mindre, eller senare, eller tidigare]
currencies: kr kronor
greetings: [hej]
thanks: [tack]
name_slots: namn
common: alla bara dig finns har hur idag kan kommer mig mycket nu också ska vad vill
