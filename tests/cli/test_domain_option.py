"""A domain that Rasa is given with -d."""

from harness import rasa_nlg, serve, write_bot
from serving import ask, eventually


def test_each_command_reads_the_domain_that_is_named_and_the_server_follows_it(tmp_path):
    def write(text):
        write_bot(tmp_path, {"domains/prod.yml": {"responses": {"utter_hi": [{"text": text}]}}})

    write("Hi.")
    option = ["--domain", tmp_path / "domains" / "prod.yml"]
    assert "add --domain" in rasa_nlg("say", tmp_path, "utter_hi", check=False).stderr
    assert rasa_nlg("say", tmp_path, "utter_hi", *option).stdout == "Hi.\n"
    for command in (["check"], ["train"], ["approve"], ["review", "--out", tmp_path / "page.html"]):
        rasa_nlg(*command, tmp_path, *option)
    with serve(tmp_path, *option) as server:
        write("Hello.")
        eventually(lambda: ask(server, "utter_hi")["text"] == "Hello.")
