"""`check` follows Rasa Pro's flows: it finds each planted fault, and is quiet about flows that are right."""

import random
import textwrap

import pytest
import yaml

from harness import check, write_bot
from rasa_neural_nlg.acts import ANY
from rasa_neural_nlg.bot.predicates import predicate_holds
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.bot.stories import read_training_data
from rasa_neural_nlg.check.actions import read_actions
from rasa_neural_nlg.check.flow_walk import FlowWalk
from rasa_neural_nlg.check.flows import flow_replies
from rasa_neural_nlg.check.project import Project
from rasa_neural_nlg.errors import UserError

SLOTS = {
    "city": {"type": "text"},
    "note": {"type": "text"},
    "ok": {"type": "bool"},
    "count": {"type": "float"},
    "size": {"type": "categorical", "values": ["small", "large"]},
}
TEXTS = {f"utter_ask_{slot}": "Which?" for slot in SLOTS} | {"utter_city": "To {city}.", "utter_hi": "Hi."}
SAY = "{action: utter_city}"
CITY = "[{collect: city, next: END}]"
LOGIN = """
class Login(Action):
    def name(self):
        return "action_login"
    def run(self, dispatcher, tracker, domain):
        return [SlotSet("city", look_up()), SlotSet("ok", True)]
"""


def write(folder, flows, texts=(), slots=(), source="", nlg=""):
    """`flows` has each flow's steps, or all its fields, on a line. The first flow is on line 2."""
    lines = [
        f"  {name}: {text if text[0] == '{' else f'{{steps: {text}}}'}\n" for name, text in flows.items()
    ]
    responses = {name: [{"text": text}] for name, text in (TEXTS | dict(texts)).items() if text}
    domain = {
        "responses": responses,
        "slots": SLOTS | dict(slots),
        "actions": ["action_login"] * bool(source),
    }
    files = {"data/flows.yml": "flows:\n" + "".join(lines), "actions.py": source, "nlg.yml": nlg}
    return write_bot(folder, {"domain.yml": domain, **files})


def project_in(folder):
    bot = load_bot(folder)
    return Project(bot, read_training_data(folder, bot.domain), read_actions(folder))


@pytest.fixture
def found(tmp_path):
    def found(main, texts=(), slots=(), source="", nlg="", **others):
        findings = check(write(tmp_path, {"main": main, **others}, texts, slots, source, nlg)).findings
        return "\n".join(str(each).replace(f"{tmp_path}/", "") for each in findings)

    return found


def branch(condition, then, otherwise="END"):
    return f"{{noop: true, next: [{{if: '{condition}', then: {then}}}, {{else: {otherwise}}}]}}"


def ending(step):
    return f"[{step[:-1]}, next: END}}]"


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("{action: utter_cty}", "error: there is no response utter_cty. Did you mean 'utter_city'?"),
        ("{action: uter_hi}", "error: there is no action or response uter_hi. Did you mean 'utter_hi'?"),
        ("{collect: city, utter: utter_where}", "error: there is no response utter_where to ask for 'city'"),
        (
            "{collect: ok, rejections: [{if: 'true', utter: utter_no}]}",
            "error: there is no response utter_no",
        ),
        ("{collect: citty}", "error: there is no slot 'citty'. Did you mean 'city'?"),
        ("{set_slots: [citty: Rome]}", "error: there is no slot 'citty'"),
        (branch("slots.citty", "END"), "error: there is no slot 'citty'"),
        (branch("slots.count >", "END"), "warning: cannot read this condition"),
        ("{link: other}", "error: there is no flow other"),
        ("{call: mains}", "warning: there is no flow mains. Did you mean 'main'?"),
        (f"{SAY}, {{collect: city, ask_before_filling: true}}", "error: this flow reaches utter_city"),
        (f"{SAY}, {{collect: city}}", "warning: this flow can reach utter_city with 'city' unset"),
        (f"{{collect: city}}, {{set_slots: [city: null]}}, {SAY}", "error: this flow reaches utter_city"),
        ("{collect: city, utter: utter_city}", "error: this flow reaches utter_city"),
    ],
)
def test_a_fault_in_a_step(found, steps, message):
    assert found(f"[{steps}]").startswith(f"data/flows.yml:2: {message}")


