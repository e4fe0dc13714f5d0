nlg:
  utter_veegafspraak:
    examples:
      - "Uw afspraak staat op {datum}."
      - "{veger} komt op {datum} om {tijd} uw schoorsteen vegen. Stook de avond ervoor niet, want het kanaal moet koud zijn."
      - "We zijn op **{datum}** bij u aan de {adres}[[, rond {tijd}]]."
      - text: "Op {datum} vegen we vanaf het dak. Als het hard waait, bellen we u voor een nieuwe afspraak."
        slots: {via_dak: true}
      - text: "{veger} veegt op {datum} van binnenuit en hoeft dus niet het dak op."
        slots: {via_dak: false}
      - "Genoteerd voor {datum}! Het werk duurt ongeveer {duur}. Wilt u de ruimte rond de kachel vrijmaken?"
      - "Op {datum} komt {veger} naar de {adres}, en na ongeveer {duur} is alles klaar 🧹"
  utter_inspectie:
    examples:
      - "Het inspectierapport met nummer {rapport} staat voor u klaar."
      - text: "Goed nieuws, {klant}: volgens rapport {rapport} is uw schoorsteen goedgekeurd ✅ U kunt veilig stoken."
        slots: {goedgekeurd: true}
      - text: "Uw schoorsteen is helaas afgekeurd, zie rapport {rapport}. **Stook niet** totdat het kanaal is hersteld."
        slots: {goedgekeurd: false}
      - "{inspecteur} heeft uw rookkanaal op {keurdatum} bekeken en alles vastgelegd in rapport {rapport}."
      - "We hebben rapport {rapport} naar {email} gestuurd. Niets ontvangen? Kijk dan even in uw spammap."
      - "Beste {klant}, rapport {rapport} van {keurdatum} is afgerond. Als u vragen hebt, kunt u {inspecteur} bellen."
      - text: "Het kanaal is op {keurdatum} goedgekeurd en u ontvangt rapport {rapport} op {email}."
        slots: {goedgekeurd: true}
  utter_haardhout:
    examples:
      - "Uw bestelling haardhout kost {prijs}."
      - "Voor {hoeveelheid} {houtsoort} betaalt u **{prijs}**. We bezorgen op {bezorgdag} in {plaats}."
      - text: "Het hout is ovengedroogd, dus u kunt het meteen stoken 🔥 De prijs is {prijs}."
        slots: {droging: ovengedroogd}
      - text: "Dat wordt {prijs} voor vers gekloofd {houtsoort}. Let op: het moet nog twee jaar drogen voordat u het kunt stoken."
        slots: {droging: vers}
      - "Inclusief bezorging in {plaats} komt het totaal op {prijs}. Zal ik de bestelling plaatsen?"
      - "Als u vandaag bestelt, leveren we op {bezorgdag} {hoeveelheid} hout voor {prijs}."
      - "Uw {houtsoort} kost {prijs} en wordt op {bezorgdag} gebracht. Zorg dat de oprit vrij is, anders kunnen we niet lossen."
