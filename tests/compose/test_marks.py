"""One marked sentence covers all of its combinations."""

import pytest

from harness import write_bot
from rasa_neural_nlg import Responder, UserError

LOOKING = "I am looking [[area=dontcare: anywhere|in the {area}]][[terrace=true:, with a terrace]]."
FEATURES = (
    "{n} is in {a}[[kids=true:, welcomes children]][[pool=true:, has a pool]][[bar=true: and has a bar]]."
)


@pytest.mark.parametrize(
    ("text", "slots", "expected"),
    [
        ("Take {d}[[ {f}]][[ for {t}]].", {"d": "it", "t": "a week"}, "Take it for a week."),
        ("Take {d}[[ from {f} to {t}]].", {"d": "it", "t": "May"}, "Take it."),
        (LOOKING, {"area": "dontcare", "terrace": 1}, "I am looking anywhere, with a terrace."),
        (LOOKING, {"area": "north", "terrace": "no"}, "I am looking in the north."),
        (LOOKING, {}, "I am looking."),
        (
            "It is {n}[[t=true: with a terrace|without one]].",
            {"n": "Io", "t": False},
            "It is Io without one.",
        ),
        ("It is {n}[[t=true: with a terrace|without one]].", {"n": "Io"}, "It is Io."),
        ("We meet[[t=10:30: mid-morning| at {t}]].", {"t": "10:30"}, "We meet mid-morning."),
        ("It serves [[[pizza](cuisine)|{cuisine} food]].", {"cuisine": "Pizza"}, "It serves Pizza."),
        ("It serves [[[pizza](cuisine)|{cuisine} food]].", {"cuisine": "Thai"}, "It serves Thai food."),
        ("Look [[in the {area}|anywhere]].", {}, "Look anywhere."),
        ("Look [[in the {area}|anywhere]].", {"area": "north"}, "Look in the north."),
        ("[[For {t}, ]]take {d}.", {"d": "it"}, "Take it."),
        ("Booked.[[ The fee is {fee}.]] Enjoy!", {}, "Booked. Enjoy!"),
        ("Booked. [[The fee is {fee}. ]]Enjoy!", {"fee": "£2"}, "Booked. The fee is £2. Enjoy!"),
        ("Done. [[r=true: It repeats.|r=false: It will not.]]", {}, "Done."),
        ("Take a[[ {colour}]] umbrella.", {}, "Take an umbrella."),
        ("Try {n}. It has[[ {a}]][[ and {b}]].", {"n": "Io"}, "Try Io."),
        ("Order:\n- {a}\n[[- {b}]]\n- {c}", {"a": "x", "c": "z"}, "Order:\n- x\n- z"),
        ("See \\[[wiki]] \\| {a}[[ \\| {b}]].", {"a": "x", "b": "y"}, "See [[wiki]] | x | y."),
        ("See {a}[[ and {b}]].", {"a": "[[x|y]]"}, "See [[x|y]]."),
        ("See [returns policy](returns) for {a}.", {"a": "x"}, "See [returns policy](returns) for x."),
        (FEATURES, {"n": "Io", "a": "Kew", "kids": True}, "Io is in Kew and welcomes children."),
        (
            FEATURES,
            {"n": "Io", "a": "Kew", "kids": 1, "pool": 1},
            "Io is in Kew, welcomes children and has a pool.",
        ),
        (FEATURES, {"n": "Io", "a": "Kew", "bar": True}, "Io is in Kew and has a bar."),
        ("Take {d}[[f=true:, with food]][[, and rest {t}]].", {"d": "it", "f": True}, "Take it, with food."),
        (
            "Take {d}[[f=true:, with food]][[, and rest {t}]].",
            {"d": "it", "t": "more"},
            "Take it, and rest more.",
        ),
        (
            "Take {d}[[ for {t}]][[, and never mix {x}]].",
            {"d": "it", "x": "gin"},
            "Take it, and never mix gin.",
        ),
        (
            "{n} serves tea[[ in {a}]][[ and has {b}]].",
            {"n": "Io", "b": "wifi"},
            "Io serves tea and has wifi.",
        ),
        ("Hi {n}, your order has shipped[[ and comes {d}]].", {"n": "Al"}, "Hi Al, your order has shipped."),
        (
            "With a high of {h}, a low of {l}[[ and a wind of {w}]].",
            {"h": 9, "l": 2},
            "With a high of 9 and a low of 2.",
        ),
    ],
)
def test_a_marked_sentence(sayer, text, slots, expected):
    assert sayer(text)(**slots) == {expected}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "We stock[[ {a}]][[, {b}]][[ and {c}]].", "We stock {}.|, | and "),
        ("en", "We stock [[{a}]], [[{b}]] and [[{c}]].", "We stock {}.|, | and "),
        ("en", "We stock [[{a}, ]][[{b} and ]][[{c}]].", "We stock {}.|, | and "),
        ("en", "Pick[[ {a}]][[, {b}]][[ or {c}]].", "Pick {}.|, | or "),
        ("de", "Wir führen[[ {a}]][[, {b}]][[ und {c}]].", "Wir führen {}.|, | und "),
        ("fi", "Myymme[[ {a}]][[, {b}]][[ ja {c}]].", "Myymme {}.|, | ja "),
        ("zh", "我们有[[{a}]][[、{b}]][[和{c}]]。", "我们有{}。|、|和"),
    ],
)
@pytest.mark.parametrize("items", ["a", "b", "c", "ab", "ac", "bc", "abc"])
def test_a_list_keeps_its_commas_and_its_and(sayer, language, text, expected, items):
    frame, comma, conjunction = expected.split("|")
    listed = conjunction.join(filter(None, (comma.join(items[:-1].upper()), items[-1].upper())))
    assert sayer(text, language=language)(**{each: each.upper() for each in items}) == {frame.format(listed)}


