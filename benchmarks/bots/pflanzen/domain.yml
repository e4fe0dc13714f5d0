version: "3.1"
responses:
  utter_pflanze:
    - text: "Die Sorte {sorte} wird {hoehe} cm hoch und kostet {preis} Euro."
