# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_dosage:
    - text: "Take {dose} of {drug} {frequency} for {duration}, with food[[, and never take more than {max_daily} in a day]]."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p89c5711ed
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
    - text: "Take {dose} of {drug}[[ {frequency}]] for {duration}, with food, and never take more than {max_daily} in a day."
      of: {text: "Take {dose} of {drug} {frequency} for {duration}, with food, and never take more than {max_daily} in a day.", slots: {with_food: true}}
      origin: parse
      status: approved
      id: p195e4f5ce
    - text: "Take[[ {dose} of]] {drug} on an empty stomach."
      of: {text: "Take {dose} of {drug} on an empty stomach.", slots: {with_food: false}}
      origin: parse
      status: approved
      id: p636f1ff62
    - text: "Take it on an empty stomach."
      slots: {with_food: false}
      follows: true
      origin: you
      status: approved
      id: p934e50445
  utter_appointment:
    - text: "There's a {cancel_fee} charge if you miss the appointment."
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: p4ed4f4fe7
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
    - text: "Please don't eat for eight hours beforehand, because this is a fasting appointment."
      slots: {fasting: true}
      of: {text: "You're booked in for {appt_day} at {appt_time}. Please don't eat for eight hours beforehand, because this is a fasting appointment.", slots: {fasting: true}}
      origin: parse
      status: approved
      id: p1a0981980
    - text: "You're booked in for {appt_day} at {appt_time}.[[fasting=true: Please don't eat for eight hours beforehand, because this is a fasting appointment.]]"
      of: {text: "You're booked in for {appt_day} at {appt_time}. Please don't eat for eight hours beforehand, because this is a fasting appointment.", slots: {fasting: true}}
      origin: parse
      status: approved
      id: p1684b348f
    - text: "You don't need to fast."
      slots: {fasting: false}
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: pff393417f
    - text: "The appointment is at {clinic}."
      follows: true
      origin: you
      status: approved
      id: p88dad9dbf
    - text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}."
      of: {text: "{doctor} will see you at {clinic} on {appt_day} at {appt_time}. You don't need to fast. There's a {cancel_fee} charge if you miss the appointment.", slots: {fasting: false}}
      origin: parse
      status: approved
      id: p23e7ab72d
  utter_confirm_transfer:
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
    - text: "Ready to send {amount}[[ from {from_account}]] to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: pcc7d9802e
    - text: "Ready to send {amount} from {from_account}[[ to {to_account}]]? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p320527b3a
    - text: "Ready to send {amount} from {from_account} to {to_account}?[[ The fee is {fee}, and the money should arrive by {arrival_day}.]] It'll repeat every month unless you cancel it."
      of: {text: "Ready to send {amount} from {from_account} to {to_account}? The fee is {fee}, and the money should arrive by {arrival_day}. It'll repeat every month unless you cancel it.", slots: {recurring: true}}
      origin: parse
      status: approved
      id: p1cd587b5b
    - text: "[[This is a one-off transfer of {amount} to {to_account}, so ]]it won't repeat. OK to send?"
      of: {text: "This is a one-off transfer of {amount} to {to_account}, so it won't repeat. OK to send?", slots: {recurring: false}}
      origin: parse
      status: rejected
      id: pc7a0b3e95
    - text: "This is a one-off transfer of {amount}[[ to {to_account}]], so it won't repeat. OK to send?"
      of: {text: "This is a one-off transfer of {amount} to {to_account}, so it won't repeat. OK to send?", slots: {recurring: false}}
      origin: parse
      status: approved
      id: p3e58ee439
    - text: "The money will come from {from_account}[[ and go to {to_account}]]."
      follows: true
      origin: you
      status: approved
      id: p6675d74ac
    - text: "There's a {fee} fee."
      follows: true
      origin: you
      status: approved
      id: p432a5545b
    - text: "This is a one-off transfer[[ of {amount}]] to {to_account}, so it won't repeat. OK to send?"
      of: {text: "This is a one-off transfer of {amount} to {to_account}, so it won't repeat. OK to send?", slots: {recurring: false}}
      origin: parse
      status: approved
      id: p064153c9d
    - text: "It will go to {to_account}."
      follows: true
      origin: you
      status: approved
      id: peba7cefa4
  utter_return_status:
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
    - text: "It covers the {item}."
      follows: true
      origin: you
      status: approved
      id: p70aa91055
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
    - text: "Any refund will go to your {pay_method}."
      follows: true
      origin: you
      status: approved
      id: p7ba272dfc
