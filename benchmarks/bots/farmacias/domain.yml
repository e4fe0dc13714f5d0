version: "3.1"
responses:
  utter_farmacia:
    - text: "La farmacia {nombre} está en la calle {calle}."
