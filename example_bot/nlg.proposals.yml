# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_offer:
    - text: "It is in the {price} price range, welcomes children and has a terrace."
      slots: {kids_welcome: true, terrace: true}
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: pb837ecb36
    - text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range[[kids_welcome=true:, welcomes children|kids_welcome=false:, is for adults only]] and has a terrace."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: pbc81d0a0d
    - text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children[[terrace=true: and has a terrace|terrace=false: and has no terrace]]."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: pcc91da916
    - text: "{name} serves {cuisine} food in the {area}[[, near {landmark}]]. It is in the {price} price range, welcomes children and has a terrace."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: p544ae6132
    - text: "{name} serves {cuisine} food[[ in the {area},]] near {landmark}. It is in the {price} price range, welcomes children and has a terrace."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: pbfed406c1
    - text: "{name} serves [[cuisine=pizza: {cuisine}|cuisine=sushi: {cuisine}|{cuisine} food]] in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: parse
      status: approved
      id: p6d3463d35
    - text: "{name} serves [[cuisine=pizza: {cuisine}|cuisine=sushi: {cuisine}|{cuisine} food]]."
      of: "{name} serves {cuisine} food."
      origin: parse
      status: approved
      id: paa0d86bd9
    - text: "I can suggest {name}. It serves [[cuisine=pizza: {cuisine}|cuisine=sushi: {cuisine}|{cuisine} food]] and is in the {price} price range."
      of: "I can suggest {name}. It serves {cuisine} food and is in the {price} price range."
      origin: parse
      status: approved
      id: p07b3c2e9f
    - text: "{name} is in the {area} and serves [[cuisine=pizza: {cuisine}|cuisine=sushi: {cuisine}|{cuisine} food]]. It is close to {landmark}."
      of: "{name} is in the {area} and serves {cuisine} food. It is close to {landmark}."
      origin: parse
      status: approved
      id: pb865d59db
    - text: "{name} is in the {area}[[, near {landmark}]]."
      of: "{name} is in the {area}, near {landmark}."
      origin: parse
      status: approved
      id: p476a7b6dc
    - text: "{name} is close to {landmark}[[ and is in the {price} price range]]."
      of: "{name} is close to {landmark} and is in the {price} price range."
      origin: parse
      status: approved
      id: p910815361
    - text: "{name} is near {landmark}[[terrace=true: and has a terrace]]."
      of: {text: "{name} is near {landmark} and has a terrace.", slots: {terrace: true}}
      origin: parse
      status: approved
      id: p8b79bc4d0
    - text: "{name} serves {cuisine} food in the {area}, near {landmark}. It[[ is in the {price} price range]], welcomes children and has a terrace."
      of: {text: "{name} serves {cuisine} food in the {area}, near {landmark}. It is in the {price} price range, welcomes children and has a terrace.", slots: {kids_welcome: true, terrace: true}}
      origin: you
      status: approved
      id: p7aef8612f
    - text: "Try {name}[[ in the {area}]][[, near {landmark}]]. It serves [[cuisine=pizza: {cuisine}|cuisine=sushi: {cuisine}|{cuisine} food]][[, is in the {price} price range]][[kids_welcome=false:, is for adults only|kids_welcome=true:, welcomes children]][[terrace=false: and has no terrace|terrace=true: and has a terrace]]."
      of: {text: "Try {name} in the {area}, near {landmark}. It serves {cuisine} food, is in the {price} price range, is for adults only and has no terrace.", slots: {kids_welcome: false, terrace: false}}
      origin: you
      status: approved
      id: p2b6d89d56
    - text: "Try {name} in the {area}, near {landmark}. It[[ serves {cuisine} food]], is in the {price} price range, is for adults only and has no terrace."
      of: {text: "Try {name} in the {area}, near {landmark}. It serves {cuisine} food, is in the {price} price range, is for adults only and has no terrace.", slots: {kids_welcome: false, terrace: false}}
      origin: you
      status: approved
      id: p6f5f02d05
