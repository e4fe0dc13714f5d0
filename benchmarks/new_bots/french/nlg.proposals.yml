# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_bon_cadeau:
    - text: "Attention, il ne sera plus accepté après le {expiration}."
      of: "Voici le code de votre bon de {montant} : **{code}**. Attention, il ne sera plus accepté après le {expiration}."
      origin: parse
      status: approved
      id: p991aae394
    - text: "Nous envoyons le bon de {montant}[[ à {destinataire}]] par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables."
      of: {text: "Nous envoyons le bon de {montant} à {destinataire} par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables.", slots: {envoi: email}}
      origin: parse
      status: approved
      id: pb3c389701
    - text: "Ce bon de {montant} est utilisable dans notre centre de {ville}[[, sur présentation du code {code}]]."
      of: "Ce bon de {montant} est utilisable dans notre centre de {ville}, sur présentation du code {code}."
      origin: parse
      status: approved
      id: p00ac2ec0c
    - text: "Comptez trois jours ouvrés."
      slots: {envoi: courrier}
      of: {text: "Le bon de {montant} partira par la poste dans une jolie enveloppe. Comptez trois jours ouvrés.", slots: {envoi: courrier}}
      origin: parse
      status: rejected
      id: p0641f3385
    - text: "Nous envoyons le bon de {montant} à {destinataire}[[envoi=email: par e-mail]]. S'il n'arrive pas, pensez à vérifier les indésirables."
      of: {text: "Nous envoyons le bon de {montant} à {destinataire} par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables.", slots: {envoi: email}}
      origin: parse
      status: rejected
      id: pa4d6a4903
    - text: "Le bon[[ de {montant}]] partira par la poste dans une jolie enveloppe. Comptez trois jours ouvrés."
      of: {text: "Le bon de {montant} partira par la poste dans une jolie enveloppe. Comptez trois jours ouvrés.", slots: {envoi: courrier}}
      origin: parse
      status: approved
      id: p561f0be47
    - text: "Nous envoyons le bon[[ de {montant}]] à {destinataire} par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables."
      of: {text: "Nous envoyons le bon de {montant} à {destinataire} par e-mail. S'il n'arrive pas, pensez à vérifier les indésirables.", slots: {envoi: email}}
      origin: parse
      status: approved
      id: p40336cc49
    - text: "Le bon est destiné à {destinataire}."
      follows: true
      origin: you
      status: approved
      id: pfa071a976
    - text: "L'envoi se fera par la poste."
      slots: {envoi: courrier}
      follows: true
      origin: you
      status: approved
      id: p63c2fb03b
  utter_anniversaire:
    - text: "Pour les {age} ans[[ de {prenom}]], comptez {tarif} au total. La fête dure {duree}."
      of: "Pour les {age} ans de {prenom}, comptez {tarif} au total. La fête dure {duree}."
      origin: parse
      status: approved
      id: pc11b42519
    - text: "Le goûter n'est pas inclus, mais vous pouvez apporter votre gâteau."
      slots: {gouter: false}
      of: {text: "Cela fait {tarif} pour {duree} de jeu. Le goûter n'est pas inclus, mais vous pouvez apporter votre gâteau.", slots: {gouter: false}}
      origin: parse
      status: approved
      id: pd2a1f5990
    - text: "Le tarif est de **{tarif}** pour {enfants} enfants[[gouter=true:, goûter]] compris 🎂 Y a-t-il des allergies à signaler ?"
      of: {text: "Le tarif est de **{tarif}** pour {enfants} enfants, goûter compris 🎂 Y a-t-il des allergies à signaler ?", slots: {gouter: true}}
      origin: parse
      status: rejected
      id: p0744314c0
    - text: "Pour un groupe de {enfants} enfants, la formule coûte {tarif}[[ et dure {duree}]]. Si cela vous convient, je pose une option."
      of: "Pour un groupe de {enfants} enfants, la formule coûte {tarif} et dure {duree}. Si cela vous convient, je pose une option."
      origin: parse
      status: approved
      id: pac91c7f52
    - text: "Pour les[[ {age}]] ans de {prenom}, comptez {tarif} au total. La fête dure {duree}."
      of: "Pour les {age} ans de {prenom}, comptez {tarif} au total. La fête dure {duree}."
      origin: parse
      status: rejected
      id: p8ab298f72
    - text: "Le tarif est de **{tarif}**[[ pour {enfants}]] enfants, goûter compris 🎂 Y a-t-il des allergies à signaler ?"
      of: {text: "Le tarif est de **{tarif}** pour {enfants} enfants, goûter compris 🎂 Y a-t-il des allergies à signaler ?", slots: {gouter: true}}
      origin: parse
      status: rejected
      id: peea2e804a
    - text: "La fête dure {duree}."
      of: "Pour les {age} ans de {prenom}, comptez {tarif} au total. La fête dure {duree}."
      origin: parse
      status: approved
      id: pf7baf274c
    - text: "Pour {tarif}, {prenom} fêtera ses[[ {age}]] ans avec une enquête sur mesure et un goûter."
      of: {text: "Pour {tarif}, {prenom} fêtera ses {age} ans avec une enquête sur mesure et un goûter.", slots: {gouter: true}}
      origin: parse
      status: rejected
      id: pf6a0ce213
    - text: "Le goûter est compris."
      slots: {gouter: true}
      follows: true
      origin: you
      status: approved
      id: pc503406a8
    - text: "Nous avons hâte de fêter l'anniversaire de {prenom} !"
      follows: true
      origin: you
      status: approved
      id: p61a57d34e
  utter_reservation_salle:
    - text: "{animateur} vous accueillera **{jour}[[ à {heure}]]** et vous expliquera les règles. En cas de retard, la partie sera raccourcie."
      of: "{animateur} vous accueillera **{jour} à {heure}** et vous expliquera les règles. En cas de retard, la partie sera raccourcie."
      origin: parse
      status: approved
      id: p7200e490c
    - text: "Rendez-vous {jour}[[ dans la salle {salle}]], en mode débutant. Les indices sont illimités, alors n'hésitez pas à en demander."
      of: {text: "Rendez-vous {jour} dans la salle {salle}, en mode débutant. Les indices sont illimités, alors n'hésitez pas à en demander.", slots: {niveau: debutant}}
      origin: parse
      status: approved
      id: pead2d169e
    - text: "Nous vous attendons {jour}[[ à {heure}]] pour la salle {salle}. Merci d'arriver dix minutes en avance."
      of: "Nous vous attendons {jour} à {heure} pour la salle {salle}. Merci d'arriver dix minutes en avance."
      origin: parse
      status: approved
      id: p45d633fe1
    - text: "Votre équipe[[ de {joueurs}]] joueurs est inscrite {jour}[[ à {heure}]]."
      of: "Votre équipe de {joueurs} joueurs est inscrite {jour}[[ à {heure}]]."
      origin: parse
      status: rejected
      id: p8a3dd4b2e
    - text: "Nous vous attendons {jour} à {heure}[[ pour la salle {salle}]]. Merci d'arriver dix minutes en avance."
      of: "Nous vous attendons {jour} à {heure} pour la salle {salle}. Merci d'arriver dix minutes en avance."
      origin: parse
      status: approved
      id: pd5f7919a3
    - text: "Parfait, j'ai bloqué la salle {salle}[[ pour {joueurs}]] personnes {jour}, et c'est {animateur} qui animera la partie."
      of: "Parfait, j'ai bloqué la salle {salle} pour {joueurs} personnes {jour}, et c'est {animateur} qui animera la partie."
      origin: parse
      status: rejected
      id: p64c37d929
    - text: "Parfait, j'ai bloqué la salle {salle} pour {joueurs} personnes {jour}[[, et c'est {animateur} qui animera la partie]]."
      of: "Parfait, j'ai bloqué la salle {salle} pour {joueurs} personnes {jour}, et c'est {animateur} qui animera la partie."
      origin: parse
      status: approved
      id: p1fdb395a5
    - text: "La partie se jouera en mode débutant."
      slots: {niveau: debutant}
      follows: true
      origin: you
      status: approved
      id: pc376222ea
    - text: "La partie se jouera en mode expert."
      slots: {niveau: expert}
      follows: true
      origin: you
      status: approved
      id: p0f92a6903
