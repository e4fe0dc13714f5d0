# Example sentences, from which the network learns to say any combination of a response's slots.
# An example says exactly the slots that it mentions, and the rest of it is true of any restaurant.
nlg:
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

  utter_searching:
    act: confirm(cuisine, area, price)
    examples:
      - "Let me look for {cuisine} food in the {area}, in the {price} price range."
      - "I am looking for [pizza](cuisine) in the {area}, in the {price} price range."
      - "Let me look for [sushi](cuisine) in the {area}, in the {price} price range."
      - text: "I am looking for any kind of food in the {area}, in the {price} price range."
        slots: {cuisine: dontcare}
      - text: "Let me look for {cuisine} food anywhere in town, in the {price} price range."
        slots: {area: dontcare}
      - text: "I am looking for {cuisine} food in the {area}, at any price."
        slots: {price: dontcare}

  utter_found:
    examples:
      # For a count of 1 these read "1 place" and "There is 1 restaurant".
      - "There are {count} restaurants like that."
      - text: "I found nothing like that. Try another kind of food or part of town."
        when: count == 0

  utter_cost:
    examples:
      - "Expect to pay about {bill} a head at {name}."
    otherwise: "Let us find a restaurant first. What would you like to eat?"

  utter_address:
    examples:
      - "You will find {name} at {address}."
    otherwise: "Let us find a restaurant first. What would you like to eat?"

  utter_enjoy:
    otherwise: "What would you like to eat?"

slots:
  bill: {format: money, currency: EUR}
