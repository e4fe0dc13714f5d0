response: utter_flight
facts: ["Shall I book it?"]
optional:
  origin: [Tartu]
  destination: [Porto]
  date: [9 May]
  airline: [Gannet Air]
  price: [€140]
  departure: ["07:15"]
  arrival: ["11:40"]
  direct: [true, false]
words:
  origin: {Tartu: from Tartu}
  destination: {Porto: to Porto}
  departure: {"07:15": "leaves at 07:15"}
  arrival: {"11:40": "lands at 11:40"}
  direct: {true: a direct, false: not direct}
