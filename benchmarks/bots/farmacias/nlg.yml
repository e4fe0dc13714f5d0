nlg:
  utter_farmacia:
    examples:
      - "Puedes ir a la farmacia {nombre}."
      - "La farmacia {nombre} queda a {metros} metros de aquí y cierra a las {cierre}."
      - "En {barrio} tienes la farmacia {nombre}. Abre a las {apertura}."
      - "La farmacia {nombre} atiende desde las {apertura} hasta las {cierre}."
      - "Te recomiendo la farmacia {nombre}, que está en {barrio}. Su teléfono es el {telefono}."
      - "Puedes llamar a la farmacia {nombre} al {telefono}. Se encuentra en la calle {calle}."
      - "La más cercana es la farmacia {nombre}, a {metros} metros."
      - text: "La farmacia {nombre} está de guardia esta noche. Está en la calle {calle}."
        slots: {guardia: true}
      - text: "La farmacia {nombre} cierra a las {cierre}, pero hoy no está de guardia."
        slots: {guardia: false}
      - text: "La farmacia {nombre} está en {barrio} y reparte a domicilio."
        slots: {reparto: true}
      - text: "La farmacia {nombre} no hace envíos a domicilio."
        slots: {reparto: false}
