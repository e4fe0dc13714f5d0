"""From a teacher to replies. A stand-in teaches a toy Portuguese, where a noun's ending is its gender."""

import random
import re
import weakref
from dataclasses import replace
from itertools import product

import pytest
import yaml
from msgspec import structs

from harness import EXAMPLE_BOT, write_bot
from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.acts import parse_act
from rasa_neural_nlg.bot.project import load_bot
from rasa_neural_nlg.generator.choices import UNTRAINED
from rasa_neural_nlg.plan import Reason
from rasa_neural_nlg.review.sections import review_sections
from rasa_neural_nlg.trainer import hub
from rasa_neural_nlg.trainer.choices import teacher
from rasa_neural_nlg.trainer.choices.learn import LABELS, learn_choices
from rasa_neural_nlg.trainer.sources.project import read_evidence
from rasa_neural_nlg.trainer.training.bot_data import prepare_bot
from rasa_neural_nlg.trainer.training.build import build_model
from rasa_neural_nlg.trainer.training.recipes import Recipe

WORDS = ["x" + "".join(each) for each in product("bcdfg", "aeiou", "lmnrt", ("o", "a", "os", "as"))]
random.Random(0).shuffle(WORDS)
LISTED = ["xapato", "xamisa", "xivro", "xolsa", "xeias", "xculos", "xrama"]
IRREGULAR = {"xrama": "o"}
ENDINGS = {"seu": "o", "sua": "a", "seus": "os", "suas": "as", "uns": "*s"}
ENDINGS |= {stem + each: each for stem in ("enviad", "mandad", "") for each in ("o", "a", "os", "as")}
SHIPPED = "[[Seu|Sua]] {item} foi [[enviado|enviada|mandado|mandada]]."
NLG = {
    "utter_shipped": {"examples": [SHIPPED]},
    "utter_hello": {"examples": ["[[Oi|Olá]] {item}!"]},
    "utter_many": {
        "examples": [
            "[[Pronto|Feito|Certo|Beleza]]: [[agora|então|enfim]], [[sim|claro]], temos [[o|a|os|as]] {item}."
        ]
    },
    "utter_marked": {
        "examples": [
            "[[Seu|Sua]] {item} foi [[enviado|enviada]] ontem[[ por {way}]].",
            "Seu [xapa](item) chegou.",
        ]
    },
    "utter_tested": {"examples": ["[[Seu [xema](item)|Seu {item}|Sua {item}]] será [[enviado|enviada]]."]},
    "utter_when": {"examples": ["{item} chega {day}."], "otherwise": "Quando quer [[o|a]] {item}?"},
}


class StandIn:
    def __init__(self):
        self.asked = 0

    def likelihoods(self, questions, opening, together):
        self.asked += len(questions)
        return list(map(self._likelihood, questions))

    @staticmethod
    def _likelihood(question):
        noun = re.findall(r"\bx\w+", question.text)[0]
        ending = IRREGULAR.get(noun) or re.search("[oa]s?$", noun)[0]
        forms = [ENDINGS.get(question.text[start:end].lower(), ending) for start, end in question.spans]
        noise = random.Random(question.text).random()
        return noise - sum(
            6 * (form[0] not in ("*", ending[0])) + 6 * (form[1:] != ending[1:]) for form in forms
        )

    def guesses(self, question, opening):
        return WORDS[:8]


@pytest.fixture(scope="module")
def stand_in():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(teacher.TEACHER.variable)
        patch.setattr(teacher.Teacher, "_model", model := StandIn())
        patch.setattr(teacher, "wide_vocabulary", lambda *_: WORDS)
        patch.setattr(teacher, "content_words", lambda words, _: words)
        yield model


def write(folder, nlg):
    domain = {
        "slots": {"item": {"type": "categorical", "values": LISTED}},
        "responses": dict.fromkeys(nlg, ()),
    }
    settings = {"nlg": nlg, "slots": {"item": {"labels": {"sku-1": "xandália"}}}}
    return write_bot(
        folder,
        {
            "config.yml": {"language": "pt"},
            "domain.yml": yaml.safe_load(yaml.safe_dump(domain)),
            "nlg.yml": settings,
        },
    )


def learn(folder, arch=None):
    bot = load_bot(folder)
    return learn_choices(bot, read_evidence(bot).values, folder / "models" / "nlg", arch)


