version: "3.1"

intents:
  - greet
  - find_restaurant
  - inform
  - dontcare
  - ask_another
  - ask_cost
  - ask_address
  - accept
  - stop
  - ask_help
  - thank
  - goodbye

entities:
  - cuisine: {influence_conversation: false}
  - area: {influence_conversation: false}
  - price: {influence_conversation: false}

slots:
  # What the user wishes for. The search clears these.
  cuisine:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: cuisine}
      - type: from_intent
        intent: dontcare
        value: dontcare
        conditions: [{active_loop: restaurant_form, requested_slot: cuisine}]
  area:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: area}
      - type: from_intent
        intent: dontcare
        value: dontcare
        conditions: [{active_loop: restaurant_form, requested_slot: area}]
  price:
    type: categorical
    values: [low, middle, top, dontcare]
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: price, not_intent: ask_cost}
      - type: from_intent
        intent: dontcare
        value: dontcare
        conditions: [{active_loop: restaurant_form, requested_slot: price}]
  # The restaurant on offer, and the matches still to come.
  name: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  address: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  bill: {type: any, mappings: [{type: custom}]}
  remaining: {type: list, influence_conversation: false, mappings: [{type: custom}]}

forms:
  restaurant_form:
    required_slots: [cuisine, area, price]

actions:
  - action_search
  - action_offer_next
  - action_forget_wishes

responses:
  utter_greet:
    - text: "Hello! I can find you somewhere to eat. What are you in the mood for?"
    - text: "Hi there! Tell me what you would like to eat, and I will find you a restaurant."

  utter_ask_cuisine:
    - text: "What kind of food would you like?"
      buttons:
        - {title: Pizza, payload: '/inform{{"cuisine": "pizza"}}'}
        - {title: Thai, payload: '/inform{{"cuisine": "Thai"}}'}
        - {title: Sushi, payload: '/inform{{"cuisine": "sushi"}}'}
        - {title: Anything, payload: /dontcare}

  utter_ask_area:
    - text: "Which part of town suits you?"
      buttons: &areas
        - {title: City centre, payload: '/inform{{"area": "city centre"}}'}
        - {title: Old town, payload: '/inform{{"area": "old town"}}'}
        - {title: Docklands, payload: '/inform{{"area": "docklands"}}'}
        - {title: Anywhere, payload: /dontcare}
    - text: "Where in town would you like to eat?"
      buttons: *areas

  utter_ask_price:
    - text: "Which price range do you have in mind?"
      buttons:
        - {title: Cheap, payload: '/inform{{"price": "low"}}'}
        - {title: Moderate, payload: '/inform{{"price": "middle"}}'}
        - {title: Expensive, payload: '/inform{{"price": "top"}}'}
        - {title: Any price, payload: /dontcare}

  utter_searching:
    - text: "I am looking for {cuisine} food in the {area}, in the {price} price range."

  utter_found:
    - text: "I found {count} places."

  utter_matches:
    - text: "They are {matches}."

  utter_offer:
    - text: "{name} serves {cuisine} food in the {area}."

  utter_no_more:
    - text: "I have nothing else to suggest. Tell me what you would like, and I will search again."
    - text: "There is nothing else on my list. Give me a kind of food or a part of town, and I will look again."

  utter_cost:
    - text: "Dinner at {name} costs about {bill} a head."

  utter_address:
    - text: "{name} is at {address}."

  utter_enjoy:
    - text: "Good choice. Enjoy your meal at {name}!"

  utter_stopped:
    - text: "All right, I have dropped that search."

  utter_help:
    - text: "I find restaurants by food, part of town and price. Try \"cheap pizza in the old town\", then ask for the address, the cost or another place."

  utter_welcome:
    - text: "You are welcome."
    - text: "My pleasure."

  utter_goodbye:
    - text: "Goodbye!"
    - text: "See you next time."

  utter_default:
    - text: "Sorry, I did not follow that. You can ask me for something like \"Thai food in the city centre\"."

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
