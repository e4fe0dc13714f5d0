import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_neural_nlg.acts import DialogueAct, Item, parse_act, things_in, value_key
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.language.tokens import detokenize, tokenize
from rasa_neural_nlg.language.wording import Wording

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
names = st.text("abcdef_", min_size=1, max_size=5)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "offer(name=Super Ramen) inform(food=pizza)",
            [("offer", "name", "Super Ramen"), ("inform", "food", "pizza")],
        ),
        ("inform(a, b)", [("inform", "a", None), ("inform", "b", None)]),
        ("goodbye()", [("goodbye", "", None)]),
        ("?select(a='x , y';a=dont_care)", [("?select", "a", "x , y"), ("?select", "a", "dont_care")]),
        ("inform(a=black , white;b=it's)", [("inform", "a", "black , white"), ("inform", "b", "it's")]),
        ("inform(extras=[bike, cabin])", [("inform", "extras", ("bike", "cabin"))]),
        (
            "suggest(title[Blue Moon], genres[jazz, soul], rating[])",
            [
                ("suggest", "title", "Blue Moon"),
                ("suggest", "genres", "jazz, soul"),
                ("suggest", "rating", None),
            ],
        ),
        (
            "tell(age[T (for Teen)], title[E=mc2; [live]]) bye()",
            [("tell", "age", "T (for Teen)"), ("tell", "title", "E=mc2; [live]"), ("bye", "", None)],
        ),
        (
            "name[The Mill], star rating[5 of 5]",
            [("inform", "name", "The Mill"), ("inform", "star rating", "5 of 5")],
        ),
    ],
)
def test_each_notation_is_read(text, items):
    assert parse_act(text) == DialogueAct(tuple(Item(*item) for item in items))


@pytest.mark.parametrize(
    "text", ["", "inform", "inform(a=b", "inform(=b)", "inform(a=[b)", "(a=b)", "inform(a[b]", "inform(a[b)"]
)
def test_a_malformed_act_gets_a_message_with_an_example(text):
    with pytest.raises(UserError, match="Write it like"):
        parse_act(text)


@seeded
@given(st.lists(st.builds(Item, names, names, st.text(min_size=1, max_size=12)), min_size=1, max_size=4))
def test_an_act_survives_being_written_and_read(items):
    act = DialogueAct(tuple(items))
    assert parse_act(str(act)) == act


def test_a_repeated_slot_is_numbered_and_a_comparison_has_two_things():
    act = parse_act("compare(name=A, size=1, name=B, size=2)")
    assert list(act.named()) == ["name", "size", "name#2", "size#2"]
    assert [str(thing) for thing in things_in(act)] == ["compare(name=A, size=1)", "compare(name=B, size=2)"]
    assert len(things_in(parse_act("select(food=a, food=b)"))) == 1


def test_spellings_of_one_value_share_a_key():
    assert {value_key(each) for each in (True, "yes", "True")} == {"true"}
    assert value_key(2.0) == value_key("2") != value_key(2.5)


@seeded
@given(st.lists(st.text(max_size=12), min_size=1, max_size=4), st.data())
def test_tokens_restore_any_wording(literals, data):
    wording = Wording(tuple(literals), tuple(data.draw(names) for _ in literals[1:]))
    assert detokenize(tokenize(wording)) == wording.stripped
