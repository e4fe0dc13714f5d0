# A conversation with this bot: what the user types, and the responses and values that Rasa then asks
# the NLG for. `rasa-nlg demo` replays it without Rasa, and the tests hold it to what Rasa really does.
turns:
  - user: "I could really go for some pizza"
    bot:
      utter_ask_area: {}
  - user: "anywhere is fine"
    bot:
      utter_ask_price: {}
  - user: "something cheap"
    bot:
      utter_searching: {cuisine: pizza, area: dontcare, price: low}
      utter_found: {count: 2}
      utter_matches: {matches: [{name: Crust & Ember, area: old town}, {name: Nonna Velia, area: docklands}]}
      utter_offer:
        {name: Crust & Ember, cuisine: pizza, area: old town, price: low, landmark: the clock tower, kids_welcome: true}
  - user: "how much does it cost?"
    bot:
      utter_cost: {name: Crust & Ember, bill: 14.5}
  - user: "find me a fancy restaurant in the old town"
    bot:
      utter_ask_cuisine: {}
  - user: "I don't mind"
    bot:
      utter_searching: {cuisine: dontcare, area: old town, price: top}
      utter_found: {count: 1}
      utter_offer:
        {name: Golden Galangal, cuisine: Thai, area: old town, price: top, landmark: the castle, kids_welcome: false, terrace: true}
  - user: "is there any cheap sushi in the docklands?"
    bot:
      utter_searching: {cuisine: sushi, area: docklands, price: low}
      utter_found: {count: 0}
