responses:
  utter_hut:
  - text: "{hut} is open."
