# Drafted wording. Only what has `status: approved` is trained; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_found:
    - text: "Good news, I came across {count} places."
      origin: conversations
      count: 19
      status: approved
      id: pe8df73a2d
  utter_address:
    - text: "Head for {address} to get to {name}."
      origin: conversations
      count: 11
      status: rejected
      id: p6d10a55d9
  utter_cost:
    - text: "A meal at {name} comes to roughly {bill} per person."
      origin: conversations
      count: 10
      status: approved
      id: p8ad80f76c
  utter_enjoy:
    - text: "Wonderful, have a lovely time at {name}!"
      origin: conversations
      count: 6
      status: waiting
      id: p33401fba1
  utter_ask_cuisine:
    - text: "What are you hungry for today?"
      origin: conversations
      count: 5
      status: waiting
      id: pa38fab1a0
