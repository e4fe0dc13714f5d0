nlg:
  utter_hut:
    examples:
      - "{hut} faces {view}."
      - "{hut} has {beds} beds and faces {view}."
      - text: "{hut} has {beds} beds and is heated."
        slots: {warm: true}
      - text: "{hut} is not heated."
        slots: {warm: false}
