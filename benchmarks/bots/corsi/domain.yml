version: "3.1"
responses:
  utter_corso:
    - text: "Il corso {titolo} inizia il {data} e costa {prezzo} euro."
