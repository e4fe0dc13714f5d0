version: "2.0"

stories:
  - story: borrow a book
    steps:
      - intent: greet
        entities:
          - name: Ada
      - action: utter_greet
      - intent: borrow
      - action: loan_form
      - active_loop: loan_form
      - slot_was_set:
          - title: Middlemarch
          - days: 14
      - active_loop: null
      - action: utter_lent
