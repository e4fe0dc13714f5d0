version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hi
      - hello
      - hey
      - hi there
      - hello again
      - good morning
      - good evening
      - good afternoon
      - hey there
      - hiya

  - intent: find_restaurant
    examples: |
      - I am hungry
      - I'm starving
      - find me a restaurant
      - I'm looking for a place to eat
      - I need somewhere for dinner
      - where can I eat tonight?
      - can you recommend a restaurant?
      - new search
      - I want [pizza](cuisine)
      - I feel like [sushi](cuisine)
      - I would like [Thai](cuisine) food
      - where can I get [Indian](cuisine) food?
      - find me a [Greek](cuisine) restaurant in the [old town](area)
      - I want a [cheap]{"entity": "price", "value": "low"} place to eat
      - I'm looking for [Mexican](cuisine) food in the [docklands](area)
      - is there an [expensive]{"entity": "price", "value": "top"} restaurant in the [city centre](area)?
      - [cheap]{"entity": "price", "value": "low"} [pizza](cuisine) in the [old town](area) please
      - find me somewhere in the [docklands](area)
      - how about [Italian](cuisine) food instead?

  - intent: inform
    examples: |
      - [pizza](cuisine)
      - [sushi](cuisine) please
      - [Thai](cuisine)
      - [Indian](cuisine) food
      - maybe [Greek](cuisine)
      - [French](cuisine)
      - [city centre](area)
      - the [old town](area)
      - in the [docklands](area)
      - somewhere [downtown]{"entity": "area", "value": "city centre"}
      - near the [harbour]{"entity": "area", "value": "docklands"}
      - [cheap]{"entity": "price", "value": "low"}
      - something [moderate]{"entity": "price", "value": "middle"}
      - [expensive]{"entity": "price", "value": "top"} is fine
      - make it [fancy]{"entity": "price", "value": "top"}

  - intent: dontcare
    examples: |
      - I don't mind
      - I don't care
      - anything
      - anywhere
      - any
      - any price
      - anywhere is fine
      - anything will do
      - it doesn't matter
      - whatever
      - no preference
      - surprise me
      - any kind of food
      - any part of town

  - intent: ask_another
    examples: |
      - something else
      - anything else?
      - another one
      - show me another
      - what else is there?
      - next
      - next one please
      - no
      - not that one
      - no thanks
      - no thank you
      - I don't like that one
      - is there a different place?
      - any others?

  - intent: ask_cost
    examples: |
      - how much is it?
      - what does it cost?
      - how much does dinner cost?
      - what are the prices like?
      - what will I pay?
      - how much per person?
      - how [expensive]{"entity": "price", "value": "top"} is it?
      - is it [cheap]{"entity": "price", "value": "low"}?
      - what is the bill there?
      - cost

  - intent: ask_address
    examples: |
      - where is it?
      - what is the address?
      - what's their address?
      - where is that?
      - how do I get there?
      - which street is it on?
      - where do I find it?
      - address please

  - intent: accept
    examples: |
      - sounds good
      - yes
      - perfect
      - great
      - I'll take it
      - that will do
      - let's go there
      - okay
      - that one sounds lovely
      - good, that's the one

  - intent: stop
    examples: |
      - stop
      - cancel
      - never mind
      - forget it
      - cancel the search
      - forget about it
      - I changed my mind
      - start over

  - intent: ask_help
    examples: |
      - help
      - what can you do?
      - how does this work?
      - what can I ask?
      - who are you?
      - are you a bot?
      - help me please

  - intent: thank
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - thank you very much
      - cheers
      - many thanks
      - great, thanks

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - see you
      - see you later
      - good night
      - bye bye
      - that's all
