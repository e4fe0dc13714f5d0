version: "3.1"
responses:
  utter_flight:
    - text: "I found a flight from {origin} to {destination} on {date}. Shall I book it?"