def test_what_needs_no_response_of_the_projects(found):
    assert "no response utter_ask_city" in found("[{collect: city}]", {"utter_ask_city": ""})
    assert found("[{collect: city}]", {"utter_ask_city": ""}, {"city": {"initial_value": "Rome"}}) == ""
    steps = "{action: utter_closing_words}, {collect: csat_score}, {action: action_hangup}, {call: an_agent}"
    assert found(f"[{steps}, {{action: 'utter_{{{{context.x}}}}'}}, {{link: pattern_human_handoff}}]") == ""


def test_a_response_that_a_flow_or_a_pattern_uses_is_no_leftover(found):
    hi, fee = "[{action: utter_hi}]", "{city} is {fee}."
    assert "warning: nothing supplies {fee}" in found(hi, {"utter_fee": fee})
    assert "error: nothing supplies {fee}" in found(hi, {"utter_hi": fee})
    assert "error: nothing supplies {fee}" in found(hi, {"utter_agent_busy": fee})
    assert "error" not in found(hi, {"utter_agent_busy": fee}, pattern_external_agent_processing=hi)


def test_a_rejection_gets_the_value(found):
    steps = "[{collect: count, rejections: [{if: slots.count < 1, utter: utter_no}]}]"
    assert found(steps, {"utter_no": "Not {value}, nor {count}."}) == ""
    validation = {"count": {"validation": {"rejections": [{"if": "true", "utter": "utter_no"}]}}}
    assert "no response utter_no" in found("[{collect: count}]", slots=validation)


@pytest.mark.parametrize(
    ("slot", "first", "second", "is_right"),
    [
        ("ok", "slots.ok", "slots.ok is true", True),
        ("ok", "slots.ok", "not slots.ok", False),
        ("size", 'slots.size != "small"', 'slots.size is "large"', True),
        ("count", "slots.count > 1", "slots.count > 2", True),
        ("count", "slots.count > 2", "slots.count > 1", False),
        ("note", 'slots.note matches "a+"', "slots.city", True),
        ("note", 'slots.note matches "a+"', "slots.city is null", False),
        ("note", "context.x", "slots.city is not null and context.y", True),
        ("note", "context.x", "context.y", False),
    ],
)
def test_conditions_tell_which_slots_are_set(found, slot, first, second, is_right):
    asking = branch(first, "[{collect: city, next: then}]", "then")
    steps = f"[{{collect: {slot}}}, {asking}, {{id: then, {branch(second, ending(SAY))[1:]}]"
    assert (found(steps) == "") is is_right


@pytest.mark.parametrize("says_last", [False, True])
def test_many_optional_parts_give_no_false_alarm_and_hide_no_fault(found, says_last):
    parts, slots, texts = [], {}, {}
    for at in range(12):
        slots |= {f"ok{at}": {"type": "bool"}, f"it{at}": {"type": "text"}}
        texts[f"utter_{at}"] = f"It is {{it{at}}}."
        parts += [(at, f"collect: it{at}, utter: utter_hi"), (at, f"action: utter_{at}")]
    steps = [f"{{collect: ok{at}, utter: utter_hi}}" for at in range(12)]
    for number, (at, step) in enumerate(parts[::2] + parts[1::2] if says_last else parts):
        after = f"p{number}"
        steps.append(branch(f"slots.ok{at}", f"[{{{step}, next: {after}}}]", after))
        steps.append(f"{{id: {after}, action: utter_hi}}")
    findings = found(f"[{', '.join(steps)}, {{action: utter_9}}]", texts, slots).splitlines()
    assert len(findings) == 1 and "can reach utter_9 with 'it9' unset" in findings[0]


