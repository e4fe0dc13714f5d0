version: "3.1"
responses:
  utter_listing:
    - text: "{building} has {bedrooms} bedrooms and costs {currency}{rent} a month."
