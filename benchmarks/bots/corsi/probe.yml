response: utter_corso
always: {titolo: Ceramica al tornio}
facts: [Ceramica al tornio]
optional:
  data: [9 maggio]
  prezzo: [180]
  settimane: [6]
  sede: [Faenza]
  livello: [intermedio]
  attestato: [true, false]
words:
  prezzo: {180: 180 euro}
  settimane: {6: 6 settimane}
  sede: {Faenza: a Faenza}
  attestato:
    true: (?<![Nn]on )(?:[Rr]ilascia|ricevi) un attestato
    false: "[Nn]on (?:rilascia|è previsto) un attestato"
