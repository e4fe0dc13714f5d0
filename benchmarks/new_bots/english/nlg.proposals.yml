# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_frame_ready:
    - text: "We're open until {closing_time} today."
      of: "Hi {customer}, order {order_id} is waiting for you at our {branch} shop. We're open until {closing_time} today."
      origin: parse
      status: approved
      id: p74fa9a0d5
    - text: "There's still a balance to pay, so please bring a card."
      slots: {paid: false}
      of: {text: "You can collect order {order_id} from {branch}. There's still a balance to pay, so please bring a card.", slots: {paid: false}}
      origin: parse
      status: approved
      id: pb7088fa89
    - text: "Hi {customer}, order {order_id} is waiting for you[[ at our {branch} shop]]. We're open until {closing_time} today."
      of: "Hi {customer}, order {order_id} is waiting for you at our {branch} shop. We're open until {closing_time} today."
      origin: parse
      status: approved
      id: p3eb5c3097
    - text: "[[Order {order_id} is ready in {branch}, where we close at {closing_time}, and ]]there's nothing left to pay."
      of: {text: "Order {order_id} is ready in {branch}, where we close at {closing_time}, and there's nothing left to pay.", slots: {paid: true}}
      origin: parse
      status: approved
      id: pd820f5494
    - text: "Quote **{order_id}** at the counter, and please collect it by {hold_date}."
      of: "{customer}, your frame is done! Quote **{order_id}** at the counter, and please collect it by {hold_date}."
      origin: parse
      status: approved
      id: p115366d2b
    - text: "{customer}, your frame is done! [[Quote **{order_id}** at the counter, and ]]please collect it by {hold_date}."
      of: "{customer}, your frame is done! Quote **{order_id}** at the counter, and please collect it by {hold_date}."
      origin: parse
      status: approved
      id: pc61a99687
    - text: "Order {order_id} is ready in {branch}[[, where we close at {closing_time}]], and there's nothing left to pay."
      of: {text: "Order {order_id} is ready in {branch}, where we close at {closing_time}, and there's nothing left to pay.", slots: {paid: true}}
      origin: parse
      status: approved
      id: p2bc9e21e4
    - text: "Your order is fully paid."
      slots: {paid: true}
      follows: true
      origin: you
      status: approved
      id: p065dc8ee6
  utter_frame_quote:
    - text: "That's with standard glass, so keep it out of direct sunlight."
      slots: {uv_glass: false}
      of: {text: "I can do it in {moulding} with a {mount_colour} mount for {price}. That's with standard glass, so keep it out of direct sunlight.", slots: {uv_glass: false}}
      origin: parse
      status: approved
      id: pf4a18d9c9
    - text: "For a[[ {size}]] picture in {moulding}, you're looking at {price}. We'd need about {lead_time} to make it."
      of: "For a {size} picture in {moulding}, you're looking at {price}. We'd need about {lead_time} to make it."
      origin: parse
      status: approved
      id: pdbe81f340
    - text: "We'd need about {lead_time} to make it."
      of: "For a {size} picture in {moulding}, you're looking at {price}. We'd need about {lead_time} to make it."
      origin: parse
      status: approved
      id: pbd93b5aad
    - text: "Lovely choice! With the {mount_colour} mount, the total is {price}[[, and it will be ready in {lead_time} if you order today]]."
      of: "Lovely choice! With the {mount_colour} mount, the total is {price}, and it will be ready in {lead_time} if you order today."
      origin: parse
      status: approved
      id: pa83c6f14c
    - text: "A {size} frame in {moulding} with a {mount_colour} mount[[uv_glass=true: and UV-protective glass]] costs {price}. Please allow {lead_time}, as every frame is cut by hand."
      of: {text: "A {size} frame in {moulding} with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand.", slots: {uv_glass: true}}
      origin: parse
      status: approved
      id: pf55a36c1d
    - text: "A {size} frame[[ in {moulding}]] with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand."
      of: {text: "A {size} frame in {moulding} with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand.", slots: {uv_glass: true}}
      origin: parse
      status: approved
      id: pf08f4bdc9
    - text: "A[[ {size}]] frame in {moulding} with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand."
      of: {text: "A {size} frame in {moulding} with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand.", slots: {uv_glass: true}}
      origin: parse
      status: approved
      id: p2263f9010
    - text: "I can do it in {moulding}[[ with a {mount_colour} mount]] for {price}. That's with standard glass, so keep it out of direct sunlight."
      of: {text: "I can do it in {moulding} with a {mount_colour} mount for {price}. That's with standard glass, so keep it out of direct sunlight.", slots: {uv_glass: false}}
      origin: parse
      status: approved
      id: pd8fc1e9ab
    - text: "I can do it[[ in {moulding}]] with a {mount_colour} mount for {price}. That's with standard glass, so keep it out of direct sunlight."
      of: {text: "I can do it in {moulding} with a {mount_colour} mount for {price}. That's with standard glass, so keep it out of direct sunlight.", slots: {uv_glass: false}}
      origin: parse
      status: approved
      id: pfa97ba5a4
    - text: "The price includes UV-protective glass."
      slots: {uv_glass: true}
      follows: true
      origin: you
      status: approved
      id: p0fea07e56
  utter_restoration:
    - text: "There's no rush with your {artwork}. [[urgent=false:Whenever you're ready, ]]the work will take about {duration}."
      of: {text: "There's no rush with your {artwork}. Whenever you're ready, the work will take about {duration}.", slots: {urgent: false}}
      origin: parse
      status: rejected
      id: p0fc3fbbb7
    - text: "Your {artwork} has {damage}[[, but we can repair it for {estimate}]]."
      of: "Your {artwork} has {damage}, but we can repair it for {estimate}."
      origin: parse
      status: approved
      id: p2e555771f
    - text: "It needs urgent attention, so please don't hang it for now."
      slots: {urgent: true}
      of: {text: "{conservator} has examined your {artwork} and found {damage}. It needs urgent attention, so please don't hang it for now.", slots: {urgent: true}}
      origin: parse
      status: approved
      id: p3ca6638eb
    - text: "{conservator} has examined your {artwork} and found {damage}."
      of: {text: "{conservator} has examined your {artwork} and found {damage}. It needs urgent attention, so please don't hang it for now.", slots: {urgent: true}}
      origin: parse
      status: approved
      id: pe03cbca18
    - text: "{conservator} has examined your {artwork}[[ and found {damage}]]. It needs urgent attention, so please don't hang it for now."
      of: {text: "{conservator} has examined your {artwork} and found {damage}. It needs urgent attention, so please don't hang it for now.", slots: {urgent: true}}
      origin: parse
      status: approved
      id: pb47ffbe9a
    - text: "Restoring your {artwork} should cost around **{estimate}**[[ and take {duration}]]. Would you like us to go ahead?"
      of: "Restoring your {artwork} should cost around **{estimate}** and take {duration}. Would you like us to go ahead?"
      origin: parse
      status: approved
      id: pe914691a7
    - text: "The restoration will take about {duration}."
      follows: true
      origin: you
      status: approved
      id: p94d39f5ea
    - text: "The repair isn't urgent."
      slots: {urgent: false}
      follows: true
      origin: you
      status: approved
      id: pa7a5af99c
    - text: "Whenever you're ready, the work will take about {duration}."
      slots: {urgent: false}
      of: {text: "There's no rush with your {artwork}. Whenever you're ready, the work will take about {duration}.", slots: {urgent: false}}
      origin: parse
      status: rejected
      id: p11d57f21a
  utter_hanging_visit:
    - text: "You're in the diary for {visit_day} at {visit_time}, and {fitter} will bring fixings[[wall=plasterboard: for plasterboard]]."
      of: {text: "You're in the diary for {visit_day} at {visit_time}, and {fitter} will bring fixings for plasterboard.", slots: {wall: plasterboard}}
      origin: parse
      status: approved
      id: p202ddda20
    - text: "You're in the diary for {visit_day}[[ at {visit_time}]], and {fitter} will bring fixings for plasterboard."
      of: {text: "You're in the diary for {visit_day} at {visit_time}, and {fitter} will bring fixings for plasterboard.", slots: {wall: plasterboard}}
      origin: parse
      status: approved
      id: pd813c4862
    - text: "We'll be hanging {picture_count} pictures."
      follows: true
      origin: you
      status: approved
      id: pb48f065c3
    - text: "Expect us[[ at {address}]] on {visit_day}[[ at around {visit_time}]]. If anything changes, give us a ring."
      of: "Expect us at {address} on {visit_day}[[ at around {visit_time}]]. If anything changes, give us a ring."
      origin: parse
      status: approved
      id: pe632f5f89
    - text: "As your walls are brick, we'll need to drill, so expect a little noise."
      slots: {wall: brick}
      of: {text: "We'll see you on {visit_day}. As your walls are brick, we'll need to drill, so expect a little noise.", slots: {wall: brick}}
      origin: parse
      status: approved
      id: p53c4b1be7
    - text: "As your walls are plasterboard, we'll bring special fixings."
      slots: {wall: plasterboard}
      follows: true
      origin: you
      status: approved
      id: pcd43759f1
    - text: "You're in the diary[[ for {visit_day}]] at {visit_time}, and {fitter} will bring fixings for plasterboard."
      of: {text: "You're in the diary for {visit_day} at {visit_time}, and {fitter} will bring fixings for plasterboard.", slots: {wall: plasterboard}}
      origin: parse
      status: approved
      id: pb9937aab0
    - text: "{fitter} will be with you on {visit_day}[[ at {visit_time}]] to hang {picture_count} pictures."
      of: "{fitter} will be with you on {visit_day} at {visit_time} to hang {picture_count} pictures."
      origin: parse
      status: approved
      id: p6c8642e5d
    - text: "{fitter} will be with you[[ on {visit_day}]] at {visit_time} to hang {picture_count} pictures."
      of: "{fitter} will be with you on {visit_day} at {visit_time} to hang {picture_count} pictures."
      origin: parse
      status: approved
      id: p53a8c3aa1
