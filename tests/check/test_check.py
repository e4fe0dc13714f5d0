"""`check` finds each planted fault, and is quiet about bots that are right."""

import textwrap

import pytest

from harness import EXAMPLE_BOT, check, copy_bot, rasa_nlg, write_bot

CUSTOM = {"type": "any", "mappings": [{"type": "custom"}]}
SLOTS = {"city": {"type": "text", "mappings": [{"type": "from_entity", "entity": "city"}]}, "total": CUSTOM}
NLU = [
    {"intent": "ask", "examples": "- how much"},
    {"intent": "go", "examples": "- to [Rome](city)"},
    {"intent": "book", "examples": "- book\n- book [Rome](city)"},
]


def action(body, name="action_it", base="Action", method="run"):
    head = f'class It_{name}({base}):\n    def name(self):\n        return "{name}"\n'
    return f"{head}    def {method}(self, dispatcher, tracker, domain):\n{textwrap.indent(body, ' ' * 8)}\n"


@pytest.fixture
def found(tmp_path):
    """The findings, as text, for a bot with the one response utter_it and one story or rule."""

    def found(text, steps="", source=None, nlg=None, kind="stories", **domain):
        written = (
            [{"action" if "_" in s else "intent": s} for s in steps.split()]
            if isinstance(steps, str)
            else steps
        )
        files = {
            "domain.yml": {
                "responses": {"utter_it": [{"text": text}]},
                "slots": SLOTS,
                "actions": ["action_it"] * (source is not None),
                **domain,
            },
            "data/data.yml": {"nlu": NLU, kind: [{"steps": written}]},
            "actions/actions.py": source or "",
            "nlg.yml": nlg or "",
        }
        findings = check(write_bot(tmp_path, files)).findings
        return "\n".join(str(each).replace(f"{tmp_path}/", "") for each in findings)

    return found


def entry(*examples, **fields):
    return {"nlg": {"utter_it": {"examples": list(examples), **fields}}}


def test_a_placeholder_that_nothing_supplies(found):
    assert found("To {citty}.", "go utter_it").startswith(
        "domain.yml:3: error: nothing supplies {citty} in utter_it. Did you mean 'city'?"
    )
    assert "warning: found nothing that supplies {ctiy}" in found("To {ctiy}.", "ask action_it", source="")
    assert "bare name" in found("It is {total:.2f}.", "go utter_it")
    assert "error: nothing supplies {fee}" in found("{city} is {fee}.", "go utter_it", source="")
    assert "warning: nothing supplies {fee}" in found("It is {fee}.", "go")
    assert found('Send {"a": 1}.', "go utter_it") == ""


def test_a_call_that_forgets_an_argument(found):
    source = action(
        'dispatcher.utter_message(response="utter_it", fee=1)\ndispatcher.utter_message(response="utter_it")'
    )
    assert found("It is {fee}.", source=source).startswith("actions/actions.py:6: error: this call does not")


def test_names_in_nlg_yml_that_nothing_supplies(found):
    assert "nlg.yml:2: error: 'totl' is no slot" in found(
        "Hi.", nlg={"slots": {"totl": {"format": "number"}}}
    )
    assert "put quotes around it: 'Rome'" in found(
        "Hi.", nlg=entry({"text": "Ciao.", "when": "city == Rome"})
    )


def test_a_call_of_a_response_that_does_not_exist(found):
    source = action('dispatcher.utter_message(response="utter_its")')
    assert "warning: there is no response utter_its" in found("Hi.", source=source)


