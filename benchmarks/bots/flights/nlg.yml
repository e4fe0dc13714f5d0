nlg:
  utter_flight:
    examples:
      - "I found a flight to {destination}. Shall I book it?"
      - "There is a flight from {origin} on {date}. Shall I book it?"
      - "I found a flight with {airline}. It costs {price}. Shall I book it?"
      - "There is a flight to {destination} with {airline} for {price}. Shall I book it?"
      - "I found a flight from {origin} to {destination}. It leaves at {departure} and lands at {arrival}. Shall I book it?"
      - "I found a flight on {date}. It leaves at {departure}. Shall I book it?"
      - "There is a flight to {destination} that lands at {arrival} and costs {price}. Shall I book it?"
      - text: "I found a direct flight from {origin} to {destination}. Shall I book it?"
        slots: {direct: true}
      - text: "There is a direct flight on {date} for {price}. Shall I book it?"
        slots: {direct: true}
      - text: "I found a flight to {destination}. It is not direct. Shall I book it?"
        slots: {direct: false}
      - text: "There is a flight with {airline}. It leaves at {departure}, but it is not direct. Shall I book it?"
        slots: {direct: false}
