import codecs
import json
import subprocess

import pytest
from patching import DOMAIN, action, apply, messages, patched, write

from harness import RASA_NLG, rasa_nlg, run
from rasa_neural_nlg.bot.yaml_file import read_yaml
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.responder import Request, Responder
from rasa_neural_nlg.trainer.inline_texts.patch import make_patch


def said(folder, code, **names):
    responder = Responder.load(folder)
    return [
        responder.respond(Request(each["response"], {}, each)).message["text"]
        for each in messages(code, **names)
    ]


def test_branches_become_responses_and_comments_stay(tmp_path):
    patch, after = patched(
        tmp_path,
        action("""
            # Look first.
            if order:
                reply = f"{len(order)} parcels cost ${order[0]['price']:.2f}."  # found
                if late:
                    reply += " They are late."
            else:
                reply = "Nothing found."
            dispatcher.utter_message(text=reply, buttons=[])  # always
            dispatcher.utter_message("Nothing found.")
        """),
    )
    assert after == action("""
        # Look first.
        if order:
            reply = {
                "response": "utter_parcels_cost",
                "order_count": len(order),
                "price": f"{order[0]['price']:.2f}",
            }  # found
            if late:
                reply.update(response="utter_parcels_cost_they_late")
        else:
            reply = {"response": "utter_nothing_found"}
        dispatcher.utter_message(**reply, buttons=[])  # always
        dispatcher.utter_message(response="utter_nothing_found")
    """)
    assert len(patch.responses) == 3
    assert (tmp_path / "domain.yml").read_text().startswith(DOMAIN)
    assert said(tmp_path, after, order=[{"price": 2.675}], late=0)[0] == "1 parcel costs $2.67."


def test_the_rows_of_a_loop_stay_between_a_moved_opening_and_closing(tmp_path):
    code = """
        reply = "Your rooms:"
        for room in rooms:
            reply += f" room {room};"
        reply += " Which one?"
        dispatcher.utter_message(reply)
    """
    patch, after = patched(tmp_path, action(code))
    assert list(patch.responses.values()) == [["Your rooms:{details} Which one?"]]
    assert [place.line for place, _ in patch.left] == [5]
    assert said(tmp_path, after, rooms=[1, 2]) == ["Your rooms: room 1; room 2; Which one?"]


def test_a_name_with_two_jobs_moves_for_one(tmp_path):
    code = """
        response = fetch()
        total = response["total"]
        response = f"It comes to {total}."
        dispatcher.utter_message(response)
    """
    _, after = patched(tmp_path, action(code))
    assert said(tmp_path, after, fetch=lambda: {"total": None}) == ["It comes to None."]


def test_a_random_choice_becomes_variations(tmp_path):
    code = """
        jokes = ["Knock knock.", "Who is there?"]
        dispatcher.utter_message(text=random.choice(jokes))
    """
    patch, after = patched(tmp_path, action(code))
    assert patch.responses == {"utter_knock_knock": ["Knock knock.", "Who is there?"]}
    assert after == action('dispatcher.utter_message(response="utter_knock_knock")')


def test_a_handler_still_gets_the_error_of_adding_none(tmp_path):
    code = """
        try:
            dispatcher.utter_message("Hello " + name)
        except TypeError:
            dispatcher.utter_message("Who are you?")
    """
    assert said(tmp_path, patched(tmp_path, action(code))[1], name=None) == ["Who are you?"]


@pytest.mark.parametrize(("language", "slots"), [("en", {"rows_count": {"format": "number"}}), ("de", None)])
def test_a_format_moves_only_where_it_gives_the_same_text(language, slots, tmp_path):
    code = action(
        """dispatcher.utter_message(f"These are all of the rows: {len(rows):,}; {share:,}; {share:,.2f} €")"""
    )
    _, after = patched(tmp_path, code, **{"config.yml": f"language: {language}", "nlg.yml": "# mine\n"})
    assert read_yaml(tmp_path / "nlg.yml").get("slots") == slots
    assert said(tmp_path, after, rows=range(1200), share=-1000.0) == [
        "These are all of the rows: 1,200; -1,000.0; -1,000.00 €"
    ]