@pytest.fixture(scope="module")
def trained(stand_in, tmp_path_factory):
    bot = load_bot(folder := write(tmp_path_factory.mktemp("bot"), NLG))
    dataset = prepare_bot(bot, read_evidence(bot), 0)
    dataset = replace(dataset, spec=structs.replace(dataset.spec, choices=learn(folder)[0]))
    recipe = Recipe("ld-sc-lstm", 8, 8, 0.0, 0.01, 16, epochs=1, most_steps=2)
    build_model(dataset, recipe, folder / "models" / "nlg", device="cpu")
    return Responder.load(folder)


def said(responder, response, **slots):
    plan = responder.plan(Request(response, slots))
    return {responder.text(plan, each.wording) for each in plan.options}


@pytest.mark.parametrize(
    ("value", "words", "gender"),
    [
        ("xapato", "Seu xapato", "o"),
        ("xrama", "Seu xrama", "o"),
        ("geladeira", "Sua geladeira", "a"),
        ("CASACO", "Seu CASACO", "o"),
        ("mesa de vidro", "Sua mesa de vidro", "a"),
        ("sku-1", "Sua xandália", "a"),
        (["mesa", "livro"], "Sua mesa e livro", "a"),
        (["sku-1"], "Sua xandália", "a"),
    ],
)
def test_the_marks_suit_the_value_and_those_that_suit_it_take_turns(trained, value, words, gender):
    assert said(trained, "utter_shipped", item=value) == {
        f"{words} foi {verb}{gender}." for verb in ("enviad", "mandad")
    }


def test_marks_agree_with_each_other_for_any_value(trained):
    rng = random.Random(0)
    values = ["".join(rng.choices("aosxe 7-ç🙂", k=rng.randint(1, 9))) + "z" for _ in range(200)]
    for value in [*values, 7, True, {"a": 1}, "a" * 100_000]:
        texts = said(trained, "utter_shipped", item=value)
        assert {text[:3] + text[-2] for text in texts} in ({"Seuo"}, {"Suaa"})


def test_a_mark_with_more_forms_than_its_neighbour_agrees_with_it(stand_in, tmp_path):
    text = "[[Seu|Sua|Uns]] {item}, já [[enviado|enviada|enviados|enviadas]]."
    choices, _ = learn(write(tmp_path, {"utter_x": {"examples": [text]}}))
    assert choices.readers[1].agrees_with == 0
    (script,) = load_bot(tmp_path).responses["utter_x"].scripts
    rng, found = random.Random(0), set()
    for value in ("".join(rng.choices("aosxe", k=rng.randint(1, 6))) for _ in range(500)):
        ruled_out = choices.chooser(script.composer).ruled_out({"item": value}, script.writing.style)
        (wording,) = script.composer.allowed(script.act_for({"item": value}), ruled_out).costs
        found.add(wording.literals[0] + wording.literals[1].removeprefix(", já enviad"))
    assert found == {"Seu o.", "Sua a.", "Uns os.", "Uns as."}


def test_alternatives_that_suit_any_value_take_turns(trained):
    assert said(trained, "utter_hello", item="mesa") == {"Oi mesa!", "Olá mesa!"}


def test_variety_never_brings_in_an_alternative_that_is_ruled_out(trained):
    recent = []
    for _ in range(8):
        recent.insert(
            0, trained.respond(Request("utter_shipped", {"item": "mesa"}, recent=recent)).message["text"]
        )
    assert set(recent) == {"Sua mesa foi enviada.", "Sua mesa foi mandada."}


@pytest.mark.parametrize("ending", ["o", "a", "os", "as"])
def test_all_of_the_replies_that_the_composer_keeps_have_the_right_alternative(trained, ending):
    texts = said(trained, "utter_many", item=f"gat{ending}")
    assert len(texts) > 8 and all(text.endswith(f" {ending} gat{ending}.") for text in texts)
    assert trained.plan(Request("utter_many", {"item": f"gat{ending}"})).reason is None


def test_the_authors_marks_win_and_the_other_marks_agree_with_them(trained):
    assert said(trained, "utter_marked", item="xapa", way="avião") == {
        "Seu xapa foi enviado ontem por avião."
    }
    assert said(trained, "utter_tested", item="xema") == {"Seu xema será enviado."}
    assert said(trained, "utter_shipped", item="xapa") == {"Seu xapa foi enviado.", "Seu xapa foi mandado."}


