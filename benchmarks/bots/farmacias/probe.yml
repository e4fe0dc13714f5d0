response: utter_farmacia
always: {nombre: Santa Inés}
facts: [Santa Inés]
optional:
  calle: [Olmo]
  barrio: [Triana]
  metros: [350]
  apertura: ["9:15"]
  cierre: ["21:45"]
  telefono: [954 000 111]
  guardia: [true, false]
  reparto: [true, false]
words:
  calle: {Olmo: calle Olmo}
  metros: {350: a 350 metros}
  apertura: {"9:15": "([Aa]bre a|desde) las 9:15"}
  cierre: {"21:45": "([Cc]ierra a|hasta) las 21:45"}
  guardia: {true: "(?<![Nn]o )[Ee]stá de guardia", false: "[Nn]o está de guardia"}
  reparto: {true: "[Rr]eparte a domicilio", false: "[Nn]o hace envíos a domicilio"}
