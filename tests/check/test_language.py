"""`check` says where the text is not in the declared language."""

from harness import check, write_bot

SPANISH = {"text": "El tren a {town} sale de la estación."}
ENGLISH = {"text": "The train to {town} is on time."}


def findings(folder, language, *variations):
    domain = {"responses": {"utter_it": list(variations)}, "slots": {"town": {"type": "text"}}}
    found = check(write_bot(folder, {"config.yml": {"language": language}, "domain.yml": domain})).findings
    return [str(each).removeprefix(f"{folder}/") for each in found]


def test_a_wrong_code_is_named_with_the_right_one(tmp_path):
    (found,) = findings(tmp_path, "br", {"text": "O seu voo para {town} já saiu."})
    assert found.startswith("config.yml: warning: the language is 'br' (Breton)")
    assert "Set 'language: pt'" in found


def test_a_stray_variation_is_named(tmp_path):
    (found,) = findings(tmp_path, "en", ENGLISH, SPANISH)
    assert found.startswith("domain.yml:") and "but in 'es' (Spanish)" in found


def test_a_variation_chosen_by_a_slot_is_meant(tmp_path):
    chosen = {**SPANISH, "condition": [{"type": "slot", "name": "town", "value": "León"}]}
    assert findings(tmp_path, "en", ENGLISH, chosen) == []