def test_a_called_flow_shares_its_callers_slots(found):
    saying = f"{{if: false, steps: [{SAY}]}}"
    assert found(f"[{{call: ask}}, {SAY}]", ask=CITY) == ""
    assert found("[{collect: city}, {call: say}]", say=saying) == ""
    assert "3: error: this flow reaches" in found("[{call: say}]", say=saying, ask=CITY)
    assert "3: warning" in found("[{collect: city}, {call: say}]", say=saying, other="[{call: say}]")
    # Each caller gets its own slots back.
    shared = {"hi": "[{collect: ok}]", "other": "[{call: hi}]"}
    assert found(f"[{{collect: city}}, {{call: hi}}, {SAY}]", **shared) == ""


def test_a_link_resets_the_slots_that_are_not_kept(found):
    saying = f"{{if: false, steps: [{SAY}]}}"
    assert "3: error: this flow reaches" in found("[{collect: city}, {link: say}]", say=saying)
    assert found("[{collect: city, reset_after_flow_ends: false}, {link: say}]", say=saying) == ""
    assert found("{persisted_slots: [city], steps: [{collect: city}, {link: say}]}", say=saying) == ""


def test_guards_actions_and_tools(found):
    login = "[{action: action_login}]"
    assert "warning: this flow can reach" in found(f"[{SAY}]", source=LOGIN, login=login)
    assert found(f"[{{action: action_login}}, {SAY}]", source=LOGIN) == ""
    assert found(f"[{SAY}]", source=LOGIN, pattern_session_start=login) == ""
    assert found(f"{{if: slots.city, steps: [{SAY}]}}") == ""
    assert found(f"{{if: slots.ok, steps: [{SAY}]}}", source=LOGIN) == ""
    assert "can reach" in found(f"{{if: not slots.ok, steps: [{SAY}]}}", source=LOGIN)
    tool = "{call: find, mcp_server: maps, mapping: {input: [], output: [{slot: %s, value: result}]}}"
    assert found(f"[{tool % 'city'}, {SAY}]") == ""
    assert "can reach" in found(f"[{tool % 'note'}, {SAY}]")
    early = LOGIN.replace("return [", 'dispatcher.utter_message(response="utter_city")\n        return [')
    assert found(login, source=early).startswith(
        "actions.py:6: warning: the flow at data/flows.yml:2 reaches"
    )


def test_a_slot_that_a_flow_resets_does_not_go_stale(found):
    nlg = {"nlg": {"utter_city": {"examples": ["To {city}[[ with {note}]]."]}}}
    steps = f"[{{collect: city}}, {{collect: note}}, {SAY}]"
    assert found(steps, nlg=nlg) == ""
    assert "never reset" in found(f"{{persisted_slots: [note], steps: {steps}}}", nlg=nlg)


def test_the_combinations_that_flows_reach(tmp_path):
    nlg = {"nlg": {"utter_city": {"examples": ["To {city}[[ with {note}]][[ in {size}]]."]}}}
    large = f"[{{collect: note}}, {ending(SAY)[1:]}"
    steps = f"""[{{set_slots: [city: Rome]}}, {{collect: size}}, {branch('slots.size = "large"', large)}]"""
    project = project_in(write(tmp_path, {"a": steps, "b": f"[{{collect: city}}, {SAY}]"}, nlg=nlg))
    assert [slots for response, slots in flow_replies(project) if response.name == "utter_city"] == [
        {"city": "Rome", "note": ANY, "size": "large"},
        {"city": ANY, "note": None, "size": None},
    ]
    assert project.data.values["city"] == ["Rome"]


@pytest.mark.parametrize(
    ("steps", "line", "message"),
    [
        ("", 2, "at least one step"),
        ("- utter_hi", 4, "each entry of 'steps'"),
        ("- colect: city", 4, "just one of"),
        ("- collect: city\n  action: utter_hi", 4, "just one of"),
        ("- collect:", 4, "one name"),
        ("- set_slots:\n    city: Rome", 4, "must be a list"),
        ("- set_slots:\n  - city", 5, "a slot and its value"),
        ("- collect: city\n  next: gone", 5, "has the id 'gone'"),
        ("- link: main\n  next: END", 5, "a link ends"),
        ("- collect: city\n  rejections:\n  - if: 'true'", 6, "'utter' needs"),
        ("- {id: a, collect: city}\n- {id: a, collect: ok}", 5, "is taken"),
        ("- collect: ok\n  next:\n  - if: slots.ok\n    then: END", 5, "need an 'else'"),
        ("- collect: ok\n  next:\n  - if: slots.ok\n    then: END\n    else: END", 6, "each entry of 'next'"),
        ("- collect: ok\n  next:\n  - else:\n    - collect: city", 7, "needs a 'next'"),
    ],
)
def test_a_malformed_flow_is_refused_with_its_place(tmp_path, steps, line, message):
    text = "flows:\n  main:\n    steps:\n" + textwrap.indent(steps, " " * 4)
    write_bot(write(tmp_path, {}), {"data/flows.yml": text})
    with pytest.raises(UserError, match=f"flows.yml:{line}: .*{message}"):
        check(tmp_path)


