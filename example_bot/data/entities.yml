version: "3.1"

# The lookup tables find the entities, and the synonyms give each the spelling of the restaurant table.
nlu:
  - lookup: cuisine
    examples: |
      - pizza
      - pizzas
      - pizzeria
      - sushi
      - thai
      - indian
      - greek
      - mexican
      - italian
      - french
      - chinese

  - synonym: pizza
    examples: |
      - pizzas
      - pizzeria

  - synonym: Thai
    examples: |
      - thai

  - synonym: Indian
    examples: |
      - indian

  - synonym: Greek
    examples: |
      - greek

  - synonym: Mexican
    examples: |
      - mexican

  - synonym: Italian
    examples: |
      - italian

  - synonym: French
    examples: |
      - french

  - synonym: Chinese
    examples: |
      - chinese

  - lookup: area
    examples: |
      - city centre
      - centre
      - center
      - downtown
      - old town
      - docklands
      - docks
      - harbour
      - harbor

  - synonym: city centre
    examples: |
      - centre
      - center
      - downtown

  - synonym: docklands
    examples: |
      - docks
      - harbour
      - harbor

  - lookup: price
    examples: |
      - low
      - cheap
      - inexpensive
      - budget
      - middle
      - moderate
      - moderately
      - mid-range
      - top
      - expensive
      - fancy
      - upmarket

  - synonym: low
    examples: |
      - cheap
      - inexpensive
      - budget

  - synonym: middle
    examples: |
      - moderate
      - moderately
      - mid-range

  - synonym: top
    examples: |
      - expensive
      - fancy
      - upmarket
