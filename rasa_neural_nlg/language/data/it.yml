and: e ed
or: o oppure
with: "con"
prepositions: >-
  a ad ai al alla alle con da dal dalla dalle dei del della delle di entro fino fra in nel nella per presso
  senza su sul sulla tra verso vicino
determiners: gli i il la le lo nessun nessuna qualsiasi questa questo un una uno
copulas: era sono è
pronouns: io noi qui
clause_openers: che ma perché però quando quindi se
negations: mai nessun nessuna nessuno niente non nulla né senza
abbreviations: avv dott ecc es ing max min pag prof sig tel
numbers: cento cinque dieci dodici due mille nove otto quattro sette tre trenta undici venti zero
joints: e ma mentre o perché
light: a anche con da di gli i il in io la le lei lo per sono tu un una è
openers: bene certo che ciao come cosa dove ecco grazie ho mi ottimo perfetto quale quando
