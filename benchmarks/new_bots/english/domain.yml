version: "3.1"
slots:
  price:
    type: text
    mappings: []
  size:
    type: text
    mappings: []
  moulding:
    type: text
    mappings: []
  mount_colour:
    type: text
    mappings: []
  lead_time:
    type: text
    mappings: []
  uv_glass:
    type: bool
    mappings: []
  order_id:
    type: text
    mappings: []
  customer:
    type: text
    mappings: []
  branch:
    type: text
    mappings: []
  closing_time:
    type: text
    mappings: []
  hold_date:
    type: text
    mappings: []
  paid:
    type: bool
    mappings: []
  visit_day:
    type: text
    mappings: []
  fitter:
    type: text
    mappings: []
  visit_time:
    type: text
    mappings: []
  picture_count:
    type: text
    mappings: []
  address:
    type: text
    mappings: []
  wall:
    type: categorical
    values: [brick, plasterboard]
    mappings: []
  artwork:
    type: text
    mappings: []
  damage:
    type: text
    mappings: []
  estimate:
    type: text
    mappings: []
  conservator:
    type: text
    mappings: []
  duration:
    type: text
    mappings: []
  urgent:
    type: bool
    mappings: []
responses:
  utter_frame_quote:
    - text: "Your frame costs {price}."
  utter_frame_ready:
    - text: "Order {order_id} is ready."
  utter_hanging_visit:
    - text: "Your visit is booked for {visit_day}."
  utter_restoration:
    - text: "We have assessed your {artwork}."
