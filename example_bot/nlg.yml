# Every reply is made of these sentences, word for word, or of edits to them that were approved.
# An example says exactly the slots that it mentions, and the rest of it is true of any restaurant.
nlg:
  # Plain examples. `rasa-nlg approve` drafted the edits in nlg.proposals.yml, which cover all other cases.
  utter_offer:
    act: offer(name) inform(cuisine, area, price, landmark, kids_welcome, terrace)
    examples:
      - "I can suggest {name}."
      - "{name} serves {cuisine} food."
      # Entity mark-up ties a wording to one value: "serves pizza", never "serves pizza food".
      - "{name} serves [pizza](cuisine) in the {area}."
      - "{name} serves [sushi](cuisine) and is in the {price} price range."
      - "{name} is in the {area}, near {landmark}."
      - "I can suggest {name}. It serves {cuisine} food and is in the {price} price range."
      - "{name} is in the {area} and serves {cuisine} food. It is close to {landmark}."
      - "{name} is close to {landmark} and is in the {price} price range."
      # These slots are said in words, not copied.
      - text: "{name} serves {cuisine} food and welcomes children."
        slots: {kids_welcome: true}
      - text: "{name} is in the {area}. It is for adults only."
        slots: {kids_welcome: false}
      - text: "{name} is near {landmark} and has a terrace."
        slots: {terrace: true}
      - text: "{name} is in the {price} price range. It has no terrace."
        slots: {terrace: false}
      - text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace."
        slots: {kids_welcome: true, terrace: true}
      - text: "Try {name} in the {area}, near {landmark}. It serves {cuisine} food, is in the {price} price range, is for adults only and has no terrace."
        slots: {kids_welcome: false, terrace: false}

  # Marks do the same work with no approval: [[slot=value: for that value|for any other]].
  utter_searching:
    act: confirm(cuisine, area, price)
    examples:
      - >-
        [[I am looking|Let me look]] for
        [[cuisine=dontcare: any kind of food|[pizza](cuisine)|[sushi](cuisine)|{cuisine} food]]
        [[area=dontcare: anywhere in town|in the {area}]],
        [[price=dontcare: at any price|in the {price} price range]].

  utter_found:
    examples:
      # For a count of 1 these read "1 place" and "There is 1 restaurant".
      - "There are {count} restaurants like that."
      - text: "I found nothing like that. Try another kind of food or part of town."
        when: count == 0

  # The first try is the domain's question. These are for a user whose answer did not fit.
  utter_ask_cuisine:
    examples:
      - {text: "I still need a kind of food. Name one, such as pizza or Thai, or say that anything will do.", when: turn.attempt > 1}

  utter_ask_area:
    examples:
      - {text: "I know the city centre, the old town and the docklands. Which of them shall I search?", when: turn.attempt > 1}

  utter_ask_price:
    examples:
      - {text: "Just the price is missing. Shall it be cheap, moderate or expensive?", when: turn.attempt > 1}

  utter_cost:
    examples:
      - "Expect to pay about {bill} a head at {name}."
    otherwise: "Let us find a restaurant first. What would you like to eat?"

  utter_address:
    examples:
      - "You will find {name} at {address}."
    otherwise: "Let us find a restaurant first. What would you like to eat?"

  utter_matches:
    otherwise: "I have none to list."

  utter_enjoy:
    otherwise: "What would you like to eat?"

slots:
  bill: {format: money, currency: EUR}
  # A list of records: "Baan Dao in the city centre, Nonna Velia in the docklands and 2 more".
  matches: {each: "{name} in the {area}", limit: 3}
