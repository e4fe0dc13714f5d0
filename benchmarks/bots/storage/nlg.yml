nlg:
  utter_unit:
    examples:
      - "I found a storage unit for you."
      - "We have a unit of {size} square feet in {town}. It becomes free on {date}."
      - "There's a unit on floor {floor} that measures {size} square feet."
      - "The unit costs {price} a week, and we ask for a deposit of {deposit}."
      - "From {date} you can rent a unit at our {town} site."
      - "The unit is on floor {floor}. You can get in until {closing} every day."
      - "I found a unit for {price} a week. The deposit is {deposit}."
      - text: "We have a heated unit that is accessible until {closing}."
        slots: {heated: true}
      - text: "The unit is available from {date}, but it isn't heated."
        slots: {heated: false}
      - text: "The unit offers {size} square feet and comes with insurance."
        slots: {insured: true}
      - text: "The unit is in {town}. You'll need to arrange your own insurance."
        slots: {insured: false}
