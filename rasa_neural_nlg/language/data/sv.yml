and: "och"
or: "eller"
with: med inklusive
prepositions: >-
  av bakom efter från för före genom hos i inklusive inom med mellan mot nära om per på till under utan via
  vid över
determiners: denna detta din dina ditt egen eget egna en er ert ett inga ingen inget vår våra vårt
copulas: var är
pronouns: de den det du han hon här jag ni vi
clause_openers: att eftersom men när som så
negations: aldrig ej inga ingen inget inte utan
abbreviations: ca etc exkl inkl osv resp tel
