and: "og"
or: "eller"
with: med inklusive
prepositions: >-
  af bag efter for fra før gennem hos i inden inklusive med mellem mod nær om over per på til tæt uden under
  ved via
genitives: af
determiners: denne dette din dine dit egen eget en et ingen intet vores
copulas: er var
pronouns: de den der det du han her hun jeg vi
back_references: han hun
clause_openers: at fordi hvis men når som så
negations: aldrig ikke ingen intet uden
abbreviations: ca ekskl evt inkl osv tlf
articles: en et
letters: åæøé
related: fo nn
yes_no: [ja, nej]
more: ["{rest} mere"]
open_ends: [eller mere, eller mindre, eller senere, eller tidligere]
currencies: kr kroner
greetings: [hej]
name_slots: navn
common: alle blevet dig har hvad hvordan kan kommer kun meget mig noget nu også skal tak vil
