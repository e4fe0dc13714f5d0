response: utter_unit
optional:
  town: [Whitby]
  price: [£23]
  size: [75]
  date: [9 May]
  floor: [4]
  deposit: [£60]
  closing: ["21:30"]
  heated: [true, false]
  insured: [true, false]
words:
  price: {£23: £23 a week}
  size: {75: 75 square feet}
  floor: {4: floor 4}
  deposit: {£60: deposit (of|is) £60}
  closing: {"21:30": "until 21:30"}
  heated: {true: "(?<!isn't )heated", false: isn't heated}
  insured: {true: with insurance, false: your own insurance}
