version: "3.1"
slots:
  jour:
    type: text
    mappings: []
  heure:
    type: text
    mappings: []
  salle:
    type: text
    mappings: []
  joueurs:
    type: text
    mappings: []
  animateur:
    type: text
    mappings: []
  niveau:
    type: categorical
    values: [debutant, expert]
    mappings: []
  montant:
    type: text
    mappings: []
  destinataire:
    type: text
    mappings: []
  expiration:
    type: text
    mappings: []
  code:
    type: text
    mappings: []
  ville:
    type: text
    mappings: []
  envoi:
    type: categorical
    values: [courrier, email]
    mappings: []
  tarif:
    type: text
    mappings: []
  age:
    type: text
    mappings: []
  prenom:
    type: text
    mappings: []
  duree:
    type: text
    mappings: []
  enfants:
    type: text
    mappings: []
  gouter:
    type: bool
    mappings: []
responses:
  utter_reservation_salle:
    - text: "Votre partie est réservée pour {jour}."
  utter_bon_cadeau:
    - text: "Votre bon de {montant} est prêt."
  utter_anniversaire:
    - text: "La formule coûte {tarif}."
