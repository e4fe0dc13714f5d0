version: "3.1"

stories:
  - story: a search in one sentence
    steps:
      - user: |
          I want [Thai](cuisine) food in the [docklands](area), [cheap]{"entity": "price", "value": "low"} please
        intent: find_restaurant
      - action: restaurant_form
      - active_loop: restaurant_form
      - active_loop: null
      - action: utter_searching
      - action: action_search
      - user: |
          and how much does it cost there?
        intent: ask_cost
      - action: utter_cost
      - user: |
          do you have a different one?
        intent: ask_another
      - action: action_offer_next

  - story: hello and goodbye
    steps:
      - user: |
          hello there
        intent: greet
      - action: utter_greet
      - user: |
          bye for now
        intent: goodbye
      - action: utter_goodbye
