version: "3.1"

rules:
  - rule: start a search
    steps:
      - intent: find_restaurant
      - action: restaurant_form
      - active_loop: restaurant_form

  - rule: start a search from a bare wish
    steps:
      - intent: inform
      - action: restaurant_form
      - active_loop: restaurant_form

  - rule: start a search with no wish yet
    steps:
      - intent: dontcare
      - action: restaurant_form
      - active_loop: restaurant_form

  - rule: search once the form is complete
    condition:
      - active_loop: restaurant_form
    steps:
      - action: restaurant_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_searching
      - action: action_search

  - rule: drop a search
    steps:
      - intent: stop
      - action: action_deactivate_loop
      - active_loop: null
      - action: action_forget_wishes
      - action: utter_stopped

  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: offer the next match
    steps:
      - intent: ask_another
      - action: action_offer_next

  - rule: say what it costs
    steps:
      - intent: ask_cost
      - action: utter_cost

  - rule: say where it is
    steps:
      - intent: ask_address
      - action: utter_address

  - rule: close an offer
    steps:
      - intent: accept
      - action: utter_enjoy

  - rule: explain the bot
    steps:
      - intent: ask_help
      - action: utter_help

  - rule: answer thanks
    steps:
      - intent: thank
      - action: utter_welcome

  - rule: say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: admit to not understanding
    steps:
      - intent: nlu_fallback
      - action: utter_default