def test_the_work_grows_with_the_steps_and_not_the_paths(tmp_path, monkeypatch):
    """Each flow has a branch, a loop, and two calls of the next, and the last calls the first."""
    visits, step = [], FlowWalk._step
    monkeypatch.setattr(FlowWalk, "_step", lambda *arguments: visits.append(1) or step(*arguments))
    counts = []
    for size in (30, 60):
        flows = {}
        for at in range(size):
            call = f"{{call: f{(at + 1) % size}}}"
            again = branch(f"slots.s{at}", "top", ending(call))
            flows[f"f{at}"] = f"[{{id: top, collect: s{at}, utter: utter_hi}}, {call}, {again}]"
        FlowWalk(project_in(write(tmp_path, flows, slots={f"s{at}": {"type": "bool"} for at in range(size)})))
        counts.append(len(visits))
        visits.clear()
    assert counts[1] < 2.5 * counts[0]


def random_steps(rng):
    steps = []
    for at in range(8):
        slot = rng.choice(["ok", "size"])
        step = rng.choice([
            {"collect": slot, "ask_before_filling": True}, {"set_slots": [{slot: None}]},
            {"set_slots": [{"city": "Rome"}]}, {"set_slots": [{"city": None}]}, {"action": "utter_city"},
        ])  # fmt: skip
        targets = [*map(str, range(max(at - 2, 0), 8)), "END"]
        condition = rng.choice(["slots.ok", "slots.city", "slots.size = 'small'", "slots.ok is null"])
        fork = [{"if": condition, "then": rng.choice(targets)}, {"else": rng.choice(targets)}]
        steps.append({"id": str(at), **step, **({"next": fork} if rng.random() < 0.4 else {})})
    return [{"set_slots": [{"city": None, "ok": None, "size": None}]}, *steps]


def run_every_way(steps):
    """By step that says the city: whether it is unset, in each conversation that gets there."""
    said, seen, waiting = {}, set(), [(0, {})]
    while waiting:
        at, slots = waiting.pop()
        if at == len(steps) or (key := (at, *slots.values())) in seen:
            continue
        seen.add(key)
        step = steps[at]
        if "action" in step:
            said.setdefault(at, set()).add(slots["city"] is None)
        answers = {"ok": [True, False], "size": ["small", "large"]}.get(step.get("collect"), ())
        for change in [{step["collect"]: each} for each in answers] or step.get("set_slots", [{}]):
            after, target = slots | change, str(at)
            if fork := step.get("next"):
                target = fork[0]["then"] if predicate_holds(fork[0]["if"], after) else fork[1]["else"]
            waiting.append((len(steps) if target == "END" else int(target) + 1, after))
    return said


def test_the_findings_are_those_of_running_every_conversation(tmp_path):
    rng = random.Random(0)
    flows = [random_steps(rng) for _ in range(150)]
    text, expected = "flows:\n", {}
    for number, steps in enumerate(flows):
        text += f"  f{number}:\n    steps:\n"
        first = text.count("\n") + 1
        expected |= {first + at: all(unset) for at, unset in run_every_way(steps).items() if any(unset)}
        text += "".join("    - " + yaml.safe_dump(s, default_flow_style=True, width=999) for s in steps)
    findings = check(write_bot(write(tmp_path, {}), {"data/flows.yml": text})).findings
    assert {each.place.line: each.is_certain for each in findings} == expected
    assert set(expected.values()) == {True, False}
