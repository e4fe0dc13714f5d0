nlg:
  utter_corso:
    examples:
      - "Ti consiglio il corso {titolo}."
      - "Il corso {titolo} dura {settimane} settimane e si tiene a {sede}."
      - "Il corso {titolo} è di livello {livello}. Inizia il {data}."
      - "Ti consiglio il corso {titolo}, che si tiene a {sede} e costa {prezzo} euro."
      - "Il corso {titolo} si tiene a {sede} dal {data}. Dura {settimane} settimane."
      - "Il corso {titolo} è di livello {livello}, dura {settimane} settimane e costa {prezzo} euro."
      - text: "Il corso {titolo} costa {prezzo} euro e rilascia un attestato."
        slots: {attestato: true}
      - text: "Il corso {titolo} dura {settimane} settimane, ma non rilascia un attestato."
        slots: {attestato: false}
      - text: "Ti consiglio il corso {titolo}. Inizia il {data} e alla fine ricevi un attestato."
        slots: {attestato: true}
      - text: "Il corso {titolo} è di livello {livello}. Non è previsto un attestato."
        slots: {attestato: false}
      - "Il corso {titolo} inizia il {data} a {sede}."
