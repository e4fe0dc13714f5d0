version: "3.1"
responses:
  utter_recept:
    - text: "{gerecht} is in {minuten} minuten klaar en is genoeg voor {personen} personen."