def test_a_value_that_is_meant_to_be_empty_leaves_no_gap(tmp_path):
    code = action("""dispatcher.utter_message(f"It is {'' if done else 'not'} ready.")""")
    assert said(tmp_path, patched(tmp_path, code)[1], done=True) == ["It is  ready."]


@pytest.mark.parametrize("text", ["Ask name", "Default", "Restart", "Cannot handle", "Good day", "Привет"])
def test_no_response_takes_a_name_that_means_something(text, tmp_path):
    code = action(f"dispatcher.utter_message({text!r})").replace("ActionOrder", "Action")
    patch, _ = patched(tmp_path, code, **{"data/nlu.yml": "nlu:\n- intent: good_day\n"})
    (name,) = patch.responses
    assert name.isascii() and not name.startswith("utter_ask_")
    assert name not in ("utter_default", "utter_restart", "utter_cannot_handle", "utter_good_day")


LEFT = {
    "reply = 'Hi there'; print(reply); dispatcher.utter_message(reply)": "line 3 needs the text",
    "reply = 'Hi there'; f = lambda: reply; dispatcher.utter_message(reply)": "inner function",
    "reply = 'Hi there'; reply = ''; dispatcher.utter_message(reply)": "never sent",
    "return [BotUttered('Hi there')]": "Call utter_message",
    "dispatcher.utter_message(domain)": "outside this function",
    "dispatcher.utter_message(text='Hi there', response='utter_greet')": "names a response too",
    "dispatcher.utter_message('Hi there', 'cat.png')": "no name",
    "dispatcher.utter_message('Hi there', tracker=1)": "'tracker'",
    "dispatcher.utter_message('utter_greet')": "response=",
    "dispatcher.utter_message(_('Hi there'))": "what _() returns",
    "dispatcher.utter_message(f'{a} {b}')": "no words",
    "dispatcher.utter_message(f'Send {{id}} to {a}')": "braces",
    "dispatcher.utter_message('Bell \\a')": "control character",
    "dispatcher.utter_message('Go {1} {0}'.format(f(), g()))": "another order",
    "dispatcher.utter_message('Go {a}'.format(**b))": "unpacked",
    "dispatcher.utter_message('Go {} {}'.format(a))": "do not match",
    "dispatcher.utter_message('Go %s %s' % pair)": "after its %",
    "dispatcher.utter_message('Go '  # why\n    'on')": "comment",
    "dispatcher.utter_message('The cheapest')": "never",
    "dispatcher.utter_message('Hi there'); translate(dispatcher.messages)": "dispatcher's messages",
    "dispatcher.utter_message('Hi there')\ndef utter_message(text): ...": "its own utter_message",
    "dispatcher.utter_message('Hi there'": "cannot parse",
    "dispatcher.utter_message('Hi'" + " + a" * 1100 + ")": "too long",
}


