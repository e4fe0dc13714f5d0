response: utter_recept
always: {gerecht: Fasolada}
facts: [Fasolada]
optional:
  keuken: [Grieks]
  ingredient: [witte bonen]
  minuten: [45]
  personen: [4]
  calorieen: [380]
  vegetarisch: [true, false]
words:
  minuten: {45: in 45 minuten}
  personen: {4: voor 4 personen}
  calorieen: {380: 380 calorieën per portie}
  vegetarisch: {true: "(?<!niet )vegetarisch", false: niet vegetarisch|zit vlees in}
