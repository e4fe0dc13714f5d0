and: "og"
or: "eller"
with: med inkludert
prepositions: >-
  av bak etter for fra før gjennom hos i inkludert innen med mellom mot nær om over per på til under uten ved
  via
genitives: av
determiners: denne dette din dine ditt egen eget ei en et ingen vår våre vårt
copulas: er var
pronouns: de den dere det du han her hun jeg vi
back_references: han hun
clause_openers: at fordi hvis men når som så
negations: aldri ikke ingen uten
abbreviations: ca ekskl evt inkl osv tlf
articles: ei en et
letters: åæøé
related: fo nn
yes_no: [ja, nei]
more: ["{rest} til"]
open_ends: [eller mer, eller mindre, eller senere, eller tidligere]
currencies: kr kroner
greetings: [hei]
name_slots: navn
common: alle bare blitt deg har hva hvordan kan kommer meg mye noe nå også skal takk vil