@pytest.mark.parametrize(("code", "reason"), LEFT.items(), ids=LEFT.values())
def test_what_is_left_has_a_place_and_a_reason(code, reason, tmp_path):
    patch = make_patch(write(tmp_path, {"actions.py": action(code), "nlg.yml": "never: [cheapest]"}))
    ((place, why),) = patch.left
    assert (patch.diff, place.path.name) == (b"", "actions.py")
    assert reason in why


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "all": lambda text: codecs.BOM_UTF8 + text.replace("    ", "\t").replace("\n", "\r\n").rstrip().encode(),
}
BIG_NUMBER = action("""dispatcher.utter_message(f"Voilà: {len(rows):,} rows of the table are {state}.")""")


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("where", [".", "my böt"])
def test_git_applies_it_from_the_root_or_the_bot(save, where, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    files = {"actions/a.py": BIG_NUMBER, "domain/b.yml": DOMAIN, "domain/a.yml": "intents: [hi]\n"}
    files |= {"nlg.yml": "never: [x]\n"} if where == "." else {}
    bot = write(
        tmp_path / "my böt", {"domain.yml": None} | {name: save(text) for name, text in files.items()}
    )
    apply(make_patch(bot).diff, tmp_path / where)
    for name, text in files.items():
        old, new = save(text), (bot / name).read_bytes()
        assert new.startswith(codecs.BOM_UTF8) == old.startswith(codecs.BOM_UTF8)
        assert new.count(b"\r\n") == (new.count(b"\n") if b"\r" in old else 0) or b"\n" not in old
    assert "rows_count" in read_yaml(bot / "nlg.yml")["slots"]
    after = (bot / "actions/a.py").read_bytes()
    assert said(bot, after, rows=range(1000), state="new") == ["Voilà: 1,000 rows of the table are new."]


@pytest.mark.parametrize(
    "domain",
    ["intents: [hi]\n", "responses:\n", "responses: {}\n", "templates:\n  utter_a:\n  - text: caf\\u00e9\n"],
)
def test_any_domain_gains_the_response_and_keeps_its_own(domain, tmp_path):
    _, after = patched(tmp_path, action("dispatcher.utter_message('Voilà tout')"), **{"domain.yml": domain})
    assert said(tmp_path, after) == ["Voilà tout"]
    if "utter_a" in domain:
        assert Responder.load(tmp_path).respond(Request("utter_a")).message["text"] == "café"


def test_a_domain_outside_the_patch_is_refused(tmp_path):
    bot = write(tmp_path / "bot", {"actions.py": BIG_NUMBER})
    with pytest.raises(UserError, match="cannot reach"):
        make_patch(bot, write(tmp_path, {}) / "domain.yml")


def test_the_command_prints_a_patch_and_neither_runs_nor_changes_the_code(tmp_path):
    code = "open('ran', 'w')\n" + action(
        "dispatcher.utter_message('All set')\ndispatcher.utter_message(domain)"
    )
    write(tmp_path, {"actions.py": code})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = subprocess.run([*RASA_NLG, "import", "--actions"], cwd=tmp_path, capture_output=True, check=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert b"actions.py:5: left: 'domain' gets its text outside" in done.stderr
    apply(done.stdout, tmp_path)
    assert "utter_all_set" in Responder.load(tmp_path).bot.responses
    assert "either --conversations" in rasa_nlg("import", tmp_path, check=False).stderr


IN_RASA = """
import json, sys
from rasa.core.nlg.interpolator import interpolate_text
from rasa.shared.core.domain import Domain
from rasa_sdk.executor import CollectingDispatcher

names, dispatcher = {"HOME": 5, "text": "{x}"}, CollectingDispatcher()
exec(open("actions.py", encoding="utf-8").read(), names)
names["ActionOrder"]().run(dispatcher)
texts = {name: each[0]["text"] for name, each in Domain.load("domain.yml").responses.items()}
json.dump([interpolate_text(texts[each["response"]], each) for each in dispatcher.messages], sys.stdout)
"""


def test_rasas_own_sdk_domain_and_interpolator_give_the_same_text(rasa_python, tmp_path):
    texts = [
        "'Pay ${HOME} now'",
        "f'Pay ${HOME} now'",
        "'Use {x} or {'",
        "f'Got {text}: # 🏁\\n\\n\"b\\\\'",
        "'yes'",
    ]
    before = action("\n".join(f"dispatcher.utter_message({text})" for text in texts))
    assert patched(tmp_path, before)[0].moved == len(texts)
    expected = [each["text"] for each in messages(before, HOME=5, text="{x}")]
    assert json.loads(run([rasa_python, "-c", IN_RASA], cwd=tmp_path).stdout) == expected
