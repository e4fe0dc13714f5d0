import json
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.sources.corpora import Corpus, is_corpus, open_corpus, read_corpus

ACT, TEXT = "inform(name=Café Uno, food=pizza)", "Café Uno serves pizza, I hear."


def write(folder: Path, content: str | bytes, name: str = "corpus.txt") -> Path:
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (f'mr,ref\n"name[Café Uno], food[pizza]","{TEXT}"\n', 2),
        (f'da,delex_da,text,delex_text\n"inform(name=\'Café Uno\',food=pizza)",x,"{TEXT}",y\n', 2),
        (f"\ufeffText;Dialogue Act\r\n;\r\n\r\n{TEXT};{ACT}\r\n", 4),
        (f"act|text\n{ACT}|{TEXT}".replace(" ", "\xa0"), 2),
        (f"My corpus\n\nACT\tTEXT\t\n{ACT}\t  {TEXT.replace(' ', '  ')}\t\nACT\tTEXT\n", 4),
        (f"\n{json.dumps({'text': TEXT, 'act': ACT})}\n\n", 2),
        (json.dumps([{"Act": ACT, "Text": TEXT}], indent=2), 2),
        (f'# banner\n# banner\n[\n ["inform(name=\'Café Uno\';food=pizza)",\n "{TEXT}", "by rule"]\n]\n', 4),
    ],
)
def test_every_format_gives_the_same_example_with_its_line(tmp_path, content, line):
    path = write(tmp_path, content)
    (example,) = read_corpus(path)
    assert (str(example.act), example.text, example.origin) == (ACT, TEXT, (path, line))


def test_a_dstc2_turn_becomes_one_act(tmp_path):
    acts = [
        {"act": "request", "slots": [["slot", "area"]]},
        {"act": "impl-conf", "slots": [["addr", "1, Mill Road"]]},
        {"act": "reqmore", "slots": []},
    ]
    (example,) = read_corpus(write(tmp_path, json.dumps({"acts": acts, "text": "Where?", "turn": 3})))
    assert example.act.items == (
        ("request", "area", None),
        ("impl-conf", "addr", "1, Mill Road"),
        ("reqmore", "", None),
    )


def test_braces_in_a_corpus_are_text(tmp_path):
    (example,) = read_corpus(write(tmp_path, "act,text\nhello(),Hi {name}\n"))
    assert (example.text, example.wording.slots) == ("Hi {name}", ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("one,two\nhello(),Hi\n", ":1: found no header"),
        ("act,text\n", "has no examples"),
        ("act,text\nhello(),Hi\nhello(),Hi, you\n", ":3: this row has more cells"),
        ("act,text\nhello()\n", ":2: this row lacks"),
        ("act,text\nhello(), \n", ":2: this example has no text"),
        ('act,text\nhello(),"Hi\nbye(),Bye\n', ":2: cannot read this row"),
        ('act,text\nhello(),"Hi\nthere"\nhello,Hi\n', ":4: cannot read the act"),
        ("act,text\nhello(),Café\n".encode("cp1252"), ":2: this is not UTF-8"),
        ('{"act": "a()", "text": "A"}\n{"act": "a()" "text"}\n', ":2: this is not valid JSON"),
        ('[["a()", "A", "A"],\n', "never closed"),
        ('{"act": "a()", "text": null}\n', ":1: this example lacks"),
        ('{"acts": [{"act": "a", "slots": [3]}], "text": "A"}\n', ":1: cannot read this list"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read_corpus(write(tmp_path, content))


def test_splits_are_found_by_their_published_names(tmp_path):
    names = ("trainset.csv", "devset.csv", "testset_w_refs.csv", "testset.csv")
    train, valid, test, _ = (write(tmp_path, "", name) for name in names)
    assert open_corpus(tmp_path) == Corpus(train, valid, test)
    assert open_corpus(valid) == Corpus(valid, None, None)


def test_a_folder_of_corpora_names_one_of_them(tmp_path):
    (tmp_path / "hotel").mkdir()
    write(tmp_path / "hotel", "", "train.json")
    with pytest.raises(UserError, match=r"such as .*hotel"):
        open_corpus(tmp_path)


def test_a_rasa_project_is_no_corpus(tmp_path):
    assert is_corpus(write(tmp_path, "", "train.jsonl")) and is_corpus(tmp_path)
    assert not is_corpus(write(tmp_path, "", "domain.yml")) and not is_corpus(tmp_path)
    assert not is_corpus(tmp_path / "absent")


def test_reading_needs_no_training_extra():
    code = (
        "import sys, rasa_neural_nlg.trainer.sources.corpora; print({'torch', 'sacrebleu'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
