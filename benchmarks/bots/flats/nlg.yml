nlg:
  utter_listing:
    examples:
      - "Take a look at {building}."
      - "{building} is a {style} apartment in {district}."
      - "{building} is an apartment in {district} with {bedrooms} bedrooms."
      - "{building} costs {currency}{rent} a month. It is available from {date}."
      - "Take a look at {building}, which is in {district} and costs {currency}{rent} a month."
      - text: "{building} has {bedrooms} bedrooms and a balcony."
        slots: {balcony: true}
      - text: "{building} is available from {date}, but it has no balcony."
        slots: {balcony: false}
      - text: "{building} is in {district} and allows pets."
        slots: {pets: true}
      - text: "{building} is a {style} apartment. It does not allow pets."
        slots: {pets: false}
      - text: "{building} is a {style} apartment in {district}. It has {bedrooms} bedrooms, allows pets and is available from {date}."
        slots: {pets: true}
      - text: "{building} is in {district}. It has a balcony and costs {currency}{rent} a month."
        slots: {balcony: true}
