# Drafted wording. Only what has `status: approved` is said; `rasa-nlg approve` steps through the rest.
# Edit freely. Reject rather than delete, and keep the `id`: that is how a draft is kept from coming back.
proposals:
  utter_ticket:
    - text: "Wenn Sie bis {frist} nichts hören, melden Sie sich bitte noch einmal."
      of: "Ich habe das Ticket {ticket} zum Thema {thema} angelegt. Wenn Sie bis {frist} nichts hören, melden Sie sich bitte noch einmal."
      origin: parse
      status: approved
      id: peaf5b6156
    - text: "Ticket {ticket} wurde als nicht dringend eingestuft[[ – Sie hören bis {frist} von uns]]."
      of: {text: "Ticket {ticket} wurde als nicht dringend eingestuft – Sie hören bis {frist} von uns.", slots: {dringend: false}}
      origin: parse
      status: approved
      id: pe292e2178
    - text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität[[: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen]]."
      of: {text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen.", slots: {dringend: true}}
      origin: parse
      status: approved
      id: p40a8c6ac7
    - text: "Ihr Ticket {ticket}[[ zum Thema {thema}]] hat hohe Priorität: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen."
      of: {text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen.", slots: {dringend: true}}
      origin: parse
      status: approved
      id: p91504bd7d
    - text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich bis {frist}[[ unter {rufnummer}]] bei Ihnen."
      of: {text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen.", slots: {dringend: true}}
      origin: parse
      status: approved
      id: p81f538e54
    - text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich[[ bis {frist}]] unter {rufnummer} bei Ihnen."
      of: {text: "Ihr Ticket {ticket} zum Thema {thema} hat hohe Priorität: {bearbeiter} meldet sich bis {frist} unter {rufnummer} bei Ihnen.", slots: {dringend: true}}
      origin: parse
      status: approved
      id: p5fb904824
    - text: "Bei Rückfragen rufen wir Sie unter {rufnummer} an."
      follows: true
      origin: you
      status: approved
      id: pe34fd79c0
    - text: "Sobald es Neuigkeiten[[ zu Ticket {ticket}]] gibt, ruft {bearbeiter} Sie unter {rufnummer} an."
      of: "Sobald es Neuigkeiten zu Ticket {ticket} gibt, ruft {bearbeiter} Sie unter {rufnummer} an."
      origin: parse
      status: approved
      id: pa8fb356b2
    - text: "Das Ticket hat normale Priorität."
      slots: {dringend: false}
      follows: true
      origin: you
      status: approved
      id: p892754b91
    - text: "Sobald es Neuigkeiten zu Ticket {ticket} gibt, ruft {bearbeiter} Sie[[ unter {rufnummer}]] an."
      of: "Sobald es Neuigkeiten zu Ticket {ticket} gibt, ruft {bearbeiter} Sie unter {rufnummer} an."
      origin: parse
      status: rejected
      id: p800e0f375
    - text: "Ich habe das Ticket {ticket}[[ zum Thema {thema}]] angelegt. Wenn Sie bis {frist} nichts hören, melden Sie sich bitte noch einmal."
      of: "Ich habe das Ticket {ticket} zum Thema {thema} angelegt. Wenn Sie bis {frist} nichts hören, melden Sie sich bitte noch einmal."
      origin: parse
      status: approved
      id: p19c723855
  utter_stromrechnung:
    - text: "Die Rechnung für {monat} wird[[ am {faellig}]] automatisch abgebucht – Sie müssen nichts tun."
      of: {text: "Die Rechnung für {monat} wird am {faellig} automatisch abgebucht – Sie müssen nichts tun.", slots: {lastschrift: true}}
      origin: parse
      status: approved
      id: p8e8cb0f53
    - text: "Die Rechnung für {monat} wird am {faellig} automatisch abgebucht[[lastschrift=true: – Sie müssen nichts tun]]."
      of: {text: "Die Rechnung für {monat} wird am {faellig} automatisch abgebucht – Sie müssen nichts tun.", slots: {lastschrift: true}}
      origin: parse
      status: rejected
      id: p9af222bdc
    - text: "Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu."
      slots: {lastschrift: false}
      of: {text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu.", slots: {lastschrift: false}}
      origin: parse
      status: approved
      id: p055182fbd
    - text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag bis zum {faellig}[[, sonst kommen {mahngebuehr} Mahngebühr hinzu]]."
      of: {text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu.", slots: {lastschrift: false}}
      origin: parse
      status: approved
      id: pfa5e6a439
    - text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag[[ bis zum {faellig}]], sonst kommen {mahngebuehr} Mahngebühr hinzu."
      of: {text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu.", slots: {lastschrift: false}}
      origin: parse
      status: approved
      id: p032f8737b
    - text: "Bitte überweisen Sie {betrag} für {monat}[[lastschrift=false:, da uns kein Lastschriftmandat vorliegt]]."
      of: {text: "Bitte überweisen Sie {betrag} für {monat}, da uns kein Lastschriftmandat vorliegt.", slots: {lastschrift: false}}
      origin: parse
      status: rejected
      id: pcdbfecdd4
    - text: "Ihre Rechnung für {monat} beträgt **{betrag}**[[ und ist am {faellig} fällig]]."
      of: "Ihre Rechnung für {monat} beträgt **{betrag}** und ist am {faellig} fällig."
      origin: parse
      status: approved
      id: p9e86a29ee
    - text: "Bei verspäteter Zahlung berechnen wir {mahngebuehr}."
      of: "Ihre Stromrechnung für {monat} ist da. Bei verspäteter Zahlung berechnen wir {mahngebuehr}."
      origin: parse
      status: approved
      id: p9377560d6
    - text: "Ihre Rechnung für {monat}[[ beträgt **{betrag}** und]] ist am {faellig} fällig."
      of: "Ihre Rechnung für {monat} beträgt **{betrag}** und ist am {faellig} fällig."
      origin: parse
      status: approved
      id: p47d466acd
    - text: "Die Rechnung[[ für {monat}]] wird am {faellig} automatisch abgebucht – Sie müssen nichts tun."
      of: {text: "Die Rechnung für {monat} wird am {faellig} automatisch abgebucht – Sie müssen nichts tun.", slots: {lastschrift: true}}
      origin: parse
      status: approved
      id: p166622cbd
    - text: "Den Betrag von {betrag} buchen wir per Lastschrift ab."
      slots: {lastschrift: true}
      of: {text: "Ihr Verbrauch im {monat} lag bei {verbrauch}. Den Betrag von {betrag} buchen wir per Lastschrift ab.", slots: {lastschrift: true}}
      origin: parse
      status: approved
      id: p5f412fc2b
    - text: "Für {monat} berechnen wir Ihnen {betrag}[[ für {verbrauch}]]. Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu."
      of: {text: "Für {monat} berechnen wir Ihnen {betrag} für {verbrauch}. Bitte überweisen Sie den Betrag bis zum {faellig}, sonst kommen {mahngebuehr} Mahngebühr hinzu.", slots: {lastschrift: false}}
      origin: parse
      status: approved
      id: p8d1e52c0d
