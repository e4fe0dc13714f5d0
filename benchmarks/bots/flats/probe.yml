response: utter_listing
always: {building: Orchard Court, currency: €}
facts: [Orchard Court]
optional:
  style: [airy]
  district: [Eastgate]
  bedrooms: [3]
  rent: [1450]
  date: [9 May]
  balcony: [true, false]
  pets: [true, false]
words:
  balcony: {true: a balcony, false: no balcony}
  pets: {true: allows pets, false: not allow pets}
  rent: {1450: €1450 a month}
  bedrooms: {3: 3 bedrooms}
