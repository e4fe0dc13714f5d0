and: e ed
or: o oppure
with: "con"
prepositions: >-
  a ad ai al alla alle con da dal dalla dalle dei del della delle di entro fino fra in nel nella per presso
  senza su sul sulla tra verso vicino
genitives: di del della dei delle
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
articles: gli il la le lo un una
elided: alla allo dalla dallo della dello la lo nella nello sulla sullo una
letters: àèéìòù
related: ca co ro sc
yes_no: [sì, no]
more: ["{rest} in più"]
open_ends: [o più, o meno, o dopo, o prima]
currencies: euro
greetings: [ciao, buongiorno, buonasera]
thanks: [grazie]
name_slots: nome
common: >-
  abbiamo ancora ci come ecco essere ha hai hanno ho mi mio molto oggi ordine più posso prenotazione puoi può
  scelto si stato sua suo ti trovato tua tuo tutti tutto vuoi
labels: camera livello numero taglia versione
