import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from rasa_neural_nlg.cli.main import build_app
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.evaluation.benchmark import Benchmark, load_benchmark
from rasa_neural_nlg.trainer.evaluation.protocols import FewShotWOZ
from rasa_neural_nlg.trainer.evaluation.rnnlg_variants import variant_scores
from rasa_neural_nlg.trainer.sources.corpora import read_corpus

UNO, DUE = "name[Uno], eatType[pub]", "name[Due], eatType[pub], area[riverside]"
OUTPUTS = ["Uno is a nice pub.", "Due is a pub by the river."]


@pytest.fixture
def e2e(tmp_path: Path) -> Path:
    (tmp_path / "trainset.csv").write_text('mr,ref\n"name[Tre], eatType[pub]",Tre is a pub.\n')
    rows = f'"{UNO}",Try the pub Uno.\n"{DUE}",{OUTPUTS[1]}\n"{UNO}",{OUTPUTS[0]}\n'
    (tmp_path / "testset_w_refs.csv").write_text(f"mr,ref\n{rows}")
    return tmp_path


@pytest.fixture
def rnnlg(tmp_path: Path) -> Path:
    train = [["inform(name=tre;food=fish)", "go to tre for fish food .", "by rule"]]
    test = [
        ["inform(name=uno;food=thai)", "uno serves thai food to kids .", "by rule"],
        ["inform(food=pizza;name=due)", "try due for some pizza .", "by rule"],
    ]
    (tmp_path / "train.json").write_text(json.dumps(train))
    (tmp_path / "test.json").write_text(json.dumps(test))
    return tmp_path


def evaluate(*arguments: object) -> str:
    app = build_app(["evaluate"])
    command = ["evaluate", "--no-meteor", *map(str, arguments)]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def test_e2e_groups_references_and_reports_seen_and_unseen_apart(e2e):
    scores = load_benchmark(e2e).score([OUTPUTS[0], "Due is a pub."], meteor=False)
    assert (scores["protocol"], scores["outputs"], scores["meteor"]) == ("e2e", 2, None)
    assert scores["unseen"]["bleu"] < scores["bleu"] < scores["seen"]["bleu"] == pytest.approx(100)
    assert scores["slot_error"] == {"rate": 0.2, "slots": 5, "missing": 1, "extra": 0, "wrong": 0}
    assert "case:lc" in scores["sacrebleu_signature"]


def test_rnnlg_shares_references_within_a_signature(rnnlg):
    scores = load_benchmark(rnnlg).score(["Try Uno for some Thai", "Due serves pizza food to kids"], False)
    assert (scores["protocol"], scores["bleu"], scores["unseen"]) == ("rnnlg", pytest.approx(100), None)


def test_rnnlg_keeps_a_full_stop_that_has_a_space_after_it(tmp_path):
    (tmp_path / "items.json").write_text(json.dumps([["bye()", "bye . ", "x"], ["bye()", "bye .", "x"]]))
    assert load_benchmark(tmp_path / "items.json").protocol.cases[0].references == ("bye .", "bye")


def test_a_new_name_is_not_new_wording(rnnlg):
    scores = load_benchmark(rnnlg).score(["uno has thai", "due has pizza"], meteor=False)
    assert scores["variety"]["distinct_sentences"] == 0.5


def test_fewshotwoz_keeps_final_punctuation_and_patches_every_range(rnnlg):
    benchmark = Benchmark(FewShotWOZ(read_corpus(rnnlg / "test.json"), ()))
    assert benchmark.pairs(["Prices range.", ""])[0].output == "price -s range -s ."
    assert benchmark.protocol.select(benchmark.acts[0], ["uno", "uno thai", "thai uno"]) == "uno thai"


@pytest.mark.parametrize(
    ("record", "protocol", "outputs"),
    [
        ([["a(b=c)", "A c", "A c"]] * 2, "fewshotwoz", 2),
        ([{"acts": [{"act": "a", "slots": [["b", "c"]]}], "text": "A c"}] * 2, "dstc2", 2),
        ([{"act": "inform(name=c)", "text": "A c"}] * 2, "sacrebleu", 1),
    ],
)
def test_the_data_decides_the_protocol_and_empty_outputs_score_nothing(tmp_path, record, protocol, outputs):
    (tmp_path / "e2e.json").write_text(json.dumps(record))
    scores = load_benchmark(tmp_path / "e2e.json").score([""] * outputs, meteor=False)
    assert (scores["protocol"], scores["empty_outputs"], scores["seen"]) == (protocol, outputs, None)
    assert [scores[name] for name in ("bleu", "nist", "rouge_l", "cider")] == [0, 0, 0, 0]


def test_looser_protocols_score_higher(rnnlg):
    n_best = [["go to uno for thai food", "try uno for some thai"], ["try due for some pizza"]]
    scores = variant_scores(rnnlg, n_best)
    assert scores["top 1"] == load_benchmark(rnnlg).bleu([texts[0] for texts in n_best]) < scores["top 5"]
    assert scores["best candidate by the references"] == pytest.approx(100)
    assert scores["references from all splits"] == pytest.approx(100)


def test_lines_and_a_table_in_any_order_score_the_same(e2e):
    (e2e / "lines.txt").write_text("\r\n".join([*OUTPUTS, "", ""]), encoding="utf-8-sig")
    (e2e / "entry.tsv").write_text(f'MR\toutput\n"{DUE}"\t{OUTPUTS[1]}\n{UNO}\t{OUTPUTS[0]}\n')
    lines, table = (evaluate(e2e, "--outputs", e2e / name, "--json") for name in ("lines.txt", "entry.tsv"))
    assert json.loads(lines) == json.loads(table)
    assert "BLEU 100.00 100.00 100.00" in " ".join(evaluate(e2e, "--outputs", e2e / "lines.txt").split())


def test_acts_are_printed_in_the_order_of_the_outputs(e2e):
    expected = ["inform(name=Uno, eatType=pub)", "inform(name=Due, eatType=pub, area=riverside)"]
    assert evaluate(e2e, "--acts").splitlines() == expected


def test_an_act_that_the_model_cannot_say_is_an_empty_output(e2e, monkeypatch):
    model = SimpleNamespace(sentences=lambda acts, top, workers: [[OUTPUTS[0]], []])
    module = SimpleNamespace(ALL_CORES=1, Generator=SimpleNamespace(load=lambda folder: model))
    monkeypatch.setitem(sys.modules, "rasa_neural_nlg.generator.generator", module)
    scores = json.loads(evaluate(e2e, "--model", e2e, "--json"))
    assert (scores["empty_outputs"], scores["slot_error"]["missing"]) == (1, 3)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("One line.\n", [], "expects 2 outputs here, not 1"),
        (f"mr\toutput\n{UNO}\tHi\n", [], "no row for 1 of the acts"),
        ("mr\toutput\nname[Other]\tHi\n", [], ":2: the corpus expects no output"),
        ("", ["--split", "valid"], "found no valid file"),
        ("", ["--split", "train"], "Choose test or valid"),
        ("", ["--acts"], "exactly one of"),
    ],
)
def test_mistakes_name_their_fix(e2e, content, options, message):
    (e2e / "outputs.txt").write_text(content)
    with pytest.raises(UserError, match=message):
        evaluate(e2e, "--outputs", e2e / "outputs.txt", *options)
