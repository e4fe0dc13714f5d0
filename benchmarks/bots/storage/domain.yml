version: "3.1"
responses:
  utter_unit:
    - text: "I found a storage unit in {town} for {price} a week."
