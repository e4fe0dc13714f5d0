responses:
  utter_car:
  - text: "The {model} costs {price}."
