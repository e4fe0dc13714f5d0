"""A bot with one of each awkward thing, and the checks that both pages must pass."""

import re

from axe_playwright_python.sync_playwright import Axe

from harness import write_bot

MARKUP = '</script><img src=x onerror="document.title=1">{{ 7 * 7 }}'
SECRET = "quillfeather"
ENVIRONMENT = {"STAFF_CODE": SECRET}
NAME, TOWN = "محمد", "القاهرة"
LOOKS = [(1280, "light"), (1280, "dark"), (360, "light")]
DOMAIN = f"""
slots:
  guest: {{type: categorical, values: [{NAME}]}}
  town: {{type: categorical, values: [{TOWN}]}}
  shop: {{type: categorical, values: [Zizzi Pizzeria Napoletana]}}
  odd: {{type: categorical, values: ['{MARKUP}']}}
  size: {{type: categorical, values: [small, medium, large]}}
  code:
    type: categorical
    values:
      - ${{STAFF_CODE}}
responses:
  utter_guest: [{{text: "{{guest}}, {{town}} is ready for you."}}]
  utter_arabic: [{{text: "{{shop}} مفتوح اليوم"}}]
  utter_markup: [{{text: "<blink>{{odd}}"}}, {{text: Short., channel: sms}}]
  utter_found: [{{text: "We have found you {{count}} places."}}]
  utter_size: [{{text: "Your order is in."}}]
  utter_gold: [{{text: Gold., condition: [{{type: slot, name: tier, value: gold}}]}}]
  utter_pay:
    - buttons: [{{title: "Pay {{shop}} later", payload: /postpone}}]
      image: https://example.org/till.png
    - custom: {{blocks: [{{type: datepicker}}]}}
  utter_staff:
    - text: Use ${{STAFF_CODE}} or {{code}}.
      buttons:
        - title: Copy ${{STAFF_CODE}}
          payload: /copy
    - text: Staff have {{code}}.
      condition:
        - type: slot
          name: code
          value: ${{STAFF_CODE}}
    - text: Hidden.
      channel: ${{STAFF_CODE}}
"""
SETTINGS = """
nlg:
  utter_size:
    examples:
      - {text: "A little one is on its way.", slots: {size: small}}
      - {text: "A big one is on its way.", slots: {size: large}}
"""
PROPOSALS = """
proposals:
  utter_size:
    - {text: "We have your order.", origin: llm, status: waiting}
    - {text: "It takes 20 minutes.", origin: llm, status: approved}
"""
_LEFT_EDGES = """(node, words) => words.map((word) => {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(word));
  const at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""


def awkward_bot(folder):
    return write_bot(folder, {"domain.yml": DOMAIN, "nlg.yml": SETTINGS, "nlg.proposals.yml": PROPOSALS})


def left_to_right(locator, *words):
    """The words in the order in which they are drawn."""
    return [word for _, word in sorted(zip(locator.evaluate(_LEFT_EDGES, words), words, strict=True))]


def faults(page, width, scheme):
    """Axe's serious findings, sideways scrolling, and words that a writer would not know."""
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.add_style_tag(content="* { content-visibility: visible !important; }")  # or part goes unchecked
    violations = (
        Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    )
    found = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
    found += ["scrolls sideways"] * (page.evaluate("document.documentElement.scrollWidth") > width)
    return found + re.findall(r"\b(?:act|lattice|composed|fixed)\b", page.inner_text("body"))
