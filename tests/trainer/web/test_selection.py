"""The mark that selected words become. « and » stand around the selection."""

import pytest

from rasa_neural_nlg.compose.edits import edits_between
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.web.selection import made_optional, words_of


def marked(selected, worded=(), condition=0):
    text, span = selected.replace("«", "").replace("»", ""), (selected.index("«"), selected.index("»") - 1)
    return made_optional(text, span, "en", {"name"}, worded, condition).text


@pytest.mark.parametrize(
    ("selected", "expected"),
    [
        ("{name} opens «at {time}».", "{name} opens[[ at {time}]]."),
        ("{name} opens a«t {ti»me}.", "{name} opens[[ at {time}]]."),
        ("{name} opens« at {time}.» Come!", "{name} opens[[ at {time}]]. Come!"),
        ("«At {time}», {name} opens.", "[[At {time}, ]]{name} opens."),
        ("{name} opens, «from {time}».", "{name} opens[[, from {time}]]."),
        ("{name} opens. «It costs {fee}.» Come!", "{name} opens.[[ It costs {fee}.]] Come!"),
        ("{name}[[ in {town}]] opens «at {time}».", "{name}[[ in {town}]] opens[[ at {time}]]."),
        ("{name}将«在{time}»开门。", "{name}将[[在{time}]]开门。"),
    ],
)
def test_a_mark_takes_whole_words_and_leaves_the_punctuation_right(selected, expected):
    assert marked(selected) == expected


def test_words_with_no_value_are_said_for_one_of_the_examples_values():
    worded = [("pets", "true"), ("terrace", "true")]
    assert marked("{name} allows pets «and has a terrace».", worded, 1).endswith(
        "[[terrace=true: and has a terrace]]."
    )


@pytest.mark.parametrize(
    ("selected", "cause"),
    [
        ("{name} «»opens.", "select some words"),
        ("{name} «opens» today.", "nothing would decide"),
        ("{name} opens «at **{time}»**.", "half of a pair"),
        ("{name} «opens[[ at {time}]]».", "optional already"),
        ("«{name} opens at {time}.»", "leave nothing"),
    ],
)
def test_a_selection_that_cannot_be_optional_says_why(selected, cause):
    with pytest.raises(UserError, match=cause):
        marked(selected)


@pytest.mark.parametrize(
    "text",
    [
        "Hi {name}, {a} | b \\[[ {{x}} {c}.\n- **{d}** 🙂\n- [[x|y]] {e}",
        "<speak>{a} is <b>{b}</b>. It costs {c}!</speak>",
        "{a}在{b}。{c}，好。",
    ],
)
def test_any_selection_is_refused_or_changes_nothing_but_the_mark(text):
    words, made = words_of(text), []
    for span in ((first.span[0], last.span[1]) for at, first in enumerate(words) for last in words[at:]):
        try:
            made.append(made_optional(text, span, "en", (), (), 0).text)
        except UserError:
            continue
    assert made and not [each for each in made if len(edits_between(text, each) or ()) != 1]
