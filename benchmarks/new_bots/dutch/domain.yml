version: "3.1"
slots:
  datum:
    type: text
    mappings: []
  veger:
    type: text
    mappings: []
  tijd:
    type: text
    mappings: []
  adres:
    type: text
    mappings: []
  duur:
    type: text
    mappings: []
  via_dak:
    type: bool
    mappings: []
  rapport:
    type: text
    mappings: []
  klant:
    type: text
    mappings: []
  inspecteur:
    type: text
    mappings: []
  keurdatum:
    type: text
    mappings: []
  email:
    type: text
    mappings: []
  goedgekeurd:
    type: bool
    mappings: []
  prijs:
    type: text
    mappings: []
  hoeveelheid:
    type: text
    mappings: []
  houtsoort:
    type: text
    mappings: []
  bezorgdag:
    type: text
    mappings: []
  plaats:
    type: text
    mappings: []
  droging:
    type: categorical
    values: [ovengedroogd, vers]
    mappings: []
responses:
  utter_veegafspraak:
    - text: "Uw afspraak is op {datum}."
  utter_inspectie:
    - text: "Rapport {rapport} is klaar."
  utter_haardhout:
    - text: "Uw haardhout kost {prijs}."
