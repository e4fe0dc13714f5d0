version: "2.0"

nlu:
  - intent: faq/wifi
    examples: |
      - is there wifi
      - can I get online

responses:
  utter_faq/wifi:
    - text: |
        Wi-Fi is free.

        Ask at the desk for the password.
