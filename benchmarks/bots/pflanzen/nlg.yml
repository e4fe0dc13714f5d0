nlg:
  utter_pflanze:
    examples:
      - "Ich empfehle Ihnen die Sorte {sorte}."
      - "Die Sorte {sorte} blüht ab {monat} und wächst am besten im {standort}."
      - "Die Sorte {sorte} stammt aus {herkunft}. Sie wird bis zu {hoehe} cm hoch."
      - "Für {preis} Euro bekommen Sie die Sorte {sorte} im Topf."
      - "Ich empfehle Ihnen die Sorte {sorte}. Sie blüht ab {monat}, und Sie müssen sie nur alle {tage} Tage gießen."
      - "Im {standort} fühlt sich die Sorte {sorte} besonders wohl. Gießen Sie sie alle {tage} Tage."
      - "Die Sorte {sorte} kommt aus {herkunft}, blüht ab {monat} und kostet {preis} Euro."
      - text: "Die Sorte {sorte} ist winterhart und wird {hoehe} cm hoch."
        slots: {winterhart: true}
      - text: "Die Sorte {sorte} wächst im {standort}, verträgt aber keinen Frost."
        slots: {winterhart: false}
      - text: "Die Sorte {sorte} kostet {preis} Euro. Vorsicht, sie ist giftig für Haustiere!"
        slots: {giftig: true}
      - text: "Die Sorte {sorte} stammt aus {herkunft} und ist für Haustiere unbedenklich."
        slots: {giftig: false}
