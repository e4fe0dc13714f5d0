response: utter_pflanze
always: {sorte: Blauer Morgen}
facts: [Blauer Morgen]
optional:
  hoehe: [85]
  preis: [14]
  monat: [Juni]
  standort: [Halbschatten]
  herkunft: [Chile]
  tage: [6]
  winterhart: [true, false]
  giftig: [true, false]
words:
  hoehe: {85: 85 cm hoch}
  preis: {14: 14 Euro}
  monat: {Juni: ab Juni}
  standort: {Halbschatten: "[Ii]m Halbschatten"}
  herkunft: {Chile: aus Chile}
  tage: {6: alle 6 Tage}
  winterhart: {true: winterhart, false: keinen Frost}
  giftig: {true: giftig für Haustiere, false: für Haustiere unbedenklich}
