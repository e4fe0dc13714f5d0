nlg:
  utter_frame_quote:
    examples:
      - "Framing your piece comes to **{price}**."
      - "For a {size} picture in {moulding}, you're looking at {price}. We'd need about {lead_time} to make it."
      - text: "That'll be {price} with UV-protective glass, which keeps the colours from fading."
        slots: {uv_glass: true}
      - text: "I can do it in {moulding} with a {mount_colour} mount for {price}. That's with standard glass, so keep it out of direct sunlight."
        slots: {uv_glass: false}
      - "Your quote is {price}[[ for a {size} frame]]. Shall I put the order through?"
      - "Lovely choice! With the {mount_colour} mount, the total is {price}, and it will be ready in {lead_time} if you order today."
      - text: "A {size} frame in {moulding} with a {mount_colour} mount and UV-protective glass costs {price}. Please allow {lead_time}, as every frame is cut by hand."
        slots: {uv_glass: true}
  utter_frame_ready:
    examples:
      - "Good news, order {order_id} is ready! 🖼️"
      - "Hi {customer}, order {order_id} is waiting for you at our {branch} shop. We're open until {closing_time} today."
      - text: "Order {order_id} is finished and fully paid, so just pop in and pick it up."
        slots: {paid: true}
      - text: "You can collect order {order_id} from {branch}. There's still a balance to pay, so please bring a card."
        slots: {paid: false}
      - "We'll hold order {order_id} until {hold_date}. If you can't make it by then, just let us know."
      - "{customer}, your frame is done! Quote **{order_id}** at the counter, and please collect it by {hold_date}."
      - text: "Order {order_id} is ready in {branch}, where we close at {closing_time}, and there's nothing left to pay."
        slots: {paid: true}
  utter_hanging_visit:
    examples:
      - "Your picture hanging is booked for {visit_day}."
      - "{fitter} will be with you on {visit_day} at {visit_time} to hang {picture_count} pictures."
      - text: "We'll see you on {visit_day}. As your walls are brick, we'll need to drill, so expect a little noise."
        slots: {wall: brick}
      - text: "You're in the diary for {visit_day} at {visit_time}, and {fitter} will bring fixings for plasterboard."
        slots: {wall: plasterboard}
      - "We're coming to {address} on {visit_day}. ⚠️ Someone over 18 must be at home, or we can't start."
      - "All set for {visit_day}! Could you have the {picture_count} pictures unwrapped before {fitter} arrives?"
      - "Expect us at {address} on {visit_day}[[ at around {visit_time}]]. If anything changes, give us a ring."
  utter_restoration:
    examples:
      - "Our conservator has had a look at your {artwork}."
      - "Your {artwork} has {damage}, but we can repair it for {estimate}."
      - text: "{conservator} has examined your {artwork} and found {damage}. It needs urgent attention, so please don't hang it for now."
        slots: {urgent: true}
      - text: "There's no rush with your {artwork}. Whenever you're ready, the work will take about {duration}."
        slots: {urgent: false}
      - "Restoring your {artwork} should cost around **{estimate}** and take {duration}. Would you like us to go ahead?"
      - "If you accept the estimate of {estimate}, {conservator} will start on your {artwork}. We won't touch it until you say so."
      - text: "I'm afraid your {artwork} needs treating soon, because {damage} can spread quickly."
        slots: {urgent: true}
