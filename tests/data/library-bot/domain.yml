# A made-up bot in Rasa 2's format: slots fill themselves from entities, and mappings stand in the form.
version: "2.0"

intents: [greet, borrow, inform, loans, hours, faq]
entities: [name, title, days]

slots:
  name: {type: text, influence_conversation: false}
  title: {type: text, influence_conversation: false}
  days: {type: float, max_value: 60, influence_conversation: false}
  genre: {type: text, auto_fill: false, influence_conversation: false}
  member: {type: bool, initial_value: false, influence_conversation: false}
  branch: {type: categorical, values: [east, west], influence_conversation: false}

forms:
  loan_form:
    required_slots:
      title:
        - {type: from_entity, entity: title}
      days:
        - {type: from_entity, entity: days}

actions: [action_loans]

responses:
  utter_greet:
    - text: "Hello {name}, welcome to the library."
    - text: "Good morning {name}! What would you like to read?"
  utter_ask_title:
    - text: Which book would you like?
      buttons:
        - {title: "A {genre} book", payload: '/inform{{"genre": "{genre}"}}'}
        - {title: yes, payload: /borrow}
  utter_ask_days:
    - text: "For how many days do you need {title}?"
    - text: "How long would you like to keep {title}?"
  utter_lent:
    - text: "{title} is yours for {days} days."
    - text: "You may keep {title} for {days} days."
    - text: "{title} is yours for {days} days, with no deposit."
      condition: [{type: slot, name: member, value: true}]
  utter_loans:
    - text: "There are {count} books on your card, and {late} fine(s) to pay."
  utter_hours:
    - text: 14:20
      channel: sms
    - text: "The east branch shuts at 14:20 \ud83d\udcda"
      channel: sms
      condition: [{type: slot, name: branch, value: east}]
    - text: The west branch is open all day.
      condition: [{type: slot, name: branch, value: west}]
  utter_map:
    - custom: {map: {branch: "{branch}", zoom: 3}}
  utter_faq/wifi:
    - text: This wording loses to the one in the training data.
