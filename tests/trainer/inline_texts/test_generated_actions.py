"""Generated action code says the same, and does the same in the same order, before and after its patch."""

import os
import random
from contextlib import suppress
from datetime import date
from decimal import Decimal

import numpy
import pytest
from patching import action, messages, patched

from rasa_neural_nlg.check.run import check_bot
from rasa_neural_nlg.responder import Request, Responder
from rasa_neural_nlg.trainer.inline_texts.patch import make_patch

# None of these is a word that the product's grammar would change.
WORDS = [
    "Hello", "Sorry: ", " done", "\n\nSee", "né 🏁 ", "it's", '"so"', " # x", "\\n", "[[x|y]]", "%", "{x}",
    "\t", "${HOME}", " ", "- yes", "null", "ask ", "default", "It is ", " ready", "\r\n",
]  # fmt: skip
VALUES = {
    "day": date(2027, 3, 5), "price": Decimal("1.10"), "size": numpy.int64(3), "nothing": None, "paid": False,
    "record": {"town": "Leeds", "id": [1]}, "share": 0.1 + 0.2, "text": "{tier}", "tier": "t1",
    "response": "x",
}  # fmt: skip
ANY = [*VALUES, "record['town']", "record['id']", "tick()", "items", "items.pop()", "len(items)", "n", "word"]
STRINGS = [
    "text",
    "tier",
    "word",
    "str(day)",
    "record['town'].upper()",
    "str(tick())",
    "('' if flip() else 'not')",
]
NUMBERS = ["price", "share", "size", "n", "len(items)", "int(1234.5)", "tick()"]
SETTINGS = "slots:\n  tier: {labels: {t1: Gold}}\n  word: {unset: [one]}\n"
DOMAIN = "slots:\n  tier: {type: any}\n  word: {type: any}\nresponses:\n  utter_hello:\n  - text: Hi\n"


def expression(rng):
    kind = rng.choice(["literal", "f", "f", "format", "named", "%", "+", "+", "if", "value", "join"])
    words = [rng.choice(WORDS) + rng.choice(["", "Go "]) + ";" for _ in range(rng.randint(1, 4))]
    specs = [rng.choice(["", "", "", "!r", ":,", ":.2f", ":>6"]) for _ in words[1:]]
    values = [rng.choice(NUMBERS if ":" in spec else ANY) for spec in specs]

    def template(fields):
        escaped = [word.replace("{", "{{").replace("}", "}}") for word in words]
        return escaped[0] + "".join(
            f"{{{f}{s}}}{w}" for f, s, w in zip(fields, specs, escaped[1:], strict=True)
        )

    if kind == "f":
        return 'f"' + repr(template(values) + "'\"")[1:-4].replace('"', '\\"').replace("\\'", "'") + '"'
    if kind == "format":
        order = rng.sample(range(len(values)), len(values))
        if rng.random() < 0.5:
            return f"{template([''] * len(values))!r}.format({', '.join(values)})"
        return (
            f"{template(map(order.index, sorted(order)))!r}.format({', '.join(values[at] for at in order)})"
        )
    if kind == "named":
        given = ", ".join(f"v{at}={value}" for at, value in enumerate(values))
        return f"{template([f'v{at}' for at in range(len(values))])!r}.format({given})"
    if kind == "%":
        fields = [{"": "%s", "!r": "%r", ":,": "%d"}.get(spec, "%5.1f") for spec in specs]
        text = "".join(
            word.replace("%", "%%") + field for word, field in zip(words, [*fields, ""], strict=True)
        )
        return f"{text!r} % ({''.join(value + ', ' for value in values)})"
    if kind in ("+", "join"):
        operands = [each for word in words for each in (rng.choice(STRINGS), repr(word))][rng.randint(0, 1) :]
        return " + ".join(operands) if kind == "+" else f"' '.join([{', '.join(operands)}])"
    if kind == "if":
        return f"({expression(rng)} if flip() else {expression(rng)})"
    return rng.choice([*STRINGS, "''"]) if kind == "value" else repr("".join(words))


def statements(rng, depth=0, in_loop=False):
    def block(head, in_loop=in_loop):
        return [head, *("    " + line for line in statements(rng, depth + 1, in_loop))]

    lines = []
    for _ in range(rng.randint(1, 3) if depth else 5):
        extra, text = rng.choice(["", "", ", buttons=[{'title': 'Ok'}]", ", day=1"]), expression(rng)
        simple = [
            [f"dispatcher.utter_message({rng.choice(['', 'text='])}{text}{extra})  # said"],
            [f"dispatcher.utter_message(text=reply{extra})"],
            [f"reply = {rng.choice([text, text, text, repr('')])}"],
            [f"reply += {text}"],
            [f"reply += {text}  # added"],
            [f"reply = reply + {text}"],
            [
                rng.choice(
                    ["n += 1", "word = 'two'", "fail()", "fail()", "tick(reply)", "reply = reply.upper()"]
                )
            ],
            [f"if flip(): {rng.choice(['break', 'continue']) if in_loop else 'return'}"],
        ]
        kind = rng.randrange(14 if depth < 2 else 8)
        if kind < 8:
            lines += simple[kind]
        elif kind < 11:
            lines += block("if flip():") + (block("else:") if kind == 8 else [])
        elif kind == 11:
            lines += block("for _ in range(flip() + flip()):", in_loop=True)
        elif kind == 12:
            lines += block("try:") + block(rng.choice(["except KeyError:", "finally:"]))
        else:
            lines += block("with suppress(KeyError):")
    return lines


def run(code, seed):
    rng, log = random.Random(seed), []

    def tick(*given):
        log.append(given)
        return len(log)

    def flip():
        tick("flip")
        return rng.random() < 0.5

    def fail():
        if flip():
            raise KeyError

    tools = {"tick": tick, "flip": flip, "fail": fail, "suppress": suppress, "items": list(range(300))}
    return messages(code, **VALUES, **tools), log


@pytest.mark.parametrize("seed", [*range(int(os.environ.get("ACTION_SEEDS", 40))), 699, 894])
def test_generated_code_says_the_same(seed, tmp_path):
    rng = random.Random(seed)
    lines = ["n, word = 2, 'one'", f"reply = 'Start;' + {expression(rng)}", *statements(rng)]
    body = "".join(f"    {line}\n" for line in [*lines, "dispatcher.utter_message(reply)"])
    before = action(f"with suppress(KeyError):\n{body}" if "fail()" in body else body)
    _, after = patched(tmp_path, before, **{"domain.yml": DOMAIN, "nlg.yml": SETTINGS})
    responder = Responder.load(tmp_path)
    for trial in range(12):
        (said, done), (says, does) = run(before, trial), run(after, trial)
        assert does == done
        for old, new in zip(said, says, strict=True):
            if "response" in new:
                request = Request(new.pop("response"), {"tier": "t1", "word": None}, new)
                rasas = responder.rasa_texts(request)[0]
                new["text"] = responder.respond(request).message["text"]
                assert rasas.replace(",", "") == old["text"].replace(",", "")  # it has no `format: number`
            assert old.items() <= new.items()
    assert after.count("# said") + after.count("# added") == before.count("# said") + before.count("# added")
    assert not [each for each in check_bot(responder).findings if each.is_certain]
    assert not make_patch(tmp_path).diff