@pytest.mark.parametrize(
    "source",
    [
        action('dispatcher.utter_message(template="utter_it", fee=1)'),
        action('dispatcher.utter_message(response="utter_it", **tracker.slots)'),
        action('dispatcher.utter_message(response="utter_it", text="Something else.")'),
        action('dispatcher.utter_message(**{"response": "utter_it", "fee": 1})'),
        action('dispatcher.utter_message(response=f"utter_{tracker.kind}", fee=1)'),
        action('dispatcher.utter_message(response="utter_{}".format(tracker.kind), fee=1)'),
        action('dispatcher.utter_template("utter_it", tracker, fee=1)'),
        action('dispatcher.messages.append({"response": "utter_it", "fee": 1})'),
        action("say = dispatcher.utter_message\nsay(response=tracker.name, fee=1)"),
        action("library.answer(dispatcher, tracker)"),
        action("dispatcher.utter_message(response=NAMES[tracker.kind], fee=1)"),
        'IT = "utter_it"\n' + action("dispatcher.utter_message(response=IT, fee=1)"),
        "def say(to, name, **values):\n    to.utter_message(response=name, **values)\n"
        + action('say(dispatcher, "utter_it", fee=1)'),
        'def unused(d):\n    d.utter_message(response="utter_it", fee=1)\n' + action("return []"),
        action(
            'dispatcher.utter_message(response="utter_it", fee=1)',
            base="FormValidationAction",
            method="validate_city",
        ),
        "class Base(Action):\n    def name(self):\n        return self.NAME\n"
        "    def run(self, dispatcher, tracker, domain):\n"
        "        dispatcher.utter_message(response=self.RESPONSE, **self.values())\n"
        'class It(Base):\n    NAME = "action_it"\n    RESPONSE = "utter_it"\n',
        "raise SystemExit('never run')",
    ],
)
def test_no_style_of_passing_an_argument_is_a_fault(found, source):
    assert found("It is {fee}.", "ask action_it", source) == ""


def test_a_file_that_cannot_be_parsed_is_only_a_warning(found):
    assert found("It is {fee}.", "ask action_it", "def (").startswith("actions/actions.py:1: warning: ")


def test_a_path_with_a_required_slot_unset(found):
    assert "data.yml:13: error: this path reaches utter_it with 'city' unset" in found(
        "To {city}.", "ask utter_it"
    )
    assert "warning: this path can reach" in found("To {city}.", "book utter_it")
    assert "warning: this path can reach" in found("To {city}.", "ask utter_it", kind="rules")
    assert "error" in found("To {city}.", "go action_it utter_it", action('return [SlotSet("city", None)]'))
    assert "error" in found("To {city}.", "go action_it utter_it", action("return [AllSlotsReset()]"))
    assert "error" in found("To {city}.", "ask action_it utter_it", action('return [SlotSet("total", 1)]'))


def test_paths_that_are_safe(found):
    assert found("To {city}.", "go utter_it") == ""
    assert found("Hello {city}!", "ask utter_it") == ""
    assert found("To {city}.", "ask utter_it", nlg=entry(otherwise="Where to?")) == ""
    assert found("To {city}.", [{"checkpoint": "x"}, {"intent": "ask"}, {"action": "utter_it"}]) == ""
    assert found("To {city}.", "ask a_form utter_it", forms={"a_form": {"required_slots": ["city"]}}) == ""
    assert found("To {city}.", "ask utter_it", slots={"city": {**CUSTOM, "initial_value": "Rome"}}) == ""
    start = action('return [SlotSet("city", "Rome")]', "action_session_start")
    assert found("To {city}.", "ask utter_it", start, actions=["action_session_start"]) == ""


@pytest.mark.parametrize(
    "source",
    [
        "",
        action('return [SlotSet(key="city", value=1)]'),
        action("return [SlotSet(slot, value) for slot, value in tracker.row.items()]"),
        action('events = []\nevents.append(SlotSet("city", 1))\nreturn events'),
        action('events = []\nevents += [SlotSet("city", 1)]\nreturn events'),
        action("events = []\nlibrary.add_to(events)\nreturn events"),
        action("return await library.events()"),
        action("return super().run(dispatcher, tracker, domain)"),
        action("return self.inherited()"),
        action('return [{"event": "slot", "name": "city", "value": 1}]'),
        action('return [FollowupAction("action_other")]'),
        action("return []", base="library.Base"),
        action("return []").replace("    def run", "    @sets_city\n    def run"),
        "from rasa_sdk.events import SlotSet as Set\n" + action('return [Set("city", 1)]'),
        'class Slots:\n    CITY = "city"\n' + action("return [SlotSet(Slots.CITY, 1)]"),
        'def remember(x):\n    return [SlotSet("city", x)]\n' + action("return [] + remember(1)"),
        "def keep(events):\n    return events\n" + action('return keep([SlotSet("city", 1)])'),
    ],
)
def test_after_an_action_that_may_set_it_a_slot_is_not_unset(found, source):
    assert found("To {city}.", "ask action_it utter_it", source) == ""


