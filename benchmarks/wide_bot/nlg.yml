# Far more combinations of slots than a model stores, so most of its acts need a search.
nlg:
  utter_car:
    examples:
      - "I can offer the {model}."
      - "The {model} costs {price} and has {mileage} on the clock."
      - "The {model} was built in {year}. It is painted {colour}."
      - "The {model} runs on {fuel} and has {seats} seats."
      - "The {model} is parked in {town}, at {dealer}."
      - "I can offer the {model}. It has {doors} doors and costs {price}."
      - "The {model} comes with a {warranty} warranty. It is available from {date}."
      - "The {model} has had {owners} owners and is parked in {town}."
      - "The {model} is painted {colour} and runs on {fuel}."
      - text: "The {model} has {seats} seats and has a tow bar."
        slots: {towbar: true}
      - text: "The {model} was built in {year}. It has no tow bar."
        slots: {towbar: false}
      - text: "The {model} is an automatic and costs {price}."
        slots: {automatic: true}
      - text: "The {model} has a manual gearbox. It has {mileage} on the clock."
        slots: {automatic: false}
