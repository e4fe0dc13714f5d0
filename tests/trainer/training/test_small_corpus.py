"""What a small corpus's lattice lets through, whatever the network would choose."""

import pytest

from harness import paths_of
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.examples import Example
from rasa_neural_nlg.generator.decoding import Decoding
from rasa_neural_nlg.generator.unseen import Splitter, label_of
from rasa_neural_nlg.language.fill import fill
from rasa_neural_nlg.language.style import Style
from rasa_neural_nlg.language.tokens import detokenize
from rasa_neural_nlg.language.wording import Wording
from rasa_neural_nlg.trainer.prepare.small import build

CORPUS = """
tell(hut=Alm, valley=Ahrn) | Alm is in the Ahrn valley.
tell(hut=Bock, warden=Kim) | The warden of Bock is Kim.
tell(hut=Col, sauna=yes, valley=Ries) | Col has a sauna and is in the Ries valley.
tell(hut=Dom, pets=no, style=rustic) | Dom is a rustic cabin that does not take pets.
tell(hut=Egg, bunks=1, valley=Zemm) | The Egg is in the Zemm valley. It has 1 bunk.
tell(hut=Fern, bunks=40, sauna=yes) | Fern has 40 bunks and a sauna.
tell(hut=Grat, style=modern, bunks=25) | Grat is a modern cabin with 25 bunks.
tell(hut=Horn, valley=Pitz, radio=K17) | Horn is in the Pitz valley, and the radio is K17.
tell_none(valley=Lech) | There are no cabins in the Lech valley.
tell_only(hut=Ifen, valley=Rofen) | Ifen is the only cabin in the Rofen valley.
tell_only(hut=Joch, bunks=30) | Joch has 30 bunks.
tally(total=17, bunks=60) | There are 17 cabins with 60 bunks.
tally(total=19, valley=dontcare) | There are 19 cabins if you do not care about the valley.
"""


def prepared(*lines):
    rows = (line.split(" | ") for line in (*CORPUS.strip().splitlines(), *lines))
    corpus = [Example(parse_act(act), Wording.plain(text)) for act, text in rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "_SYNTHETIC_ACTS", 5)
        return build.prepare_small_corpus(corpus, 0).spec


@pytest.fixture(scope="module")
def spec():
    return prepared()


def wordings(spec, act):
    """Every sentence that the search could write."""
    (part,) = Splitter(spec, spec.rules).split(parse_act(act))
    if part.opening:
        return {fill(part.complete(part.opening), {}, Style("en", inflects=False))}
    routes = spec.scripts[part.script].router.routes(part.act)
    values = {name: item.value for name, item in part.act.named().items()}
    style = Style("en", inflects=False)
    found = {fill(part.complete(detokenize(tokens)), values, style) for tokens in paths_of(routes)}
    assert found
    return found


@pytest.mark.parametrize(
    ("act", "expected"),
    [
        ("tell(hut=Nest, sauna=no)", "Nest does not have a sauna."),
        ("tell(hut=Nest, pets=yes)", "Nest takes pets."),
        ("tell(hut=Nest, radio=Z9)", "The radio of Nest is Z9."),
        ("tell(hut=Nest, valley=Inn, warden=Ada)", "Nest is in the Inn valley, and the warden is Ada."),
        ("tell_none(style=alpine, pets=no)", "There are no alpine cabins that do not take pets."),
        ("tally(total=8, sauna=yes, valley=Inn)", "There are 8 cabins in the Inn valley that have a sauna."),
        ("tally(total=8, pets=dontcare)", "There are 8 cabins that may or may not take pets."),
        (
            "tally(total=8, style=dontcare, valley=dontcare)",
            "There are 8 cabins if you do not care about the valley or style.",
        ),
    ],
)
def test_it_derives_wording_that_nobody_wrote(spec, act, expected):
    assert expected in wordings(spec, act)