def test_a_mark_wins_with_no_model(tmp_path):
    examples = [
        "{name} serves {cuisine}[[ food|]][[ in {area}]].",
        "It serves [pizza](cuisine).",
        "Try [street](cuisine) food.",
    ]
    bot = Responder.load(
        write_bot(
            tmp_path,
            {
                "domain.yml": {"responses": {"utter_x": []}},
                "nlg.yml": {"nlg": {"utter_x": {"examples": examples}}},
            },
        )
    )
    for cuisine, words in (
        ("pizza", ["pizza"]),
        ("street", ["street food"]),
        ("Thai", ["Thai", "Thai food"]),
    ):
        assert said(bot, "utter_x", name="Lu", area="Soho", cuisine=cuisine) == {
            f"Lu serves {each} in Soho." for each in words
        }


def test_an_edit_elsewhere_keeps_the_choices(trained, tmp_path):
    edited = "Boa notícia, {name}! [[Seu|Sua]] {item} já foi [[enviado|enviada|mandado|mandada]] hoje."
    examples = [edited, "Seu [planeta](item) chegou."]
    bot = Responder(load_bot(write(tmp_path, {"utter_shipped": {"examples": examples}})), trained.generator)
    assert bot.plan(Request("utter_shipped", {"item": "mesa", "name": "Ana"})).reason is Reason.EDITED
    for value, words, gender in (("mesa", "Sua mesa", "a"), ("planeta", "Seu planeta", "o")):
        assert said(bot, "utter_shipped", item=value, name="Ana") == {
            f"Boa notícia, Ana! {words} já foi {verb}{gender} hoje." for verb in ("enviad", "mandad")
        }


def test_otherwise_and_generate_choose_too(trained):
    assert said(trained, "utter_when", item="mesa") == {"Quando quer a mesa?"}
    (texts,) = trained.generator.sentences([parse_act("shipped(item=mesa)")], top=5)
    assert set(texts) == {"Sua mesa foi enviada.", "Sua mesa foi mandada."}


def test_no_value_is_kept(trained):
    class Watched(str):
        pass

    said(trained, "utter_shipped", item="mesa")
    caches = [trained.bot.responses["utter_shipped"].scripts[0].composer, trained._planner._offers]
    sizes, value = [each._remembered.cache_info().currsize for each in caches], Watched("secretela")
    reference = weakref.ref(value)
    for each in (value, *(f"secret{number}ela" for number in range(100))):
        assert len(said(trained, "utter_shipped", item=each)) == 2
    del value
    assert reference() is None and all(sizes)
    assert [each._remembered.cache_info().currsize for each in caches] == sizes


def test_review_shows_the_choice_for_each_known_value(trained):
    sections = review_sections(trained, read_evidence(trained.bot).values, 4)
    choices = {each.name: each.choices for each in sections}
    shown = {str(each.line.parts[1].usual.wording): each.values for each in choices["utter_marked"]}
    assert shown == {
        "Seu": ["xapa", "xapato", "xculos", "xivro", "xrama"],
        "Sua": ["xamisa", "xandália", "xeias", "xolsa"],
    }
    assert not choices["utter_hello"]


def test_the_labels_are_cached(trained, stand_in):
    before = stand_in.asked
    choices, lines = learn(trained.bot.folder)
    assert (choices, stand_in.asked) == (trained.generator.spec.choices, before) and before
    assert "Suit any value, and take turns: [[Oi|Olá]]" in "\n".join(lines)
    assert len(choices.readers) == 1, "marks that depend on the same thing share a reader"


def test_a_damaged_cache_is_named(stand_in, tmp_path):
    write_bot(write(tmp_path, NLG), {str(LABELS): "not a database, and long enough to show it" * 9})
    with pytest.raises(teacher.UserError, match="Delete the file"):
        learn(tmp_path)


def test_with_no_teacher_train_says_so_and_keeps_the_last_choices(trained, monkeypatch, tmp_path):
    monkeypatch.setenv(teacher.TEACHER.variable, "none")
    choices, lines = learn(trained.bot.folder)
    assert choices == trained.generator.spec.choices and "no teacher" in lines[0] and "kept" in lines[0]
    choices, lines = learn(write(tmp_path, NLG))
    assert choices == UNTRAINED and "[[Seu|Sua]] in utter_shipped" in lines[1]


def test_the_example_bot_a_greeting_and_the_baseline_ask_no_teacher(monkeypatch, tmp_path):
    monkeypatch.setattr(hub.Pretrained, "name", property(lambda _: pytest.fail("the teacher was asked")))
    assert learn(EXAMPLE_BOT) == learn(write(tmp_path, NLG), "sc-lstm") == (UNTRAINED, [])
    assert learn(write(tmp_path, {"utter_hello": {"examples": ["[[Olá|Bom dia|Saudações]] {name}!"]}})) == (
        UNTRAINED,
        [],
    )
