# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_inspectie:
    - text: "Beste {klant}, rapport {rapport}[[ van {keurdatum}]] is afgerond. Als u vragen hebt, kunt u {inspecteur} bellen."
      of: "Beste {klant}, rapport {rapport} van {keurdatum} is afgerond. Als u vragen hebt, kunt u {inspecteur} bellen."
      origin: parse
      status: approved
      id: p0311c42c4
    - text: "Als u vragen hebt, kunt u {inspecteur} bellen."
      of: "Beste {klant}, rapport {rapport} van {keurdatum} is afgerond. Als u vragen hebt, kunt u {inspecteur} bellen."
      origin: parse
      status: approved
      id: p2fe688355
    - text: "Goed nieuws[[, {klant}]]: volgens rapport {rapport} is uw schoorsteen goedgekeurd ✅ U kunt veilig stoken."
      of: {text: "Goed nieuws, {klant}: volgens rapport {rapport} is uw schoorsteen goedgekeurd ✅ U kunt veilig stoken.", slots: {goedgekeurd: true}}
      origin: parse
      status: approved
      id: p09468d624
    - text: "Het kanaal is op {keurdatum} goedgekeurd en u ontvangt rapport {rapport}[[ op {email}]]."
      of: {text: "Het kanaal is op {keurdatum} goedgekeurd en u ontvangt rapport {rapport} op {email}.", slots: {goedgekeurd: true}}
      origin: parse
      status: approved
      id: p2955a768c
    - text: "Het kanaal is[[ op {keurdatum}]] goedgekeurd en u ontvangt rapport {rapport} op {email}."
      of: {text: "Het kanaal is op {keurdatum} goedgekeurd en u ontvangt rapport {rapport} op {email}.", slots: {goedgekeurd: true}}
      origin: parse
      status: approved
      id: p664c182af
    - text: "De inspectie vond plaats op {keurdatum}."
      follows: true
      origin: you
      status: approved
      id: p37cc8634e
    - text: "We hebben het rapport naar {email} gestuurd."
      follows: true
      origin: you
      status: approved
      id: pd1b61d537
    - text: "Uw schoorsteen is helaas afgekeurd[[, zie rapport {rapport}]]. **Stook niet** totdat het kanaal is hersteld."
      of: {text: "Uw schoorsteen is helaas afgekeurd, zie rapport {rapport}. **Stook niet** totdat het kanaal is hersteld.", slots: {goedgekeurd: false}}
      origin: parse
      status: approved
      id: pfe0200d2f
  utter_veegafspraak:
    - text: "{veger} veegt op {datum} van binnenuit[[via_dak=false: en hoeft dus niet het dak op]]."
      of: {text: "{veger} veegt op {datum} van binnenuit en hoeft dus niet het dak op.", slots: {via_dak: false}}
      origin: parse
      status: rejected
      id: p6ea3adfd6
    - text: "Het werk duurt ongeveer {duur}."
      of: "Genoteerd voor {datum}! Het werk duurt ongeveer {duur}. Wilt u de ruimte rond de kachel vrijmaken?"
      origin: parse
      status: approved
      id: p1ead228f1
    - text: "Op {datum} komt {veger} naar de {adres}[[, en na ongeveer {duur} is alles klaar]] 🧹"
      of: "Op {datum} komt {veger} naar de {adres}, en na ongeveer {duur} is alles klaar 🧹"
      origin: parse
      status: approved
      id: p862447ddf
    - text: "We vegen van binnenuit en hoeven dus niet het dak op."
      slots: {via_dak: false}
      follows: true
      origin: you
      status: approved
      id: p63c34caa4
    - text: "U kunt ons rond {tijd} verwachten."
      follows: true
      origin: you
      status: approved
      id: pd45272aa9
    - text: "Uw schoorsteenveger is {veger}."
      follows: true
      origin: you
      status: approved
      id: pca83fc8b0
  utter_haardhout:
    - text: "We bezorgen op {bezorgdag} in {plaats}."
      of: "Voor {hoeveelheid} {houtsoort} betaalt u **{prijs}**. We bezorgen op {bezorgdag} in {plaats}."
      origin: parse
      status: approved
      id: p0f26b01fe
    - text: "Voor {hoeveelheid} {houtsoort} betaalt u **{prijs}**. We bezorgen op {bezorgdag}[[ in {plaats}]]."
      of: "Voor {hoeveelheid} {houtsoort} betaalt u **{prijs}**. We bezorgen op {bezorgdag} in {plaats}."
      origin: parse
      status: approved
      id: pcfba7d33a
    - text: "Uw {houtsoort} kost {prijs}[[ en wordt op {bezorgdag} gebracht]]. Zorg dat de oprit vrij is, anders kunnen we niet lossen."
      of: "Uw {houtsoort} kost {prijs} en wordt op {bezorgdag} gebracht. Zorg dat de oprit vrij is, anders kunnen we niet lossen."
      origin: parse
      status: approved
      id: pbff1159f7
    - text: "Het hout is vers gekloofd en moet nog twee jaar drogen."
      slots: {droging: vers}
      follows: true
      origin: you
      status: approved
      id: pdb7e60d54
    - text: "Het gaat om {hoeveelheid} hout."
      follows: true
      origin: you
      status: approved
      id: p046e70589