def test_a_slot_is_not_visible_to_the_action_that_sets_it(found):
    says = 'dispatcher.utter_message(response="utter_it")'
    findings = found("It is {total}.", "ask action_it", action(f'{says}\nreturn [SlotSet("total", 1)]'))
    assert findings.startswith("actions/actions.py:5: error: ")
    assert "not visible yet" in findings
    assert (
        found("It is {total}.", "ask action_it", action(f'if tracker.get_slot("total"):\n    {says}')) == ""
    )


def test_a_form_that_asks_before_it_knows(found):
    responses = {"utter_ask_total": [{"text": "How much for {city}?"}]}
    forms = {"a_form": {"required_slots": ["total", "city"]}}
    assert "before it has 'city'" in found("", "ask a_form", responses=responses, forms=forms)


def test_an_optional_slot_that_is_never_reset(found):
    assert "warning: 'city' is optional in utter_it but is never reset" in found(
        "Done.", nlg=entry("Done in {city}.")
    )
    resets = action('return [SlotSet(slot, None) for slot in ("city", "total")]')
    assert found("Done.", source=resets, nlg=entry("Done in {city}.")) == ""
    assert found("Done.", source="", nlg=entry("Done in {city}.")) == ""


def test_a_slot_or_value_that_no_example_says(found):
    assert "error: no example of utter_it says 'total'" in found(
        "To {city}.", nlg=entry(act="go(city, total)")
    )
    nlg = entry({"text": "To {city}, paid.", "slots": {"total": True}})
    assert "warning: no example of utter_it says total = false" in found("To {city}.", nlg=nlg)
    slots = {"city": {**SLOTS["city"], "values": ["Rome", "dontcare"]}}
    assert "says city = dontcare" in found("To {city}.", nlg=entry("Off to {city}."), slots=slots)


def test_an_example_whose_numbers_or_links_differ(found):
    assert "nlg.yml:4: warning: this example states 8" in found("It is 9 euros.", nlg=entry("Pay 8 euros."))
    assert "warning: this example states https://b.example" in found(
        "See https://a.example", nlg=entry("Try https://b.example")
    )
    assert "warning: this example lacks what the domain's utter_it states: 9" in found(
        "It is 9 euros.", nlg=entry("It is cheap.")
    )
    assert found("It is 9 euros.", nlg=entry("Pay 9 euros.")) == ""


def test_a_combination_that_leaves_a_slot_unsaid_fails_only_under_must_say(found):
    findings = found("Done.", nlg=entry("From {city} {total} follows."))
    assert (
        "warning: utter_it leaves a slot unsaid in 2 of 4 combinations" in findings
        and "error" not in findings
    )
    strict = {
        "nlg": {"utter_it": {"examples": ["From {city} {total} follows."], "must_say": ["total", "citty"]}}
    }
    findings = found("Done.", nlg=strict)
    assert "error: utter_it cannot say 'total', which is under must_say, in 1 of 4" in findings
    assert (
        "error: must_say names 'citty', which no example of utter_it says. Did you mean 'city'?" in findings
    )


def test_the_example_bot_passes_and_fails_once_it_is_broken(tmp_path):
    bot = copy_bot(EXAMPLE_BOT, tmp_path / "bot")
    assert ": error: " not in rasa_nlg("check", bot).stdout
    domain = bot / "domain.yml"
    domain.write_text(domain.read_text().replace("{address}", "{adress}"))
    done = rasa_nlg("check", bot, check=False)
    assert done.returncode == 1
    assert "Did you mean 'address'?" in done.stdout


def test_a_warning_fails_only_a_strict_run(tmp_path):
    files = {
        "domain.yml": {"responses": {"utter_it": [{"text": "It is 9."}]}},
        "nlg.yml": entry("It is low."),
    }
    bot = write_bot(tmp_path, files)
    assert [rasa_nlg("check", bot, *flags, check=False).returncode for flags in ([], ["--strict"])] == [0, 1]


def test_a_files_own_helper_hides_its_namesake_in_another_file(found, tmp_path):
    write_bot(tmp_path, {"actions/other.py": 'def finish():\n    return [SlotSet("total", 1)]\n'})
    source = action("return finish()")
    assert found("It is {total}.", "ask action_it utter_it", source) == ""
    own = "def finish():\n    return []\n"
    assert "with 'total' unset" in found("It is {total}.", "ask action_it utter_it", own + source)