def test_a_comma_before_and_stays_only_in_a_list_of_three(sayer):
    say = sayer("We stock {a}[[, {b}]][[, {c}]][[, and {d}]].")
    assert say(a="A", b="B", c="C") | say(a="A", d="D") == {"We stock A, B, and C.", "We stock A and D."}


def test_chinese_needs_no_spaces(sayer):
    say = sayer(
        "为您推荐{name}[[，位于{area}]][[terrace=true: ，有露台]]。",
        "{name}人均{price}元。还需要别的吗？",
        language="zh",
    )
    assert say(name="全聚德", terrace=True) == {"为您推荐全聚德，有露台。"}
    assert "为您推荐全聚德，位于东城。全聚德人均200元。还需要别的吗？" in say(
        name="全聚德", area="东城", price=200
    )


def test_alternatives_that_mean_the_same_take_turns(sayer):
    assert sayer("[[Sure|Of course]], it is {a}[[ now|]].")(a="on") == {
        f"{start}, it is on{end}." for start in ("Sure", "Of course") for end in (" now", "")
    }


def test_a_choice_that_the_sentence_cannot_do_without_is_not_left_out(sayer):
    say = sayer("Order {n} is [[s=done: complete|s=open: on its way]].", variations=["I found order {n}."])
    assert say(n=7) | say(n=7, s="lost") == {"I found order 7."} and say.plan.unsaid == ("s",)


def test_marks_are_not_read_in_the_domain(sayer):
    assert sayer("Also {b}.", variations=["See [[a|b]] for {a}."])(a="x") == {"See [[a|b]] for x."}


def test_a_variation_that_is_one_spelling_is_that_example(sayer):
    variation = {"text": "I am looking anywhere.", "buttons": [{"title": "Stop"}]}
    say = sayer(LOOKING, variations=[variation])
    assert say() == {"I am looking."} and say.message["buttons"] == [{"title": "Stop"}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"Take it[[ now]]."', "nothing decides when [[ now]] is said"),
        ('"Take it[[ for {t}."', "a [[ has no ]]"),
        ('"Take[[ {a}[[ of {b}]]]]."', "marks nest"),
        ("[[Sure|Yes]], it is.", "starts with [[ needs quotes"),
        ("[[Sure|Yes]]", "starts with [[ needs quotes"),
        ("text: [[For {t}, ]]take it.", "starts with [[ needs quotes"),
    ],
)
def test_a_slip_in_a_mark_is_named_with_its_line(tmp_path, line, message):
    files = {
        "domain.yml": "actions: [utter_x]",
        "nlg.yml": f"nlg:\n  utter_x:\n    examples:\n      - {line}\n",
    }
    with pytest.raises(UserError) as error:
        Responder.load(write_bot(tmp_path, files))
    assert "nlg.yml:4: " in str(error.value) and message in str(error.value)
