version: "3.1"

stories:
  - story: take the second offer
    steps:
      - intent: greet
      - action: utter_greet
      - intent: find_restaurant
        entities:
          - cuisine: pizza
      - action: restaurant_form
      - active_loop: restaurant_form
      - slot_was_set:
          - area: dontcare
          - price: low
      - active_loop: null
      - action: utter_searching
      - action: action_search
      - intent: ask_another
      - action: action_offer_next
      - intent: accept
      - action: utter_enjoy

  - story: ask about an offer
    steps:
      - intent: find_restaurant
        entities:
          - area: old town
          - price: top
      - action: restaurant_form
      - active_loop: restaurant_form
      - slot_was_set:
          - cuisine: dontcare
      - active_loop: null
      - action: utter_searching
      - action: action_search
      - intent: ask_cost
      - action: utter_cost
      - intent: ask_address
      - action: utter_address
      - intent: thank
      - action: utter_welcome
