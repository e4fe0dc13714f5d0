# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_plan_compare:
    - text: "{new_plan} costs {new_price} a month[[, while you're paying {current_price} now]]."
      of: "{new_plan} costs {new_price} a month, while you're paying {current_price} now."
      origin: parse
      status: approved
      id: pd99cd633f
    - text: "[[For {new_price} a month, {new_plan} gives you {data} of data, and ]]roaming is included."
      of: {text: "For {new_price} a month, {new_plan} gives you {data} of data, and roaming is included.", slots: {roaming: true}}
      origin: parse
      status: rejected
      id: p8328fd9d4
    - text: "You're on {current_plan}[[, which costs {current_price} a month]]. Would you like to try {new_plan} instead?"
      of: "You're on {current_plan}, which costs {current_price} a month. Would you like to try {new_plan} instead?"
      origin: parse
      status: approved
      id: p428b00528
    - text: "[[For {new_price} a month, ]]{new_plan} gives you {data} of data, and roaming is included."
      of: {text: "For {new_price} a month, {new_plan} gives you {data} of data, and roaming is included.", slots: {roaming: true}}
      origin: parse
      status: approved
      id: peefa0f71e
    - text: "For {new_price} a month, {new_plan} gives you {data} of data[[roaming=true:, and roaming is included]]."
      of: {text: "For {new_price} a month, {new_plan} gives you {data} of data, and roaming is included.", slots: {roaming: true}}
      origin: parse
      status: approved
      id: p4c5d9f40e
    - text: "Switching early costs {exit_fee}."
      of: {text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month with {data} of data but no roaming. Switching early costs {exit_fee}.", slots: {roaming: false}}
      origin: parse
      status: approved
      id: p74fbcc63c
    - text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month with {data} of data[[roaming=false: but no roaming]]. Switching early costs {exit_fee}."
      of: {text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month with {data} of data but no roaming. Switching early costs {exit_fee}.", slots: {roaming: false}}
      origin: parse
      status: approved
      id: pd6fc30ffe
    - text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month[[ with {data} of data]] but no roaming. Switching early costs {exit_fee}."
      of: {text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month with {data} of data but no roaming. Switching early costs {exit_fee}.", slots: {roaming: false}}
      origin: parse
      status: rejected
      id: p2f9259b34
    - text: "Roaming is included with {new_plan}."
      slots: {roaming: true}
      follows: true
      origin: you
      status: approved
      id: p8a7eab3e7
    - text: "[[Here's how they compare: {current_plan} is {current_price} a month, and ]]{new_plan} is {new_price} a month with {data} of data but no roaming. Switching early costs {exit_fee}."
      of: {text: "Here's how they compare: {current_plan} is {current_price} a month, and {new_plan} is {new_price} a month with {data} of data but no roaming. Switching early costs {exit_fee}.", slots: {roaming: false}}
      origin: parse
      status: approved
      id: p0ea57edba
    - text: "If you leave {current_plan} early, you'll be charged {exit_fee}."
      of: {text: "{new_plan} comes with roaming. If you leave {current_plan} early, you'll be charged {exit_fee}.", slots: {roaming: true}}
      origin: parse
      status: approved
      id: p415e4db5c
    - text: "[[Take a look at {new_plan} — ]]just bear in mind that it doesn't include roaming."
      of: {text: "Take a look at {new_plan} — just bear in mind that it doesn't include roaming.", slots: {roaming: false}}
      origin: parse
      status: rejected
      id: p316966898
    - text: "There's no roaming with {new_plan}."
      slots: {roaming: false}
      follows: true
      origin: you
      status: approved
      id: padc4b1c66
    - text: "Take a look at {new_plan}[[roaming=false: — just bear in mind that it doesn't include roaming]]."
      of: {text: "Take a look at {new_plan} — just bear in mind that it doesn't include roaming.", slots: {roaming: false}}
      origin: parse
      status: approved
      id: p558d216f5
  utter_card_blocked:
    - text: "A new one should reach you by {replacement_day}."
      of: {text: "I've blocked your lost card ending in {last4}. A new one should reach you by {replacement_day}. Until then, you can still pay with your phone.", slots: {block_reason: lost, wallet_active: true}}
      origin: parse
      status: approved
      id: pff9e654cc
    - text: "Since it was stolen, your card ending in {last4} has been blocked."
      slots: {block_reason: stolen}
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: p2f61f7fbc
    - text: "Until then, you can still pay with your phone."
      slots: {wallet_active: true}
      of: {text: "I've blocked your lost card ending in {last4}. A new one should reach you by {replacement_day}. Until then, you can still pay with your phone.", slots: {block_reason: lost, wallet_active: true}}
      origin: parse
      status: rejected
      id: p0164d9f34
    - text: "Mobile payments are switched off too."
      slots: {wallet_active: false}
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: pdcf3af761
    - text: "For {replacement_fee}, we'll send a new one to {address} by {replacement_day}."
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: pbe2f3d4f0
    - text: "We'll send a replacement to {address}."
      of: "Done — your card ending in {last4} is blocked. We'll send a replacement to {address}."
      origin: parse
      status: approved
      id: p2f1e1e29a
    - text: "If you'd like a replacement, it costs {replacement_fee}."
      of: "I've blocked your card ending in {last4}. If you'd like a replacement, it costs {replacement_fee}."
      origin: parse
      status: approved
      id: pc97472d0e
    - text: "[[Your card ending in {last4} is blocked, but ]]you can still pay with your phone."
      of: {text: "Your card ending in {last4} is blocked, but you can still pay with your phone.", slots: {wallet_active: true}}
      origin: parse
      status: approved
      id: p3d2bc9902
    - text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address}[[ by {replacement_day}]]. Mobile payments are switched off too."
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: pbf2c0f95b
    - text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one[[ to {address}]] by {replacement_day}. Mobile payments are switched off too."
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: pe54c5ec6c
    - text: "Since it was stolen, your card ending in {last4} has been blocked. [[For {replacement_fee}, ]]we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too."
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: pbaf9d49b5
    - text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}.[[wallet_active=false: Mobile payments are switched off too.]]"
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: p47e007e89
    - text: "[[block_reason=stolen:Since it was stolen, ]]your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too."
      of: {text: "Since it was stolen, your card ending in {last4} has been blocked. For {replacement_fee}, we'll send a new one to {address} by {replacement_day}. Mobile payments are switched off too.", slots: {block_reason: stolen, wallet_active: false}}
      origin: parse
      status: approved
      id: p73069110e
    - text: "You can still pay with your phone."
      slots: {wallet_active: true}
      follows: true
      origin: you
      status: approved
      id: pc4a837801
  utter_weather:
    - text: "No storm warnings are in place."
      slots: {storm_warning: false}
      of: {text: "{city} will be sunny today, with a high of {high}, a low of {low} and winds of up to {wind}. No storm warnings are in place.", slots: {sky: sunny, storm_warning: false}}
      origin: parse
      status: approved
      id: p2fa240d96
    - text: "Because there's a storm warning, don't travel unless you have to."
      slots: {storm_warning: true}
      of: {text: "Rain is on the way in {city}, with a low of {low}. Because there's a storm warning, don't travel unless you have to.", slots: {sky: rain, storm_warning: true}}
      origin: parse
      status: approved
      id: p6dcde297f
    - text: "[[storm_warning=false:There are no storm warnings for {city}, and ]]it shouldn't get colder than {low}."
      of: {text: "There are no storm warnings for {city}, and it shouldn't get colder than {low}.", slots: {storm_warning: false}}
      origin: parse
      status: approved
      id: pf85525ec8
    - text: "In {city}, temperatures will climb to {high}[[ before dropping to {low} overnight]]."
      of: "In {city}, temperatures will climb to {high} before dropping to {low} overnight."
      origin: parse
      status: approved
      id: pd66329a9b
    - text: "It will be sunny."
      slots: {sky: sunny}
      follows: true
      origin: you
      status: approved
      id: pf8c345fa0
    - text: "Winds[[ in {city}]] could reach {wind} today."
      of: "Winds in {city} could reach {wind} today."
      origin: parse
      status: approved
      id: pfa3514da4
    - text: "It'll be {high} at the warmest, with winds of up to {wind}."
      of: "Wondering about {city}? It'll be {high} at the warmest, with winds of up to {wind}."
      origin: parse
      status: approved
      id: pd1813b38d
    - text: "Rain is on the way in {city}, with a low of {low}."
      slots: {sky: rain}
      of: {text: "Rain is on the way in {city}, with a low of {low}. Because there's a storm warning, don't travel unless you have to.", slots: {sky: rain, storm_warning: true}}
      origin: parse
      status: approved
      id: pa982d5c22
    - text: "{city} will be sunny today, with a high of {high}, a low of {low} and winds of up to {wind}."
      slots: {sky: sunny}
      of: {text: "{city} will be sunny today, with a high of {high}, a low of {low} and winds of up to {wind}. No storm warnings are in place.", slots: {sky: sunny, storm_warning: false}}
      origin: parse
      status: approved
      id: p325f2692e
    - text: "{city} will be sunny today, with a high of {high}, a low of {low}[[ and winds of up to {wind}]]. No storm warnings are in place."
      of: {text: "{city} will be sunny today, with a high of {high}, a low of {low} and winds of up to {wind}. No storm warnings are in place.", slots: {sky: sunny, storm_warning: false}}
      origin: parse
      status: approved
      id: pde4bdddc9
    - text: "{city} will be sunny today, with a high of {high}[[, a low of {low}]] and winds of up to {wind}. No storm warnings are in place."
      of: {text: "{city} will be sunny today, with a high of {high}, a low of {low} and winds of up to {wind}. No storm warnings are in place.", slots: {sky: sunny, storm_warning: false}}
      origin: parse
      status: approved
      id: p716749926
    - text: "[[In {city}, ]]temperatures will climb to {high} before dropping to {low} overnight."
      of: "In {city}, temperatures will climb to {high} before dropping to {low} overnight."
      origin: parse
      status: approved
      id: p194d6830b
    - text: "Winds could reach {wind}."
      follows: true
      origin: you
      status: approved
      id: p755a10175
  utter_confirm_transfer:
    - text: "It'll repeat every month unless you cancel it."
      slots: {recurring: true}
      of: {text: "You're about to transfer {amount} from {from_account}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p2a37fa4b5
    - text: "I've set up a one-off transfer of {amount}[[, which costs {fee} and should arrive by {arrival_day}]]. Shall I go ahead?"
      of: {text: "I've set up a one-off transfer of {amount}, which costs {fee} and should arrive by {arrival_day}. Shall I go ahead?", slots: {recurring: false}}
      origin: parse
      status: approved
      id: p582085866
    - text: "You're about to transfer {amount} from {from_account}."
      of: {text: "You're about to transfer {amount} from {from_account}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: pe84240d8a
    - text: "The fee is {fee}, and the money should arrive by {arrival_day}."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p6354f452c
    - text: "Ready to send {amount} from {from_account} to {to_account}? [[The fee is {fee}, and ]]the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: pef797dcf1
    - text: "I've set up a one-off transfer[[ of {amount}]], which costs {fee} and should arrive by {arrival_day}. Shall I go ahead?"
      of: {text: "I've set up a one-off transfer of {amount}, which costs {fee} and should arrive by {arrival_day}. Shall I go ahead?", slots: {recurring: false}}
      origin: parse
      status: rejected
      id: p050c2421d
    - text: "I've set up a one-off transfer of {amount}, which[[ costs {fee} and]] should arrive by {arrival_day}. Shall I go ahead?"
      of: {text: "I've set up a one-off transfer of {amount}, which costs {fee} and should arrive by {arrival_day}. Shall I go ahead?", slots: {recurring: false}}
      origin: parse
      status: approved
      id: pf08fdbffb
    - text: "There's a {fee} fee[[ to send {amount}]] — are you happy to continue?"
      of: "There's a {fee} fee to send {amount} — are you happy to continue?"
      origin: parse
      status: approved
      id: pd6740d010
    - text: "Ready to send {amount} from {from_account}[[ to {to_account}]]? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p320527b3a
    - text: "Ready to send {amount}[[ from {from_account}]] to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: pcc7d9802e
    - text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}.[[recurring=true: It'll repeat every month unless you cancel it.]]"
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p2cff40f25
    - text: "Ready to send {amount} from {from_account} to {to_account}?[[ The fee is {fee}, and the money should arrive by {arrival_day}.]] It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p1cd587b5b
    - text: "The payment is a one-off and won't repeat."
      slots: {recurring: false}
      follows: true
      origin: you
      status: approved
      id: pb1763844d
  utter_appointment:
    - text: "There's no need to fast, so eat and drink as usual."
      slots: {fasting: false}
      of: {text: "Your appointment with {doctor} is on {appt_day}. There's no need to fast, so eat and drink as usual.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: p6685e0941
    - text: "Please don't eat for eight hours beforehand, because this is a fasting appointment."
      slots: {fasting: true}
      of: {text: "You're booked in for {appt_day} at {appt_time}. Please don't eat for eight hours beforehand, because this is a fasting appointment.", slots: {fasting: true}}
      origin: parse
      status: approved
      id: p1a0981980
    - text: "We'll see you[[ at {clinic}]] on {appt_day} at {appt_time}. If you don't show up, you'll be charged {cancel_fee}."
      of: "We'll see you at {clinic} on {appt_day} at {appt_time}. If you don't show up, you'll be charged {cancel_fee}."
      origin: parse
      status: approved
      id: p5335bbcf0
    - text: "If you don't show up, you'll be charged {cancel_fee}."
      of: "We'll see you at {clinic} on {appt_day} at {appt_time}. If you don't show up, you'll be charged {cancel_fee}."
      origin: parse
      status: approved
      id: p02d56d231
    - text: "You're all set: {doctor} will see you on {appt_day}[[ at {appt_time}]]."
      of: "You're all set: {doctor} will see you on {appt_day} at {appt_time}."
      origin: parse
      status: approved
      id: p4d13ebe1c
    - text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}.[[fasting=false: You don't need to fast.]] There's a {cancel_fee} charge if you miss the appointment."
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: pa497e5c47
    - text: "{doctor} will see you at {clinic} on {appt_day}[[ at {appt_time}]]. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment."
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: pe8264c590
    - text: "{doctor} will see you[[ at {clinic}]] on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment."
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: p5f653b7e0
  utter_return_status:
    - text: "If it passes inspection, we'll refund your {pay_method}."
      of: {text: "Your return for order {order_id} hasn't reached us yet. If it passes inspection, we'll refund your {pay_method}.", slots: {received: false}}
      origin: parse
      status: approved
      id: p8e8fd0577
    - text: "If it passes inspection, we'll refund {refund} to your {pay_method} within {refund_days}."
      of: {text: "We've received the {item} from order {order_id}. If it passes inspection, we'll refund {refund} to your {pay_method} within {refund_days}.", slots: {received: true}}
      origin: parse
      status: approved
      id: p914bc8123
    - text: "We've received the {item} from order {order_id}. If it passes inspection, we'll refund {refund}[[ to your {pay_method}]] within {refund_days}."
      of: {text: "We've received the {item} from order {order_id}. If it passes inspection, we'll refund {refund} to your {pay_method} within {refund_days}.", slots: {received: true}}
      origin: parse
      status: approved
      id: p0b9e637a0
    - text: "We've received the {item} from order {order_id}. If it passes inspection, we'll refund {refund} to your {pay_method}[[ within {refund_days}]]."
      of: {text: "We've received the {item} from order {order_id}. If it passes inspection, we'll refund {refund} to your {pay_method} within {refund_days}.", slots: {received: true}}
      origin: parse
      status: approved
      id: p64a42cd2f
    - text: "Your parcel hasn't reached us yet."
      slots: {received: false}
      follows: true
      origin: you
      status: approved
      id: pebd070feb
    - text: "Refunds take {refund_days} after approval."
      follows: true
      origin: you
      status: approved
      id: pdb5fc4963
    - text: "We've received your parcel."
      slots: {received: true}
      follows: true
      origin: you
      status: approved
      id: p081e7a77b
  utter_dosage:
    - text: "Your prescription is for {drug}: take it {frequency}[[ for {duration}]]."
      of: "Your prescription is for {drug}: take it {frequency} for {duration}."
      origin: parse
      status: approved
      id: p7e99f389f
    - text: "Take[[ {dose} of]] {drug} on an empty stomach."
      of: {text: "Take {dose} of {drug} on an empty stomach.", slots: {with_food: false}}
      origin: parse
      status: approved
      id: p636f1ff62
    - text: "Take {dose} of {drug} {frequency} for {duration}, with food[[, and never take more than {max_daily} in a day]]."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p89c5711ed
    - text: "Take {dose} of {drug}[[ {frequency}]] for {duration}, with food, and never take more than {max_daily} in a day."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p195e4f5ce
    - text: "Take {dose} of {drug} {frequency}[[ for {duration}]], with food, and never take more than {max_daily} in a day."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: pf7639bcb5
    - text: "Take[[ {dose} of]] {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p1958daed2
    - text: "Take {dose} of {drug} {frequency} for {duration}[[with_food=true:, with food]], and never take more than {max_daily} in a day."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p35128e2c8
    - text: "Take it on an empty stomach."
      slots: {with_food: false}
      follows: true
      origin: you
      status: approved
      id: p934e50445
    - text: "Even if you miss one, don't go over {max_daily} in a day."
      of: "Each dose of {drug} is {dose}. Even if you miss one, don't go over {max_daily} in a day."
      origin: parse
      status: approved
      id: p493e33046
