import math

import pytest

from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.trainer.evaluation import bleu
from rasa_neural_nlg.trainer.evaluation.coco import cider, rouge_l
from rasa_neural_nlg.trainer.evaluation.e2e_slots import E2EChecker
from rasa_neural_nlg.trainer.evaluation.meteor import find_jar, meteor
from rasa_neural_nlg.trainer.evaluation.ngrams import Pair
from rasa_neural_nlg.trainer.evaluation.nist import nist
from rasa_neural_nlg.trainer.evaluation.rnnlg_slots import rnnlg_errors
from rasa_neural_nlg.trainer.evaluation.rnnlg_text import (
    delexicalise,
    normalise,
    normalise_output,
    relexicalise,
)
from rasa_neural_nlg.trainer.evaluation.slot_errors import CopiedValues
from rasa_neural_nlg.trainer.evaluation.tokenizers import coco_tokens, nltk_tokens


def test_pooled_bleu_agrees_with_sacrebleu_on_plain_words():
    pairs = [
        Pair(
            "the the cat sat on a mat", ("the cat sat on the big red mat today", "a cat sat on a mat in here")
        ),
        Pair("dogs bark at night", ("dogs bark at night loudly",)),
    ]
    assert 0 < bleu.corpus_bleu(pairs) == pytest.approx(bleu.sacrebleu(pairs)[0], abs=1e-3)


def test_the_earlier_of_two_equally_close_references_sets_the_length():
    assert bleu.count(Pair("a b c", ("a b c d", "a b"))).reference_length == 4


def test_only_fewshotwoz_punishes_long_output():
    counts = bleu.Counts([10, 9, 8, 7], [10, 9, 8, 7], reference_length=5)
    assert bleu.plain_formula(counts) == pytest.approx(100)
    assert bleu.fewshotwoz_formula(counts) == pytest.approx(100 * math.exp(-0.5))


def test_fewshotwoz_smooths_toward_the_trend_of_the_lower_orders():
    third = 5 * 0.4**2 / 0.8 / 10
    fourth = 5 * third**2 / 0.4 / 10
    score = bleu.fewshotwoz_formula(bleu.Counts([4, 2, 0, 0], [5, 5, 5, 5], 5))
    assert score == pytest.approx(100 * (0.8 * 0.4 * third * fourth) ** 0.25, rel=1e-4)


def test_nist_halves_at_two_thirds_of_the_length():
    assert nist([Pair("a b c", ("a b c",))])([0]) == pytest.approx(math.log2(3))
    assert nist([Pair("a b", ("a b c",))])([0]) == pytest.approx(math.log2(3) / 2)


def test_rouge_l_takes_precision_and_recall_from_different_references():
    assert rouge_l([Pair("a b c", ("a b", "a x b y c"))])([0]) == pytest.approx(1)
    assert rouge_l([Pair("a b a c", ("b a a d",))])([0]) == pytest.approx(0.5)


def test_cider_gives_nothing_for_words_that_every_item_has():
    score = cider([Pair("it is a b c d", ("it is a b c d",)), Pair("it is", ("it is e f g h",))])
    assert (score([0]), score([1]), score([0, 1])) == pytest.approx((10, 0, 5))


@pytest.mark.skipif(not find_jar(), reason="needs Java and METEOR 1.5")
def test_meteor_scores_each_part():
    pairs = [Pair("a cheap pub", ("a cheap pub",)), Pair("", ("good food",))]
    assert meteor(find_jar(), pairs, [[0], [1]]) == [1, 0]


def test_tokenisers_split_as_the_official_ones():
    text = "It isn't kid-friendly, rated 5. Uno's is £20.50."
    assert coco_tokens(text) == "it is n't kid-friendly rated 5 uno 's is # 20.50"
    assert nltk_tokens(text) == "it is n't kid-friendly , rated 5. uno 's is £20.50 ."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's cheaper; kids don't pay .", "it is cheap -er , kid -s do not pay"),
        ("Uno's is at (415) 555-0100, 4.5 km.", "uno 's is at 4155550100 , 4.5 km ."),
        ("'red/blue' - ish 12 34", "red and blue'ish 1234"),
    ],
)
def test_rnnlg_normaliser(text, expected):
    assert normalise(text) == expected


def test_copied_values_escape_the_normaliser():
    act = parse_act("inform(name=st kids 4;hdmiport=2)")
    assert normalise_output(act, "St Kids 4 2 ports for kids") == "st kids 4 2 port -s for kid -s"


def test_a_sentence_is_refilled_with_another_acts_values():
    wording = delexicalise(parse_act("inform(name=red;area=red hill or soho)"), "red is in soho and red hill")
    assert wording == "SLOT_NAME is in SLOT_AREA"
    assert relexicalise(parse_act("inform(area=york;name=uno)"), wording) == "uno is in york"


def test_rnnlg_slot_error_counts_keywords_but_not_their_polarity():
    act = parse_act("inform(name=uno;food=thai;kidsallowed=no;type=restaurant)")
    assert rnnlg_errors(act, "uno allows kid -s and dog -s") == ((3, 1, 1, 0), (3, 1, 0, 0))
    assert rnnlg_errors(parse_act("?select(food=thai;food=pizza)"), "")[0].rate is None


@pytest.mark.parametrize(
    ("slots", "output", "missing_extra_wrong"),
    [
        ("familyFriendly[yes]", "Uno is kid-friendly.", (0, 0, 0)),
        ("familyFriendly[yes]", "Uno is a restaurant that is kid-friendly.", (0, 1, 0)),
        ("eatType[pub]", "The pub Uno is a restaurant.", (0, 1, 0)),
        ("priceRange[£20-25]", "Uno costs £20-£25.", (1, 0, 0)),
        ("familyFriendly[yes]", "Uno isn't very family friendly.", (0, 0, 1)),
        ("familyFriendly[no]", "At Uno kids are not welcome.", (0, 0, 0)),
        ("priceRange[less than £20]", "Uno is cheap.", (0, 0, 0)),
        ("priceRange[cheap]", "Uno costs £20-25.", (0, 0, 1)),
        ("priceRange[high], customer rating[low]", "Uno has high prices, and a low rating.", (0, 0, 0)),
        ("priceRange[high], customer rating[low]", "Uno is cheap, with a high rating.", (0, 0, 2)),
        ("customer rating[3 out of 5]", "Uno has a 3 out of 5 customer rating.", (0, 0, 0)),
        ("eatType[pub]", "Uno is a restaurant by the river.", (0, 1, 1)),
        ("near[Indian Café], food[Indian]", "Uno is near Indian Café.", (1, 0, 0)),
    ],
)
def test_e2e_slot_error_counts_as_the_official_script(slots, output, missing_extra_wrong):
    act = parse_act(f"name[Uno], {slots}")
    assert E2EChecker([act]).errors(act, output)[1:] == missing_extra_wrong


def test_copied_values_are_learned_from_the_references():
    north = parse_act("inform(area=north, kids=yes)"), ["In the north, children welcome."]
    south = parse_act("inform(area=south, food=north american)"), ["North American food in the south."]
    checker = CopiedValues([north, south])
    assert checker.errors(*south, "The south has north american food.") == (2, 0, 0, 0)
    assert checker.errors(*north, "In the south.") == (1, 0, 0, 1)
    assert checker.errors(*north, "North american food in the north.") == (1, 0, 1, 0)
