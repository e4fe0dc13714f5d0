nlg:
  utter_reservation_salle:
    examples:
      - "C'est réservé pour {jour} ! 🔐"
      - "Nous vous attendons {jour} à {heure} pour la salle {salle}. Merci d'arriver dix minutes en avance."
      - "Votre équipe de {joueurs} joueurs est inscrite {jour}[[ à {heure}]]."
      - text: "Rendez-vous {jour} dans la salle {salle}, en mode débutant. Les indices sont illimités, alors n'hésitez pas à en demander."
        slots: {niveau: debutant}
      - text: "Vous jouerez {jour} en mode expert, sans aucun indice. Prêts à relever le défi ?"
        slots: {niveau: expert}
      - "{animateur} vous accueillera **{jour} à {heure}** et vous expliquera les règles. En cas de retard, la partie sera raccourcie."
      - "Parfait, j'ai bloqué la salle {salle} pour {joueurs} personnes {jour}, et c'est {animateur} qui animera la partie."
  utter_bon_cadeau:
    examples:
      - "Votre bon cadeau de {montant} est prêt 🎁"
      - "{destinataire} va recevoir un bon de {montant}, valable jusqu'au {expiration}."
      - text: "Le bon de {montant} partira par la poste dans une jolie enveloppe. Comptez trois jours ouvrés."
        slots: {envoi: courrier}
      - text: "Nous envoyons le bon de {montant} à {destinataire} par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables."
        slots: {envoi: email}
      - "Voici le code de votre bon de {montant} : **{code}**. Attention, il ne sera plus accepté après le {expiration}."
      - "Ce bon de {montant} est utilisable dans notre centre de {ville}, sur présentation du code {code}."
      - "Merci ! Avec ce bon de {montant}, {destinataire} pourra venir jouer à {ville}. Souhaitez-vous ajouter un petit mot ?"
  utter_anniversaire:
    examples:
      - "La formule anniversaire revient à {tarif}."
      - "Pour les {age} ans de {prenom}, comptez {tarif} au total. La fête dure {duree}."
      - text: "Le tarif est de **{tarif}** pour {enfants} enfants, goûter compris 🎂 Y a-t-il des allergies à signaler ?"
        slots: {gouter: true}
      - text: "Cela fait {tarif} pour {duree} de jeu. Le goûter n'est pas inclus, mais vous pouvez apporter votre gâteau."
        slots: {gouter: false}
      - "Nous pouvons accueillir {prenom} et ses amis pour {tarif}. Un adulte doit rester sur place pendant toute la fête."
      - "Pour un groupe de {enfants} enfants, la formule coûte {tarif} et dure {duree}. Si cela vous convient, je pose une option."
      - text: "Pour {tarif}, {prenom} fêtera ses {age} ans avec une enquête sur mesure et un goûter."
        slots: {gouter: true}
