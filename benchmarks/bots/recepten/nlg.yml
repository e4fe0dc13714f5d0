nlg:
  utter_recept:
    examples:
      - "Probeer eens {gerecht}."
      - "{gerecht} is een {keuken} gerecht met {ingredient}."
      - "{gerecht} is een {keuken} gerecht. Het is in {minuten} minuten klaar."
      - "Probeer eens {gerecht}. Het bevat {calorieen} calorieën per portie."
      - "{gerecht} is een gerecht met {ingredient} voor {personen} personen."
      - "{gerecht} is genoeg voor {personen} personen en bevat {calorieen} calorieën per portie."
      - text: "{gerecht} is vegetarisch en is in {minuten} minuten klaar."
        slots: {vegetarisch: true}
      - text: "{gerecht} is een {keuken} gerecht, maar het is niet vegetarisch."
        slots: {vegetarisch: false}
      - text: "Probeer eens {gerecht}. Het is vegetarisch en je maakt het met {ingredient}."
        slots: {vegetarisch: true}
      - text: "{gerecht} bevat {calorieen} calorieën per portie. Er zit vlees in."
        slots: {vegetarisch: false}
      - "{gerecht} is een {keuken} gerecht voor {personen} personen. Het is in {minuten} minuten klaar en bevat {calorieen} calorieën per portie."
