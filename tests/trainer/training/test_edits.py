"""Training a bot of many responses again, after an edit to one."""

from harness import rasa_nlg, write_bot
from rasa_neural_nlg import Model, Reason, Request, Responder
from rasa_neural_nlg.generator.folder import Learned, read_folder
from rasa_neural_nlg.trainer.training import dataset


def bot(folder, word):
    texts = {f"utter_{at}": [f"Room {at} is for {{who}}.", f"{{who}} has room {at}."] for at in range(40)}
    texts["utter_0"] = [f"{word} expects {{who}}.", "We expect {who}[[ on {day}]].", "{who} is due."]
    entries = {name: {"examples": each} for name, each in texts.items()}
    return write_bot(folder, {"domain.yml": {"actions": list(texts)}, "nlg.yml": {"nlg": entries}})


def rankings(folder):
    responder = Responder.load(folder)
    plans = {name: responder.plan(Request(name, {"who": "Al"})) for name in responder.bot.responses}
    return {name: (plan.reason, plan.candidates) for name, plan in plans.items()}


def test_only_the_edited_response_is_trained_and_the_others_rank_as_they_did(tmp_path):
    rasa_nlg("train", bot(tmp_path, "Secretary"))
    before, model = rankings(tmp_path), tmp_path / "models" / "nlg"
    assert rankings(bot(tmp_path, "Reception"))["utter_0"][0] is Reason.EDITED
    assert "Trained 1 edited response" in rasa_nlg("train", tmp_path).stdout
    after = rankings(tmp_path)
    (reason, candidates), _ = after.pop("utter_0"), before.pop("utter_0")
    assert after == before and reason is None
    assert len({each.score for each in candidates}) == 3 and all(not each.rejected for each in candidates)
    assert "Reception expects Al." in Model(model).generate("0(who=Al)", top=3)
    assert "Secretary" not in repr(read_folder(model)[0].codec)

    assert list(model.glob("edits*"))
    rasa_nlg("train", tmp_path, "--fresh")
    assert not list(model.glob("edits*"))


def test_a_large_bots_pairs_share_numbers_but_not_within_a_response():
    scripts = [Learned(frozenset(("tell", f"s{slot}_{at}") for slot in range(9))) for at in range(100)]
    codec = dataset.build_codec([], {}, scripts)
    assert codec.pair_count < 200
    assert all(len({codec._pair_ids[pair] for pair in each.pairs}) == 9 for each in scripts)
    assert max(codec._pair_ids.values()) == codec.pair_count