@pytest.mark.parametrize(
    ("act", "required", "forbidden"),
    [
        ("tell_none(sauna=yes, pets=yes)", "There are no cabins", (" has ", " takes ", "It ", " it ")),
        ("tell_only(hut=Nest, sauna=yes, bunks=9)", "the only", ("It ", " it ")),
        ("tell(hut=Nest, pets=yes, sauna=yes)", "takes pets", ("not",)),
        ("tell(hut=Nest, sauna=no, valley=Inn)", "not have a sauna", ("sauna:",)),
        ("tell(hut=Nest, bunks=1, sauna=yes)", "1 bunk", ("bunks",)),
        ("tell(hut=Nest, bunks=7)", "7 bunks", ()),
        ("tell(hut=The Nest, valley=Inn)", "The Nest", ("The The",)),
        ("tell(hut=Nest, warden=Ada, sauna=yes)", "warden", ("Ada and has", "Nest is Ada with")),
        ("tally_up(valley=Inn, sauna=yes)", "tally up: a cabin", ("There are",)),
        ("tell_nothing(hut=Nest, sauna=yes)", "tell nothing: ", ("There are",)),
        ("tell(hut=Nest, valley=Deer valley, pets=yes)", "Deer valley", ("valley valley",)),
        ("find_only(hut=Nest, sauna=yes)", "Nest is the only cabin", (":",)),
        ("tell(hut=Nest, sauna=none, valley=Inn)", "no information about sauna", ("none",)),
        ("tell_unknown(sauna=none, radio=none)", "no information about sauna or radio", ("none", "tell")),
        ("tell_none(valley=Inn, valley=Ill)", "in the Inn or Ill valley", (":",)),
    ],
)
def test_every_wording_keeps_the_sense_and_the_grammar(spec, act, required, forbidden):
    for text in wordings(spec, act):
        assert required in text and not any(words in text for words in forbidden), text


def test_three_predicates_take_a_comma_and_one_and(spec):
    found = wordings(spec, "tell(hut=Nest, sauna=no, pets=yes, valley=Inn)")
    assert "Nest is in the Inn valley, takes pets and does not have a sauna." in found
    assert all(sentence.count(" and ") < 2 for text in found for sentence in text.split("."))


def test_the_usual_length_grows_with_the_slots(spec):
    assert spec.decoding.length_penalty(20, 1) > spec.decoding.length_penalty(20, 4) > 0
    assert Decoding().length_penalty(20, 1) == 0


def test_a_plural_stays_whole_in_a_label():
    assert label_of("kidsallowed", {"kid", "allowed"}) == "kids allowed"


@pytest.mark.parametrize(
    ("lines", "act", "required", "forbidden"),
    [
        pytest.param(
            ["tell(hut=Kar, lift=L4, style=Tyrol) | Kar has a Tyrolean lift called L4."],
            "tell(hut=Nest, lift=L7)", "L7", "Tyrolean", id="a value with an ending",
        ),
        pytest.param(
            ["tell(hut=Kar, grid=NX) | The grid of Kar is NX, 42 B."],
            "tell(hut=Nest, grid=SY)", "is SY", "42", id="a number outside the act",
        ),
        pytest.param(
            [f"tell(hut=Kar, ovens={n}) | Kar has {n} gas ovens." for n in (3, 4, 5)]
            + ["tell(hut=Lob, ovens=6) | Lob has 6 gos ovens."],
            "tell(hut=Nest, ovens=8)", "8 gas ovens", "gos", id="a typing slip",
        ),
        pytest.param(
            ["ask(valley) | What is the valley you looking for?"],
            "ask(valley)", "you are looking", "you looking", id="a missing verb",
        ),
        pytest.param(
            ["ask(valley) | What valley would you like?"],
            "ask(pets)", "a cabin that takes pets", "What pets", id="asking for a yes or a no",
        ),
        pytest.param(
            [f"tell_none(valley={v}) except(hut=Alm) | There are no other cabins in the {v} valley."
             for v in ("Oetz", "Ill", "Gail")],
            "tell_none(style=alpine) except(hut=Nest)", "no other", "Nest", id="a slot that is never said",
        ),
    ],
)  # fmt: skip
def test_what_one_sentence_adds_or_gets_wrong_does_not_spread(lines, act, required, forbidden):
    for text in wordings(prepared(*lines), act):
        assert required in text and forbidden not in text, text
